// Entering an action in the game's past, with the controls that the table had then.

import { h } from "../core/dom.js";
import { Cast } from "../pages/table/cast.js";
import { compose } from "../pages/table/composer.js";
import { offered } from "../pages/table/offers.js";
import { promptControl } from "../pages/table/prompts.js";
import { boardPicture } from "../parts/board.js";
import { closeThen } from "../parts/closing.js";
import { dialog } from "../parts/forms.js";
import { seatTag } from "../parts/score.js";
import t from "./strings.js";

/**
 * @import { Game } from "../pages/table/game.js"
 * @import { Action, Letter } from "../pages/table/moments.js"
 * @typedef {Game & { earlier: object }} Past Enough of a game for its controls. What it posts goes nowhere.
 */

const REPLIES = ["roll", "request_roll", "scatter", "choose", "attest", "decline"];

/**
 * Every seat is held, since each must agree in the end. The service is not asked for dice: no roll is invented.
 * @param {Game} game
 * @param {Game["view"]} then The game at that point.
 * @param {number} after The last entry before that point.
 * @param {(actions: Action[]) => void} onWritten
 * @returns {Promise<Past>}
 */
export async function pastOf({ api, path, rules, schemas }, then, after, onWritten) {
  const earlier = { at: Math.max(1, after), as: "ruled" };
  const showsPositions = Object.values(then.board).some((piece) => piece.at && !piece.marker);
  const picture = rules.has_board && (await boardPicture(api, then.id).show({ ...earlier, framing: "table" }));
  const offers = Object.entries(then.pending.actions).map(([seat, offered]) => [
    seat,
    offered.filter((/** @type {Action} */ { type }) => type !== "request_roll"),
  ]);
  const view = { ...then, pending: { ...then.pending, actions: Object.fromEntries(offers) } };
  const cast = new Cast(rules, view);
  const post = (/** @type {Letter[]} */ ...letters) => onWritten(letters.map(({ body }) => body));
  const past = { api, path, rules, schemas, view, cast, picture, showsPositions, earlier, held: cast.seats, post };
  return /** @type {any} */ (past);
}

/** @param {Past} past */
export function questionIn(past) {
  const { rules, view } = past;
  const { prompt, question } = view.pending;
  const text = [h("p.whose", seatTag(rules, view, prompt.seat)), h("p.question", question)];
  return h(".stack.tight.asking", { "data-prompt": prompt.type }, text, promptControl(past, prompt));
}

/**
 * Opens the question that was pending, the form of the action that is `replaced`, or else a choice of actions.
 * @param {Past} past
 * @param {Action} [replaced]
 * @returns {HTMLDialogElement}
 */
export function openWriter(past, replaced) {
  const { rules, view, cast } = past;
  // The log has only a digest of the note, and the service makes a new salt.
  const { type, note, salt, ...values } = replaced ?? { type: "", note: null, salt: null };
  const isReply = REPLIES.includes(type);
  if (view.pending.prompt && (!type || isReply)) return dialog(t.title, questionIn(past));
  if (type && !isReply) return compose(past, type, structuredClone(values));
  const choice = (/** @type {string} */ value) =>
    h("button", { value, onclick: closeThen(() => compose(past, value)) }, cast.word(value));
  const openFirst = new Set([...offered(past), ...rules.actions]);
  return dialog(t.whatHappened, h(".menu", [...openFirst].map(choice)));
}
