// What a saved game shows in place of the pages that the replay links to: a clause, and a dispute.

import { h } from "../core/dom.js";
import { hearing } from "../pages/case/hearing.js";
import { boardPicture } from "../parts/board.js";
import { dialog } from "../parts/forms.js";
import { asJudged, prose, rulingCard } from "../parts/rulings.js";
import { disputePhotos } from "../photos/gallery.js";

/**
 * @typedef {Awaited<ReturnType<typeof import("./file.js").readFile>>} SavedFile
 * @typedef {{ id: string, title: string, text: string, readings?: Clause[] }} Clause
 */

/**
 * @param {SavedFile} file
 * @param {string} id
 */
export function showClause({ game: { rules } }, id) {
  /** @type {Clause | undefined} */
  const clause = [...rules.clauses, ...rules.readings].find((each) => each.id === id);
  const reading = (/** @type {Clause} */ { title, text }) => h("details", h("summary", title), prose(text));
  if (clause) dialog(`${id}. ${clause.title}`, prose(clause.text), h("div", clause.readings?.map(reading)));
}

/**
 * @param {SavedFile} file
 * @param {number} id
 */
export async function showDispute(file, id) {
  const { api, rules, view, entries, disputes } = file.game;
  const dispute = disputes.find((/** @type {{ id: number }} */ each) => each.id === id);
  const { seq, rulings, taken_back } = entries[Number.parseInt(dispute.ruling, 10) - 1];
  const ruling = rulings.find((/** @type {{ id: string }} */ each) => each.id === dispute.ruling);
  const board = boardPicture(api, view.id);
  await board.show({ at: seq, ruling: ruling.id, framing: "close" });
  dialog(
    `${dispute.clause} · ${dispute.title}`,
    rulingCard(rules, asJudged({ ...ruling, taken_back }, dispute)),
    rules.has_board && board.element,
    disputePhotos(/** @type {any} */ (file.game), dispute, () => {}),
    hearing(file.game, dispute, {}),
  );
}
