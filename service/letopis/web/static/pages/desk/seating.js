// Seating by hand: chosen byes for the next round, and a table for those who come late.

import { Mistake } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { language } from "../../core/language.js";
import { checkbox, formDialog } from "../../parts/forms.js";
import { notice } from "../../parts/states.js";
import { folded } from "../../tournament/pack/rows.js";
import t from "../../tournament/pack/strings.js";
import { playerName } from "../../tournament/wording.js";

/** @import { Desk, Entrant, Round } from "../../tournament/types.js" */

/**
 * A box for each player. `read()` gives the ids of those who are ticked.
 * @param {{ id: string, label: string, ticked?: boolean }[]} choices
 */
function playerBoxes(choices) {
  const boxes = choices.map(({ label, ticked }) => checkbox(null, label, ticked));
  const read = () => choices.filter((_, index) => boxes[index].control.checked).map(({ id }) => id);
  return { element: h(".player-boxes", boxes), read };
}

/** @param {Entrant[]} players */
export function byesEditor(players) {
  const choices = players.filter(({ dropped }) => !dropped).map((each) => ({ id: each.id, label: playerName(each) }));
  const { element, read } = playerBoxes(choices.sort((one, other) => one.label.localeCompare(other.label, language)));
  return { element: folded(t.chosenByes, element), read };
}

/**
 * Says who has entered or come back since the running round was paired, and offers to seat them.
 * @param {Desk} desk
 * @param {Round | undefined} round
 * @param {Entrant[]} players
 */
export function lateArrivals({ api, path, changing }, round, players) {
  if (!round || round.stage || round.tables.every(({ status }) => status === "finished")) return null;
  const seated = new Set(round.tables.flatMap((table) => table.players.map(({ id }) => id)));
  const free = players.filter(({ id, dropped }) => !dropped && !seated.has(id));
  const resting = free.filter((player) => round.byes.some(({ id }) => id === player.id));
  const late = free.filter((player) => !resting.includes(player));
  if (!late.length) return null;

  const onclick = () => {
    const size = round.tables[0].players.length;
    const { element, read } = playerBoxes(
      [...late, ...resting].map((player, index) => ({
        id: player.id,
        label: resting.includes(player) ? t.hasBye(playerName(player)) : playerName(player),
        ticked: free.length <= size || index < Math.min(size, late.length),
      })),
    );
    const seat = () => {
      if (read().length < 2) throw new Mistake(t.chooseTwo);
      return changing(api.post(`${path}/rounds/${round.number}/tables`, { players: read() }));
    };
    formDialog(t.seatLate, t.seatLate, seat, h("p", t.seatLateHint), element);
  };
  const names = late.map(playerName).join(", ");
  const offer = free.length > 1 ? h("button", { onclick, "data-key": "seat late" }, t.seatLate) : t.nobodyToPlay;
  return notice("warn", h(".row.spread", h("span", t.late(names, round.number)), offer));
}
