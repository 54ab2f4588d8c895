// An organiser's people, by name, so that two spellings of one name stand side by side.

import { fill, h, setTitle } from "../../core/dom.js";
import { connect } from "../../core/session.js";
import { emptyState } from "../../parts/states.js";
import { nameCell, peopleTable, personLink, tallyText } from "../../seasons/parts.js";
import words from "../../seasons/strings.js";
import t from "./strings.js";

/** @import { Person } from "../../seasons/types.js" */

const row = (/** @type {Person} */ person) =>
  h(
    "tr",
    nameCell(person, personLink(person.player)),
    h("td.number.points", person.rating),
    h("td.number.quiet.wide", person.event_count),
    h("td.number.quiet", tallyText(person)),
  );

/** @param {HTMLElement} main */
export default async function (main) {
  /** @type {Person[]} */
  const people = await connect().all("/v1/people");
  const [short, title] = words.tally;
  const heads = [
    h("th", words.player),
    h("th.number", words.rating),
    h("th.number.wide", words.events),
    h("th.number", h("abbr", { title }, short)),
  ];
  const { search, table } = peopleTable(heads, people, row);
  const found = people.length ? h("section.card.stack", search, table) : emptyState(...t.nobody);
  setTitle(words.people);
  fill(main, h(".stack.narrow", h("h1", words.people), h("p.lede", t.lede), found));
}
