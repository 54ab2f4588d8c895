// Each seat's models or units as they stand. A tap on one lists what it can do.

import { h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { seatTag } from "../../parts/score.js";
import { isGone } from "./cast.js";
import { openMenu } from "./menu.js";
import t from "./strings.js";

const SAVES = ["save", "invulnerable"];

function modelFacts({ cast, view }, model) {
  const carried = Object.values(view.board).filter((piece) => piece.bearer === model.id);
  if (model.status !== "on_table") return { states: [model.status], figures: [] };
  const leads = Object.values(view.play.leaders ?? {}).includes(model.id);
  return {
    figures: [
      `${model.ap} AP`,
      model.lp !== null && `${model.lp} LP`,
      model.controller && `${cast.word("controller")}: ${cast.name(model.controller)}`,
    ],
    states: [...carried.map((piece) => piece.id), leads && "leader", model.hidden && "hidden", model.moved && "moved"],
  };
}

function unitFacts({ cast }, unit) {
  const changes = unit.models.flatMap((model) => model.profile.changes);
  const change = ({ of, after = null }) =>
    after === null ? cast.word(of) : `${cast.word(of)}\u00a0${after}${SAVES.includes(of) ? "+" : ""}`;
  const rolled = Object.entries(unit.rolled).map(([kind, inches]) => `${cast.word(kind)} ${number(inches)}″`);
  return {
    figures: [
      unit.models.length > 0 && t.models(unit.models.length),
      unit.within && `${cast.word(unit.station)}: ${unit.within}`,
      ...new Set(changes.map(change)),
      ...rolled,
    ],
    states: [
      ...unit.shards,
      unit.station !== "table" && !unit.within && unit.station,
      unit.hindrance,
      unit.subjugation,
      ...unit.gifts,
    ],
  };
}

export function forces(game) {
  const { cast, rules, view } = game;
  const [figures, facts] = cast.units.length ? [cast.units, unitFacts] : [cast.models, modelFacts];
  const card = (figure) => {
    const { figures: counts, states } = facts(game, figure);
    const properties = {
      class: isGone(figure) && "gone",
      disabled: !game.held.length || view.outcome !== null,
      "data-key": figure.id,
      onclick: () => openMenu(game, figure.id),
    };
    const badge = (code) => h(`span.badge.${code in view.board ? "warn" : ""}`, rules.terms[code] ?? t.terms[code]);
    return h(
      "li",
      h(
        "button.fighter",
        properties,
        h("strong", cast.name(figure.id)),
        counts.some(Boolean) && h("span.small", counts.filter(Boolean).join(" · ")),
        states.filter(Boolean).map(badge),
      ),
    );
  };
  const army = (seat) =>
    h(
      "section.stack.tight",
      { "data-seat": seat },
      h("h2.army", seatTag(rules, view, seat)),
      h("ul.stack.tight", figures.filter((figure) => figure.seat === seat).map(card)),
    );
  return [
    h(
      "ul.remarks",
      view.remarks.map(({ text }) => h("li", text)),
    ),
    h(".armies", [...new Set([...game.held, ...cast.seats])].map(army)),
  ];
}
