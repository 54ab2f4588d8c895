// An old game, decided again under the newest revision of its rules.

import { h } from "../../core/dom.js";
import { rulesOf } from "../../core/missions.js";
import { dialog } from "../../parts/forms.js";
import { rulingCard } from "../../parts/rulings.js";
import { notice } from "../../parts/states.js";
import t from "./strings.js";

/**
 * @typedef {{ verdict: string } | null} Ruling
 * @typedef {{ seq: number, was: Ruling, action: { type: string } | null, would_be: Ruling }} Difference
 */

/** @param {{ api: import("../../core/api.js").Api, rules: { id: string }, path: string }} game */
export async function openUnderNewest({ api, rules, path }) {
  const newest = await rulesOf(rules.id, {}, api, "clauses,options");
  const { before, after, differences } = await api.post(`${path}/what-if`, { rules_revision: newest.revision });
  // A check that only one revision makes, and that holds, changes nothing.
  const matters = (/** @type {Difference} */ { was, would_be }) =>
    [was, would_be].some((ruling) => ruling && ruling.verdict !== "upheld");
  const row = (/** @type {Difference} */ { seq, was, would_be }) =>
    h(
      "li.stack.tight",
      h("a", { href: `?at=${seq}` }, t.atEntry(seq)),
      was && rulingCard(rules, was, h("span.badge", t.was)),
      would_be && rulingCard(newest, would_be, h("span.badge", t.wouldBe)),
    );
  const rows = differences.filter(matters).map(row);
  const scores = [before, after].map(({ score }) => Object.values(score).join(" : "));
  const outlook = scores[0] === scores[1] ? t.sameScore(scores[0]) : t.wouldDiffer(...scores);
  dialog(
    t.underNewest,
    rows.length ? notice("warn", outlook) : notice("good", t.wouldNotDiffer),
    differences.some((/** @type {Difference} */ { action }) => action?.type === "waive_prompt") &&
      h("p.small", t.wouldAsk),
    h("ul.list", rows),
  );
}
