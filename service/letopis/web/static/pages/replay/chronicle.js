// The steps as a list, with the current one kept in view.

import { fill, h } from "../../core/dom.js";
import { seatName } from "../../parts/score.js";
import t from "./strings.js";

// A game may have 50,000 entries, so only those near the current one are drawn.
const REACH = 150;
const ANSWERS = ["faces", "hit", "arrow", "choices", "holds", "number"];

/** A bare roll or answer does not say what it was for, but its first ruling does. */
function topicOf({ entry: { body }, rulings }) {
  const isAnswer = ANSWERS.some((name) => body.action?.[name] !== undefined) || body.action?.type === "roll";
  return isAnswer && rulings.length > 0 && h("span.quiet", ` · ${rulings[0].title}`);
}

export function chronicle(game, goTo) {
  const list = h("ol.chronicle", { onkeydown });
  let shown = 0;

  function onkeydown(event) {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    goTo(shown + by);
  }

  function line(step, index, current) {
    const properties = {
      "data-key": `step ${step.seq}`,
      "aria-current": current ? "step" : null,
      tabindex: current ? 0 : -1,
    };
    return h(
      "li",
      h(
        "button.plain",
        { ...properties, "data-seat": step.seat ?? "", onclick: () => goTo(index) },
        h("span.seq", step.seq),
        h("span.visually-hidden", step.seat && seatName(game.rules, game.view, step.seat)),
        h(step.takenBack ? "s.seat" : "span.seat", step.text, topicOf(step)),
        step.mark && h(`span.mark.${step.mark}`, { role: "img", "aria-label": t.marks[step.mark] }),
      ),
    );
  }

  function set(steps, index) {
    const from = Math.max(0, index - REACH);
    const hasKeyboard = list.contains(document.activeElement);
    shown = index;
    fill(
      list,
      steps.slice(from, index + REACH).map((step, at) => line(step, from + at, from + at === index)),
    );
    if (hasKeyboard) list.querySelector("[aria-current]").focus({ preventScroll: true });
    const { offsetTop } = list.children[index - from];
    if (offsetTop < list.scrollTop || offsetTop > list.scrollTop + list.clientHeight - 60) {
      list.scrollTop = offsetTop - list.clientHeight / 2;
    }
  }

  return { element: h("section.stack.tight.log", h("h2", t.chronicle), list), set };
}
