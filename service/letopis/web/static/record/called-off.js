// A game whose round was cancelled: what has happened, and where its players sit now.

import { fill, h } from "../core/dom.js";
import { follow } from "../core/live.js";
import { connect } from "../core/session.js";
import t from "./strings.js";

/**
 * @import { Table } from "../tournament/types.js"
 * @typedef {{ id: string, tournament: string | null, seats: { player_id: string | null }[] }} View
 */

/** @type {Map<string, HTMLElement>} */
const drawn = new Map();

/**
 * The same element every time, so that the tournament is followed once.
 * @param {View} view
 */
export function calledOff(view) {
  if (!drawn.has(view.id)) {
    const whereNow = h(".stack.tight", { "aria-live": "polite" }, h("p.quiet", t.findNewTable));
    drawn.set(view.id, h(".stack.tight", h("h2", t.roundCancelled), h("p", t.pairedAgain), whereNow));
    if (view.tournament) followPairings(view, whereNow);
  }
  return drawn.get(view.id);
}

/**
 * A table's own token cannot read a private tournament, and leaves the advice as it is.
 * @param {View} view
 * @param {HTMLElement} element
 */
function followPairings(view, element) {
  const api = connect({ tournament: view.tournament }, "player");
  const path = `/v1/tournaments/${view.tournament}`;
  const own = view.seats.map(({ player_id }) => player_id);
  const wanted = own.includes(api.token?.player) ? [api.token.player] : own;

  /** @param {Table} table */
  function link({ number, game, players }) {
    const href = game ? `/games/${game}/table` : `/tournaments/${view.tournament}`;
    return h("a.button.primary", { href }, t.newTable(number, players.map(({ id, name }) => name ?? id).join(" – ")));
  }

  async function draw() {
    const { round, cancelled_rounds: cancelled } = await api.get(path);
    if (round < cancelled.at(-1)) return fill(element, h("p.quiet", t.awaitingPairings));
    /** @type {{ tables: Table[] }} */
    const { tables } = await api.get(`${path}/rounds/${round}`);
    const seated = tables.filter(({ players }) => players.some(({ id }) => wanted.includes(id)));
    return fill(element, seated.map(link), h("a", { href: `/tournaments/${view.tournament}` }, t.allPairings));
  }

  follow(api, `${path}/stream`, { onChange: draw });
}
