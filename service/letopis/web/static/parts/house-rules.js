// The fields for a mission's house-rule options.

import { h } from "../core/dom.js";
import { allRules } from "../core/missions.js";
import { schemasOf } from "../core/schemas.js";
import { field, select } from "./forms.js";

/** Every mission by id, with what its set-up's schema adds: its `seats`, and the `limits` of its options. */
export async function missionsToSetUp() {
  const [missions, setups] = await Promise.all([allRules(), schemasOf("Setup", "mission")]);
  for (const [id, { properties }] of Object.entries(setups)) {
    missions[id].seats = properties.seats.default.map(({ seat }) => seat);
    missions[id].limits = properties.options.properties;
  }
  return missions;
}

function optionControl({ values }, { minimum, maximum, type }, value) {
  const choices = values.map((choice) => [JSON.stringify(choice.value), choice.text]);
  if (choices.length) return select(null, choices, JSON.stringify(value));
  const step = type === "integer" ? 1 : "any";
  return h("input", { type: "number", inputmode: "decimal", required: true, value, min: minimum, max: maximum, step });
}

/** `rules` is one of `missionsToSetUp`. `read()` gives the `options` of a game or of a round. */
export function houseRules(rules, chosen = {}) {
  // Of all the options, the measuring tolerance is the least often wanted.
  const options = [...rules.options].sort((one, other) => (one.id === "tolerance") - (other.id === "tolerance"));
  const controls = options.map((option) => [
    option,
    optionControl(option, rules.limits[option.id], chosen[option.id] ?? option.default),
  ]);
  const valueOf = ([option, control]) => [option.id, (option.values.length ? JSON.parse : Number)(control.value)];
  return {
    fields: controls.map(([option, control]) => field(option.title, control, option.text)),
    read: () => Object.fromEntries(controls.map(valueOf)),
  };
}
