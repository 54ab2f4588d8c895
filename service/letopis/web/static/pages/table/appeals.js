// When something has gone wrong: a refusal, taking play back, and calling a judge.

import { h } from "../../core/dom.js";
import { dialog, field, formDialog, select } from "../../parts/forms.js";
import { prose, rulingList } from "../../parts/rulings.js";
import { seatField, seatName } from "../../parts/score.js";
import { notice, toast } from "../../parts/states.js";
import { casePath, isWaiting } from "../../record/badges.js";
import { actorTag } from "../../record/wording.js";
import { compose } from "./composer.js";
import t from "./strings.js";

export const describeLetter = ({ cast }, { path, body }) => (path === "actions" ? cast.describe(body) : t.callJudge);

export function explainRefusal(game, letter, error) {
  const { type, ...values } = letter.body;
  const broken = error.problem.rulings?.filter((ruling) => ruling.verdict === "violated");
  const option = (selector, label, next) => {
    const onclick = () => {
      sheet.close();
      next?.();
    };
    return h(selector, { onclick }, label);
  };
  // An action that said nothing can be changed only in its rare fields.
  const mend = () => compose(game, type, values, { more: Object.keys(values).length === 1 });
  const sheet = dialog(
    t.refused,
    h("p.quiet", describeLetter(game, letter)),
    broken
      ? rulingList(game.rules, broken)
      : [notice("bad", t.rejected), h("details", h("summary", t.more), h("p", error.detail))],
    h(
      ".row",
      option("button.primary", t.understood),
      [...game.rules.actions, "set_board"].includes(type) && option("button", t.mend, mend),
      broken && game.held.length > 0 && option("button", t.dispute, () => callJudge(game, broken[0])),
    ),
  );
}

/** Shows a clause in place, since a phone that left the page without a connection could not come back to it. */
export function showClause({ rules }, link) {
  const id = link.textContent;
  const found = [...rules.clauses, ...rules.base_clauses, ...rules.readings].find((each) => each.id === id);
  const reading = ({ title, text }) => h("details", h("summary", title), prose(text));
  const whole = h("a", { href: link.href, target: "_blank" }, t.wholeRules);
  dialog(`${id}. ${found?.title ?? ""}`, found && [prose(found.text), h("div", found.readings?.map(reading))], whole);
}

export const isInForce = ({ body, taken_back }) => body.type === "action_played" && !taken_back;

/** Takes back what is still on this phone, or else the entry given, or else the held seats' last action. */
export function openUndo(game, from = null) {
  const { rules, view, cast, held, entries } = game;
  const queued = from ? null : game.outbox.letters.findLast((letter) => !letter.answers);
  if (queued?.tried) return toast(t.alreadyOnItsWay);
  if (queued) return formDialog(t.undo, t.takeBack, () => game.withdraw(queued), h("p", describeLetter(game, queued)));

  const first = from ?? entries.findLast((entry) => isInForce(entry) && held.includes(entry.actor));
  if (!first) return toast(t.nothingToUndo);
  const undone = entries.filter((entry) => entry.seq >= first.seq && isInForce(entry));
  const line = ({ body }) => h("li", actorTag(rules, view, body.action), " ", cast.describe(body.action));
  const seat = held.includes(first.actor) ? first.actor : held[0];
  const undo = () => game.act({ type: "undo", seat, to: first.seq - 1 });
  return formDialog(t.undo, t.takeBack, undo, h("ul.list", undone.map(line)), h("p.quiet.small", t.undoAdvice));
}

/** A judge is called by disputing a ruling: this one, or by default the last. */
export function callJudge(game, ruling = null) {
  const { rules, view, held } = game;
  const recent = game.entries.flatMap((entry) => (entry.taken_back ? [] : entry.rulings)).reverse();
  const rulings = ruling ? [ruling] : recent;
  if (!rulings.length) return toast(t.nothingToDispute);
  const submit = ({ seat, ruling: id = ruling.id, claim }) =>
    game.post({ path: "disputes", body: { seat, ruling: id, claim: claim.trim() || t.comeToTheTable } });
  return formDialog(
    t.callJudge,
    t.call,
    submit,
    ruling
      ? rulingList(rules, rulings)
      : field(
          t.whichRuling,
          select(
            "ruling",
            rulings.map(({ id, clause, text }) => [id, `${clause} · ${text}`]),
          ),
        ),
    seatField(t.whoCalls, rules, view, held, rulings[0].seat),
    field(
      t.claim,
      h("textarea", { name: "claim", rows: 3, maxlength: 4000, placeholder: t.comeToTheTable }),
      t.playGoesOn,
    ),
  );
}

export function disputeNotices({ disputes, view, rules }) {
  const line = ({ id, status, clause, seat, verdicts }) => {
    const verdict = verdicts.at(-1);
    const waiting = isWaiting({ status });
    return notice(
      waiting ? "warn" : "good",
      h(
        "p",
        waiting ? t.judgeCalled(seatName(rules, view, seat), clause) : t.findings[verdict.finding](clause),
        " ",
        !waiting && verdict.reason,
      ),
      h("a", { href: casePath(view.id, id) }, t.caseFile),
    );
  };
  return disputes.filter(({ status }) => status !== "withdrawn").map(line);
}
