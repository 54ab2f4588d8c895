// Taking back what one gesture entered, or everything since an earlier entry.

import { h } from "../../core/dom.js";
import { formDialog } from "../../parts/forms.js";
import { seatName } from "../../parts/score.js";
import { toast } from "../../parts/states.js";
import { actorTag } from "../../record/wording.js";
import { describeLetter, isInForce } from "./appeals.js";
import t from "./strings.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./moments.js").Letter} Letter
 * @typedef {{ seq: number, actor: string, body: { action: import("./moments.js").Action } }} Entry
 */

/**
 * The letters of the last gesture, if it is still on this phone.
 * @param {Game} game
 * @returns {Letter[]}
 */
function queued({ outbox: { letters } }) {
  return letters.filter((/** @type {Letter} */ { gesture }) => gesture === letters.at(-1).gesture);
}

/**
 * The entries in force that the held seats' last gesture made, unless a correction has come since.
 * @param {Game} game
 * @returns {Entry[]}
 */
function lastGesture({ entries, held, outbox, view }) {
  const last = entries.findLast((/** @type {Entry} */ entry) => isInForce(entry) && held.includes(entry.actor));
  const made = last?.seq > (view.corrections.at(-1) ?? 0) ? outbox.enteredWith(last.seq) : [];
  return entries.filter((/** @type {Entry} */ entry) => isInForce(entry) && made.includes(entry.seq));
}

/** @type {(game: Game, entries: Entry[]) => HTMLElement[]} */
const lines = ({ rules, view, cast }, entries) =>
  entries.map(({ body }) => h("li", actorTag(rules, view, body.action), " ", cast.describe(body.action)));

/**
 * It says what it would take back.
 * @param {Game} game
 */
export function undoButton(game) {
  const [[letter], [entry]] = [queued(game), lastGesture(game)];
  const what = letter ? describeLetter(game, letter) : entry && game.cast.describe(entry.body.action);
  const properties = { type: "button", "data-key": "undo", disabled: !what, onclick: () => undo(game) };
  return h("button.plain.undo", properties, h("span", t.undo), what && h("small", what));
}

/** @param {Game} game */
function undo(game) {
  const letters = queued(game);
  if (letters.some(({ tried }) => tried)) return toast(t.alreadyOnItsWay);
  if (letters.length) return game.withdraw(...letters);
  const gesture = lastGesture(game);
  const isLatest = gesture.at(-1) === game.entries.findLast(isInForce);
  return isLatest ? ask(game, gesture[0]) : undoFrom(game, gesture[0]);
}

/**
 * A phone consents at once for its own other seats.
 * @param {Game} game
 * @param {Entry} first
 */
function ask(game, { actor, seq }) {
  const seat = game.held.includes(actor) ? actor : game.held[0];
  game.rolling = false;
  game.post({ path: "actions", body: { type: "undo", seat, to: seq - 1 }, onward: "consent" });
}

/**
 * Shows all that would go before taking it back.
 * @param {Game} game
 * @param {Entry} first
 */
export function undoFrom(game, first) {
  const undone = game.entries.filter((/** @type {Entry} */ entry) => entry.seq >= first.seq && isInForce(entry));
  const list = h("ul.list", lines(game, undone));
  formDialog(t.undo, t.takeBack, () => ask(game, first), list, h("p.quiet.small", t.undoAdvice));
}

/** @param {Game} game */
export function undoRequest(game) {
  const { rules, view, held } = game;
  const { seat: asker, to, awaiting } = view.undo_request;
  const undone = game.entries.filter((/** @type {Entry} */ entry) => entry.seq > to && isInForce(entry));
  /** @type {string[]} */
  const deciding = awaiting.filter((/** @type {string} */ seat) => held.includes(seat));
  /** @type {(selector: string, label: string, seats: string[], granted: boolean) => HTMLElement} */
  const reply = (selector, label, seats, granted) => {
    const onclick = () => game.act(...seats.map((seat) => ({ type: "consent", seat, granted, to })));
    return h(selector, { "data-key": `consent ${granted}`, onclick }, label);
  };
  return h(
    ".notice.warn.stack.tight.request",
    h("p", t.asksToUndo(seatName(rules, view, asker))),
    h("ul.small", { tabindex: 0 }, lines(game, undone)),
    !deciding.length && h("p.quiet.small", t.awaitsConsent(game.cast.names(awaiting))),
    h(
      ".pair",
      deciding.length
        ? [reply("button.primary", t.agree, deciding, true), reply("button", t.refuseUndo, deciding.slice(0, 1), false)]
        : held.includes(asker) && reply("button", t.withdraw, [asker], false),
    ),
  );
}
