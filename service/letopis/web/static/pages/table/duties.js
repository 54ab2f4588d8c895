// What must be done before the phase ends, each with the buttons that do it.

import { h } from "../../core/dom.js";
import { clauseLink } from "../../parts/rulings.js";
import { compose } from "./composer.js";
import { take } from "./entering.js";
import { ending } from "./onward.js";
import t from "./strings.js";
import { waysOf } from "./ways.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./moments.js").Offer} Offer
 * @typedef {{ text: string, clause: string, seat: string, subjects?: string[], offers?: Offer[] }} Duty
 */

/** @param {Game} game */
export function dutyList(game) {
  /** @param {Duty} duty */
  const item = (duty) =>
    h(
      "li",
      { "data-duty": duty.subjects?.[0] },
      h("p", duty.text, " ", clauseLink(game.rules, duty.clause)),
      game.held.includes(duty.seat) && h(".choices", buttons(game, duty)),
    );
  const { duties } = game.view.pending;
  return duties.length > 0 && h("ul.duties.scrolling", duties.map(item));
}

/**
 * A duty that can no longer be met is excused as its phase ends.
 * @param {Game} game
 * @param {Duty} duty
 */
function buttons(game, { seat, offers = [] }) {
  if (offers.length) return offers.map((offer) => buttonsFor(game, seat, offer));
  const end = ending(game, "phase") ?? ending(game, "turn");
  return end && h("button", { "data-key": "excuse", onclick: () => compose(game, end.type) }, t.excuse);
}

/**
 * Where the referee would ask what a move touches, one button says "nothing" and another opens the form.
 * @param {Game} game
 * @param {string} seat
 * @param {Offer} offer
 */
function buttonsFor(game, seat, { type, choices = {} }) {
  const { cast, schemas } = game;
  const contact = cast.roles.contacts.find((/** @type {string} */ field) => field in choices);
  const settled = Object.entries(choices)
    .filter(([field, ids]) => ids.length === 1 && schemas[type].properties[field].type === "string")
    .map(([field, [id]]) => [field, id]);
  const open = () => compose(game, type, { seat, ...Object.fromEntries(settled) }, { quick: true });
  const [way, other] = waysOf(game, type, {}, { seat, choices }) ?? [];
  /** @type {(key: string, label: string, onclick: () => void) => HTMLElement} */
  const button = (key, label, onclick) => h("button", { "data-key": key, onclick }, label);
  if (!way || other) return button(type, `${cast.word(type)}…`, open);
  const plain = { values: { ...way.values, ...(contact && { [contact]: [] }) } };
  const label = contact ? t.touchingNothing(cast.word(type)) : cast.word(type);
  const isLastMove = game.view.pending.duties.length === 1 && "to" in schemas[type].properties && ending(game, "turn");
  return [
    button(type, label, () => take(game, type, plain)),
    isLastMove && button(`${type} and end`, t.andEndTheTurn, () => take(game, type, plain, "turn")),
    contact && button(contact, t.touchingSomething, open),
  ];
}
