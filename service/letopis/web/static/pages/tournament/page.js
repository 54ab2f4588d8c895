// A tournament for everyone. For one of its players it opens on her own card, and fetches the rest only if she asks.

import { fill, h, setTitle } from "../../core/dom.js";
import { connect } from "../../core/session.js";
import { actionButton, field } from "../../parts/forms.js";
import { emptyState, errorText, loading, notice } from "../../parts/states.js";
import { hallClock } from "../../tournament/day/clock.js";
import { correctedBadge, roundChanges } from "../../tournament/day/corrections.js";
import { aboutEvent, whenAndWhere } from "../../tournament/day/details.js";
import { showLists } from "../../tournament/day/lists.js";
import day from "../../tournament/day/strings.js";
import { awardsCard } from "../../tournament/pack/awards.js";
import { bracketCard } from "../../tournament/pack/bracket.js";
import { ownExtras } from "../../tournament/pack/extras.js";
import { sheetsButton } from "../../tournament/pack/sheets.js";
import { pairingList, roundChoice, tableBadge } from "../../tournament/pairings.js";
import { revisedNotice } from "../../tournament/revised.js";
import { explainedName, standingsTable } from "../../tournament/standings.js";
import words from "../../tournament/strings.js";
import { watchOverview } from "../../tournament/watch.js";
import { playerName, progressText, roundTitle } from "../../tournament/wording.js";
import { ownCard } from "./card.js";
import t from "./strings.js";

const FIRST_ROWS = 50;
const TYPING_MS = 300;

/** The pairings and the standings, live. `drawHead(tournament, time, badge)` draws whatever stands above them. */
async function hall(api, id, drawHead = null) {
  const [path, named] = [`/v1/tournaments/${id}`, explainedName(api, id)];
  const [badge, outcome, places, tables] = [h("span"), h(".stack"), h("section.card.stack"), h("section.card.stack")];
  const [leaders, time] = [h(".stack"), h(".hall-time")];
  const query = { round: null, limit: FIRST_ROWS, find: null };
  const ask = (changes) => {
    Object.assign(query, changes);
    return watching.refresh();
  };

  let typing;
  function oninput({ target }) {
    clearTimeout(typing);
    typing = setTimeout(ask, TYPING_MS, { find: target.value.trim() || null, limit: FIRST_ROWS });
  }
  const search = field(t.find, h("input", { type: "search", maxlength: 100, autocomplete: "off", oninput }));
  const showAll = (shown) =>
    shown.length === query.limit && h(".row", actionButton("button", t.showAll, () => ask({ limit: null })));

  function drawRound(tournament, round, more) {
    const changes = roundChanges(tournament, round);
    if (!round) return fill(tables, h("h2", words.pairings), emptyState(...words.unpaired), changes);
    const choose = (number) => ask({ round: number < tournament.round ? number : null });
    const name = (player) =>
      actionButton("button.name", playerName(player), () => showLists(api, path, player), {
        title: day.armyList,
        "data-key": `list ${player.id}`,
      });
    const end = (table) => [
      tableBadge(table) || correctedBadge(table),
      table.game && h("a.button.plain", { href: `/games/${table.game}` }, t.watch),
    ];
    return fill(
      tables,
      h(".row.spread", h("h2", roundTitle(round)), roundChoice(tournament.round, round.number, choose)),
      pairingList(round, { end, ...(tournament.has_lists && { name }) }),
      more && showAll(round.tables),
      round.relaxed.map(({ text }) => h("p.quiet.small", text)),
      changes,
    );
  }

  function draw({ tournament, standings, round, more, clock }) {
    if (clock) fill(time, hallClock(clock));
    drawHead?.(tournament, time, badge);
    search.hidden = tournament.player_count <= FIRST_ROWS;
    const isOver = tournament.status === "finished";
    const awards = awardsCard(standings, isOver, named);
    fill(outcome, isOver && awards, bracketCard(standings, named));
    fill(leaders, !isOver && awards);
    const heading = h(".row.spread", h("h2", words.standings), sheetsButton(api, id));
    const rows = query.find && !standings.items.length ? h("p.quiet", t.notFound) : standingsTable(standings, named);
    fill(places, heading, revisedNotice(tournament), rows, more && showAll(standings.items));
    drawRound(tournament, round, more);
  }

  const watching = await watchOverview(api, id, draw, () => query);
  fill(badge, watching.badge);
  return { element: h(".stack", outcome, search, h(".halves", tables, places), leaders), stop: watching.stop };
}

/** A part that is fetched when it is unfolded. `open()` gives its `element`, and any `stop()` for when it is folded. */
function unfolding(label, open) {
  const body = h(".stack");
  let opened;
  async function ontoggle() {
    opened?.then(
      ({ stop }) => stop?.(),
      () => {},
    );
    opened = element.open ? open() : null;
    fill(body, loading());
    try {
      fill(body, (await opened)?.element);
    } catch (error) {
      fill(body, notice("bad", errorText(error)));
    }
  }
  const element = h("details.unfolding", { ontoggle }, h("summary", label), body);
  return element;
}

async function forPlayer(main, api, id, links) {
  const scores = unfolding(t.ownScores, async () => {
    const [path, extras] = [`/v1/tournaments/${id}`, ownExtras(api)];
    await extras.set(...(await Promise.all([api.get(path), api.all(`${path}/rounds`)])));
    return extras.element.hasChildNodes() ? extras : { element: h("p.quiet", t.noScores) };
  });
  const card = await ownCard(api, id, (shown) => (scores.hidden = !shown.enters_scores || shown.status === "finished"));
  const rest = unfolding(t.everyone, () => hall(api, id));
  fill(main, h(".stack", h(".stack.own", card, scores), rest, h(".row", links())));
}

export default async function (main, { tournament: id }) {
  const [api, own, here] = [connect({ tournament: id }), connect({ tournament: id }, "player"), `/tournaments/${id}`];
  const links = (isLive = true) => [
    api.official && isLive && h("a.button.primary", { href: `${here}/desk` }, t.desk),
    h("a.button", { href: `${here}/history` }, day.history),
    h("a.button", { href: `${here}/screen` }, t.screen),
    h("a.button", { href: `${here}/print` }, t.print),
  ];
  if (own.token?.player && own.token.tournament === id) return forPlayer(main, own, id, links);

  const [head, about] = [h(".page-head"), h(".stack.tight.about")];
  function drawHead(tournament, time, badge) {
    const { name, details, imported, sign_up_open: isOpen } = tournament;
    const signUp = isOpen && tournament.public && !api.official;
    setTitle(name);
    fill(
      head,
      h(
        "div",
        h("p.eyebrow", `${words.tournament} · ${progressText(tournament)}`),
        h(".row", h("h1", name), badge),
        h("p.quiet", whenAndWhere(details)),
      ),
      time,
      h(".row", signUp && h("a.button.primary", { href: `${here}/sign-up` }, t.signUp), links(!imported)),
    );
    fill(about, aboutEvent(details));
    about.classList.toggle("last", tournament.status !== "registering");
  }

  const { element } = await hall(api, id, drawHead);
  return fill(main, head, h(".stack", about, element));
}
