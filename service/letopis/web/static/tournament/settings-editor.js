// How a tournament is run, for a new one and for changing it.

import { Api } from "../core/api.js";
import { h } from "../core/dom.js";
import { field, select } from "../parts/forms.js";
import { packEditor } from "./pack/editor.js";
import { planEditor } from "./plan-editor.js";
import t from "./strings.js";

function roundsEditor(missions, plans) {
  const editors = [];
  const list = h(".stack.tight");

  function add(plan) {
    editors.push(planEditor(missions, t.round(editors.length + 1), plan));
    list.append(editors.at(-1).element);
  }

  function repeatFirst() {
    const [first, ...later] = editors;
    for (const editor of editors.splice(1)) editor.element.remove();
    for (const _ of later) add(first.read());
  }

  plans.forEach(add);
  const buttons = h(
    ".row",
    h("button", { type: "button", onclick: () => add(editors.at(-1)?.read()) }, t.addRound),
    h("button", { type: "button", onclick: repeatFirst }, t.repeatFirst),
    h("button.plain", { type: "button", onclick: () => editors.pop()?.element.remove() }, t.removeRound),
  );
  return {
    element: h("section.stack.tight.plans", h("h2", t.rounds), h("p.quiet.small", t.roundsHint), list, buttons),
    read: () => editors.map((editor) => editor.read()),
  };
}

export async function settingsEditor(missions, name, settings) {
  const { items: presets } = await new Api().get("/v1/scoring-presets");
  const title = h("input", { required: true, maxlength: 200, value: name });
  const system = select(null, Object.entries(t.systems), settings.system);
  const rounds = roundsEditor(missions, settings.rounds);
  const tallies = Object.assign({}, ...Object.values(missions).map((rules) => rules.tallies));
  const pack = packEditor(settings, presets, () => rounds.read().length, tallies);
  return {
    fields: [field(t.name, title), field(t.system, system), rounds.element, pack.fields],
    read: () => ({ name: title.value.trim(), system: system.value, rounds: rounds.read(), ...pack.read() }),
  };
}
