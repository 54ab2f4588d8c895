// The score sheet of a game whose players report their own points.

import { Mistake } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { field, formDialog, select } from "../../parts/forms.js";
import { seatName, seatTag } from "../../parts/score.js";
import t from "./strings.js";

/**
 * @typedef {Record<string, number>} Figures
 * @typedef {{ rounds: Figures[], totals: Figures, most_rounds: number, most_points: number, report: string,
 *   finish: string }} Sheet
 * @typedef {{ type: string, score?: Figures, game_round?: number }} Report
 * @typedef {{ rules: object, held: string[], cast: { seats: string[] }, act: (action: object) => void,
 *   outbox: { letters: { body: Report }[] },
 *   view: { display: { sheet: Sheet }, outcome: object | null, withdrawn: string[] } }} Game
 */

/**
 * The sheet with what this phone has yet to send, so that a game can be kept with no connection.
 * @param {Game} game
 * @returns {Sheet}
 */
function sheetOf({ view, outbox }) {
  const sheet = structuredClone(view.display.sheet);
  for (const { type, score = {}, game_round: round } of outbox.letters.map(({ body }) => body)) {
    if (type !== sheet.report && type !== sheet.finish) continue;
    while (round && sheet.rounds.length < round) sheet.rounds.push({});
    const line = round ? sheet.rounds[round - 1] : sheet.totals;
    for (const [seat, points] of Object.entries(score)) {
      if (round) sheet.totals[seat] = (sheet.totals[seat] ?? 0) + points - (line[seat] ?? 0);
      line[seat] = points;
    }
  }
  return sheet;
}

/** @param {Game} game */
const writer = ({ held, view }) => (view.outcome ? undefined : held.find((seat) => !view.withdrawn.includes(seat)));

/** @param {Game} game */
export function scoreSheet(game) {
  const { rules, view, cast } = game;
  const { rounds, totals } = sheetOf(game);
  /** @type {(label: string, figures: Figures, round?: number) => HTMLElement} */
  const row = (label, figures, round) => {
    const properties = { "data-key": `line ${round}`, onclick: () => openLine(game, round) };
    return h(
      "tr",
      h("th", { scope: "row" }, writer(game) ? h("button.plain", properties, label) : label),
      cast.seats.map((seat) => h("td", { "data-seat": seat }, seat in figures ? number(figures[seat]) : "–")),
    );
  };
  const heads = cast.seats.map((seat) => h("th", { scope: "col" }, seatTag(rules, view, seat)));
  if (view.outcome && !rounds.length) return null;
  return h(
    "table.sheet",
    h("caption.quiet.small", writer(game) ? t.sheetHint : t.sheet),
    h("thead", h("tr", h("td"), heads)),
    h(
      "tbody",
      rounds.map((figures, index) => row(t.gameRound(index + 1), figures, index + 1)),
    ),
    h("tfoot", row(t.total, totals)),
  );
}

/** @param {Game} game */
export function sheetButtons(game) {
  if (!writer(game)) return null;
  const { rounds, most_rounds: most } = sheetOf(game);
  const last = rounds.at(-1);
  const owed = last && game.held.some((seat) => !(seat in last || game.view.withdrawn.includes(seat)));
  const round = Math.min(most, owed ? rounds.length : rounds.length + 1);
  return h(
    ".tiles",
    h("button.tile", { "data-key": "round", onclick: () => openLine(game, round) }, t.scoreRound(round)),
    h("button.tile.prominent", { "data-key": "finish", onclick: () => openFinish(game) }, t.finalScore),
  );
}

/**
 * A field for each seat, between buttons that a thumb can hit. `read()` gives those that are filled in.
 * @param {Game} game
 * @param {Figures} figures
 */
function steppers({ rules, view, cast }, figures) {
  const most = view.display.sheet.most_points;
  const controls = cast.seats.map((seat) => {
    const name = seatName(rules, view, seat);
    const input = decimalInput(figures[seat], { inputmode: "numeric", "aria-label": name });
    const typed = () => decimalIn(input) ?? 0;
    /** @type {(sign: string, by: number) => HTMLElement} */
    const step = (sign, by) => {
      const onclick = () => Object.assign(input, { value: (typed() || 0) + by });
      return h("button", { type: "button", "aria-label": `${sign}1: ${name}`, onclick }, sign);
    };
    input.addEventListener("focus", () => input.select());
    const element = h(
      ".stepper",
      { "data-seat": seat },
      seatTag(rules, view, seat),
      step("−", -1),
      input,
      step("+", 1),
    );
    return { seat, name, input, typed, element };
  });

  /** @returns {Figures} */
  function read() {
    const filled = controls.filter(({ input }) => input.value.trim());
    const odd = filled.find(({ typed }) => !Number.isInteger(typed()) || Math.abs(typed()) > most);
    if (odd) throw new Mistake(t.wholePoints(odd.name, number(most)));
    return Object.fromEntries(filled.map(({ seat, typed }) => [seat, typed()]));
  }

  return { fields: controls.map(({ element }) => element), read };
}

/**
 * Only what has been changed is sent, since the opponent may be filling in the same line.
 * @param {Game} game
 * @param {number | undefined} round The totals, if there is none.
 */
function openLine(game, round) {
  const sheet = sheetOf(game);
  const before = round ? (sheet.rounds[round - 1] ?? {}) : sheet.totals;
  const { fields, read } = steppers(game, before);

  function submit() {
    const changed = Object.entries(read()).filter(([seat, points]) => points !== before[seat]);
    const report = { type: sheet.report, seat: writer(game), score: Object.fromEntries(changed), game_round: round };
    if (changed.length) game.act(report);
  }

  formDialog(round ? t.gameRound(round) : t.total, t.writeDown, submit, fields, h("p.quiet.small", t.lineHint));
}

/** @param {Game} game */
function openFinish(game) {
  const { rules, view, cast } = game;
  const sheet = sheetOf(game);
  const { fields, read } = steppers(game, sheet.totals);
  const playing = cast.seats.filter((seat) => !view.withdrawn.includes(seat));
  const name = (/** @type {string} */ seat) => seatName(rules, view, seat);
  const winner = select(null, [["", t.byScore], ...playing.map((seat) => [seat, name(seat)])]);

  function submit() {
    const score = read();
    const missing = playing.filter((seat) => !(seat in score));
    if (missing.length) throw new Mistake(t.noScore(missing.map(name).join(", ")));
    game.act({ type: sheet.finish, seat: writer(game), score, winner: winner.value || undefined });
  }

  formDialog(t.finalScore, t.endGame, submit, fields, field(t.whoWon, winner, t.finishHint));
}
