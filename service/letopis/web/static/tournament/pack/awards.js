// Who wins each award.

import { h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { playerName } from "../wording.js";
import t from "./strings.js";

/**
 * @import { Player } from "../types.js"
 * @typedef {{ name: string, formula: string, winner: Player | null, contenders: { player: Player, value: number }[] }} Result
 */

/**
 * A card, or nothing if the tournament has no awards.
 * @param {{ awards: Result[], provisional: boolean }} standings
 * @param {boolean} isFinished
 * @param {(player: Player) => unknown} name Draws a player's name.
 */
export function awardsCard({ awards, provisional }, isFinished, name = playerName) {
  /** @param {Result} award */
  function item({ name: title, formula, winner, contenders }) {
    const [won, others] = [true, false].map((is) =>
      contenders.filter(({ player }) => (player.id === winner?.id) === is),
    );
    const followers = others.map(({ player, value }) => `${playerName(player)}\u00a0${number(value)}`).join(" · ");
    return h(
      "li",
      h("h3", title),
      h("p.quiet.small", formula),
      winner
        ? h("p.row.spread.award-winner", h("bdi", name(winner)), h("strong", number(won[0].value)))
        : h("p.quiet", t.noWinner),
      followers && h("p.quiet.small", followers),
    );
  }

  const caveat = (provisional || !isFinished) && h("span.badge", t.soFar);
  const head = h(".row.spread", h("h2", t.awards), caveat);
  return awards.length > 0 && h("section.card.stack", head, h("ul.awards", awards.map(item)));
}
