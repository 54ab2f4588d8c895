// A gesture that goes on by itself, up to the next thing that is really due.

import { controlOf } from "./habits.js";
import { openings } from "./offers.js";
import { waysOf } from "./ways.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./moments.js").Letter} Letter
 * @typedef {"turn" | "due" | "dice" | "consent"} Onward
 * To the end of the seat's turn, or of all that end it together; past every turn in which nothing is due; through the
 * dice that follow an answer; or through the consents of the phone's other seats.
 */

/**
 * The ending of this kind that is on offer to a held seat.
 * @param {Game} game
 * @param {"phase" | "turn"} kind
 * @returns {{ type: string, seat: string } | undefined}
 */
export function ending(game, kind) {
  const types = game.rules.actions.filter((/** @type {string} */ type) => controlOf(game.rules, type).ends === kind);
  const [offer] = types.flatMap((/** @type {string} */ type) => openings(game, type));
  return offer && { type: offer.type, seat: offer.seat };
}

/**
 * The action with which a gesture goes on, now that one of its letters is in the log.
 * @param {Game} game
 * @param {Letter} letter
 * @returns {import("./moments.js").Action | undefined}
 */
export function sequel(game, letter) {
  const { view, held } = game;
  if (letter.onward === "consent") {
    const request = held.includes(view.undo_request?.seat) && view.undo_request;
    const seat = request && held.find((/** @type {string} */ each) => request.awaiting.includes(each));
    return seat ? { type: "consent", seat, granted: true, to: request.to } : undefined;
  }
  if (letter.onward === "dice") {
    const [offer] = openings(game, "request_roll");
    return offer && { type: offer.type, seat: offer.seat, prompt: view.pending.prompt.key, all: true };
  }
  return letter.onward && nextEnding(game, letter);
}

/**
 * @param {Game} game
 * @param {Letter} letter
 */
function nextEnding(game, { body, seen, onward }) {
  const { rules, view, entries } = game;
  const instructs = entries.at(-1).rulings.some((/** @type {any} */ { verdict }) => verdict === "instructed");
  const next = ending(game, "turn") ?? ending(game, "phase");
  if (!next || view.turn !== seen.turn || view.pending.duties.length > 0 || instructs) return undefined;
  const isPartway = next.seat === body.seat && controlOf(rules, body.type).ends !== "turn";
  const isShared = next.type === body.type && controlOf(rules, body.type).together;
  const goesOn = onward === "due" || isPartway || isShared;
  return goesOn && waysOf(game, next.type) ? next : undefined;
}
