// What remedies would make of a game, with the ways out of the first conflict.

import { h } from "../core/dom.js";
import { actionButton } from "../parts/forms.js";
import { rulingList } from "../parts/rulings.js";
import { exactScore, outcomeText, scoreLine } from "../parts/score.js";
import { notice } from "../parts/states.js";
import { actionText, actorTag } from "../record/wording.js";
import t from "./strings.js";

function scoreCard({ rules, view }, label, { score, outcome }) {
  const result = outcomeText(rules, view, outcome);
  return h("div", h("p.eyebrow", label), h("p.tally", scoreLine(view, exactScore({ score, outcome }))), h("p.small.quiet", result));
}

function waysOut({ seq, part }, add, compose, offered) {
  const ways = {
    void: () => add({ type: "void", seq, part }),
    allow: () => add({ type: "allow", seq, part }),
    replace: () => compose({ type: "replace", seq, part }),
    rewind: () => add({ type: "rewind", to: part ? seq : seq - 1 }),
  };
  return h(
    ".row",
    offered.map((way) => actionButton("button", t.settle[way], ways[way], { "data-key": way })),
  );
}

function changeRow({ rules, view }, change, ways) {
  const { seq, part, action, effect, was, now } = change;
  const notable = (rulings) => rulings.filter((ruling) => ruling.verdict !== "upheld");
  const folded = (title, rulings) =>
    rulings.length > 0 && h("details", h("summary.small", `${title}: ${rulings.length}`), rulingList(rules, rulings));
  return h(
    "li.stack.tight",
    h(
      ".row.spread",
      h("span", h("span.quiet", part ? `${seq}+${part}. ` : `${seq}. `), actorTag(rules, view, action), " ", actionText(rules, action, view)),
      h("span.badge", { class: effect === "conflict" ? "bad" : "warn" }, t.effects[effect]),
    ),
    ways ? [rulingList(rules, now), ways] : h("div", folded(t.was, notable(was)), folded(t.rulings, notable(now))),
  );
}

/** The answers to questions that no longer arise, as far as the first conflict of another kind, go in one tap. */
function strikeUnasked(changes, add) {
  const conflicts = changes.filter(({ cause }) => cause);
  const end = conflicts.findIndex(({ cause }) => cause !== "unasked");
  const voids = (end < 0 ? conflicts : conflicts.slice(0, end)).map(({ seq, part }) => ({ type: "void", seq, part }));
  return voids.length > 0 && actionButton("button.primary", t.strikeUnasked(voids.length), () => add(...voids), { "data-key": "unasked" });
}

/** `add(...remedies)` settles a conflict at once, and `compose(start)` asks for the rest of a remedy first. */
export function previewOf(game, { before, after, conflict_count: conflicts, changes }, add = null, compose = null, offered = Object.keys(t.settle)) {
  const touched = changes.filter((change) => change.effect !== "unchanged");
  // Later conflicts often follow from the first, and go once it is settled.
  const first = touched.find((change) => change.effect === "conflict");
  const rows = touched.map((change) => changeRow(game, change, change === first && waysOut(change, add, compose, offered)));
  return h(
    ".stack",
    h("h3", t.preview),
    h(".tallies", scoreCard(game, t.now, before), scoreCard(game, t.then, after)),
    conflicts > 0 && notice("warn", t.conflicts(conflicts)),
    add && strikeUnasked(changes, add),
    h("ol.list", rows),
    touched.length < changes.length && h("p.quiet.small", t.unchanged(changes.length - touched.length)),
  );
}
