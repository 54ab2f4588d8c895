// Appointing and dismissing judges.

import { h } from "../../core/dom.js";
import { actionButton, field, formDialog, select } from "../../parts/forms.js";
import { playerName } from "../../tournament/wording.js";
import { openErasure } from "./erasure.js";
import { showLink, showLinkOf } from "./link.js";
import t from "./strings.js";

export function judgesCard(desk, judges, players) {
  const { api, path, changing } = desk;

  async function appoint({ name, player }) {
    const { token } = await changing(api.post(`${path}/judges`, { name, player: player || null }));
    showLink(name, `/judge#token=${token}`);
  }

  const openAppointment = () =>
    formDialog(
      t.appoint,
      t.appoint,
      appoint,
      field(t.name, h("input", { name: "name", required: true })),
      field(t.alsoPlays, select("player", [["", "—"], ...players.map((player) => [player.id, playerName(player)])])),
    );

  function judgeRow({ id, name }) {
    const dismiss = () => changing(api.delete(`${path}/judges/${id}`));
    const onclick = () => formDialog(name ?? t.unnamedJudge(id), t.dismiss, dismiss, h("p", t.dismissHint));
    const link = actionButton("button.plain", t.link, () => showLinkOf(api, path, "judges", id));
    return h("li.person", h("p", h("bdi", name ?? t.unnamedJudge(id))), link, h("button.plain", { onclick }, t.dismiss));
  }

  function erasureRow({ id, name }) {
    const erase = actionButton("button.plain", t.erase, () => openErasure(desk, id, true));
    return h("li.person", h("p", h("bdi", name)), erase);
  }

  const named = judges.filter((judge) => judge.name);
  const serving = judges.filter((judge) => !judge.dismissed);
  return h(
    "section.card.stack",
    h(".row.spread", h("h2", t.judges), h("button", { onclick: openAppointment, "data-key": "appoint" }, t.appoint)),
    serving.length ? h("ul.list.people", serving.map(judgeRow)) : h("p.quiet", t.noJudges),
    named.length > 0 && h("details", h("summary.small", t.eraseJudge), h("ul.list.people", named.map(erasureRow))),
  );
}
