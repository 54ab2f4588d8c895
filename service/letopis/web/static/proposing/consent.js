// Looking over a proposed correction, and answering it.

import { previewOf } from "../bench/preview.js";
import { h } from "../core/dom.js";
import { loadStyles } from "../core/styles.js";
import { closingButton } from "../parts/closing.js";
import { dialog } from "../parts/forms.js";
import t from "./strings.js";

/** @import { Game } from "../pages/table/game.js" */

export const styled = () => loadStyles(new URL("style.css", import.meta.url));

/**
 * @param {Game} game
 * @param {number} proposal
 * @param {string[]} seats
 */
export async function answer(game, proposal, seats, granted = true) {
  try {
    for (const seat of seats) await game.api.post(`${game.path}/proposals/${proposal}/answers`, { seat, granted });
  } finally {
    game.sync();
  }
}

/** @param {Game} game */
export async function lookOver(game) {
  const { api, path, view, cast, held } = game;
  const [proposal] = await Promise.all([api.get(`${path}/proposals/${view.proposal.id}`), styled()]);
  const own = proposal.awaiting.filter((/** @type {string} */ seat) => held.includes(seat));
  /** @type {(selector: string, label: string, seats: string[], granted: boolean) => HTMLElement} */
  const reply = (selector, label, seats, granted) =>
    closingButton(selector, label, () => answer(game, proposal.id, seats, granted));
  const replies = own.length
    ? [reply("button.primary", t.agree, own, true), reply("button", t.refuse, own.slice(0, 1), false)]
    : held.includes(proposal.seat) && reply("button", t.withdraw, [proposal.seat], false);
  dialog(
    t.proposal(cast.name(proposal.seat)),
    h("p", proposal.reason),
    h(".outlook", previewOf(game, proposal.preview)),
    h(".pair", replies),
  );
}
