// A roster as its schema describes it. `formats.roster_schema.py` explains the keywords that begin with `x-`.

/**
 * @typedef {Record<string, any>} Thing A unit, a model, or a part of one.
 * @typedef {Record<string, any>} Schema
 * @typedef {{ units: Thing[], points?: number | null }} Roster
 * @typedef {{ model: Thing, ids: string[], count: number }} Kind Models that are alike.
 */

/** Ids are the service's to give, and a list of models is shown by kinds. */
const isOwnField = (/** @type {[string, Schema]} */ [name, { type }]) =>
  name !== "id" && !(name === "models" && type === "array");

/** @type {(condition: Record<string, unknown[]>, unit: Thing) => boolean} */
const holds = (condition, unit) => Object.entries(condition).every(([name, values]) => values.includes(unit[name]));

export const unitSchema = (/** @type {Schema} */ schema) => schema.properties.units.items;

/** Undefined where a unit only counts its models. @returns {Schema | undefined} */
export const modelSchema = (/** @type {Schema} */ schema) => unitSchema(schema).properties.models.items;

export const isOfType = (/** @type {Schema} */ { type }, /** @type {string} */ name) => [type].flat().includes(name);

/** @type {(field: Schema, unit: Thing) => boolean} */
export const isNeeded = (field, unit) => Boolean(field["x-needed"]) && holds(field["x-needed"], unit);

/**
 * The fields that apply to a part of this unit.
 * @type {(schema: Schema, unit: Thing) => [string, Schema][]}
 */
export const fieldsOf = (schema, unit) =>
  Object.entries(schema.properties)
    .filter(isOwnField)
    .filter(([, field]) => holds(field["x-when"] ?? {}, unit));

/**
 * A copy with every default written out, with the parts that its unit calls for, and without those that it rules out.
 * @param {Schema} schema
 * @param {Thing} thing
 * @param {Thing} [unit] Left out, the thing is the unit.
 * @returns {Thing}
 */
export function completed(schema, thing, unit) {
  /** @type {Thing} */
  const whole = {};
  for (const [name, field] of fieldsOf(schema, unit ?? thing)) {
    const given = thing[name] === undefined ? (field.default ?? (field.type === "array" ? [] : null)) : thing[name];
    const isDue = field.properties && (given || field["x-when"] || !isOfType(field, "null"));
    whole[name] = isDue ? completed(field, given ?? {}, unit ?? whole) : structuredClone(given);
  }
  return whole;
}

/**
 * @param {Schema} schema The roster's.
 * @param {Thing} unit
 * @returns {Kind[]}
 */
export function kindsIn(schema, unit) {
  const of = modelSchema(schema);
  /** @type {Map<string, Kind>} */
  const kinds = new Map();
  for (const given of of ? unit.models : []) {
    const model = completed(of ?? {}, given, unit);
    const kind = kinds.get(JSON.stringify(model)) ?? { model, ids: [], count: 0 };
    kinds.set(JSON.stringify(model), { model, ids: [...kind.ids, given.id], count: kind.count + 1 });
  }
  return [...kinds.values()];
}

/**
 * Each value that play needs and the thing lacks.
 * @param {Schema} schema
 * @param {Thing} thing
 * @param {Thing} unit
 * @returns {{ thing: Thing, name: string, field: Schema }[]}
 */
const gapsIn = (schema, thing, unit) =>
  fieldsOf(schema, unit).flatMap(([name, field]) => {
    if (field.properties) return thing[name] ? gapsIn(field, thing[name], unit) : [];
    return isNeeded(field, unit) && thing[name] === null ? [{ thing, name, field }] : [];
  });

/** @type {(schema: Schema, unit: Thing, kinds: Kind[]) => ReturnType<typeof gapsIn>} */
export const gapsOfUnit = (schema, unit, kinds) => [
  ...gapsIn(unitSchema(schema), unit, unit),
  ...kinds.flatMap(({ model }) => gapsIn(modelSchema(schema) ?? {}, model, unit)),
];

/** @type {(schema: Schema, roster: Roster) => boolean} */
export const isPlayable = (schema, { units }) =>
  units.every((unit) => !gapsOfUnit(schema, unit, kindsIn(schema, unit)).length);

export const modelCount = (/** @type {Thing} */ { models }) => models.length ?? models;
