// The one field for a number. A browser's own would drop a decimal comma in silence, and read 1,5 as 15.

import { h } from "../core/dom.js";
import { language, number } from "../core/language.js";
import t from "./strings.js";

const DECIMAL = "\\s*[+\\-−]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)\\s*";
const WHOLE = "\\s*[+\\-−]?[0-9]+([.,]0*)?\\s*";

/**
 * A form is not sent while the field holds anything but a number from `min` to `max`, and a `whole` one if so asked.
 * @param {number | null | undefined} value
 * @param {{ min?: number | null, max?: number | null, whole?: boolean } & Record<string, unknown>} properties
 *   A phone's decimal keys have no minus: `inputmode: null`, or a `min` below zero, gives all keys.
 * @returns {HTMLInputElement}
 */
export function decimalInput(value, { min = null, max = null, whole = false, ...properties } = {}) {
  const input = h("input", {
    inputmode: (min ?? 0) < 0 ? null : whole ? "numeric" : "decimal",
    pattern: whole ? WHOLE : DECIMAL,
    title: whole ? t.wholeNumber : t.anyNumber,
    autocomplete: "off",
    value: value?.toLocaleString(language, { useGrouping: false, maximumFractionDigits: 6 }),
    ...properties,
  });
  input.addEventListener("input", () => {
    const typed = decimalIn(input) ?? Number.NaN;
    const below = min !== null && typed < min && t.atLeast(number(min));
    const above = max !== null && typed > max && t.atMost(number(max));
    input.setCustomValidity(below || above || "");
  });
  return input;
}

/**
 * The number that such a field's text stands for, or null if it is empty.
 * @param {string} text
 */
export const decimalOf = (text) => (text.trim() ? Number(text.replace(",", ".").replace("−", "-")) : null);

/** @param {HTMLInputElement} input */
export const decimalIn = ({ value }) => decimalOf(value);
