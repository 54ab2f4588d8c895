// What each revision of a mission's rules changed, and which of them the page shows.

import { h } from "../../core/dom.js";
import { prose } from "../../parts/rulings.js";
import { notice } from "../../parts/states.js";
import t from "./strings.js";

/**
 * @typedef {{ clauses: string[], text: string }} Mend
 * @typedef {{ id: string, revision: number, revisions: { revision: number, mends: Mend[] }[] }} Rules
 */

/**
 * An article for each revision, the newest first. A mission that was never mended has none.
 * @param {Rules} rules
 * @param {(id: string, label: null, title: string, ...body: unknown[]) => HTMLElement} article
 */
export function revisionArticles(rules, article) {
  if (rules.revisions.length < 2) return [];
  const articles = rules.revisions.map(({ revision, mends }) => {
    const page = revision === rules.revision ? "" : `/missions/${rules.id}?rules_revision=${revision}`;
    const clause = (/** @type {string} */ id) => h("a.clause", { href: `${page}#${id}` }, id);
    return article(
      `revision-${revision}`,
      null,
      t.revision(revision),
      mends.map((mend) => h("div", prose(mend.text), h("p.row", mend.clauses.map(clause)))),
      mends.length === 0 && prose(t.first),
      page && h("p.small", h("a", { href: page }, t.readRevision)),
    );
  });
  return articles.reverse();
}

/**
 * Says so when the page shows anything but the rules that a new game gets.
 * @param {Rules} rules
 * @param {string | undefined} game
 */
export function revisionNotice(rules, game) {
  const isOlder = rules.revisions.some(({ revision }) => revision > rules.revision);
  const toNewest = isOlder && h("a", { href: `/missions/${rules.id}` }, t.toNewest);
  return (
    (game || isOlder) &&
    notice(isOlder ? "warn" : "good", h("p", (game ? t.ofGame : t.older)(rules.revision), " ", toNewest))
  );
}
