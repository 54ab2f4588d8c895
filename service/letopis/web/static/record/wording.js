// Actions, remedies and entries in a few words. The service words the rulings; these are only their headings.

import { sentence } from "../core/dom.js";
import { number } from "../core/language.js";
import { nameOf, scoreLine, seatName, seatTag } from "../parts/score.js";
import t from "./strings.js";

const OF_EVERY_MISSION = ["faces", "choices", "clause", "holds", "number"];

/** These name a seat only because every action does. */
const OF_NO_SEAT = ["call_time", "abandon", "enter_result", "enter_slip", "withdraw_slip", "call_off"];

/** The seat whose doing an entry is, if it is any seat's. */
export const actorOf = ({ actor, body }) => (OF_NO_SEAT.includes(body.action?.type) ? null : actor);

export const actorTag = (rules, view, { type, seat }) => !OF_NO_SEAT.includes(type) && seatTag(rules, view, seat);

function valueText(rules, view, value) {
  if (Array.isArray(value)) return value.map((each) => valueText(rules, view, each)).join(", ");
  if (typeof value === "boolean") return rules.term(value ? "yes" : "no");
  return typeof value === "number" ? number(value) : nameOf(rules, view, value);
}

/** "Pass: Monk → Warden". The `view` gives the names. */
export function actionText(rules, action, view) {
  const said = (names) =>
    valueText(
      rules,
      view,
      names.flatMap((name) => action[name] ?? []),
    );
  const { heading, targets } = rules.field_roles;
  const particulars = [said([...heading, ...OF_EVERY_MISSION]), said(targets)].filter(Boolean).join(" → ");
  return [sentence(rules.term(action.type)), particulars].filter(Boolean).join(": ");
}

export function entryText(rules, { body }, view) {
  if (body.action?.type === "withdraw_slip") return actionText(rules, body.action, view);
  if (body.proposal && body.granted !== false) return body.granted ? t.agrees : t.agreed;
  const happened = t.happenings[body.type] ?? actionText(rules, body.action, view);
  return body.finding ? t.findings[body.finding] : happened;
}

/** What somebody wrote in an entry, if anything. */
export function entryWords({ body, texts }) {
  const digest = body.claim ?? body.text ?? body.reason ?? body.action?.note;
  return [body.action?.label, digest].filter(Boolean).map((each) => texts[each] ?? t.erased).join(". ") || undefined;
}

export function remedyText(rules, view, remedy) {
  const seated = !["set_board", ...OF_NO_SEAT].includes(remedy.type);
  const after = remedy.after ?? remedy.to;
  const particulars = [
    remedy.seq && t.atEntry(remedy.seq),
    after && t.afterEntry(after),
    remedy.action && `${seatName(rules, view, remedy.action.seat)}, ${actionText(rules, remedy.action, view)}`,
    remedy.seat && seated && seatName(rules, view, remedy.seat),
    remedy.clause,
    remedy.points && `${remedy.points > 0 ? "+" : "−"}${Math.abs(remedy.points)}`,
    remedy.pieces && valueText(rules, view, Object.keys(remedy.pieces)),
    remedy.score && scoreLine(view, remedy.score),
  ];
  return [t.remedies[remedy.type], ...particulars].filter(Boolean).join(" · ");
}

/** "Turn 3", or "Round 3 of 5" in a mission that has its own word. */
export const turnText = (rules, turn, last = null) => `${rules.term("game_turn")} ${last ? t.outOf(turn, last) : turn}`;

export const momentText = (rules, view) =>
  sentence([view.turn > 0 && turnText(rules, view.turn), rules.term(view.phase)].filter(Boolean).join(" · "));
