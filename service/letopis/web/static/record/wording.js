// Actions, remedies and entries in a few words. The service words the rulings; these are only their headings.

import { sentence } from "../core/dom.js";
import { number } from "../core/language.js";
import { scoreLine, seatName, seatTag } from "../parts/score.js";
import t from "./strings.js";

const OF_EVERY_MISSION = ["faces", "choices", "clause", "holds", "number"];

/** These name a seat only because every action does. */
const OF_NO_SEAT = ["call_time", "abandon", "enter_result", "enter_slip", "withdraw_slip", "call_off"];

/** The seat whose doing an entry is, if it is any seat's. */
export const actorOf = ({ actor, body }) => (OF_NO_SEAT.includes(body.action?.type) ? null : actor);

export const actorTag = (rules, view, { type, seat }) => !OF_NO_SEAT.includes(type) && seatTag(rules, view, seat);

function valueText(rules, value) {
  if (Array.isArray(value)) return value.map((each) => valueText(rules, each)).join(", ");
  if (typeof value === "boolean") return rules.term(value ? "yes" : "no");
  return typeof value === "number" ? number(value) : rules.term(value);
}

/** "Pass: R1 → R2". */
export function actionText(rules, action) {
  const said = (names) =>
    valueText(
      rules,
      names.flatMap((name) => action[name] ?? []),
    );
  const { heading, targets } = rules.field_roles;
  const particulars = [said([...heading, ...OF_EVERY_MISSION]), said(targets)].filter(Boolean).join(" → ");
  return [sentence(rules.term(action.type)), particulars].filter(Boolean).join(": ");
}

export function entryText(rules, { body }) {
  if (body.action?.type === "withdraw_slip") return actionText(rules, body.action);
  const happened = t.happenings[body.type] ?? actionText(rules, body.action);
  return body.finding ? t.findings[body.finding] : happened;
}

/** What somebody wrote in an entry, if anything. */
export function entryWords({ body, texts }) {
  const digest = body.claim ?? body.text ?? body.reason ?? body.action?.note;
  return digest && (texts[digest] ?? t.erased);
}

export function remedyText(rules, view, remedy) {
  const seated = !["set_board", ...OF_NO_SEAT].includes(remedy.type);
  const after = remedy.after ?? remedy.to;
  const particulars = [
    remedy.seq && t.atEntry(remedy.seq),
    after && t.afterEntry(after),
    remedy.action && `${seatName(rules, view, remedy.action.seat)}, ${actionText(rules, remedy.action)}`,
    remedy.seat && seated && seatName(rules, view, remedy.seat),
    remedy.clause,
    remedy.points && `${remedy.points > 0 ? "+" : "−"}${Math.abs(remedy.points)}`,
    remedy.pieces && valueText(rules, Object.keys(remedy.pieces)),
    remedy.score && scoreLine(view, remedy.score),
  ];
  return [t.remedies[remedy.type], ...particulars].filter(Boolean).join(" · ");
}

export const momentText = (rules, view) =>
  sentence([view.turn > 0 && t.turn(view.turn, rules.terms.game_turn), rules.term(view.phase)].filter(Boolean).join(" · "));
