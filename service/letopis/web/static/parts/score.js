// Who plays, and how they stand.

import { h, sentence } from "../core/dom.js";
import { number } from "../core/language.js";
import { field, select } from "./forms.js";
import t from "./strings.js";

const named = ({ names = {} } = {}, id) => (Object.hasOwn(names, id) ? names[id] : null);

/** What the game's rulings call a seat, a unit or a model, or else the word for a code. */
export const nameOf = (rules, view, id) => named(view, id) ?? rules.term(id);

/** The player's name, or the seat's if it has none. */
export function seatName(rules, view, seat) {
  return named(view, seat) ?? view.seats.find((each) => each.seat === seat)?.player ?? sentence(rules.term(seat));
}

export const seatTag = (rules, view, seat) => h("bdi.seat", { "data-seat": seat }, seatName(rules, view, seat));

export const matchName = (rules, view) => view.seats.map(({ seat }) => seatName(rules, view, seat)).join(" – ");

export const gameTitle = (rules, view) => view.title ?? rules.title;

/** The score of a game or of a preview, with any fractions that a slip gave it. */
export const exactScore = ({ score, outcome }) => outcome?.exact_score ?? score;

export const scoreLine = (view, score = exactScore(view)) =>
  view.seats.map(({ seat }) => number(score[seat] ?? 0, 6)).join(" : ");

/** Null while the game goes on. */
export function outcomeText(rules, view, outcome = view.outcome) {
  if (!outcome) return null;
  if (outcome.called_off) return t.calledOff;
  const undecided = outcome.reason === "abandonment" ? t.noWinner : t.draw;
  const winner = outcome.winner && seatName(rules, view, outcome.winner);
  if (outcome.reason === "points") return winner ? t.winsOnPoints(winner) : undecided;
  return `${winner ? t.wins(winner) : undecided} (${rules.term(outcome.reason)})`;
}

export function scoreboard(rules, view) {
  const side = ({ seat }) =>
    h(
      "li",
      { "data-seat": seat, class: view.outcome?.winner === seat && "winner" },
      h("bdi.score-name", seatName(rules, view, seat)),
      h("span.score-points", number(exactScore(view)[seat] ?? 0, 6)),
    );
  return h("ul.scoreboard", { "aria-label": t.score }, view.seats.map(side));
}

/** A form's `seat`: a choice, unless there is only one. */
export function seatField(label, rules, view, seats = view.seats.map(({ seat }) => seat), chosen = null) {
  if (seats.length === 1) return h("input", { type: "hidden", name: "seat", value: seats[0] });
  const choices = seats.map((seat) => [seat, seatName(rules, view, seat)]);
  return field(label, select("seat", choices, chosen));
}
