// How a tournament is run, for a new one and for changing it.

import { h } from "../core/dom.js";
import { field, select } from "../parts/forms.js";
import { planEditor } from "./plan-editor.js";
import t from "./strings.js";

const TIEBREAKS_ASKED = 4;

function roundsEditor(missions, plans) {
  const editors = [];
  const list = h(".stack.tight");

  function add(plan) {
    editors.push(planEditor(missions, t.round(editors.length + 1), plan));
    list.append(editors.at(-1).element);
  }

  plans.forEach(add);
  const buttons = h(
    ".row",
    h("button", { type: "button", onclick: () => add(editors.at(-1)?.read()) }, t.addRound),
    h("button.plain", { type: "button", onclick: () => editors.pop()?.element.remove() }, t.removeRound),
  );
  return {
    element: h("section.stack.tight.plans", h("h2", t.rounds), h("p.quiet.small", t.roundsHint), list, buttons),
    read: () => editors.map((editor) => editor.read()),
  };
}

function scoringEditor({ scoring, tiebreaks, remainder }) {
  const amount = (value, placeholder = null) =>
    h("input", { type: "number", step: "any", value, placeholder, required: !placeholder });
  const source = select(null, Object.entries(t.pointSources), scoring.points);
  const awards = Object.keys(t.awards).map((name) => [name, amount(scoring[name], name === "bye" ? t.asWin : null)]);
  const places = scoring.places.map((points) => amount(points));
  const choices = [["", "—"], ...Object.entries(t.tiebreaks).map(([name, [, title]]) => [name, title])];
  const length = Math.max(TIEBREAKS_ASKED, tiebreaks.length);
  const order = Array.from({ length }, (_, index) => select(null, choices, tiebreaks[index]));
  const leftOver = select(null, Object.entries(t.remainders), remainder);
  const element = h(
    "details",
    h("summary", t.scoring),
    h(
      ".stack.folded",
      field(t.pointsFrom, source),
      h(
        ".fields",
        awards.map(([name, input]) => field(t.awards[name], input)),
      ),
      h(
        ".fields",
        places.map((input, index) => field(t.place(index + 1), input)),
      ),
      order.map((control, index) => field(t.tiebreak(index + 1), control)),
      field(t.remainder, leftOver),
    ),
  );
  const read = () => ({
    scoring: {
      ...scoring,
      ...Object.fromEntries(awards.map(([name, input]) => [name, input.value ? input.valueAsNumber : null])),
      points: source.value,
      places: places.map((input) => input.valueAsNumber),
    },
    tiebreaks: [...new Set(order.map((control) => control.value).filter(Boolean))],
    remainder: leftOver.value,
  });
  return { element, read };
}

export function settingsEditor(missions, name, settings) {
  const title = h("input", { required: true, maxlength: 200, value: name });
  const system = select(null, Object.entries(t.systems), settings.system);
  const [rounds, scoring] = [roundsEditor(missions, settings.rounds), scoringEditor(settings)];
  return {
    fields: [field(t.name, title), field(t.system, system), rounds.element, scoring.element],
    read: () => ({ name: title.value.trim(), system: system.value, rounds: rounds.read(), ...scoring.read() }),
  };
}
