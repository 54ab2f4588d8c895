// A control for each shape of value that an action's schema can ask for.
//
// A control is made from a slot: `{name, label, path, schema, options, required, value, set}`. `set(value)` changes the
// draft; `form.redraw()` then follows a tap, but not typing, which would lose the caret.

import { h } from "../../core/dom.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { checkbox, field } from "../../parts/forms.js";
import { chip, chips, group, range } from "./chips.js";
import { isTally } from "./habits.js";
import { alike, groupName, picker } from "./picker.js";
import t from "./strings.js";
import { standing } from "./tabletop.js";

const QUICK_NUMBERS = range(1, 10);
const MOST_ROWS = 12;
const MOST_CHIPS = 60;

export const isPoint = (schema) => schema.type === "array" && schema.items.type === "number" && schema.maxItems === 2;
const isNumber = (schema) => ["integer", "number"].includes(schema.type);
const hasQuickNumbers = ({ required, schema }) => required && schema.minimum === 1;

/** Whether one tap fills it in. */
export const isOneTap = (slot) => slot.name !== "note" && (slot.schema.type === "string" || hasQuickNumbers(slot));

/** The field that says where, if positions are kept: the one that a single tap on the board can fill in. */
export function placeField({ schemas, view, showsPositions }, type, { unit }) {
  const { at, by, to, pieces } = schemas[type].properties;
  const canShift = by && isPoint(by) && (!unit || standing(view, unit).length > 0);
  const field = (at && "at") || (canShift && "by") || (to && to.type !== "integer" && "to") || (pieces && "pieces");
  return (showsPositions && field) || undefined;
}

/** False for a field that an offer has emptied, or a table of ids with no id to put in it. */
export function hasChoice({ cast, schemas }, action, field, options) {
  if (options) return options.length > 0;
  const { additionalProperties: values } = schemas[action.type].properties[field];
  return values?.type !== "string" || cast.pool(`${field}.value`, action).length > 0;
}

export function control(form, slot) {
  const { schema, name } = slot;
  if (name === "note") return note(slot);
  if (isPoint(schema)) return point(form, slot);
  if (schema.type === "boolean") return checkbox(null, slot.label, slot.value ?? schema.default, slot.set);
  if (isNumber(schema)) return quantity(form, slot);
  if (schema.type === "string") return oneOf(form, slot);
  if (schema.properties) return record(form, slot);
  if (schema.type === "object") return table(form, slot);
  const isChosen = schema.items.type === "string" || isTally(form.cast.rules, name);
  return isChosen ? severalOf(form, slot) : rows(form, slot);
}

const tap = (form, slot, value) => {
  slot.set(value);
  form.tapped();
};

const optionsOf = (form, slot, schema) => slot.options ?? schema.enum ?? form.pool(slot.name);

function note({ label, value, set, schema }) {
  const oninput = ({ target }) => set(target.value.trim() || undefined);
  return field(label, h("input", { value, maxlength: schema.maxLength, oninput }));
}

function numberInput(schema, value, set, properties = {}) {
  const oninput = ({ target }) => set(decimalIn(target) ?? undefined);
  return decimalInput(value, { inputmode: schema.minimum < 0 ? null : "decimal", oninput, ...properties });
}

function quantity(form, slot) {
  const { label, schema, value, path } = slot;
  if (!hasQuickNumbers(slot)) return field(label, numberInput(schema, value, slot.set));
  const type = (typed) => {
    slot.set(typed);
    quick.querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", false);
  };
  const quick = chips(
    form.cast,
    path,
    QUICK_NUMBERS,
    (each) => each === value,
    (each) => tap(form, slot, each),
  );
  quick.append(numberInput(schema, value, type, { "aria-label": label, placeholder: "…" }));
  return group(label, quick);
}

/** The likely options, and the button that shows the others. */
function shortlist(form, slot, options) {
  const likely = form.likely(slot, options);
  const onclick = () => {
    form.revealed.add(slot.path);
    form.redraw();
  };
  const properties = { type: "button", "data-key": `${slot.path} others`, onclick };
  const groups = alike(form.cast, likely, form.revealed.has(slot.path) && slot.schema.type === "string");
  const hasOthers = likely.length < options.length || (slot.schema.type === "string" && groups.length < likely.length);
  return { likely, groups, others: hasOthers && h("button.plain", properties, t.others) };
}

function oneOf(form, slot) {
  const { label, path, value, schema } = slot;
  const { likely, groups, others } = shortlist(form, slot, optionsOf(form, slot, schema));
  if (groups.length > MOST_CHIPS)
    return field(
      label,
      menuOf(form, likely, value, (id) => tap(form, slot, id)),
    );
  const choice = (ids) => {
    const id = ids.includes(value) ? value : ids[0];
    const onclick = () => tap(form, slot, id === value && !slot.required && !schema.default ? undefined : id);
    const properties = { "aria-pressed": id === (value ?? schema.default), "data-key": `${path} ${ids[0]}`, onclick };
    return chip(form.cast, id, { ...properties, "data-ids": ids.join(" ") }, groupName(form.cast, ids, likely));
  };
  return groups.length > 0 && group(label, h(".choices", groups.map(choice), others));
}

function menuOf(form, options, chosen, choose, properties = {}) {
  const option = (id) => h("option", { value: id, selected: id === chosen }, form.cast.name(id));
  const onchange = ({ target }) => choose(target.value || undefined);
  return h("select", { onchange, ...properties }, h("option", { value: "" }, t.pickOne), options.map(option));
}

function severalOf(form, slot) {
  const { label, path, schema, value = [] } = slot;
  const { cast } = form;
  if (isNumber(schema.items)) return faces(form, slot);
  const { likely, others } = shortlist(form, slot, optionsOf(form, slot, schema.items));
  const times = (id) => (isTally(cast.rules, slot.name) && cast.figures.get(id)?.wounds) || 1;
  const options = likely.flatMap((id) => Array(times(id)).fill(id));
  const onChange = (list) => {
    slot.set(list.length ? list : undefined);
    none.setAttribute("aria-pressed", false);
  };
  // Where a list may be null, an empty one says something, and a missing one leaves the referee to ask.
  const isEmpty = slot.value?.length === 0;
  const onclick = () => tap(form, slot, none.getAttribute("aria-pressed") === "true" ? undefined : []);
  const none = h("button", { type: "button", "aria-pressed": isEmpty, "data-key": `${path} none`, onclick }, t.none);
  const list = picker(cast, { key: path, options, chosen: value, most: schema.maxItems, onChange });
  return group(label, h(".choices", list, schema.default === null && none, others));
}

function faces(form, slot) {
  const { label, path, value = [] } = slot;
  const keep = (list) => {
    slot.set(list.length ? list : undefined);
    form.redraw();
  };
  const add = (face) => chip(form.cast, face, { "data-key": `${path} ${face}`, onclick: () => keep([...value, face]) });
  const properties = { type: "button", disabled: !value.length, onclick: () => keep(value.slice(0, -1)) };
  const tray = h(".row.spread", h("output", value.join(", ")), h("button.plain", properties, t.takeOneBack));
  return group(label, h(".choices", QUICK_NUMBERS.map(add)), tray);
}

function point(form, slot) {
  const { label, schema, path, value, set } = slot;
  const typed = [...(value ?? form.halves.get(path) ?? [undefined, undefined])];
  // Half a point would be sent as no position at all.
  const isBegun = () => typed.some((each) => each !== undefined);
  const coordinate = (axis, index) => {
    const type = (given) => {
      typed[index] = given;
      form.halves.set(path, typed.includes(undefined) ? typed : undefined);
      form.placer.fitting.isRough = false;
      set((slot.value = typed.includes(undefined) ? undefined : [...typed]));
      for (const input of inputs.querySelectorAll("input")) input.required = isBegun();
    };
    const properties = { "aria-label": `${label}, ${axis}`, placeholder: axis, required: isBegun() };
    return numberInput(schema.items, typed[index], type, properties);
  };
  const inputs = h(".point", ["x", "y"].map(coordinate), form.placer.offer(slot));
  return group(label, inputs);
}

/** The slot of one member of a list, a table or a record. The whole is read afresh, since typing does not redraw. */
function member(slot, key, changes, assemble) {
  const set = (value) => slot.set((slot.value = assemble(slot.value, value)));
  return { name: slot.name, path: `${slot.path}.${key}`, value: slot.value?.[key] ?? undefined, set, ...changes };
}

function rows(form, slot) {
  const { label, schema } = slot;
  const count = slot.value?.length ?? 0;
  const row = (index) => {
    const assemble = (list, value) => list.map((each, at) => (at === index ? (value ?? null) : each));
    return control(form, member(slot, index, { label: t.numbered(index + 1), schema: schema.items }, assemble));
  };
  const add = () => {
    form.placer.aim(`${slot.path}.${count}`);
    tap(form, slot, [...(slot.value ?? []), null]);
  };
  const remove = () => tap(form, slot, count > 1 ? slot.value.slice(0, -1) : undefined);
  const buttons = [
    count < schema.maxItems && h("button", { type: "button", "data-key": `${slot.path} add`, onclick: add }, t.add),
    count > 0 && h("button.plain", { type: "button", onclick: remove }, t.takeOneBack),
  ];
  return group(label, h(".stack.tight.members", range(0, count - 1).map(row), h(".row", buttons)));
}

const withKey = (key) => (whole, value) => {
  const entries = Object.entries({ ...whole, [key]: value }).filter(([, each]) => each !== undefined);
  return entries.length ? Object.fromEntries(entries) : undefined;
};

function record(form, slot) {
  const part = ([name, schema]) =>
    control(form, member(slot, name, { name, schema, label: form.cast.word(name) }, withKey(name)));
  return group(slot.label, h(".stack.tight.members", Object.entries(slot.schema.properties).map(part)));
}

/** Values by id. A long table shows the rows that are filled in, and a menu that adds another. */
function table(form, slot) {
  const { label, path, value = {} } = slot;
  const schema = slot.schema.additionalProperties;
  const keys = optionsOf(form, slot, slot.schema.propertyNames);
  const optionsFor = (key) =>
    schema.type === "string" ? form.cast.suiting(slot.name, key, form.pool(`${slot.name}.value`)) : null;
  const isShown = (key) => keys.length <= MOST_ROWS || key in value || form.revealed.has(`${path}.${key}`);
  const row = (key) =>
    control(form, member(slot, key, { label: form.cast.name(key), piece: key, schema, options: optionsFor(key) }, withKey(key)));
  const reveal = (key) => {
    form.revealed.add(`${path}.${key}`);
    form.placer.aim(`${path}.${key}`);
    form.redraw();
  };
  const others = keys.filter((key) => !isShown(key));
  const more = others.length > 0 && menuOf(form, others, null, reveal, { "aria-label": t.add });
  const shown = keys.filter(isShown).map(row).filter(Boolean);
  return (shown.length > 0 || more) && group(label, h(".stack.tight.members", shown, more));
}
