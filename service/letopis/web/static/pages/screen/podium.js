// The top places of a finished tournament.

import { h } from "../../core/dom.js";
import words from "../../tournament/day/strings.js";
import { playerName } from "../../tournament/wording.js";
import t from "./strings.js";

const PLACES = 3;

/**
 * @typedef {{ rank: number, player: import("../../tournament/types.js").Player, club: string | null, points: number }} Standing
 * @param {{ items: Standing[], provisional: boolean }} standings
 */
export function podium({ items, provisional }) {
  /** @param {Standing} standing */
  const step = ({ rank, player, club, points }) =>
    h(
      "li",
      h("span.podium-rank", rank),
      h(
        "div",
        h("bdi", playerName(player)),
        h("p.quiet.small", [club, words.points(points)].filter(Boolean).join(" · ")),
      ),
    );
  return [
    h(".row.spread", h("h2", t.finalPlaces), provisional && h("span.badge.warn", t.disputed)),
    h("ol.podium", items.slice(0, PLACES).map(step)),
  ];
}
