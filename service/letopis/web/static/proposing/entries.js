// Choosing what to put right, from all the play that is in force.

import { h } from "../core/dom.js";
import { closeThen } from "../parts/closing.js";
import { dialog, field } from "../parts/forms.js";
import { matches } from "../parts/search.js";
import { movesInForce } from "../record/steps.js";
import { actorTag } from "../record/wording.js";
import t from "./strings.js";

/**
 * @import { Game } from "../pages/table/game.js"
 * @import { Action } from "../pages/table/moments.js"
 * @typedef {{ seq: number, part?: number, action?: Action, rulings: { verdict: string, text: string }[] }} Move
 * @typedef {"replace" | "insert" | "void"} Edit
 */

/** @param {Move} move */
const wasLeftOut = ({ action, rulings }) =>
  action?.type === "decline" && rulings.some(({ verdict }) => verdict === "foul");

/** @type {(game: Game, move: Move) => unknown[]} */
function label({ rules, view, cast }, move) {
  const { seq, action, rulings } = move;
  const ruling = rulings.find(({ verdict }) => verdict !== "upheld");
  return [
    h("span.quiet", `${seq}. `),
    action ? [actorTag(rules, view, action), " ", cast.describe(action)] : t.opening,
    wasLeftOut(move) && [" ", h("span.badge.warn", t.leftOut)],
    ruling && h("small.quiet", ruling.text),
  ];
}

/**
 * What the table left out comes first, and then the rest, newest first.
 * @param {Game} game
 * @param {(edit: Edit, move: Move) => void} onChosen
 */
export async function chooseAnEntry(game, onChosen) {
  /** @type {Move[]} */
  const moves = [...movesInForce(await game.api.all(`${game.path}/log`)).values()].flatMap((each) => each.reverse());
  const listed = [...moves.filter(wasLeftOut), ...moves.filter((move) => !wasLeftOut(move)), { seq: 1, rulings: [] }];

  /** @param {Move} move */
  function offerEdits(move) {
    /** @type {(edit: Edit, text: string) => HTMLElement} */
    const option = (edit, text) =>
      h("button", { "data-key": edit, onclick: closeThen(() => onChosen(edit, move)) }, text);
    dialog(
      t.title,
      h("p.played", label(game, move)),
      h(".stack.tight", option("replace", t.change), option("insert", t.putIn), option("void", t.strike)),
    );
  }

  const rows = listed.map((move) => {
    const onclick = closeThen(() => {
      if (move.action && !wasLeftOut(move)) offerEdits(move);
      else onChosen(move.action ? "replace" : "insert", move);
    });
    return h("button.plain.played", { value: move.seq, onclick }, label(game, move));
  });
  const oninput = () => {
    for (const row of rows) row.hidden = !matches(row.textContent, search.value);
  };
  /** @type {HTMLInputElement} */
  const search = h("input", { type: "search", autocomplete: "off", oninput });
  const sheet = dialog(t.title, h("p.quiet.small", t.which));
  // Added once the sheet is open, so that the field does not call up a phone's keyboard.
  sheet.firstChild.append(field(t.search, search), h("div", rows));
}
