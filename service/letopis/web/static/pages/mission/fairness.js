// “Is the mission fair?”: who wins, by seat and by order of play, and which clauses give trouble.

import { colourSeats } from "../../core/colours.js";
import { fill, h, sentence } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { errorText, loading, notice } from "../../parts/states.js";
import t from "./fairness-strings.js";

/**
 * @typedef {object} Side
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number} share
 * @property {number} fair_share
 * @property {number} margin
 * @property {"too_few_games" | "even" | "ahead" | "behind"} leaning
 * @typedef {Side & { label: string, seat?: string }} Bar
 * @typedef {{ clause: string, title: string, count: number, games: number }} ClauseCount
 * @typedef {object} Statistics
 * @property {number} games
 * @property {{ enough_games: number, seats: (Side & { seat: string })[], orders: (Side & { order: number })[] }} fairness
 * @property {ClauseCount[]} broken
 * @property {ClauseCount[]} disputed
 * @typedef {{ id: string, seats: string[], term: (code: string) => string }} Rules
 */

const CLAUSES_SHOWN = 5;

const percent = (/** @type {number} */ share) => `${number(share * 100, 0)}%`;
const within = (/** @type {number} */ share) => Math.max(0, Math.min(1, share));

/** A part of a track, between two shares of its width. @param {string} selector @param {number} from @param {number} to */
function stretch(selector, from, to) {
  const element = h(selector);
  Object.assign(element.style, { left: `${within(from) * 100}%`, width: `${(within(to) - within(from)) * 100}%` });
  return element;
}

/** @param {Bar} bar */
function sideBar(bar) {
  const { share, fair_share: fair, margin } = bar;
  const chance = bar.leaning !== "too_few_games" && stretch("span.chance", fair - margin, fair + margin);
  return h(
    "li",
    { "data-seat": bar.seat },
    h(".bar-head", h("span", h("b", bar.label), " ", h("small.quiet", t.tally(bar))), h("b", percent(share))),
    h(".track", { "aria-hidden": true }, chance, stretch("span.bar", 0, share), stretch("span.fair", fair, fair)),
  );
}

/** @param {string} title @param {Bar[]} bars @param {number} enough */
function sidesChart(title, bars, enough) {
  const judged = bars.filter(({ leaning }) => leaning !== "too_few_games");
  const leaning = judged.filter((bar) => bar.leaning !== "even");
  const games = Math.max(0, ...bars.map((bar) => bar.games));
  const findings = leaning.map((bar) =>
    t.leaning[bar.leaning](bar.label, percent(bar.share), percent(bar.fair_share), number(bar.margin * 100, 0)),
  );
  const verdict = judged.length ? findings.join(" ") || t.even(games) : t.tooFew(games, enough);
  return h(
    "figure.stack.tight",
    h("h3", title),
    h("ul.bars", bars.map(sideBar)),
    h("figcaption", leaning.length ? notice("warn", verdict) : h("p.small", verdict)),
  );
}

/** @param {string} title @param {ClauseCount[]} counts */
function clausesChart(title, counts) {
  const row = (/** @type {ClauseCount} */ { clause, title: heading, count, games }) =>
    h(
      "li",
      h(
        ".bar-head",
        h("span", h("a.clause", { href: `#${clause}` }, clause), " ", heading, " ", h("small.quiet", t.inGames(games))),
        h("b", number(count)),
      ),
      h(".track.slim", { "aria-hidden": true }, stretch("span.bar", 0, count / counts[0].count)),
    );
  const shown = counts.length ? h("ul.bars", counts.slice(0, CLAUSES_SHOWN).map(row)) : h("p.quiet.small", t.none);
  return h("figure.stack.tight", h("h3", title), shown);
}

/** @param {Rules} rules @param {Statistics} statistics */
function charts(rules, { games, fairness, broken, disputed }) {
  const { enough_games: enough, seats, orders } = fairness;
  const position = (/** @type {{ seat: string }} */ { seat }) => [...rules.seats, seat].indexOf(seat);
  const bySeat = seats.map((side) => ({ ...side, label: sentence(rules.term(side.seat)) }));
  bySeat.sort((one, other) => position(one) - position(other));
  const byOrder = orders.map((side) => ({ ...side, label: t.order(side.order) }));
  const clauses = h(".columns", clausesChart(t.broken, broken), clausesChart(t.disputed, disputed));
  if (!games) return [h("p", t.tooFew(0, enough)), broken.length + disputed.length > 0 && clauses];
  colourSeats(bySeat.map(({ seat }) => seat));
  return [
    h(".columns", sidesChart(t.bySeat, bySeat, enough), sidesChart(t.byOrder, byOrder, enough)),
    h("p.quiet.small", t.key(enough)),
    clauses,
  ];
}

/**
 * The section is filled when the statistics come, so that the rules never wait for them.
 * @param {import("../../core/api.js").Api} api
 * @param {Rules} rules
 * @returns {[string, HTMLElement[]]}
 */
export function fairnessChapter(api, rules) {
  const element = h("article.fairness.stack", loading());
  api.get(`/v1/missions/${rules.id}/statistics`).then(
    (/** @type {Statistics} */ statistics) => fill(element, charts(rules, statistics)),
    (/** @type {unknown} */ error) => fill(element, h("p.quiet", errorText(error))),
  );
  return [t.title, [element]];
}
