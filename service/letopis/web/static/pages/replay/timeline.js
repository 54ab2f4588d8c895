// Stepping, scrubbing and playing, with a mark for each step worth stopping at.

import { fill, h } from "../../core/dom.js";
import t from "./strings.js";

const BEAT_MS = 1100;

/** `goTo(index)` settles when that step is drawn. */
export function timeline(goTo) {
  let steps = [];
  let index = 0;
  let playing = null;

  const jump = (to) => {
    setPlaying(null);
    goTo(to);
  };
  const control = (icon, label, onclick) => h(`button.icon.${icon}`, { "aria-label": label, title: label, onclick });
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t.timeline,
    oninput: () => jump(slider.valueAsNumber),
  });
  const player = control("play.primary", t.play, () => (playing ? setPlaying(null) : play()));
  const [marks, legend, position] = [h(".marks"), h(".row.legend.small.quiet"), h("span.position.small.quiet")];

  function setPlaying(run) {
    playing = run;
    player.classList.toggle("pause", Boolean(run));
    player.ariaLabel = player.title = run ? t.pause : t.play;
  }

  async function play() {
    const run = Symbol();
    setPlaying(run);
    for (let next = (index + 1) % steps.length; playing === run; next = index + 1) {
      await goTo(next);
      if (index === steps.length - 1) return setPlaying(null);
      await new Promise((resume) => setTimeout(resume, BEAT_MS));
    }
  }

  function drawMarks() {
    const mark = (step, at) => {
      const element = h(`span.mark.${step.mark}`, { title: `${step.seq}: ${step.text}`, onclick: () => jump(at) });
      element.style.left = `${(100 * at) / Math.max(1, steps.length - 1)}%`;
      return element;
    };
    const used = Object.keys(t.marks).filter((kind) => steps.some((step) => step.mark === kind));
    fill(
      marks,
      steps.map((step, at) => step.mark && mark(step, at)),
    );
    fill(
      legend,
      used.map((kind) => h("span", h(`span.mark.${kind}`), " ", t.marks[kind])),
    );
  }

  function set(newSteps, newIndex) {
    const changed = steps !== newSteps;
    [steps, index] = [newSteps, newIndex];
    if (changed) drawMarks();
    slider.max = steps.length - 1;
    slider.value = index;
    slider.ariaValueText = position.textContent = t.position(steps[index].seq, steps.at(-1).seq);
  }

  addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !altKey && !metaKey && !target.closest("input, dialog")) jump(index + by);
  });

  const element = h(
    ".timeline.no-print",
    h(".track", marks, slider),
    h(
      ".transport",
      control("first", t.first, () => jump(0)),
      control("back", t.back, () => jump(index - 1)),
      player,
      control("forward", t.forward, () => jump(index + 1)),
      control("last", t.last, () => jump(Infinity)),
    ),
    position,
    legend,
  );
  return { element, set };
}
