// At a tournament's table: the way back to the tournament, and the table's clock.

import { fill, h } from "../../core/dom.js";
import { poll } from "../../core/poll.js";
import { heldTokens } from "../../core/session.js";
import { countdown } from "./clock.js";
import t from "./strings.js";

const POLL_MS = 10_000;

/**
 * @param {import("../types.js").Api} api
 * @param {{ id: string, tournament: string | null }} game
 */
export function tablePlace(api, game) {
  if (!game.tournament) return null;
  const element = h("p.row.spread.table-place");
  const hasOwnWay = heldTokens().some((/** @type {any} */ token) => token.tournament === game.tournament);

  async function draw() {
    const { name, round, table, link, clock } = await api.get(`/v1/games/${game.id}/table`);
    const href = hasOwnWay ? `/tournaments/${game.tournament}` : link;
    const title = href ? h("a", { href, "data-key": "tournament" }, name) : name;
    fill(element, h("span.small", title, ` · ${t.round(round)} · ${t.table(table)}`), clock && countdown(clock));
  }

  poll(draw, POLL_MS)();
  return element;
}
