import { ApiError } from "../../core/api.js";
import { fill, h, setTitle } from "../../core/dom.js";
import { allRules } from "../../core/missions.js";
import { connect } from "../../core/session.js";
import { actionButton, formDialog } from "../../parts/forms.js";
import { awardsCard } from "../../tournament/pack/awards.js";
import { bracketCard } from "../../tournament/pack/bracket.js";
import { extrasButton } from "../../tournament/pack/extras.js";
import day from "../../tournament/day/strings.js";
import { settingsEditor } from "../../tournament/settings-editor.js";
import { watchTournament } from "../../tournament/watch.js";
import { progressText } from "../../tournament/wording.js";
import { deskDay } from "./day/day.js";
import { backupsCard } from "./backups.js";
import { roundDraft } from "./draft.js";
import { openFinish } from "./endings.js";
import { judgesCard } from "./judges.js";
import { playersCard } from "./players.js";
import { roundCard } from "./round.js";
import { lateArrivals } from "./seating.js";
import { siteButton } from "./site.js";
import t from "./strings.js";

function organiserButtons(desk, tournament, rounds) {
  const { api, path, missions, changing } = desk;

  async function openSettings() {
    const settings = await settingsEditor(missions, tournament.name, tournament.settings);
    formDialog(t.settings, t.save, () => changing(api.patch(path, settings.read())), settings.fields);
  }

  const finish = () => openFinish(desk, rounds);
  return [
    actionButton("button", t.settings, openSettings, { "data-key": "settings" }),
    actionButton("button", t.export, () => api.download(`${path}/export`, {}, `tournament-${tournament.id}.jsonl`)),
    rounds.length > 0 && siteButton(desk, tournament),
    tournament.status === "running" && actionButton("button", t.finish, finish, { "data-key": "finish" }),
    tournament.status === "finished" && actionButton("button", t.reopen, () => changing(api.post(`${path}/reopen`))),
  ];
}

export default async function (main, { tournament: id }) {
  const api = connect({ tournament: id });
  if (!api.official) throw new ApiError(api.token ? 403 : 401);
  const path = `/v1/tournaments/${id}`;

  /** Waits for a request that changes the tournament, redraws, and gives its answer. */
  async function changing(request) {
    const answer = await request;
    await watching.refresh();
    return answer;
  }

  const desk = { api, id, path, missions: await allRules(api, id, ["options"]), changing };
  const [head, badge, people] = [h(".page-head"), h("span"), h(".stack")];
  const [late, outcome] = [h(".stack"), h(".stack")];
  desk.day = deskDay(desk);
  const draft = roundDraft(desk);
  const round = roundCard(desk, draft);

  async function draw({ tournament, standings, rounds }) {
    const [players, penalties] = await Promise.all([api.all(`${path}/players`), api.all(`${path}/penalties`)]);
    await desk.day.set(tournament, rounds, players);
    setTitle(`${t.title}: ${tournament.name}`);
    fill(
      head,
      h("div", h("p.eyebrow", `${t.title} · ${progressText(tournament)}`), h(".row", h("h1", tournament.name), badge)),
      h(
        ".row",
        h("a.button", { href: `/tournaments/${id}` }, t.publicPage),
        h("a.button", { href: `/tournaments/${id}/screen` }, t.screen),
        h("a.button", { href: `/tournaments/${id}/history` }, day.history),
        extrasButton(desk, tournament, rounds),
        api.organiser && organiserButtons(desk, tournament, rounds),
      ),
    );
    round.set(tournament, rounds);
    fill(late, api.organiser && lateArrivals(desk, rounds.at(-1), players));
    const awards = rounds.length > 0 && awardsCard(standings, tournament.status === "finished");
    fill(outcome, bracketCard(standings), awards);
    fill(people, playersCard(desk, players, penalties), api.organiser && judgesCard(desk, tournament.judges, players));
    await draft.keepUpWith(tournament);
  }

  const watching = await watchTournament(api, id, draw);
  fill(badge, watching.badge);
  fill(main, head, h(".halves", h(".stack", desk.day.aboveRound, draft.element, late, round.element, outcome, desk.day.belowRound), h(".stack", desk.day.abovePlayers, people, api.organiser && backupsCard(api))));
}
