// For a projector: nothing scrolls, and long lists turn their own pages.

import { fill, h, setTitle } from "../../core/dom.js";
import { poll } from "../../core/poll.js";
import { connect } from "../../core/session.js";
import { checkbox } from "../../parts/forms.js";
import { isLocal, qrCode } from "../../parts/qr.js";
import { emptyState } from "../../parts/states.js";
import { hallClock } from "../../tournament/day/clock.js";
import { aboutEvent, whenAndWhere } from "../../tournament/day/details.js";
import { awardsCard } from "../../tournament/pack/awards.js";
import { bracketChart } from "../../tournament/pack/bracket.js";
import { pairingList } from "../../tournament/pairings.js";
import { revisedNotice } from "../../tournament/revised.js";
import { standingsTable } from "../../tournament/standings.js";
import words from "../../tournament/strings.js";
import { watchOverview } from "../../tournament/watch.js";
import { roundTitle } from "../../tournament/wording.js";
import { pagedPanel } from "./panel.js";
import { podium } from "./podium.js";
import t from "./strings.js";

const PAGE_MS = 10_000;
// A score that changes in play is an entry of its game, of which the tournament's stream says nothing.
const SCORES_MS = 3000;

/** The code by which the room signs up before the first round, or follows the event. Only its organiser has links. */
async function invitationTo(api, { id, public: isPublic, status, imported, sign_up_open: isOpen }) {
  const links = api.organiser && !imported ? await api.get(`/v1/tournaments/${id}/links`).catch(asStranger) : {};
  const page = isPublic && `/tournaments/${id}`;
  const signUp = isOpen && status === "registering" && (links.sign_up || (page && `${page}/sign-up`));
  return signUp ? [signUp, t.signUp] : [page || links.spectators, t.onYourPhone];
}

function asStranger(error) {
  if (error.status !== 403) throw error;
  return {};
}

export default async function (main, { tournament: id }) {
  const api = connect({ tournament: id });
  const [title, time, invitation, tables, places] = [h("h1"), h(".time"), h(".row"), pagedPanel(), pagedPanel()];
  const hold = checkbox("hold", t.hold);
  let latest, invited;
  let running = {};
  let turns = 0;

  function drawTables({ tournament, standings, round }) {
    const { status, details } = tournament;
    const awards = status === "finished" && awardsCard(standings, true);
    const isOtherSide = turns % 2 === 1;
    if (status === "finished") {
      return fill(tables.element, revisedNotice(tournament), awards && isOtherSide ? awards : podium(standings));
    }
    if (round?.stage && isOtherSide) return fill(tables.element, bracketChart(standings.bracket));
    if (round) {
      const some = (shown) => pairingList({ ...round, tables: shown }, { running });
      return tables.set(roundTitle(round), round.tables, some);
    }
    const welcome = h(".stack", h("h2", whenAndWhere(details)), aboutEvent(details));
    return fill(tables.element, welcome, emptyState(...words.unpaired));
  }

  function draw() {
    const { standings } = latest;
    drawTables(latest);
    places.set(words.standings, standings.items, (items) => standingsTable({ ...standings, items }));
  }

  async function update(state) {
    const [link, label] = await invitationTo(api, state.tournament);
    // Not before the wait: a clock that finds itself outside the document stops for good.
    if (state.clock) fill(time, hallClock(state.clock));
    latest = state;
    setTitle(state.tournament.name);
    fill(title, state.tournament.name);
    if (link !== invited) fill(invitation, link && !isLocal() && [h("span.quiet.small", label), qrCode(link, label)]);
    invited = link;
    draw();
  }

  async function followScores() {
    if (!latest.round?.tables.some((table) => table.game && !table.source)) return;
    const games = await api.all("/v1/games", { tournament: id, status: "playing" });
    const scores = Object.fromEntries(games.filter((game) => game.seq > 1).map((game) => [game.id, game.score]));
    if (JSON.stringify(scores) === JSON.stringify(running)) return;
    running = scores;
    draw();
  }

  const { badge } = await watchOverview(api, id, update);
  const home = h("a", { href: `/tournaments/${id}` }, title);
  fill(main, h(".banner", home, badge, hold, time, invitation), tables.element, places.element);
  draw();
  await poll(followScores, SCORES_MS)();
  addEventListener("resize", draw);
  setInterval(() => {
    if (hold.control.checked) return;
    turns += 1;
    for (const panel of [tables, places]) panel.turn();
    draw();
  }, PAGE_MS);
}
