// When something has gone wrong: a refusal, taking play back, and calling a judge.

import { ApiError } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { rulesOfGame } from "../../core/missions.js";
import { closeThen } from "../../parts/closing.js";
import { dialog, field, formDialog } from "../../parts/forms.js";
import { clauseLink, prose, rulingList } from "../../parts/rulings.js";
import { seatField, seatName } from "../../parts/score.js";
import { errorText, notice, toast } from "../../parts/states.js";
import { casePath, isWaiting } from "../../record/badges.js";
import { compose } from "./composer.js";
import { culpritsOf } from "./fitting.js";
import { AGREEMENTS } from "./moments.js";
import t from "./strings.js";

const LIKELY_RULINGS = 3;

export const describeLetter = ({ cast }, { path, body, expects }) =>
  path === "actions" ? cast.describe({ ...body, type: expects?.name ?? body.type }) : t.callJudge;

/** A sheet that says why a letter was not recorded. Each of the `ways` on from it is a label and what it does. */
function explain(game, letter, why, ...ways) {
  const option = ([label, next], index) => h(index ? "button" : "button.primary", { onclick: closeThen(next) }, label);
  const buttons = [[t.understood], ...ways].filter(Boolean).map(option);
  dialog(t.refused, h("p.quiet", describeLetter(game, letter)), why, h(".row", buttons));
}

export function explainRefusal(game, letter, error) {
  const { type, ...values } = letter.body;
  const broken = error.problem.rulings?.filter((ruling) => ruling.verdict === "violated");
  // An action that said nothing can be changed only in its rare fields.
  const mend = () => compose(game, letter.expects?.name ?? type, values, { more: Object.keys(values).length === 1 });
  explain(
    game,
    letter,
    broken ? [rulingList(game.rules, broken), culpritsOf(game, letter.body)] : notice("bad", t.rejected, " ", error.detail),
    [...game.rules.actions, "set_board"].includes(type) && [t.mend, mend],
    broken && game.held.length > 0 && [t.dispute, () => callJudge(game, broken[0])],
  );
}

/** The letters `before` would stand, and this one would not. No entry holds its rulings, so there is none to dispute. */
export function explainPartial(game, before, letter, rulings) {
  const part = before.map((each) => describeLetter(game, each)).join("; ");
  const broken = rulings.filter(({ verdict }) => verdict === "violated");
  const why = [rulingList(game.rules, broken), h("p", t.noneRecorded)];
  explain(game, letter, why, [t.recordOnly(part), () => game.act(...before.map(({ body }) => body))]);
}

export function explainStale(game, letter) {
  const { type } = letter.body;
  const why = t.tooLate[type === "confirm" ? "result" : AGREEMENTS.includes(type) ? "play" : "question"];
  explain(game, letter, notice("bad", why));
}

export function explainAstray(game, letter) {
  const { cast, rules } = game;
  const { name, clause } = letter.expects;
  const why = notice("bad", t.ruledOut(cast.word(name)), " ", clauseLink(rules, clause));
  explain(game, letter, why, [t.recordAs(cast.describe(letter.body)), () => game.act(letter.body)]);
}

/** Shows a clause in place, since a phone that left the page without a connection could not come back to it. */
export async function showClause(game, link) {
  const id = link.textContent;
  // The page loads without the clauses' texts, which are most of the rules' size.
  game.wholeRules ??= game.online ? await rulesOfGame(game.api, game.view.id, "options,terms").catch(() => null) : null;
  const rules = game.wholeRules ?? game.rules;
  const found = [...rules.clauses, ...rules.base_clauses, ...rules.readings].find((each) => each.id === id);
  const reading = ({ title, text }) => h("details", h("summary", title), prose(text));
  const whole = h("a", { href: link.href, target: "_blank" }, t.wholeRules);
  const text = game.wholeRules ? found && [prose(found.text), h("div", found.readings?.map(reading))] : errorText(new ApiError(0));
  dialog(`${id}. ${found?.title ?? ""}`, text, whole);
}

export const isInForce = ({ body, taken_back }) => body.type === "action_played" && !taken_back;

/** What a player is likeliest to contest in an entry: a broken clause, points, an instruction, then a consequence. */
function byWeight({ rulings, body }) {
  const scoring = (body.events ?? []).filter(({ type }) => type === "points_scored").map(({ ruling }) => ruling);
  const weight = ({ id, verdict }) =>
    [["violated", "foul"].includes(verdict), scoring.includes(id), verdict === "instructed", verdict === "applied", true]
      .indexOf(true);
  return [...rulings].sort((one, other) => weight(one) - weight(other));
}

/** The weightiest ruling of each of the last few entries. The others are a tap away. */
function rulingChoice(entries) {
  const likely = entries.slice(0, LIKELY_RULINGS).map((entry) => byWeight(entry)[0]);
  const rest = entries.flatMap(({ rulings }) => rulings).filter((ruling) => !likely.includes(ruling));
  const option = (ruling) =>
    h(
      "label.check.small",
      h("input", { type: "radio", name: "ruling", value: ruling.id, checked: ruling === likely[0] }),
      h("span", h("strong", ruling.clause), " ", ruling.text),
    );
  const others = rest.length > 0 && h("details", h("summary.small", t.otherRulings), rest.map(option));
  return h("fieldset.rulings-to-dispute", h("legend", t.whichRuling), likely.map(option), others);
}

/** A judge is called by disputing a ruling: this one, or one of the last. */
export function callJudge(game, ruling = null) {
  const { rules, view, held } = game;
  const entries = game.entries.filter((entry) => !entry.taken_back && entry.rulings.length > 0).reverse();
  const rulings = ruling ? [ruling] : entries.slice(0, 1).flatMap(byWeight);
  if (!rulings.length) return toast(t.nothingToDispute);
  const submit = ({ seat, ruling: id = ruling.id, claim }) =>
    game.post({ path: "disputes", body: { seat, ruling: id, claim: claim.trim() || t.comeToTheTable } });
  return formDialog(
    t.callJudge,
    t.call,
    submit,
    ruling ? rulingList(rules, rulings) : rulingChoice(entries),
    seatField(t.whoCalls, rules, view, held, rulings[0].seat),
    field(
      t.claim,
      h("textarea", { name: "claim", rows: 2, maxlength: 4000, placeholder: t.comeToTheTable }),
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
