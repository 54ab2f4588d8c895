// A player's page: their rating over time, their events and games, and how they stand against others.

import { fill, h, setTitle } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { connect } from "../../core/session.js";
import { field, select } from "../../parts/forms.js";
import { emptyState } from "../../parts/states.js";
import { showWorkings } from "../../parts/workings.js";
import {
  growing,
  linkTo,
  listCard,
  listEntry,
  personLink,
  personName,
  personPage,
  runs,
  tallyText,
} from "../../seasons/parts.js";
import words from "../../seasons/strings.js";
import { eventDate } from "../../tournament/day/details.js";
import { ratingChart } from "./chart.js";
import { identityCard } from "./identity.js";
import t from "./strings.js";

/**
 * @import { EventRef, Game, Person, PersonRef, Tally } from "../../seasons/types.js"
 * @typedef {object} Rest
 * @property {string} organiser
 * @property {{ event: EventRef, place: number, tally: Tally }[]} events
 * @property {Game[]} games
 * @property {{ player: PersonRef, tally: Tally }[]} head_to_head
 * @property {{ id: string, name: string, rank: number, field: number, points: number }[]} seasons
 * @typedef {Person & Rest} PersonRecord
 */

const TONES = { win: "good", draw: "", loss: "bad" };

const placeOf = (/** @type {number} */ place, /** @type {number} */ field) =>
  h("span.place", place, h("small", ` ${t.of} ${field}`));

/** @param {Game} game @param {string} event @param {string | null} season */
function gameEntry(game, event, season) {
  const change = game.rating - game.rating_before;
  const score = [game, ...game.opponents].map((each) => number(each.score)).join("\u00a0:\u00a0");
  const result = game.opponents.length > 1 && game.result === "loss" ? t.place(game.place) : t.results[game.result];
  const where = [event, game.round ? t.round(game.round) : eventDate(game.day)].join(", ");
  const replay = game.game && `/games/${game.game}`;
  const explain = () => showWorkings(t.whyRating, [`${where}: ${score}`, ...game.lines], replay, t.replay);
  const opponents = game.opponents.map(({ player }, index) => [index > 0 && ", ", personLink(player, season)]);
  return h(
    ".entry",
    h(
      ".about",
      h("span", h("span.badge", { class: TONES[game.result] }, result), " ", h("b", score), " ", opponents),
      h("small.quiet", replay ? h("a", { href: replay }, where) : where),
    ),
    h(
      "button.name.change",
      { type: "button", title: t.whyRating, onclick: explain },
      `${change < 0 ? "−" : "+"}${Math.abs(change)} → ${game.rating}`,
    ),
  );
}

/** Gives the card, and `only(opponent)` to narrow it. @param {Game[]} games @param {(game: Game) => HTMLElement} entry */
function gamesCard(games, entry) {
  const element = h("section.card.stack.tight.games", { tabindex: -1 });
  /** @param {PersonRef | null} opponent */
  function only(opponent) {
    const met = games.filter((game) => !opponent || game.opponents.some(({ player }) => player.id === opponent.id));
    const list = h("ul.list");
    const more = growing(list, met.reverse(), (game) => h("li", entry(game)));
    const all = opponent && h("button", { type: "button", onclick: () => only(null) }, t.allGames);
    fill(element, h(".row.spread", h("h2", opponent ? t.gamesWith(personName(opponent)) : t.games), all), list, more);
    if (element.isConnected) element.focus();
  }
  only(null);
  return { element, only };
}

/** @param {PersonRecord} record */
function figures(record) {
  const figure = (/** @type {string} */ term, /** @type {unknown[]} */ ...value) =>
    h("div", h("dt", term), h("dd", value));
  return h(
    "dl.figures",
    figure(words.rating, record.rating, h("small.quiet", `\u00a0±\u00a0${Math.round(record.uncertainty)}`)),
    figure(words.tally[0], h("abbr", { title: words.tally[1] }, tallyText(record))),
    figure(words.events, record.event_count),
  );
}

/** @param {PersonRecord} record @param {string | null} season */
function scopeChoice({ player, seasons }, season) {
  const choices = [["", t.allTime], ...seasons.map(({ id, name }) => [id, name])];
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    location.assign(personPage(player, target.value || null));
  return seasons.length > 0 && field(t.counting, select("season", choices, season, { onchange }));
}

/** @param {HTMLElement} main @param {{ person: string }} parameters */
export default async function draw(main, { person: id }) {
  const [api, season] = [connect({ tournament: id.split(".")[0] }), new URLSearchParams(location.search).get("season")];
  /** @type {PersonRecord} */
  const record = await api.get(`/v1/people/${id}`, { season });
  const names = new Map(record.events.map(({ event }) => [event.id, event.name]));
  const eventOf = (/** @type {Game} */ game) => names.get(game.tournament ?? "") ?? words.casualGame;
  const entry = (/** @type {Game} */ game) => gameEntry(game, eventOf(game), season);
  const games = gamesCard(record.games, entry);

  const seasons = listCard(t.seasons, record.seasons, (each) =>
    listEntry(linkTo("seasons", each), t.points(each.points), placeOf(each.rank, each.field)),
  );
  const events = listCard(words.events, [...record.events].reverse(), ({ event, place, tally }) => {
    const notes = [eventDate(event.day), tallyText(tally), ...(event.provisional ? [words.provisional] : [])];
    return listEntry(linkTo("tournaments", event), notes.join(" · "), placeOf(place, event.field));
  });
  const rivals = listCard(t.headToHead, record.head_to_head, ({ player, tally }) => {
    const properties = { type: "button", title: t.gamesWith(personName(player)), onclick: () => games.only(player) };
    return listEntry(personLink(player, season), null, h("button.name.change", properties, tallyText(tally)));
  });
  const chart = record.games.length
    ? [ratingChart(record.games, eventOf, entry), h("p.quiet.small", t.aboutRating)]
    : emptyState(...t.noGames);
  const identity =
    runs(api, record.organiser) && (await identityCard(api, id, record, () => draw(main, { person: id })));

  setTitle(personName(record.player));
  fill(
    main,
    h(
      ".page-head",
      h("div", h("p.eyebrow", words.player), h("h1", personName(record.player))),
      scopeChoice(record, season),
    ),
    h(
      ".beside.record",
      h(".stack", h("section.card.stack", figures(record), chart), record.games.length > 0 && games.element),
      h(".stack", seasons, events, rivals, identity),
    ),
  );
}
