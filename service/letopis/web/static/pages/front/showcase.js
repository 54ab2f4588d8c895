// A replay, a dispute, a tournament under way and a finished one, each one click away. With the demo data, these are the demo's.

import { h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { boardPicture } from "../../parts/board.js";
import { matchName, scoreLine } from "../../parts/score.js";
import { casePath } from "../../record/badges.js";
import { playerName, progressText } from "../../tournament/wording.js";
import t from "./strings.js";

const ENTRIES_WORTH_WATCHING = 10;
const LEADERS = 5;

function card(href, invitation, illustration, title, text) {
  return h(
    "a.showpiece",
    { href },
    h(".illustration", { "aria-hidden": true }, illustration),
    h(".stack.tight", h("p.eyebrow", invitation, " →"), h("h2", title), h("p.quiet.small", text)),
  );
}

async function thumbnail(api, game, query = {}) {
  const board = boardPicture(api, game);
  let svg = await board.show(query);
  if (svg.dataset.framing === "table") svg = await board.show({ ...query, framing: "close" });
  const rim = svg.querySelector(".rim");
  if (rim) svg.setAttribute("viewBox", ["x", "y", "width", "height"].map((side) => rim.getAttribute(side)).join(" "));
  // A game with no table is drawn as a wide strip of its scores, which cropping would leave unreadable.
  const { width, height } = svg.viewBox.baseVal;
  const untabled = width > 2 * height ? "xMidYMid meet" : "xMidYMin slice";
  svg.setAttribute("preserveAspectRatio", rim ? "xMidYMid slice" : untabled);
  return board.element;
}

async function replayCard(api, terms, games) {
  const game = games.findLast((each) => each.seq > ENTRIES_WORTH_WATCHING);
  if (!game) return null;
  const text = `${game.mission_title} · ${scoreLine(game)}`;
  return card(`/games/${game.id}`, t.replay, await thumbnail(api, game.id), matchName(terms, game), text);
}

async function disputeCard(api) {
  const [dispute] = (await api.get("/v1/disputes", { limit: 1 })).items;
  if (!dispute) return null;
  const board = await thumbnail(api, dispute.game, { ruling: dispute.ruling });
  return card(casePath(dispute.game, dispute.id), t.dispute, board, dispute.title, dispute.claim);
}

async function tournamentCard(api, invitation, tournament) {
  if (!tournament) return null;
  const { items } = await api.get(`/v1/tournaments/${tournament.id}/standings`);
  const leader = ({ rank, player, points }) => h("li", h("b", rank), h("bdi", playerName(player)), number(points));
  const leaders = h("ol.leaders", items.slice(0, LEADERS).map(leader));
  const text = `${progressText(tournament)} · ${t.players(tournament.player_count)}`;
  return card(`/tournaments/${tournament.id}`, invitation, leaders, tournament.name, text);
}

export async function showcase(api, terms, games, tournaments) {
  const isOver = (tournament) => tournament.status === "finished";
  const cards = [
    replayCard(api, terms, games),
    disputeCard(api),
    tournamentCard(api, t.tournament, tournaments.find((each) => !isOver(each))),
    tournamentCard(api, t.results, tournaments.find(isOver)),
  ];
  return h(".showcase", await Promise.all(cards));
}
