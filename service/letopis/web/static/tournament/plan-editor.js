// What a round plays: its mission, with the house rules folded away beneath.

import { fill, h } from "../core/dom.js";
import { field, select } from "../parts/forms.js";
import { houseRules } from "../parts/house-rules.js";
import t from "./strings.js";

/** `read()` gives the plan, keeping what this form does not ask about, such as the terrain. */
export function planEditor(missions, label, plan = {}) {
  const titles = Object.values(missions).map((rules) => [rules.id, rules.title]);
  const mission = select(null, titles, plan.mission, { onchange: ask });
  const mode = select(null, Object.entries(t.modes), plan.mode);
  const dice = select(null, Object.entries(t.diceSources), plan.dice);
  const forTwo = titles.filter(([id]) => missions[id].fewest_seats <= 2);
  const remainder = select(null, [["", t.unrefereed], ...forTwo], plan.remainder_mission);
  const [remainderField, optionFields] = [field(t.remainderMission, remainder), h(".stack")];
  const kept = () => (mission.value === plan.mission ? plan : {});
  let options;

  function ask() {
    options = houseRules(missions[mission.value], kept().options);
    fill(optionFields, options.fields);
    remainderField.hidden = missions[mission.value].fewest_seats <= 2;
  }

  const read = () => ({
    ...(kept().table && { table: plan.table }),
    ...(!remainderField.hidden && remainder.value && { remainder_mission: remainder.value }),
    mission: mission.value,
    options: options.read(),
    mode: mode.value,
    dice: dice.value,
  });

  ask();
  const folded = h(".stack.folded", field(t.mode, mode), field(t.dice, dice), remainderField, optionFields);
  return { element: h("div", field(label, mission), h("details", h("summary.small", t.houseRules), folded)), read };
}
