// A field for a number. `<input type=number>` would drop a decimal comma in silence.

import { h } from "../core/dom.js";
import { language } from "../core/language.js";

const DECIMAL = "\\s*[\\-−]?[0-9]+([.,][0-9]+)?\\s*";

/**
 * @param {number | null | undefined} value
 * @param {Record<string, unknown>} properties A phone's decimal keys have no minus: `inputmode: null` gives all keys.
 * @returns {HTMLInputElement}
 */
export function decimalInput(value, properties = {}) {
  const written = value?.toLocaleString(language, { useGrouping: false, maximumFractionDigits: 6 });
  return h("input", { inputmode: "decimal", pattern: DECIMAL, autocomplete: "off", value: written, ...properties });
}

/**
 * The number in such a field, or null if it is empty.
 * @param {HTMLInputElement} input
 */
export const decimalIn = ({ value }) => (value.trim() ? Number(value.replace(",", ".").replace("−", "-")) : null);
