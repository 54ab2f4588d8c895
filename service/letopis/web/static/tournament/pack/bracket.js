// The cut, drawn as a bracket.

import { h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import words from "../strings.js";
import { playerName } from "../wording.js";
import t from "./strings.js";

/**
 * @import { Player } from "../types.js"
 * @typedef {{ player: Player, seed: number, score: number | null }} Side
 * @typedef {{ round: number, stage: keyof typeof t.stages, table: number | null, sides: (Side | null)[],
 *   winner: Player | null, decided_by: string | null }} Match
 */

/**
 * @param {Match} match
 * @param {(player: Player) => unknown} name
 */
function matchBox({ table, sides, winner, decided_by }, name) {
  /** @param {Side | null} side */
  const line = (side) =>
    side
      ? h(
          "li",
          { class: winner && (winner.id === side.player.id ? "won" : "out") },
          h("span.bracket-seed", h("span.visually-hidden", t.seed("")), side.seed),
          h("bdi", name(side.player)),
          side.score !== null && h("span.outing", number(side.score)),
        )
      : h("li.quiet", h("span.bracket-seed"), t.undecided);
  const isLevel = !winner && sides.every((side) => typeof side?.score === "number");
  const remark = isLevel ? t.level : Object.entries(t.decidedBy).find(([rule]) => rule === decided_by)?.[1];
  const caption = remark ?? (!winner && table !== null && words.table(table));
  return h(".match", h(".match-box", h("ul", sides.map(line)), caption && h("p.quiet.small", caption)));
}

/**
 * A column for each stage, with the game for third place beneath the final. It scrolls sideways on a phone.
 * @param {{ matches: Match[] }} bracket
 * @param {(player: Player) => unknown} name Draws a player's name.
 */
export function bracketChart({ matches }, name = playerName) {
  /** @param {Match["stage"]} stage */
  function column(stage) {
    const boxes = matches.filter((match) => match.stage === stage).map((match) => matchBox(match, name));
    const element = h(`.stage.${stage}`, h("h3.eyebrow", t.stages[stage]), h(".matches", boxes));
    if (stage === "third_place") element.style.gridArea = `2 / ${stages.length - 1}`;
    return element;
  }

  const stages = [...new Set(matches.map(({ stage }) => stage))];
  return h(".bracket", { role: "group", "aria-label": t.cut, tabindex: 0 }, stages.map(column));
}

/**
 * A card, or nothing before the cut.
 * @param {{ bracket: { matches: Match[] } | null }} standings
 * @param {(player: Player) => unknown} [name]
 */
export const bracketCard = ({ bracket }, name) =>
  bracket && h("section.card.stack", h("h2", t.cut), bracketChart(bracket, name));
