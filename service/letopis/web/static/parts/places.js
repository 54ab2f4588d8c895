// How a game ended for each seat.

import { h } from "../core/dom.js";
import { number } from "../core/language.js";
import { exactScore, seatTag } from "./score.js";
import t from "./strings.js";

/**
 * Every seat by place, with its score. Seats that tie share a span of places, and one that left the game is marked.
 * @param {object} rules
 * @param {{ withdrawn: string[], outcome: { placing: Record<string, number>, forfeited?: string[] } }} view
 */
export function placeList(rules, view) {
  const { placing, forfeited = [] } = view.outcome;
  /** @param {[string, number]} standing */
  const item = ([seat, place]) => {
    const last = place + Object.values(placing).filter((each) => each === place).length - 1;
    const mark = forfeited.includes(seat) ? t.forfeited : view.withdrawn.includes(seat) && t.conceded;
    return h(
      "li",
      h("strong.place", last > place ? `${place}–${last}` : place),
      seatTag(rules, view, seat),
      mark && h("span.badge.warn", mark),
      h("span.points", number(exactScore(view)[seat], 6)),
    );
  };
  const ranked = Object.entries(placing).sort(([, one], [, other]) => one - other);
  return h("ul.places", { "aria-label": t.places }, ranked.map(item));
}
