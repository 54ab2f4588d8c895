// Finishing the tournament, and cancelling a round. Each says first what it would leave open or throw away.

import { h } from "../../core/dom.js";
import { dialog, formDialog } from "../../parts/forms.js";
import { notice } from "../../parts/states.js";
import { playerName } from "../../tournament/wording.js";
import t from "./strings.js";

/** @import { Desk, Round, Table, Tournament } from "../../tournament/types.js" */

/**
 * Whether the latest round is the last that was planned: the final of a cut, or else the last of the list.
 * @param {Tournament} tournament
 * @param {Round[]} rounds
 */
export function isPlayedOut({ settings }, rounds) {
  const stage = rounds.at(-1)?.stage;
  if (stage || settings.cut) return Boolean(stage?.startsWith("final"));
  return settings.rounds.length > 0 && rounds.length >= settings.rounds.length;
}

/**
 * @param {Desk} desk
 * @param {Round[]} rounds
 */
export async function openFinish({ api, id, path, changing }, rounds) {
  const pending = rounds.flatMap((round) => round.tables).filter((table) => !table.source);
  if (pending.length) return dialog(t.finishTitle, notice("warn", t.resultsFirst(pending.length)));
  /** @type {{ status: string }[]} */
  const disputes = await api.all("/v1/disputes", { tournament: id });
  const count = (/** @type {string[]} */ ...statuses) =>
    disputes.filter(({ status }) => statuses.includes(status)).length;
  const [waiting, appealable] = [count("open", "appealed"), count("decided")];
  return formDialog(
    t.finishTitle,
    t.finish,
    () => changing(api.post(`${path}/finish`)),
    h("p", t.finishHint),
    waiting > 0 && notice("warn", t.disputesWaiting(waiting)),
    appealable > 0 && notice("warn", t.verdictsAppealable(appealable)),
  );
}

/**
 * @param {Desk} desk
 * @param {Round} round
 */
export async function openCancel({ api, id, path, changing }, round) {
  /** @type {{ id: string, revision: number }[]} */
  const games = await api.all("/v1/games", { tournament: id, status: "playing" });
  const begun = new Set(games.filter(({ revision }) => revision > 1).map((game) => game.id));
  const underWay = round.tables.filter(({ game }) => game && begun.has(game));
  const line = (/** @type {Table} */ table) => h("li", `${table.number}. ${table.players.map(playerName).join(" – ")}`);
  formDialog(
    t.cancelRound,
    t.cancelRound,
    () => changing(api.delete(`${path}/rounds/${round.number}`)),
    h("p", t.cancelHint),
    underWay.length > 0 && notice("warn", h("p", t.underWay), h("ul", underWay.map(line))),
  );
}
