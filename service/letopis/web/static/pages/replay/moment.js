// One step in words: who did what, and what was ruled.

import { h, listOf } from "../../core/dom.js";
import { time } from "../../core/language.js";
import { placeList } from "../../parts/places.js";
import { rulingList } from "../../parts/rulings.js";
import { outcomeText, seatTag } from "../../parts/score.js";
import { notice } from "../../parts/states.js";
import { casePath } from "../../record/badges.js";
import { entryWords, momentText, remedyText } from "../../record/wording.js";
import { openDispute } from "./dialogs.js";
import t from "./strings.js";

/** `then` is the game after the step. `show(id)` has the board draw a ruling, and `drawn` is the one that it draws. */
export function moment(game, step, then, drawn, show) {
  const { rules, view } = game;
  const { body } = step.entry;
  const words = entryWords(step.entry);
  const dispute = body.type === "dispute_opened" ? step.seq : body.dispute;
  const checks = step.rulings.filter((ruling) => ruling.verdict === "upheld");
  const findings = step.rulings.filter((ruling) => ruling.verdict !== "upheld");
  const checksOpen = !findings.length || checks.some((ruling) => ruling.id === drawn);

  function controls(ruling) {
    const drawable = ruling.measurements?.some((each) => each.line) || ruling.facts?.at || ruling.facts?.start;
    const pressed = { "aria-pressed": ruling.id === drawn, "data-key": `show ${ruling.id}` };
    return [
      drawable && h("button.plain", { ...pressed, onclick: () => show(ruling.id) }, t.show),
      view.own_seats.length > 0 &&
        !view.imported &&
        h("button.plain", { onclick: () => openDispute(game, ruling) }, t.dispute),
    ];
  }

  return h(
    ".stack",
    h(
      ".stack.tight",
      h("p.eyebrow", `${momentText(rules, then)} · ${time(step.entry.time)}`),
      h("h2", step.text),
      h(
        ".row.small",
        step.seat && seatTag(rules, view, step.seat),
        step.mark && h("span.quiet", h(`span.mark.${step.mark}`), " ", t.marks[step.mark]),
        step.takenBack && h("span.badge", t.takenBack),
      ),
    ),
    words && h("blockquote", words),
    game.photoAt?.(step.seq),
    listOf("ul.small", (body.remedies ?? []).map((remedy) => remedyText(rules, view, remedy))),
    dispute && h("p", h("a", { href: (game.saved?.casePath ?? casePath)(view.id, dispute) }, t.caseFile)),
    then.outcome && notice("good", h("strong", outcomeText(rules, then)), !then.outcome.called_off && placeList(rules, then)),
    rulingList(rules, findings, controls),
    checks.length > 0 &&
      h(
        "details",
        { open: checksOpen },
        h("summary.small", t.checks(checks.length)),
        rulingList(rules, checks, controls),
      ),
    then.pending.question && h("p.quiet.small", then.pending.question),
  );
}
