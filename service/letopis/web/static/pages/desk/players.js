// Entering players, dropping them, and the rarer things done to one.

import { h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { openPlayerImport } from "../../importing/dialogs.js";
import { closingButton } from "../../parts/closing.js";
import { decimalIn, decimalInput, decimalOf } from "../../parts/decimal.js";
import { actionButton, field, formDialog, select } from "../../parts/forms.js";
import { toast } from "../../parts/states.js";
import pack from "../../tournament/pack/strings.js";
import words from "../../tournament/strings.js";
import { playerName } from "../../tournament/wording.js";
import { openErasure } from "./erasure.js";
import { showLinkOf } from "./link.js";
import t from "./strings.js";

function openEntry({ api, path, changing }) {
  openPlayerImport(t.addPlayers, api, path, async (entering) => {
    const { items } = await changing(entering);
    toast(t.added(items.length));
  });
}

function openPenalty({ api, path, changing }, player) {
  const amount = decimalInput(1, { required: true });
  function submit({ way, reason }) {
    const points = way === "award" ? -Math.abs(decimalIn(amount)) : decimalIn(amount);
    return changing(api.post(`${path}/penalties`, { player: player.id, points, reason }));
  }
  formDialog(
    `${pack.adjustment}: ${playerName(player)}`,
    t.save,
    submit,
    h(".fields", field(pack.adjust, select("way", Object.entries(pack.adjustments))), field(pack.howMany, amount)),
    field(t.reason, h("input", { name: "reason", required: true })),
  );
}

function openPlayer(desk, player) {
  const { api, path, changing } = desk;
  const own = `${path}/players/${player.id}`;
  const text = (name) => field(t[name], h("input", { name, value: player[name], required: name === "name" }));
  const save = ({ name, club, army, table }) =>
    changing(api.patch(own, { name, club: club || null, army: army || null, table: decimalOf(table) }));

  const link = () => showLinkOf(api, path, "players", player.id);
  const lists = () => desk.day.openLists(player);

  const fixed = decimalInput(player.table, { name: "table", whole: true, min: 1 });
  const details = [text("name"), text("club"), text("army"), field(pack.fixedTable, fixed, pack.fixedTableHint)];
  const dialog = formDialog(playerName(player), t.save, save, details);
  dialog.append(
    h(
      ".row.rare",
      closingButton("button", t.personalLink, link),
      closingButton("button", t.armyList, lists),
      closingButton("button", pack.adjustment, () => openPenalty(desk, player)),
      closingButton("button.danger", t.erase, () => openErasure(desk, player.id)),
    ),
  );
}

function playerRow(desk, player, penalties) {
  const { api, path, changing } = desk;
  const turn = player.dropped ? "return" : "drop";
  const penaltyRow = ({ id, points, reason }) =>
    h(
      "p.row.small",
      h("span", (points < 0 ? pack.bonus : pack.penalty)(number(Math.abs(points))), reason && `: ${reason}`),
      actionButton("button.plain", t.lift, () => changing(api.delete(`${path}/penalties/${id}`))),
    );
  const organiserButtons = () => [
    actionButton("button.plain", t[turn], () => changing(api.post(`${path}/players/${player.id}/${turn}`)), {
      "data-key": `turn ${player.id}`,
    }),
    h(
      "button.plain",
      {
        "aria-label": t.more(playerName(player)),
        "data-key": `more ${player.id}`,
        onclick: () => openPlayer(desk, player),
      },
      "•••",
    ),
  ];
  return h(
    "li",
    h(
      ".person",
      desk.day.checkIn(player),
      h(
        "p",
        h("bdi", playerName(player)),
        " ",
        h("small.quiet", [player.club, player.army].filter(Boolean).join(" · ")),
        " ",
        player.dropped && h("span.badge", words.dropped),
      ),
      desk.day.listMark(player),
      api.organiser ? organiserButtons() : h("button.plain", { onclick: () => openPenalty(desk, player) }, pack.adjustment),
    ),
    penalties.filter((penalty) => penalty.player.id === player.id && !penalty.lifted).map(penaltyRow),
  );
}

export function playersCard(desk, players, penalties) {
  const add = { onclick: () => openEntry(desk), "data-key": "add players", class: !players.length && "primary" };
  return h(
    "section.card.stack",
    h(".row.spread", h("h2", t.players(players.length)), desk.api.organiser && h("button", add, t.addPlayers)),
    h(
      "ul.list.people",
      players.map((player) => playerRow(desk, player, penalties)),
    ),
  );
}
