// The ways in which an action can be done, where they are few enough to have a button each.

import { h } from "../../core/dom.js";
import { marks } from "./chips.js";
import { hasChoice, placeField } from "./fields.js";
import { controlOf } from "./habits.js";
import { openings } from "./offers.js";
import { alike } from "./picker.js";
import t from "./strings.js";

/**
 * A way's `values` are those of its action and its `seat`. The action that it comes `after` has values of its own.
 * @typedef {{ values: Record<string, string>, after?: Record<string, string> }} Way
 * @typedef {{ seat: string, choices: Record<string, string[]> }} Opening
 * @typedef {import("./game.js").Game} Game
 */

const MOST_ROWS = 12;
const MOST_IN_A_ROW = 6;
const MOST_ALONE = 20;

/**
 * Every way of doing an action or a shortcut, or null if it needs a form: it has too many, or a field that is no choice.
 * @param {Game} game
 * @param {string} name
 * @param {Record<string, string>} given
 * @param {Opening} [only] An offer that says all that matters, as a duty's does.
 * @returns {Way[] | null}
 */
export function waysOf(game, name, given = {}, only = undefined) {
  const { shortcut, after } = controlOf(game.rules, name);
  const type = shortcut?.type ?? name;
  const fixed = { ...(shortcut && game.view.display.shortcuts[name]), ...given };
  const offers = only ? [only] : openings(game, type, fixed);
  if (!offers.length || (!shortcut && placeField(game, type, { ...first(offers[0]), ...fixed }))) return null;
  const usual = only ? [] : (controlOf(game.rules, type).usual ?? []);
  const spread = offers.map((/** @type {Opening} */ offer) => combinations(game, type, offer, fixed, usual));
  if (spread.includes(null)) return null;
  const plain = withOneSeatEach(game, spread.flat());
  const ways = after && !only ? plain.flatMap((way) => [way, ...approaches(game, after, way)]) : plain;
  const rows = [...rowsOf(ways).values()];
  const fits = rows.length <= MOST_ROWS && rows.every((row) => row.length <= (rows[1] ? MOST_IN_A_ROW : MOST_ALONE));
  return fits ? ways : null;
}

/** @param {Opening} offer */
const first = ({ choices }) => Object.fromEntries(Object.entries(choices).map(([field, [id]]) => [field, id]));

/**
 * @param {Game} game
 * @param {string} type
 * @param {Opening} offer
 * @param {Record<string, string>} fixed
 * @param {string[]} usual
 * @returns {Way[] | null}
 */
function combinations(game, type, { seat, choices }, fixed, usual) {
  const { cast } = game;
  const { properties, required } = game.schemas[type];
  const unasked = ["type", "seat", ...cast.roles.secret.filter((/** @type {string} */ each) => !usual.includes(each))];
  /** @type {Record<string, string>[]} */
  let found = [{ seat }];
  for (const field of new Set([...required, ...Object.keys(choices), ...usual])) {
    const isStated = cast.roles.contacts.includes(field) && !usual.includes(field);
    if (unasked.includes(field) || isStated || !hasChoice(game, { type, seat }, field, choices[field])) continue;
    if (!choices[field] || properties[field].type !== "string") return null;
    const ids = field in fixed ? [fixed[field]] : alike(cast, choices[field]).map(([id]) => id);
    found = found.flatMap((values) =>
      cast.suiting(field, cast.subject(values), ids).map((/** @type {string} */ id) => ({ ...values, [field]: id })),
    );
    if (found.length > MOST_ROWS * MOST_IN_A_ROW) return null;
  }
  return found.map((values) => ({ values }));
}

/**
 * Where several seats of a shared phone may do the same to a figure, it is its owner who does.
 * @param {Game} game
 * @param {Way[]} ways
 */
function withOneSeatEach({ cast }, ways) {
  /** @param {Way} way */
  const owner = ({ values }) => cast.owner(cast.subject(values));
  /** @param {Way} way */
  const key = ({ values }) => JSON.stringify({ ...values, seat: null });
  const owned = new Set(ways.filter((way) => owner(way) === way.values.seat).map(key));
  return ways.filter((way) => owner(way) === way.values.seat || !owned.has(key(way)));
}

/**
 * @param {Game} game
 * @param {string} type
 * @param {Way} way
 * @returns {Way[]}
 */
function approaches(game, type, { values }) {
  const field = game.cast.roles.subjects.find((/** @type {string} */ each) => each in values);
  const before = waysOf(game, type, { [field]: values[field] }) ?? [];
  return before.map((way) => ({ values, after: way.values }));
}

/**
 * The fields that tell ways apart. A seat does so only if nothing else does.
 * @param {Way[]} ways
 */
function varying(ways) {
  const fields = [...new Set(ways.flatMap(({ values }) => Object.keys(values)))].filter((field) => field !== "seat");
  /** @param {string[]} some */
  const kinds = (some) => new Set(ways.map(({ values }) => JSON.stringify(some.map((field) => values[field])))).size;
  const differing = fields.filter((field) => kinds([field]) > 1);
  return kinds(["seat", ...fields]) > kinds(fields) ? ["seat", ...differing] : differing;
}

/**
 * The ways by the id that heads their row, or all under "" if one field tells them apart.
 * @param {Way[]} ways
 */
export function rowsOf(ways) {
  const [head, ...others] = varying(ways);
  const isGrid = others.length > 0 || ways.some(({ after }) => after);
  /** @type {Map<string, Way[]>} */
  const rows = new Map();
  for (const way of ways) {
    const id = (isGrid && way.values[head]) || "";
    rows.set(id, [...(rows.get(id) ?? []), way]);
  }
  return rows;
}

/**
 * A button for each way, in rows.
 * @param {Game} game
 * @param {string} name
 * @param {Way[]} ways
 * @param {(way: Way) => void} take
 * @param {string} [title] What the buttons do, if nothing above them says so.
 */
export function wayButtons({ cast }, name, ways, take, title = undefined) {
  const hasApproaches = ways.some(({ after }) => after);
  const fields = varying(ways);
  /** @type {(way: Way, head: string) => HTMLElement} */
  const button = (way, head) => {
    const { seat, ...values } = way.values;
    const told = fields.length ? fields.map((field) => way.values[field]) : Object.values(values);
    const ids = hasApproaches ? Object.values(way.after ?? {}) : told;
    const own = ids.filter((id) => id && id !== head && !(hasApproaches && Object.values(way.values).includes(id)));
    const label = own.map((id) => cast.name(id)).join(", ") || (hasApproaches ? t.thereAlready : cast.word(name));
    const value = [seat, ...Object.values(values), ...(hasApproaches ? [`after:${own.join()}`] : [])].join(" ");
    const properties = { type: "button", value, "data-way": name, "data-seat": cast.owner(own[0]) };
    return h("button.choice", { ...properties, onclick: () => take(way) }, label, marks(cast, own[0]));
  };
  /** @type {(row: [string, Way[]]) => HTMLElement} */
  const row = ([head, own]) =>
    h(
      ".way-row",
      {
        role: "group",
        "aria-label": head ? cast.name(head) : (title ?? cast.word(name)),
        "data-seat": cast.owner(head),
      },
      (head || title) && h("span.way-head", head ? [cast.name(head), marks(cast, head)] : title),
      h(
        ".choices",
        own.map((way) => button(way, head)),
      ),
    );
  return h(".ways", [...rowsOf(ways)].map(row));
}
