// The day at the desk. Each part shows only while it has a use.

import { fill, h } from "../../../core/dom.js";
import { closingButton } from "../../../parts/closing.js";
import { actionButton } from "../../../parts/forms.js";
import { openHandIn, showLists } from "../../../tournament/day/lists.js";
import words from "../../../tournament/day/strings.js";
import { absentNotice, checkInBox, signUpsCard } from "./arrivals.js";
import { clockCard } from "./clock.js";
import { eventRows } from "./event.js";
import t from "./strings.js";

/** @import { ArmyList, Desk, Entrant, Round, Tournament } from "../../../tournament/types.js" */

/** @param {Desk} desk */
export function deskDay(desk) {
  const { api, path, changing } = desk;
  const [aboveRound, waiting, rows] = [h("div"), h("div"), h("ul.list")];
  const event = h("details.card.event", h("summary", h("h2", t.event)), rows);
  /** @type {ArmyList[]} */
  let lists = [];
  let status = "";

  /**
   * @param {Tournament} tournament
   * @param {Round[]} rounds
   * @param {Entrant[]} players
   */
  async function set(tournament, rounds, players) {
    const [clock, signUps, handedIn] = await Promise.all([
      api.get(`${path}/clock`),
      api.organiser ? api.all(`${path}/sign-ups`) : [],
      api.all(`${path}/lists`),
    ]);
    if (tournament.status !== status) event.open = tournament.status === "registering";
    [lists, status] = [handedIn, tournament.status];
    fill(
      aboveRound,
      status === "registering" && absentNotice(desk, players),
      status === "running" && clockCard(desk, clock, rounds.at(-1)?.tables ?? []),
    );
    fill(waiting, signUpsCard(desk, signUps));
    fill(rows, eventRows(desk, tournament, lists, players.filter((player) => !player.dropped).length));
  }

  /** @param {Entrant} player */
  function openLists(player) {
    const handIn = () => openHandIn(api, path, player, () => changing(Promise.resolve()));
    const withdraw = () => changing(api.delete(`${path}/players/${player.id}/lists`));
    const buttons = [
      closingButton("button", words.handIn, handIn),
      listsOf(player).length > 0 && closingButton("button.danger", t.withdrawList, withdraw),
    ];
    return showLists(api, path, player, api.organiser && status !== "finished" && buttons);
  }

  const listsOf = (/** @type {Entrant} */ player) => lists.filter((list) => list.player.id === player.id);

  /** @param {Entrant} player */
  function listMark(player) {
    const own = listsOf(player);
    const isOver = own.some((list) => list.over_limit);
    const badge = h("span.badge", { class: isOver ? "bad" : "good" }, isOver ? words.overLimit : t.hasList);
    const open = () => openLists(player);
    return own.length > 0 && actionButton("button.plain.list-mark", badge, open, { "data-key": `list ${player.id}` });
  }

  return {
    aboveRound,
    belowRound: api.organiser && event,
    abovePlayers: waiting,
    set,
    openLists,
    listMark,
    checkIn: (/** @type {Entrant} */ player) => status === "registering" && checkInBox(desk, player),
  };
}
