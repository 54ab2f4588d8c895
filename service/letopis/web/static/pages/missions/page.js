import { fill, h, setTitle } from "../../core/dom.js";
import { allRules } from "../../core/missions.js";
import t from "./strings.js";

function missionCard(rules) {
  const counts = ["clauses", "readings", "options"].map((kind) => t[kind](rules[kind].length));
  return h(
    "a.card.stack.mission",
    { href: `/missions/${rules.id}` },
    h(".stack.tight", h("p.eyebrow", rules.base_game), h("h2", rules.title)),
    h("p.summary", rules.summary),
    h("p.quiet.small", counts.join(" · ")),
  );
}

export default async function (main) {
  const missions = Object.values(await allRules());
  setTitle(t.title);
  fill(
    main,
    h(".page-head", h(".stack.tight", h("h1", t.title), h("p.lede", t.lede))),
    h(".columns", missions.map(missionCard)),
  );
}
