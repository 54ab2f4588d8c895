// A player's own card. It is one small request, asked again every few seconds.

import { fill, h, setTitle } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { poll } from "../../core/poll.js";
import { actionButton } from "../../parts/forms.js";
import { connectionBadge, notice } from "../../parts/states.js";
import { casePath, disputeBadge } from "../../record/badges.js";
import record from "../../record/strings.js";
import { countdown } from "../../tournament/day/clock.js";
import { aboutEvent, whenAndWhere } from "../../tournament/day/details.js";
import { openHandIn, showLists } from "../../tournament/day/lists.js";
import { revisedNotice } from "../../tournament/revised.js";
import { explainedName } from "../../tournament/standings.js";
import words from "../../tournament/strings.js";
import { playerName, progressText } from "../../tournament/wording.js";
import t from "./strings.js";

/**
 * @import { Api, Countdown, Details, Player } from "../../tournament/types.js"
 * @typedef {Player & { club: string | null, army: string | null, list_seq: number | null, list_sealed: boolean }} Person
 * @typedef {{ round: number, game: string | null, opponents: Player[], result: string, score: number | null, points: number }} Outing
 * @typedef {{ game: string, id: number, status: string, title: string, claim: string | null, finding: string | null, reason: string | null }} Dispute
 * @typedef {object} Card
 * @property {string} name
 * @property {string} status
 * @property {number} round
 * @property {boolean} in_cut
 * @property {Player[]} revised
 * @property {Details} details
 * @property {Person} player
 * @property {boolean} checked_in
 * @property {boolean} dropped
 * @property {boolean} lists_sealed
 * @property {boolean} may_change_list
 * @property {boolean} enters_scores
 * @property {{ table: number | null, title: string | null, game: string | null, opponents: Person[], clock: Countdown | null } | null} now
 * @property {number | null} rank
 * @property {number} ranked
 * @property {number} points
 * @property {Outing[]} rounds
 * @property {{ points: number, reason: string | null }[]} penalties
 * @property {Dispute[]} disputes
 */

const POLL_MS = 5000;

/** @type {(dispute: Dispute, rounds: Outing[]) => HTMLElement} */
function disputeNotice(dispute, rounds) {
  const { game, id, title, claim, finding, reason } = dispute;
  const round = words.round(rounds.find((each) => each.game === game)?.round);
  const href = casePath(game, id);
  return notice(
    "warn",
    h("p.row.spread", h("a", { href, "data-key": href }, `${t.dispute} · ${round}`), disputeBadge(dispute)),
    h("p.small", `${title}: ${claim ?? record.erased}`),
    finding && h("p", h("strong", record.findings[finding]), `: ${reason ?? record.erased}`),
  );
}

/** @param {Outing} outing */
function outingRow({ round, game, opponents, result, score, points }) {
  const title = game ? h("a", { href: `/games/${game}`, "data-key": game }, words.round(round)) : words.round(round);
  const against = opponents.length > 0 && ` · ${opponents.map(playerName).join(", ")}`;
  const figures = [score !== null && against && t.score(number(score)), t.earned(number(points))].filter(Boolean);
  return h(
    "li.row.spread",
    h("span", title, against),
    h("span", h("strong", t.results[result]), result !== "pending" && h("small.quiet", ` ${figures.join(", ")}`)),
  );
}

/**
 * Settles once the card is drawn. `onCard` hears of each one.
 * @param {Api} api With the player's token.
 * @param {string} id
 * @param {(card: Card) => void} onCard
 */
export async function ownCard(api, id, onCard) {
  const path = `/v1/tournaments/${id}`;
  const [element, time, connection] = [h(".stack"), h("span.own-time"), connectionBadge()];
  const why = explainedName(api, id);
  let drawn = "";

  /** @type {(person: Person, label: string) => HTMLElement} */
  const listButton = (person, label) =>
    actionButton("button", label, () => showLists(api, path, person), { "data-key": `list ${person.id}` });

  /** @param {Person} person */
  const opponent = (person) =>
    h(
      "li.row.spread",
      h(
        "div",
        h("bdi.opponent", playerName(person)),
        h("p.quiet.small", [person.club, person.army].filter(Boolean).join(" · ")),
      ),
      person.list_sealed ? h("span.badge", t.listSealed) : person.list_seq !== null && listButton(person, t.theirList),
    );

  /** @param {Card} card */
  function table({ now, round, in_cut, status, dropped, checked_in, rounds }) {
    if (status === "finished") return null;
    if (!now && dropped) return notice("warn", t.dropped);
    if (!now && in_cut) return h("p", t.outOfCut);
    if (!now) return notice("good", round ? t.fromNextRound : checked_in ? t.checkedIn : t.entered);
    if (now.table === null) return notice("good", t.bye(round));
    const isOver = rounds.at(-1)?.result !== "pending";
    const link = { href: `/games/${now.game}/table`, class: !isOver && "primary", "data-key": "table" };
    return [
      h(
        ".row.spread",
        h(
          "div",
          h("p.eyebrow", [words.round(round), now.title].filter(Boolean).join(" · ")),
          h("p.own-table", words.table(now.table)),
        ),
        time,
      ),
      h("ul.list", { "aria-label": t.opponents }, now.opponents.map(opponent)),
      now.game && h("a.button.big", link, isOver ? t.yourResult : t.yourTable(now.table)),
    ];
  }

  /** @param {Card} card */
  function ownList({ player, status, may_change_list, lists_sealed }) {
    const isIn = player.list_seq !== null;
    const handIn = () => openHandIn(api, path, player, refresh);
    const mayHandIn = status !== "finished" && (!isIn || may_change_list);
    return [
      h(
        ".row",
        isIn && listButton(player, player.list_sealed ? t.ownSealedList : t.ownList),
        mayHandIn && actionButton("button", isIn ? t.replaceList : t.handIn, handIn, { "data-key": "hand in" }),
      ),
      mayHandIn && lists_sealed && h("p.quiet.small", t.sealHint),
    ];
  }

  /** @param {Card} card */
  function draw(card) {
    const { player, rank, rounds, details } = card;
    // Until her first result, a player's place says nothing of her.
    const isPlaced = card.round > 1 || rounds.some((outing) => outing.result !== "pending");
    const place = rank !== null && isPlaced && t.place(rank, card.ranked, card.status === "finished");
    setTitle(`${playerName(player)}: ${card.name}`);
    fill(
      element,
      h(
        "div",
        h("p.eyebrow", `${card.name} · ${progressText(card)}`),
        h(".row.spread", h("h1", playerName(player)), connection.element),
        place && h("p.own-place", why({ id: player.id, name: place }), ` · ${t.earned(number(card.points))}`),
      ),
      h("section.card.stack", { "aria-label": t.now }, table(card)),
      revisedNotice({ id, revised: card.revised }),
      card.disputes.map((each) => disputeNotice(each, rounds)).reverse(),
      card.penalties.map(({ points, reason }) =>
        notice(points < 0 ? "good" : "warn", t.penalty(number(Math.abs(points)), points < 0), reason && `: ${reason}`),
      ),
      ownList(card),
      rounds.length > 0 && h("section.card", h("h2", t.ownRounds), h("ul.list", rounds.map(outingRow))),
      h(".stack.tight", h("p.quiet", whenAndWhere(details)), aboutEvent(details)),
    );
  }

  async function load() {
    /** @type {Card} */
    const card = await api.get(`${path}/players/${api.token.player}/card`);
    const shown = JSON.stringify(card, (name, value) => (name === "clock" ? null : value));
    if (shown !== drawn) draw(card);
    drawn = shown;
    fill(time, card.now?.clock && countdown(card.now.clock));
    onCard(card);
  }

  await load();
  connection.set(true);
  const refresh = poll(load, POLL_MS, connection.set);
  return element;
}
