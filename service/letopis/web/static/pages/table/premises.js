// What the dice have just done to the subject of a question about the table, and where.

import { h } from "../../core/dom.js";
import { boardPicture } from "../../parts/board.js";
import { tableAlone } from "./tabletop.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {{ id: string, text: string, verdict: string, subjects?: string[],
 *   facts?: { at?: number[] } }} Ruling
 */

/**
 * The last picture, since the question is drawn again at every change.
 * @type {{ ruling: string, svg: Promise<unknown> } | undefined}
 */
let kept;

/** @type {(game: Game, ruling: string) => HTMLElement} */
function pictureOf({ api, view }, ruling) {
  if (kept?.ruling !== ruling) kept = { ruling, svg: boardPicture(api, view.id).show({ ruling, framing: "table" }) };
  const element = h(".scrolling.premise", { tabindex: 0 });
  /** On a small screen only a strip of the table fits, and it is the one with the place. @param {unknown} svg */
  const show = (svg) => {
    element.append(h(".board", tableAlone(svg)));
    const place = [...element.querySelectorAll(".blast, .ghost")].at(-1)?.getBoundingClientRect();
    const { top, height } = element.getBoundingClientRect();
    if (place) element.scrollTop = place.top + place.height / 2 - top - height / 2;
  };
  // If it does not come, the words say the same.
  kept.svg.then(show).catch(() => {});
  return element;
}

/** @param {Game} game */
export function premise(game) {
  const { type, subjects = [] } = game.view.pending.prompt;
  const last = game.entries.findLast((/** @type {any} */ entry) => entry.body.events && !entry.taken_back);
  /** @type {Ruling | undefined} */
  const ruling = last?.rulings.findLast(
    (/** @type {Ruling} */ each) =>
      each.verdict === "applied" && each.facts?.at && each.subjects?.includes(subjects[0]),
  );
  if (!ruling || ["dice", "scatter"].includes(type)) return null;
  return [h("p.small", ruling.text), pictureOf(game, ruling.id)];
}
