// Whether what was tapped in still means what it meant then.

import { controlOf } from "./habits.js";

/**
 * What a player was looking at. `playing` are the seats that had a turn or a phase to end.
 * @typedef {{ revision: number, turn: number, phase: string, active: string | null, prompt?: string, over: boolean,
 *   playing: string[] }} Moment
 * @typedef {import("./game.js").Game} Game
 * @typedef {{ type: string, choices?: Record<string, string[]> }} Offer
 * @typedef {{ type: string, seat: string } & Record<string, any>} Action
 */

/**
 * A request in the outbox.
 * @typedef {object} Letter
 * @property {string} path
 * @property {Action} body
 * @property {string} key Its idempotency key, which it keeps for good.
 * @property {string} gesture The same for all that one tap entered.
 * @property {Moment} seen
 * @property {boolean} [blind] It was entered ahead of the service, so the screen did not show the game as it stood.
 * @property {number} [follows] The entry of the letter before it, until `seen` has been read from there.
 * @property {number} [tried] The revision under which it was sent. It may be in the log, so it can only be sent again.
 * @property {"refusal" | "stale"} [held] Why it waits for the player's word.
 * @property {string} [answers] It is wanted only if the referee is then asking under this clause.
 * @property {{ clause: string, name: string }} [expects] It is a shortcut, and must lead to a question under that clause.
 * @property {import("./onward.js").Onward} [onward] How its gesture goes on.
 */

/** These agree to the game exactly as it stands. */
export const AGREEMENTS = ["confirm", "consent", "undo", "grant_undo"];

/**
 * @param {Game["rules"]} rules
 * @param {Game["view"]} view
 * @returns {Moment}
 */
export function momentOf(rules, { revision, turn, phase, active, pending, outcome }) {
  /** @param {string} seat */
  const isPlaying = (seat) =>
    pending.actions[seat].some((/** @type {Offer} */ { type }) => controlOf(rules, type).ends);
  const playing = Object.keys(pending.actions).filter(isPlaying);
  return { revision, turn, phase, active, prompt: pending.prompt?.key, over: Boolean(outcome), playing };
}

/**
 * What to do with the first letter of the queue: send it, wait for an answer or for its turn, or do neither.
 * @param {Game} game
 * @param {Letter} letter
 * @returns {"due" | "asking" | "early" | "stale" | "needless"}
 */
export function standing({ rules, view, held }, letter) {
  const { type, seat } = letter.body;
  const now = momentOf(rules, view);
  if (letter.path !== "actions") return "due";
  if (letter.answers) return letter.answers === view.pending.prompt?.clause ? "due" : "needless";
  if (isStale(letter, now, rules.actions.includes(type))) return "stale";
  if (!rules.actions.includes(type)) return "due";

  const isOffered = view.pending.actions[seat].some((/** @type {Offer} */ offer) => offer.type === type);
  if (now.prompt) return isOffered || (!letter.blind && letter.seen.prompt) ? "due" : "asking";
  if (!letter.blind || held.length === view.seats.length) return "due";
  const isAnothersTurn = !now.playing.includes(seat) && now.active !== seat && (now.active || now.playing.length > 0);
  return view.display.finished.includes(seat) || (isAnothersTurn && !isOffered) ? "early" : "due";
}

/**
 * @param {Letter} letter
 * @param {Moment} now
 * @param {boolean} isPlay
 */
function isStale({ body, seen, blind }, now, isPlay) {
  if (AGREEMENTS.includes(body.type)) return seen.revision !== now.revision;
  if (seen.over !== now.over) return true;
  if (!blind && seen.prompt && (isPlay || body.prompt) && seen.prompt !== now.prompt) return true;
  if (!isPlay && body.type !== "set_board") return false;
  // A seat that had nothing to end was playing on into its next turn.
  if (blind && !seen.playing.includes(body.seat)) return now.turn < seen.turn || now.turn > seen.turn + 1;
  return now.turn !== seen.turn || now.active !== seen.active || (!blind && now.phase !== seen.phase);
}
