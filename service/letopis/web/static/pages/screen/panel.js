// One half of the projector: a list that shows as many items as fit, and the next ones at each turn.

import { fill, h } from "../../core/dom.js";
import t from "./strings.js";

const MOST_ROWS = 30;
// Smaller type is better than a second page with two names on it.
const SCALES = [1, 0.9, 0.8];

export function pagedPanel() {
  const element = h("section.panel");
  const overflows = () => element.scrollHeight > element.clientHeight;
  const cutsNames = () => [...element.querySelectorAll(".seat")].some((name) => name.scrollWidth > name.clientWidth);
  let [from, until] = [0, 0];

  /** `draw(items)` draws some of the items. */
  function set(title, items, draw) {
    function show(count, scale = 1) {
      until = Math.min(from + count, items.length);
      const counter = until - from < items.length && h("span.quiet.small", t.page(from + 1, until, items.length));
      const body = h("div", draw(items.slice(from, until)));
      body.style.fontSize = `${scale}em`;
      fill(element, h(".row.spread", h("h2", title), counter), body);
      body.classList.toggle("stacked", cutsNames());
      return !overflows();
    }

    const start = from < items.length ? from : 0;
    from = 0;
    if (items.length <= MOST_ROWS && SCALES.some((scale) => show(items.length, scale))) return;
    from = start;
    let count = Math.min(MOST_ROWS, items.length - from);
    while (!show(count) && count > 1) count -= 1;
  }

  return { element, set, turn: () => (from = until) };
}
