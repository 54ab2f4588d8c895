// What the pages of people and seasons share.

import { address } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { field } from "../parts/forms.js";
import { matches } from "../parts/search.js";
import { emptyState } from "../parts/states.js";
import t from "./strings.js";

/** @import { Api, Person, PersonRef, Tally } from "./types.js" */

const ENTRIES_AT_A_TIME = 10;
const PEOPLE_AT_A_TIME = 50;
const NOBODY = "00000000-0000-0000-0000-000000000000";

/** @param {PersonRef} person */
export const personName = (person) => person.name ?? t.erased;

/** @param {PersonRef} person @param {string | null} season */
export const personPage = (person, season = null) => address(`/people/${person.id}`, { season });

/** @param {PersonRef} person @param {string | null} season */
export const personLink = (person, season = null) =>
  h("a", { href: personPage(person, season) }, h("bdi", personName(person)));

/** @param {Tally} tally */
export const tallyText = ({ wins, draws, losses }) => `${wins}–${draws}–${losses}`;

/** Whether the token may change what is this organiser's. @param {Api} api @param {string} organiser */
export const runs = (api, organiser) => api.organiser && [organiser, NOBODY].includes(api.token.organiser);

/**
 * A line of a list: a title over a note, and whatever stands beside them.
 * @type {(title: unknown, note: unknown, ...beside: unknown[]) => HTMLElement}
 */
export const listEntry = (title, note, ...beside) =>
  h("li.entry", h(".about", title, note && h("small.quiet", note)), beside);

/** @type {(kind: "seasons" | "tournaments", named: { id: string, name: string }) => HTMLElement} */
export const linkTo = (kind, { id, name }) => h("a", { href: `/${kind}/${id}` }, h("bdi", name));

/**
 * Draws the first rows into `list`, and gives the button that adds more.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} row
 * @param {number} step
 */
export function growing(list, items, row, step = ENTRIES_AT_A_TIME) {
  const more = h("button.plain", { type: "button", onclick: grow }, t.more);
  function grow() {
    list.append(...items.slice(list.childElementCount, list.childElementCount + step).map(row));
    more.hidden = list.childElementCount === items.length;
  }
  fill(list);
  grow();
  return more;
}

/** @template T @param {string} title @param {T[]} items @param {(item: T) => HTMLElement} row */
export function listCard(title, items, row) {
  const list = h("ul.list");
  return items.length > 0 && h("section.card.stack.tight", h("h2", title), list, growing(list, items, row));
}

/** What tells namesakes apart stands beneath the name. @type {(person: Person, name: HTMLElement) => HTMLElement} */
export const nameCell = ({ first_seen }, name) =>
  h("th", { scope: "row" }, name, first_seen && h("div.quiet.small", h("bdi", first_seen)));

/**
 * A table of people, and the field that searches it.
 * @template {Person} T
 * @param {HTMLElement[]} heads
 * @param {T[]} people
 * @param {(person: T) => HTMLElement} row
 */
export function peopleTable(heads, people, row) {
  const [rows, after, search] = [h("tbody"), h(".stack"), h("input", { type: "search", oninput: draw })];
  function draw() {
    const found = people.filter(({ player }) => matches(player.name, search.value));
    fill(after, growing(rows, found, row, PEOPLE_AT_A_TIME), !found.length && emptyState(...t.noMatch));
  }
  draw();
  return { search: field(t.search, search), table: [h("table.standings", h("thead", h("tr", heads)), rows), after] };
}
