// What has been said and decided in a dispute, and what the reader may add.

import { h, listOf } from "../../core/dom.js";
import { time } from "../../core/language.js";
import { field, formDialog } from "../../parts/forms.js";
import { seatField, seatTag } from "../../parts/score.js";
import { notice } from "../../parts/states.js";
import { isWaiting } from "../../record/badges.js";
import record from "../../record/strings.js";
import { remedyText } from "../../record/wording.js";
import t from "./strings.js";

function statementItem({ rules, view }, { seat, kind, text, time: moment }) {
  const speaker = seat ? seatTag(rules, view, seat) : h("strong", record.judge);
  return h(
    "li.said",
    { "data-seat": seat ?? "" },
    h("p.row.small", speaker, h("span.quiet", `${t.kinds[kind]} · ${time(moment)}`)),
    h("blockquote", text ?? record.erased),
  );
}

function verdictItem({ rules, view }, verdict) {
  const { finding, reason, remedies, superseded, time: moment } = verdict;
  const judge = verdict.judge_name ?? (verdict.judge_role === "judge" ? record.judge : t.organiser);
  return h(
    "li.verdict.card.stack.tight",
    h("p.eyebrow", `${t.verdict} · `, h("bdi", judge), ` · ${time(moment)}`),
    h(".row", h("h3", record.findings[finding]), superseded && h("span.badge", t.superseded)),
    h("blockquote", reason ?? record.erased),
    listOf("ul.small", remedies.map((remedy) => remedyText(rules, view, remedy))),
  );
}

function offers({ api, rules, view }, dispute, { path, judge, onChange }) {
  const seats = view.imported ? [] : view.own_seats;
  const claimant = dispute.statements.findLast(({ kind }) => kind !== "statement").seat;
  const text = (name, label, hint) => field(label, h("textarea", { name, required: true, rows: 4 }), hint);
  const speaker = (held = seats) => seatField(t.speaker, rules, view, held);

  function offer(label, route, fields) {
    const submit = (values) => api.post(`${path}/${route}`, values).then(onChange);
    return h("button", { "data-key": route, onclick: () => formDialog(label, label, submit, fields()) }, label);
  }

  if (dispute.status === "decided") {
    return seats.length > 0 && offer(t.appeal, "appeal", () => [speaker(), text("claim", t.grounds, t.appealHint)]);
  }
  if (!isWaiting(dispute)) return null;
  return [
    (judge || seats.length > 0) && offer(t.speak, "statements", () => [!judge && speaker(), text("text", t.statement)]),
    seats.includes(claimant) && offer(t.withdraw, "withdraw", () => [speaker([claimant]), h("p", t.withdrawHint)]),
  ];
}

export function hearing(game, dispute, options) {
  const inOrder = [...dispute.statements, ...dispute.verdicts].sort((one, other) => one.seq - other.seq);
  return [
    h("h2", t.hearing),
    h(
      "ol.stack",
      inOrder.map((each) => (each.finding ? verdictItem : statementItem)(game, each)),
    ),
    isWaiting(dispute) && !options.judge && notice("warn", t.waiting),
    h(".row", offers(game, dispute, options)),
  ];
}
