// What the pages of people and seasons share.

import { address } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { dialog } from "../parts/forms.js";
import t from "./strings.js";

/** @import { Api, PersonRef, Tally } from "./types.js" */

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

/** Whether a name holds each word of a search. @param {string | null} name @param {string} search */
export function matches(name, search) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll("ё", "е");
  return plain(search)
    .split(/\s+/)
    .every((word) => plain(name ?? "").includes(word));
}

/** @param {string} title @param {string[]} lines @param {...unknown} after */
export function showWorkings(title, lines, ...after) {
  const items = lines.map((line) => h("li", line));
  return dialog(title, h("ul.list.workings", items), after);
}

/**
 * Draws the first rows into `list`, and gives the button that adds more.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} row
 * @param {number} step
 */
export function growing(list, items, row, step) {
  const more = h("button.plain", { type: "button", onclick: grow }, t.more);
  function grow() {
    list.append(...items.slice(list.childElementCount, list.childElementCount + step).map(row));
    more.hidden = list.childElementCount === items.length;
  }
  fill(list);
  grow();
  return more;
}
