// Two accounts of one table, side by side: what its game recorded, and what a slip says.

import { h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import words from "../../tournament/strings.js";
import { playerName } from "../../tournament/wording.js";
import t from "./strings.js";

/**
 * @import { Player } from "../../tournament/types.js"
 * @typedef {Record<string, number>} Figures
 * @typedef {{ scores: Figures, places: Figures, forfeits: string[], unplayed: boolean }} Account
 *   As the API gives a table's `recorded`. A game that goes on has no places.
 * @typedef {{ player: Player, result: string, score: number, place: number | null }} Outing
 */

/**
 * @param {Player[]} players
 * @param {{ scores: Figures, winner?: string, places?: Figures, forfeits?: string[], unplayed?: boolean }} slip
 * @returns {Account}
 */
export function ofSlip(players, { scores, winner, places, forfeits = [], unplayed = false }) {
  /** @param {string} id */
  function behind(id) {
    if (forfeits.includes(id)) return Number.MAX_VALUE;
    return id === winner ? -Number.MAX_VALUE : (places?.[id] ?? -(scores[id] ?? 0));
  }
  const ranks = players.map(({ id }) => [id, 1 + players.filter((other) => behind(other.id) < behind(id)).length]);
  return { scores, places: Object.fromEntries(ranks), forfeits, unplayed };
}

/**
 * @param {{ results: Outing[] }} table
 * @returns {Account | null}
 */
export function ofTable({ results }) {
  /** @type {(of: (outing: Outing) => number) => Figures} */
  const each = (of) => Object.fromEntries(results.map((outing) => [outing.player.id, of(outing)]));
  const forfeits = results.filter(({ result }) => result === "forfeit").map(({ player }) => player.id);
  const unplayed = results.some(({ result }) => result === "unplayed");
  const account = { scores: each(({ score }) => score), places: each(({ place }) => place ?? 1), forfeits, unplayed };
  return results.length ? account : null;
}

/**
 * @param {Account} slip
 * @param {Account | null} recorded
 */
export function contradicts(slip, recorded) {
  if (!recorded) return false;
  const ids = Object.keys(recorded.scores);
  /** @param {Account} account */
  const ending = ({ places, forfeits, unplayed }) =>
    `${ids.map((id) => [places[id], forfeits.includes(id)])}${unplayed}`;
  const hasEnded = Object.keys(recorded.places).length > 0;
  return (
    ids.some((id) => (slip.scores[id] ?? 0) !== recorded.scores[id]) || (hasEnded && ending(slip) !== ending(recorded))
  );
}

/**
 * @param {Account | null} account
 * @param {string} id
 */
function said(account, id) {
  if (!account) return "–";
  if (account.unplayed) return words.outings.unplayed;
  if (account.forfeits.includes(id)) return words.outings.forfeit;
  const [score, place] = [number(account.scores[id] ?? 0, 6), account.places[id]];
  return place ? `${score} (${t.inPlace(place)})` : score;
}

/**
 * @param {Player[]} players
 * @param {Account} account
 */
export const resultLine = (players, account) =>
  players.map((player) => `${playerName(player)} ${said(account, player.id)}`).join(", ");

/**
 * @param {Player[]} players
 * @param {...[string, Account | null]} accounts Each under its heading.
 */
export function comparison(players, ...accounts) {
  /** @param {Player} player */
  const row = (player) =>
    h(
      "tr",
      h("th", { scope: "row" }, h("bdi", playerName(player))),
      accounts.map(([, account]) => h("td", said(account, player.id))),
    );
  const heads = accounts.map(([title]) => h("th", { scope: "col" }, title));
  return h("table.comparison", h("thead", h("tr", h("td"), heads)), h("tbody", players.map(row)));
}
