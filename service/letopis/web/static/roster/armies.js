// Reading the armies of a game.

import { fill, h } from "../core/dom.js";
import { number } from "../core/language.js";
import { loadStyles } from "../core/styles.js";
import { dialog, segmented } from "../parts/forms.js";
import { seatName } from "../parts/score.js";
import { fieldsOf, kindsIn, modelSchema, unitSchema } from "./shape.js";
import t from "./strings.js";

/** @import { Roster, Schema, Thing } from "./shape.js" */

/**
 * Each value that says something, with its title.
 * @type {(schema: Schema, thing: Thing, unit: Thing) => HTMLElement[]}
 */
const facts = (schema, thing, unit) =>
  fieldsOf(schema, unit).flatMap(([name, field]) => {
    const [value, titles] = [thing[name] ?? null, (field.items ?? field)["x-titles"]];
    if (name === "name" || value === null || value === false || value.length === 0) return [];
    if (field.enum && value === field.default) return [];
    if (field.properties) return facts(field, value, unit);
    if (value === true) return h("li", h("strong", field.title));
    const said = [value].flat().map((each) => titles?.[each] ?? number(each));
    return h("li", h("span.quiet", field.title), " ", h("strong", said.join(", ")));
  });

/** @type {(schema: Schema, unit: Thing) => HTMLElement} */
function unitCard(schema, unit) {
  const kinds = kindsIn(schema, unit).map(({ model, ids, count }) => [
    h("p.small", h("strong", `${count} × `, h("bdi", model.name ?? unit.name)), " ", h("span.quiet", ids.join(" "))),
    h("ul.roster-facts", facts(modelSchema(schema) ?? {}, model, unit)),
  ]);
  const heading = h("h3", h("bdi", unit.name ?? unit.id));
  return h("li.stack.tight", heading, h("ul.roster-facts", facts(unitSchema(schema), unit, unit)), kinds);
}

/** @param {{ api: import("../core/api.js").Api, rules: object, view: { id: string } }} game */
export async function openArmies({ api, rules, view }) {
  /** @type {{ roster_schema: Schema, rosters: Record<string, Roster> }} */
  const { roster_schema: schema, rosters } = await api.get(`/v1/games/${view.id}/rosters`);
  await loadStyles(new URL("style.css", import.meta.url));
  const seats = Object.keys(rosters);
  if (!seats.length) return dialog(t.armies, h("p.quiet", t.noArmies));
  const shown = h(".stack.tight");
  const show = (/** @type {string} */ seat) => {
    const { points, units } = rosters[seat];
    const cards = units.map((unit) => unitCard(schema, unit));
    fill(shown, points ? h("p.quiet", t.points(points)) : null, h("ul.list", cards));
  };
  show(seats[0]);
  const names = seats.map((seat) => [seat, seatName(rules, view, seat)]);
  return dialog(t.armies, segmented(t.armies, names, seats[0], show), shown);
}
