// What a round plays: its mission, with the house rules folded away beneath.

import { fill, h } from "../core/dom.js";
import { field, select } from "../parts/forms.js";
import { houseRules } from "../parts/house-rules.js";
import t from "./strings.js";

const MOST_SEATS = 4;
const sizesOf = (rules) => rules.players.filter((size) => size <= MOST_SEATS);

/** `read()` gives the plan, keeping what this form does not ask about, such as the terrain. */
export function planEditor(offered, label, plan = {}) {
  // A planned mission that its organiser has since made private must not turn into another one unseen.
  const gone = { id: plan.mission, title: plan.mission, players: [2], options: [], refereed: true };
  const missions = plan.mission && !offered[plan.mission] ? { ...offered, [plan.mission]: gone } : offered;
  const titles = Object.values(missions).filter((rules) => sizesOf(rules).length).map((rules) => [rules.id, rules.title]);
  const mission = select(null, titles, plan.mission, { onchange: ask });
  const mode = select(null, Object.entries(t.modes), plan.mode);
  const dice = select(null, Object.entries(t.diceSources), plan.dice);
  const forTwo = titles.filter(([id]) => missions[id].players.includes(2));
  const remainder = select(null, [["", t.unrefereed], ...forTwo], plan.remainder_mission);
  const [remainderField, optionFields] = [field(t.remainderMission, remainder), h(".stack")];
  const title = h("input", { maxlength: 200, value: plan.title, placeholder: t.titleExample });
  const size = select(null, []);
  const [titleField, sizeField] = [field(t.gameTitle, title), field(t.tableSize, size)];
  const revision = select(null, []);
  const revisionField = field(t.revision, revision);
  const usual = [field(t.mode, mode), field(t.dice, dice), remainderField, revisionField];
  const folded = h(".stack.folded", usual, optionFields);
  const refereeing = h("details", h("summary.small", t.houseRules), folded);
  const kept = () => (mission.value === plan.mission ? plan : {});
  let options;

  function ask() {
    options = houseRules(missions[mission.value], kept().options);
    fill(optionFields, options.fields);
    const { refereed } = missions[mission.value];
    const sizes = sizesOf(missions[mission.value]);
    fill(
      size,
      sizes.map((each) => h("option", { selected: each === kept().table_size }, each)),
    );
    const revisions = (missions[mission.value].revisions ?? []).map((each) => each.revision);
    fill(
      revision,
      h("option", { value: "" }, t.usualRevision),
      revisions.map((each) => h("option", { selected: each === kept().rules_revision }, each)),
    );
    revisionField.hidden = revisions.length < 2;
    remainderField.hidden = sizes.includes(2);
    sizeField.hidden = sizes.length < 2;
    titleField.hidden = refereed && !kept().title;
    refereeing.hidden = !refereed;
  }

  const read = () => ({
    ...(kept().table && { table: plan.table }),
    ...(!remainderField.hidden && remainder.value && { remainder_mission: remainder.value }),
    ...(!titleField.hidden && title.value.trim() && { title: title.value.trim() }),
    ...(!sizeField.hidden && { table_size: Number(size.value) }),
    ...(revision.value && { rules_revision: Number(revision.value) }),
    mission: mission.value,
    options: options.read(),
    mode: mode.value,
    dice: dice.value,
  });

  ask();
  return { element: h("div", field(label, mission), h(".fields.of-round", titleField, sizeField), refereeing), read };
}
