// A ruling in words: its verdict, its clause, and what it rests on.

import { h, listOf } from "../core/dom.js";
import t from "./strings.js";

const TONES = { upheld: "good", violated: "bad", foul: "warn", waived: "warn", instructed: "warn" };
// A "no" beside "R1 lands without a mishap" would seem to deny it.
const CONDITIONS = ["met", "not_met"];

export function clauseLink(rules, id) {
  return h("a.clause", { href: `${rules.page}#${encodeURIComponent(id)}`, "aria-label": t.clause(id) }, id);
}

/** A disputed ruling, with what the verdict in force says of it. */
export const asJudged = (ruling, { verdicts }) => ({ ...ruling, overturned: verdicts.at(-1)?.finding === "overturned" });

/** `extra` goes at the end of the card's last line. */
export function rulingCard(rules, ruling, extra = null) {
  const tone = ruling.overturned || ruling.taken_back ? "" : (TONES[ruling.verdict] ?? "");
  return h(
    `.ruling.${tone}`,
    { "data-ruling": ruling.id },
    h("p.ruling-head", clauseLink(rules, ruling.clause), h("span.ruling-title", ruling.title)),
    h("p.ruling-text", ruling.text),
    h(
      ".ruling-foot",
      !CONDITIONS.includes(ruling.verdict) && h(ruling.overturned ? "s.badge" : `span.badge.${tone}`, rules.term(ruling.verdict)),
      h("span.quiet", rules.term(ruling.origin)),
      ruling.overturned && h("span.badge.warn", t.overturned),
      ruling.taken_back && h("span.badge", t.takenBack),
      extra,
    ),
  );
}

export function rulingList(rules, rulings, extra = () => null) {
  return listOf("ul.rulings", rulings.map((ruling) => rulingCard(rules, ruling, extra(ruling))));
}

/** A paragraph of the rules, whose `backticks` mark the names of options. */
export const prose = (text) =>
  h(
    "p.prose",
    text.split("`").map((part, index) => (index % 2 ? h("code", part) : part)),
  );
