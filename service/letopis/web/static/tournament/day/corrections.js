// What a round's reader should know was changed. Each mark leads to the history, which tells from what.

import { h } from "../../core/dom.js";
import t from "./strings.js";

/** @param {{ corrected: boolean }} table */
export const correctedBadge = ({ corrected }) => corrected && h("span.badge", t.corrected);

/**
 * @param {{ id: string, round: number, cancelled_rounds: number[] }} tournament
 * @param {{ number: number, corrected_since: { round: number, table: number }[] } | undefined} round
 */
export function roundChanges({ id, round: latest, cancelled_rounds: cancelled }, round) {
  const tables = round?.corrected_since.map((each) => `${t.round(each.round)}, ${t.table(each.table)}`.toLowerCase());
  const notes = [
    tables?.length && t.drawnFrom(tables.join("; ")),
    round && cancelled.includes(round.number) && t.wasCancelled,
    (round?.number ?? 0) === latest && cancelled.includes(latest + 1) && t.cancelled(latest + 1),
  ].filter(Boolean);
  const history = h("a", { href: `/tournaments/${id}/history` }, t.history);
  return notes.length > 0 && h("p.quiet.small", notes.join(" "), " ", history);
}
