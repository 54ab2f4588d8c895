// The fields for a mission's house-rule options.

import { decimalInput, decimalOf } from "./decimal.js";
import { field, select } from "./forms.js";

function optionControl({ values, minimum, maximum, whole }, value) {
  const choices = values.map((choice) => [JSON.stringify(choice.value), choice.text]);
  if (choices.length) return select(null, choices, JSON.stringify(value));
  return decimalInput(value, { required: true, min: minimum, max: maximum, whole });
}

/** `read()` gives the `options` of a game or of a round. */
export function houseRules(rules, chosen = {}) {
  // Of all the options, those about measuring are the least often wanted.
  const measuring = ({ id }) => ["tolerance", "contact"].includes(id);
  const options = [...rules.options].sort((one, other) => measuring(one) - measuring(other));
  const controls = options.map((option) => [
    option,
    optionControl(option, chosen[option.id] ?? option.default),
  ]);
  const valueOf = ([option, control]) => [option.id, (option.values.length ? JSON.parse : decimalOf)(control.value)];
  return {
    fields: controls.map(([option, control]) => field(option.title, control, option.text)),
    read: () => Object.fromEntries(controls.map(valueOf)),
  };
}
