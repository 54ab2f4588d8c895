// The controls for one unit or model. Each writes straight into the thing that it shows.

import { fill, h, sentence } from "../core/dom.js";
import { decimalIn, decimalInput } from "../parts/decimal.js";
import { checkbox, field, select } from "../parts/forms.js";
import { completed, fieldsOf, isNeeded, isOfType } from "./shape.js";

/** @import { Schema, Thing } from "./shape.js" */

/**
 * @param {Schema} schema
 * @param {number | null} value
 * @param {Record<string, unknown>} properties
 */
export const numberControl = (schema, value, properties = {}) =>
  decimalInput(value, {
    min: schema.minimum ?? schema.exclusiveMinimum,
    max: schema.maximum,
    whole: isOfType(schema, "integer"),
    ...properties,
  });

/**
 * @param {Schema} schema
 * @param {Thing} thing
 * @param {Thing} unit
 * @param {string[]} hidden The names of fields to leave out.
 * @returns {HTMLElement}
 */
export function fieldsFor(schema, thing, unit, hidden = []) {
  const shown = fieldsOf(schema, unit).filter(([name]) => !hidden.includes(name));
  return h(
    ".roster-fields",
    shown.map(([name, of]) => control(of, thing, name, unit)),
  );
}

/**
 * @param {Schema} schema
 * @param {Thing} thing
 * @param {string} name
 * @param {Thing} unit
 */
function control(schema, thing, name, unit) {
  const title = sentence(schema.title);
  const set = (/** @type {unknown} */ value) => Object.assign(thing, { [name]: value });
  if (schema.properties) return part(schema, thing, name, unit);
  if (schema.type === "array") return several(schema, thing, name);
  if (schema.type === "boolean") return checkbox(null, title, thing[name], set);
  if (schema.enum) {
    const properties = { "data-key": name, onchange: () => set(choice.value) };
    const choice = select(null, Object.entries(schema["x-titles"]), thing[name], properties);
    return field(title, choice);
  }
  if (isOfType(schema, "string")) {
    const oninput = () => set(text.value.trim() || null);
    const text = h("input", { value: thing[name], maxlength: schema.maxLength, autocomplete: "off", oninput });
    return h(".wide", field(title, text));
  }
  const needed = isNeeded(schema, unit);
  /** @type {HTMLInputElement} */
  const input = numberControl(schema, thing[name], {
    required: !needed && !isOfType(schema, "null"),
    class: needed && "needed",
    placeholder: needed ? "?" : "—",
    oninput: () => set(decimalIn(input)),
  });
  return field(title, input);
}

/** @type {(schema: Schema, thing: Thing, name: string) => HTMLElement | false} */
function several({ title, items }, thing, name) {
  const option = (/** @type {string} */ value) =>
    checkbox(null, items["x-titles"][value], thing[name].includes(value), (/** @type {boolean} */ checked) => {
      const others = thing[name].filter((/** @type {string} */ each) => each !== value);
      thing[name] = checked ? [...others, value] : others;
    });
  const values = Object.keys(items["x-titles"]);
  return values.length > 0 && h("fieldset.wide", h("legend", title), h(".roster-ticks", values.map(option)));
}

/**
 * A group of fields. One that a thing may go without has a tick of its own.
 * @type {(schema: Schema, thing: Thing, name: string, unit: Thing) => HTMLElement | false}
 */
function part(schema, thing, name, unit) {
  const inner = h("div", thing[name] && fieldsFor(schema, thing[name], unit));
  if (schema["x-when"] || !isOfType(schema, "null")) {
    return fieldsOf(schema, unit).length > 0 && h("fieldset.wide", h("legend", schema.title), inner);
  }
  const toggle = (/** @type {boolean} */ checked) => {
    thing[name] = checked ? completed(schema, {}, unit) : null;
    fill(inner, checked && fieldsFor(schema, thing[name], unit));
  };
  return h(".wide", checkbox(null, schema.title, Boolean(thing[name]), toggle), inner);
}
