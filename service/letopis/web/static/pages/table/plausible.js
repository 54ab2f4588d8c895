// Which of a list's options are likely to be meant. The rest are a tap away.

import { isInForce } from "./appeals.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./moments.js").Action} Action
 */

const SHORT_LIST = 6;

/**
 * @param {Game} game
 * @param {Action} action What has been filled in so far.
 * @param {string} field
 * @param {string[]} options
 */
export function plausible(game, action, field, options) {
  const { cast, view } = game;
  const side = cast.owner(cast.subject(action));
  /** @type {(test: (id: string) => unknown) => string[] | undefined} */
  const those = (test) => (options.some(test) ? options.filter(test) : undefined);
  if (cast.roles.rivals.includes(field) && side) {
    const isActive = view.active && view.active !== side;
    return those((id) => (isActive ? cast.owner(id) === view.active : cast.owner(id) !== side)) ?? options;
  }
  if (cast.roles.contacts.includes(field))
    return those((id) => view.board[id]?.marker || cast.borne(id).length > 0 || id === action.target) ?? options;
  // With no offer to go by, a deed that names no rival is likely to be among this phone's own figures.
  const namesARival = cast.roles.rivals.some(
    (/** @type {string} */ each) => each in game.schemas[action.type].properties,
  );
  const own = game.behind && !namesARival && those((id) => game.held.includes(cast.owner(id)));
  if (own && own.length < options.length) return own;
  if (options.length <= SHORT_LIST) return options;
  const [owed, last] = [calledFor(game, action.type, field), lastUnit(game)];
  return those((id) => owed.includes(id)) ?? those((id) => last && cast.figures.get(id)?.unit === last) ?? options;
}

/**
 * The values of an action's field that would go toward a duty.
 * @param {Game} game
 * @param {string} type
 * @param {string} field
 * @returns {string[]}
 */
export function calledFor({ view }, type, field) {
  /** @type {import("./moments.js").Offer[]} */
  const offers = view.pending.duties.flatMap((/** @type {any} */ duty) => duty.offers ?? []);
  return offers.flatMap((offer) => (offer.type === type && offer.choices?.[field]) || []);
}

/**
 * The unit that the last entry was about.
 * @param {Game} game
 */
const lastUnit = ({ entries = [] }) =>
  entries.findLast((/** @type {any} */ entry) => isInForce(entry) && entry.body.action.unit)?.body.action.unit;
