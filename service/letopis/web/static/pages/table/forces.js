// Each seat's models or units as they stand. A tap on one lists what it can do.

import { h, listOf } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { seatTag } from "../../parts/score.js";
import { openMenu } from "./menu.js";
import t from "./strings.js";

function statText(cast, { term, value = null, form }) {
  if (value === null) return cast.word(term);
  if (typeof value === "string") return `${cast.word(term)}: ${cast.name(value)}`;
  if (form === "amount") return `${number(value)} ${cast.rules.term(term)}`;
  return `${cast.word(term)}\u00a0${number(value)}${{ inches: "″", roll: "+" }[form] ?? ""}`;
}

export function forces(game) {
  const { cast, rules, view } = game;
  const figures = cast.units.length ? cast.units : cast.models;
  const card = (figure) => {
    const { stats = [], badges = [] } = figure;
    const size = cast.models.filter((model) => model.unit === figure.id).length;
    const counts = [size > 0 && t.models(size), ...stats.map((stat) => statText(cast, stat))];
    const properties = {
      class: figure.gone && "gone",
      disabled: !game.held.length || view.outcome !== null,
      "data-key": figure.id,
      onclick: () => openMenu(game, figure.id),
    };
    const badge = (code) => h(`span.badge.${code in view.board ? "warn" : ""}`, rules.term(code));
    return h(
      "li",
      h(
        "button.fighter",
        properties,
        h("strong", cast.name(figure.id)),
        counts.some(Boolean) && h("span.small", counts.filter(Boolean).join(" · ")),
        badges.map(badge),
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
    listOf("ul.remarks", view.remarks.map(({ text }) => text)),
    figures.length > 0 && h(".armies", [...new Set([...game.held, ...cast.seats])].map(army)),
  ];
}
