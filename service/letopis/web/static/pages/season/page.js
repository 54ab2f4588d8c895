// A season: its standings, its events and how it is scored.

import { fill, h, setTitle } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { connect } from "../../core/session.js";
import { actionButton, formDialog } from "../../parts/forms.js";
import { emptyState, notice } from "../../parts/states.js";
import { showWorkings } from "../../parts/workings.js";
import { seasonEditor } from "../../seasons/editor.js";
import {
  linkTo,
  listCard,
  listEntry,
  nameCell,
  peopleTable,
  personName,
  personPage,
  runs,
  tallyText,
} from "../../seasons/parts.js";
import words from "../../seasons/strings.js";
import { eventDate } from "../../tournament/day/details.js";
import tournament from "../../tournament/strings.js";
import t from "./strings.js";

/**
 * @import { Api, EventRef, Person, Season } from "../../seasons/types.js"
 * @typedef {Person & { rank: number, points: number }} Standing
 */

const SEARCH_FROM = 12;

/** @param {Api} api @param {Season} season @param {Standing[]} items */
function standings(api, season, items) {
  if (!items.length) return emptyState(...t.nobody);
  /** @param {Standing} standing */
  async function explain({ player }) {
    const { lines } = await api.get(`/v1/seasons/${season.id}/standings/${player.id}`);
    showWorkings(tournament.why, lines, personPage(player, season.id), tournament.playersPage);
  }
  const whyButton = (/** @type {Standing} */ each) =>
    actionButton("button.name", h("bdi", personName(each.player)), () => explain(each), { title: tournament.why });
  const strong = (/** @type {string} */ figure) => ({ class: season.ranked_by === figure ? "points" : "quiet" });
  const row = (/** @type {Standing} */ each) =>
    h(
      "tr",
      h("td.rank", each.rank),
      nameCell(each, whyButton(each)),
      h("td.number", strong("points"), number(each.points)),
      h("td.number", strong("rating"), each.rating),
      h("td.number.quiet.wide", each.event_count),
      h("td.number.quiet.wide", tallyText(each)),
    );
  const [short, title] = words.tally;
  const heads = [
    h("th", tournament.rank),
    h("th", words.player),
    h("th.number", words.points),
    h("th.number", words.rating),
    h("th.number.wide", words.events),
    h("th.number.wide", h("abbr", { title }, short)),
  ];
  const { search, table } = peopleTable(heads, items, row);
  return [items.length > SEARCH_FROM && search, h("p.quiet.small", t.pressAName), table];
}

/** @param {EventRef} event */
const eventEntry = (event) =>
  listEntry(
    linkTo("tournaments", event),
    [eventDate(event.day), " · ", event.duplicate ? t.duplicate : event.field ? t.field(event.field) : t.noResults],
    !event.public && h("span.badge", words.private),
    event.provisional && h("span.badge.warn", words.provisional),
  );

/** @param {Season} season */
function scoring({ points, best, casual, ranked_by, events }) {
  const figures = (/** @type {number[]} */ values) => values.map((value) => number(value));
  const days = [casual?.since && t.since(eventDate(casual.since)), casual?.until && t.until(eventDate(casual.until))];
  const forPlaces = [
    t.forPlace(figures([points.taking_part, points.per_player_below])),
    points.places.length > 0 && t.forTopPlaces(figures(points.places).join(" · ")),
    best ? t.bestCount(best) : t.allCount,
  ];
  const paragraphs = [
    (events.length > 0 || !casual) && forPlaces,
    casual && [t.forCasual(figures([casual.win, casual.draw, casual.loss])), ...days],
    [t.aboutRating],
    [t.order[ranked_by]],
  ];
  const written = paragraphs.map((sentences) => sentences && h("p", sentences.filter(Boolean).join(" ")));
  return h("section.card.stack", h("h2", t.scoring), written);
}

/** @param {HTMLElement} main @param {{ season: string }} parameters */
export default async function draw(main, { season: id }) {
  const [api, path] = [connect(), `/v1/seasons/${id}`];
  /** @type {[Season, { items: Standing[], provisional: boolean }]} */
  const [season, { items, provisional }] = await Promise.all([api.get(path), api.get(`${path}/standings`)]);

  async function edit() {
    const editor = await seasonEditor(api, season);
    const save = () => api.patch(path, editor.read()).then(() => draw(main, { season: id }));
    formDialog(t.edit, t.save, save, editor.fields);
  }
  const remove = () =>
    formDialog(t.remove, t.remove, () => api.delete(path).then(() => location.assign("/")), h("p", t.removeHint));

  const isOwn = runs(api, season.organiser);
  const hidden = season.events.filter((event) => !event.public).length;
  setTitle(season.name);
  fill(
    main,
    h(
      ".page-head",
      h("div", h("p.eyebrow", words.season, !season.public && ` · ${words.private}`), h("h1", season.name)),
      isOwn &&
        h(
          ".row",
          actionButton("button.primary", t.edit, edit, { "data-key": "edit" }),
          h("a.button", { href: "/people" }, words.people),
          actionButton("button.danger", t.remove, remove),
        ),
    ),
    h(
      ".stack",
      isOwn && season.public && hidden > 0 && notice("warn", h("p", t.hiddenEvents(hidden))),
      h(
        ".beside",
        h(
          "section.card.stack",
          h(".row.spread", h("h2", t.standings), provisional && h("span.badge.warn", words.provisional)),
          standings(api, season, items),
        ),
        h(".stack", listCard(words.events, [...season.events].reverse(), eventEntry), scoring(season)),
      ),
    ),
  );
}
