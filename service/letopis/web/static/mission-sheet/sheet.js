// The sheet of a mission from a file, as players read it and as it is printed.

import { h, picture } from "../core/dom.js";
import { number } from "../core/language.js";
import t from "./strings.js";

/**
 * @typedef {{ title: string, points: number[][] }} Place
 * @typedef {{ table: number[], rounds: number | null, play: string, turn_order: string, phases: string[],
 *   roles: string[], tags: string[], numbers: string[], places: Place[],
 *   lists: { title: string, items: string[] }[] }} Sheet
 * @typedef {{ id: string, title: string, text: string }} Clause
 * @typedef {{ id: string, title: string, default: number | boolean,
 *   values: { value: boolean, text: string }[] }} Option
 * @typedef {{ own: boolean, public: boolean, newest_version: number, saved_at: string }} Kept
 * @typedef {{ id: string, title: string, base_game: string, summary: string, players: number[], sheet: Sheet,
 *   clauses: Clause[], options: Option[], version: number | null, kept: Kept | null }} FileRules
 */

const OF_MEASURING = ["tolerance", "contact"];

/** @param {FileRules} rules */
function facts({ players, sheet }) {
  return [
    [t.players, [...players].sort().join(", ")],
    [t.table, sheet.table.map((side) => `${number(side)}″`).join(" × ")],
    [t.rounds, sheet.rounds ?? t.untilARule],
    [t.play, t.plays[sheet.play]],
    [t.first, t.orders[sheet.turn_order]],
    [t.phases, sheet.phases.join(" → ")],
    [t.roles, sheet.roles.join(", ")],
    [t.roster, [...sheet.tags, ...sheet.numbers].join(", ")],
  ];
}

/** @param {Option} option */
const setting = ({ title, default: value, values }) => [
  title,
  values.find((each) => each.value === value)?.text ?? number(value),
];

/** @param {Place} place */
function whereabouts({ title, points }) {
  const written = points.map((point) => `(${point.map((inches) => number(inches)).join(t.between)})`);
  return [title, written.join(" ") || t.placedByPlayers];
}

/** @param {unknown[][]} pairs */
function definitions(pairs) {
  const given = pairs.filter(([, value]) => value !== "");
  return h(
    "dl.sheet-facts",
    given.map(([term, value]) => h("div", h("dt", term), h("dd", value))),
  );
}

/** A title that only repeats the opening of its text is left out. @param {Clause} clause */
function provision({ id, title, text }) {
  const isOwn = !text.startsWith(title.replace(/…$/, ""));
  return h(
    "article.provision.sheet-clause",
    { id },
    h("a.clause", { href: `#${id}` }, id),
    h("p.prose", isOwn && h("strong", title, /\p{P}$/u.test(title) || !text ? " " : ". "), text),
  );
}

/**
 * @param {FileRules} rules
 * @param {string} layout The table in SVG.
 * @param {"h1" | "h2"} heading
 */
export function missionSheet(rules, layout, heading = "h1") {
  const { places, lists } = rules.sheet;
  const svg = picture(layout);
  svg.setAttribute("aria-label", t.layout);
  const options = rules.options.filter(({ id }) => !OF_MEASURING.includes(id));
  /** @type {(title: string, body: unknown) => HTMLElement} */
  const part = (title, body) => h(".stack.tight", h(heading === "h1" ? "h2" : "h3", title), body);
  return h(
    "section.mission-sheet.stack",
    h(".stack.tight", h("p.eyebrow", rules.base_game), h(heading, rules.title), h("p.lede", rules.summary)),
    h(".sheet-top", h(".board", svg), definitions(facts(rules))),
    places.length > 0 && part(t.places, [definitions(places.map(whereabouts)), h("p.quiet.small", t.measured)]),
    part(t.rules, h("div", rules.clauses.map(provision))),
    lists.map(({ title, items }) => part(title, h("p.prose", items.join(" · ")))),
    options.length > 0 && part(t.options, definitions(options.map(setting))),
    h("p.quiet.small", [rules.id, rules.version && t.version(rules.version)].filter(Boolean).join(" · ")),
  );
}
