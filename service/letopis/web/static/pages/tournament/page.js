import { fill, h, setTitle } from "../../core/dom.js";
import { allRules } from "../../core/missions.js";
import { connect } from "../../core/session.js";
import { segmented } from "../../parts/forms.js";
import { emptyState } from "../../parts/states.js";
import { awardsCard } from "../../tournament/pack/awards.js";
import { bracketCard } from "../../tournament/pack/bracket.js";
import { ownExtras } from "../../tournament/pack/extras.js";
import { sheetsButton } from "../../tournament/pack/sheets.js";
import { pairingList, tableBadge } from "../../tournament/pairings.js";
import { explainedName, standingsTable } from "../../tournament/standings.js";
import words from "../../tournament/strings.js";
import { watchTournament } from "../../tournament/watch.js";
import { progressText, roundTitle } from "../../tournament/wording.js";
import t from "./strings.js";

function ownTable(round, player) {
  const table = round?.tables.find((each) => each.game && each.players.some(({ id }) => id === player));
  return table && h("a.button.primary", { href: `/games/${table.game}/table` }, t.yourTable(table.number));
}

export default async function (main, { tournament: id }) {
  const api = connect({ tournament: id });
  const player = connect({ tournament: id }, "player").token?.player;
  const missions = await allRules();
  const [head, badge, places, tables] = [h(".page-head"), h("span"), h("section.card.stack"), h("section.card.stack")];
  const here = `/tournaments/${id}`;
  const [extras, outcome] = [ownExtras(connect({ tournament: id }, "player")), h(".stack")];
  let chosen = null;

  function drawRound(rounds) {
    const round = rounds.find((each) => each.number === chosen) ?? rounds.at(-1);
    if (!round) return fill(tables, h("h2", words.pairings), emptyState(...words.unpaired));
    const choose = (number) => {
      chosen = number < rounds.length ? number : null;
      drawRound(rounds);
    };
    const numbers = rounds.map(({ number }) => [number, number]);
    const end = (table) => [
      tableBadge(table),
      table.game && h("a.button.plain", { href: `/games/${table.game}` }, t.watch),
    ];
    fill(
      tables,
      h(
        ".row.spread",
        h("h2", roundTitle(missions, round)),
        rounds.length > 1 && segmented(t.whichRound, numbers, round.number, choose),
      ),
      pairingList(round, { end }),
      round.relaxed.map(({ text }) => h("p.quiet.small", text)),
    );
  }

  function draw({ tournament, standings, rounds }) {
    setTitle(tournament.name);
    fill(
      head,
      h(
        "div",
        h("p.eyebrow", `${words.tournament} · ${progressText(tournament)}`),
        h(".row", h("h1", tournament.name), badge),
      ),
      h(
        ".row",
        ownTable(rounds.at(-1), player),
        api.official && !tournament.imported && h("a.button.primary", { href: `${here}/desk` }, t.desk),
        h("a.button", { href: `${here}/screen` }, t.screen),
        h("a.button", { href: `${here}/print` }, t.print),
      ),
    );
    fill(
      places,
      h(".row.spread", h("h2", words.standings), sheetsButton(api, id)),
      standingsTable(standings, explainedName(api, id)),
    );
    const named = explainedName(api, id);
    fill(outcome, bracketCard(standings, named), awardsCard(standings, tournament.status === "finished", named));
    drawRound(rounds);
    return extras.set(tournament, rounds);
  }

  fill(badge, (await watchTournament(api, id, draw)).badge);
  fill(main, head, h(".stack", extras.element, outcome, h(".halves", tables, places)));
}
