// The tables of a round.

import { h } from "../core/dom.js";
import { number } from "../core/language.js";
import { segmented } from "../parts/forms.js";
import pack from "./pack/strings.js";
import t from "./strings.js";
import { playerName } from "./wording.js";

function side(table, player, index, name, running) {
  const outing = table.results.find((result) => result.player.id === player.id);
  const won = ["win", "walkover"].includes(outing?.result) || (outing?.result === "place" && outing.place === 1);
  return h(
    "li",
    { class: won && "won" },
    h("bdi.seat", { "data-seat": table.seats[index] ?? "" }, name(player)),
    outing && h("span.outing", t.outings[outing.result] ?? number(outing.score)),
    !outing && running && h("span.outing.running", number(running[table.seats[index]] ?? 0)),
  );
}

/** A button for each of `count` rounds, if there is more than one. */
export function roundChoice(count, shown, choose) {
  const numbers = Array.from({ length: count }, (_, index) => [index + 1, index + 1]);
  return count > 1 && segmented(pack.whichRound, numbers, shown, choose);
}

export function tableBadge({ status }) {
  return status !== "finished" && h("span.badge", { class: status === "disputed" ? "warn" : "good" }, t[status]);
}

/** `name(player)` draws a player's name, and `end(table)` what follows a table's players. `running` has scores by game. */
export function pairingList({ tables, byes }, { name = playerName, end = tableBadge, running = {} } = {}) {
  const tableRow = (table) =>
    h(
      "li.pairing",
      { "data-table": table.number },
      h("span.table-number", h("span.visually-hidden", t.table("")), table.number),
      h(
        "ul.sides",
        table.players.map((player, index) => side(table, player, index, name, running[table.game])),
        table.stage === "third_place" && h("li.quiet.small.stage-note", pack.stages.third_place),
      ),
      h(".row.pairing-end", end(table)),
    );
  const byeRow = () =>
    h(
      "li.row.byes",
      h("span.quiet", `${t.byes}:`),
      byes.map((player) => h("bdi.seat", name(player))),
    );
  return h("ol.pairings", tables.map(tableRow), byes.length > 0 && byeRow());
}
