// What the referee has told the players to do on the table. An instruction stays until it is ticked off.

import { h } from "../../core/dom.js";
import { recall, remember } from "../../core/storage.js";
import { clauseLink } from "../../parts/rulings.js";
import t from "./strings.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {{ id: string, clause: string, text: string, verdict: string }} Ruling
 * @typedef {{ seq: number, actor: string | null, taken_back: boolean, rulings: Ruling[],
 *   body: { events?: { type: string }[] } }} Entry
 * @typedef {Ruling & { seq: number }} Instruction
 */

/** @type {(game: Game) => string[]} */
export const tickedOff = ({ view }) => recall(`done.${view.id}`, []);

/**
 * Those not ticked off, oldest first. The `current` ones have not been played past, so a question may depend on them.
 * @param {Game} game
 */
function outstanding(game) {
  if (game.view.outcome) return { current: [], earlier: [] };
  /** @type {Entry[]} */
  const entries = game.entries.filter((/** @type {Entry} */ entry) => entry.body.events && !entry.taken_back);
  const done = tickedOff(game);
  const all = entries.flatMap(({ seq, rulings }) =>
    rulings
      .filter(({ id, verdict }) => verdict === "instructed" && !done.includes(id))
      .map((each) => ({ ...each, seq })),
  );
  /** @type {(entry: Entry, type: string) => boolean | undefined} */
  const has = ({ body }, type) => body.events?.some((event) => event.type === type);
  const own = entries.filter((entry) => game.held.includes(entry.actor) && !has(entry, "dice_rolled"));
  const lastSaid = own.at(-1)?.seq ?? 0;
  const lastDeed = own.findLast((entry) => !has(entry, "prompt_answered"))?.seq ?? 0;
  const since = Math.max(lastDeed, Math.min(lastSaid, all.at(-1)?.seq ?? 0));
  return { current: all.filter(({ seq }) => seq >= since), earlier: all.filter(({ seq }) => seq < since) };
}

/**
 * @param {Game} game
 * @param {Instruction[]} instructions
 */
function list(game, instructions) {
  /** @param {Instruction} instruction */
  const item = ({ id, clause, text }) => {
    const onclick = () => {
      remember(`done.${game.view.id}`, [...tickedOff(game), id]);
      game.onChange();
    };
    const tick = h("button", { type: "button", "aria-label": `${t.done}: ${text}`, "data-key": id, onclick }, "✓");
    return h("li", h("p", text, " ", clauseLink(game.rules, clause)), tick);
  };
  return instructions.length > 0 && h("ul.instructions", { "aria-label": t.onTheTable }, instructions.map(item));
}

/** @param {Game} game */
export const currentInstructions = (game) => list(game, outstanding(game).current);

/** @param {Game} game */
export function earlierInstructions(game) {
  const { earlier } = outstanding(game);
  const last = earlier.splice(-1);
  return [
    list(game, last),
    earlier.length > 0 && h("details", h("summary.small", t.earlierInstructions(earlier.length)), list(game, earlier)),
  ];
}
