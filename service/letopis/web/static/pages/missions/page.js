import { fill, h, setTitle } from "../../core/dom.js";
import { allRules } from "../../core/missions.js";
import { connect } from "../../core/session.js";
import t from "./strings.js";

function missionCard(rules) {
  const counts = rules.kept
    ? [t.clauses(rules.counts.clauses), t.version(rules.version), rules.kept.public ? t.public : t.private]
    : ["clauses", "readings", "options"].map((kind) => t[kind](rules.counts[kind]));
  return h(
    "a.card.stack.mission",
    { href: `/missions/${rules.id}` },
    h(".stack.tight", h("p.eyebrow", rules.base_game), h(rules.kept ? "h3" : "h2", rules.title)),
    h("p.summary", rules.summary),
    h("p.quiet.small", counts.join(" · ")),
  );
}

export default async function (main) {
  const missions = Object.values(await allRules(connect()));
  const cards = (own) => missions.filter((rules) => rules.kept?.own === own).map(missionCard);
  const section = (title, own) => cards(own).length > 0 && h("section.stack", h("h2", title), h(".columns", cards(own)));
  setTitle(t.title);
  fill(
    main,
    h(
      ".page-head",
      h(".stack.tight", h("h1", t.title), h("p.lede", t.lede)),
      h("a.button.primary", { href: "/mission-editor" }, t.write),
    ),
    h(".stack.loose", h(".columns", cards(undefined)), section(t.own, true), section(t.others, false)),
  );
}
