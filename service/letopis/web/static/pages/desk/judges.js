// Appointing and dismissing judges.

import { h } from "../../core/dom.js";
import { actionButton, field, formDialog, select } from "../../parts/forms.js";
import { playerName } from "../../tournament/wording.js";
import { showLink, showLinkOf } from "./link.js";
import t from "./strings.js";

export function judgesCard({ api, path, changing }, judges, players) {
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
    const onclick = () => formDialog(name ?? id, t.dismiss, dismiss, h("p", t.dismissHint));
    const link = actionButton("button.plain", t.link, () => showLinkOf(api, path, "judges", id));
    return h("li.person", h("p", h("bdi", name ?? id)), link, h("button.plain", { onclick }, t.dismiss));
  }

  const serving = judges.filter((judge) => !judge.dismissed);
  return h(
    "section.card.stack",
    h(".row.spread", h("h2", t.judges), h("button", { onclick: openAppointment, "data-key": "appoint" }, t.appoint)),
    serving.length ? h("ul.list.people", serving.map(judgeRow)) : h("p.quiet", t.noJudges),
  );
}
