// The form that declares a game.

import { Mistake } from "../../core/api.js";
import { colourSeats } from "../../core/colours.js";
import { fill, h } from "../../core/dom.js";
import { rulesOf } from "../../core/missions.js";
import { checkbox, field, form, select } from "../../parts/forms.js";
import { houseRules } from "../../parts/house-rules.js";
import { errorText, toast } from "../../parts/states.js";
import { terrainField } from "../../parts/terrain.js";
import { keepDraft, openDraft } from "./draft.js";
import { seatCard } from "./seat.js";
import t from "./strings.js";

const FILES_UNFOLDED = 3;

const sizeOf = ({ width, depth }) => `${width}″ × ${depth}″`;

export async function setupForm(api, missions, start) {
  const draft = openDraft();
  const { values } = draft;
  const details = h(".stack");
  /** The mission that the form is drawn for, and the one that is on its way. */
  let shown, coming;

  function keep() {
    Object.assign(values, { public: undefined }, Object.fromEntries(new FormData(element)));
    if (shown) draft.options[shown.rules.id] = shown.house.read();
    if (shown?.terrain) draft.terrain[shown.rules.id] = shown.terrain.read();
    keepDraft(draft);
  }

  async function show(id) {
    const query = { rules_revision: draft.revisions[id] };
    const asked = (coming = Promise.all([
      rulesOf(id, query, api, "clauses"),
      api.get(`/v1/missions/${id}/setup-form`, query),
    ]));
    const [rules, offer] = await asked;
    if (asked !== coming) return;
    draft.mission = id;
    shown = missionFields(api, { ...offer, rules }, draft, keep, () => choose(id));
    colourSeats(rules.seats);
    fill(details, shown.fields);
    keep();
  }

  /** If a mission cannot be read, the form goes back to the one that it shows. */
  async function choose(id) {
    details.setAttribute("aria-busy", true);
    await show(id).catch((error) => {
      toast(errorText(error));
      coming = null;
      element.elements.mission.value = draft.mission;
    });
    details.removeAttribute("aria-busy");
  }

  async function submit() {
    await coming;
    keep();
    await start(shown.read());
  }

  const chosen = missions[draft.mission] ?? Object.values(missions)[0];
  const missionCard = ({ id, title, base_game }) =>
    h(
      "label.card.mission",
      h("input", { type: "radio", name: "mission", value: id, checked: id === chosen.id, onchange: () => choose(id) }),
      h("span", h("strong", title), h("span.quiet.small", base_game)),
    );
  // A club may have many files, which would bury the rest of the form.
  const cardsOf = (areFiles) => Object.values(missions).filter(({ kept }) => Boolean(kept) === areFiles).map(missionCard);
  const files = cardsOf(true);
  const open = Boolean(chosen.kept) || files.length <= FILES_UNFOLDED;
  const clubs = files.length > 0 && h("details", { open }, h("summary", t.files), h(".columns", files));
  const element = form(
    t.start,
    submit,
    h("fieldset", h("legend", t.mission), h(".columns", cardsOf(false)), clubs),
    checkbox("public", t.public, Boolean(values.public)),
  );
  element.firstChild.after(details);
  element.addEventListener("change", keep);
  await show(chosen.id);
  return element;
}

/** The part of the form that depends on the mission. `read()` gives the set-up. */
function missionFields(api, offer, draft, keep, onRevision) {
  const { rules, tables } = offer;
  const { values } = draft;
  const choice = (name, choices, properties) => select(name, choices, values[name], properties);
  const cards = rules.seats.map((seat) => seatCard(api, offer, seat, draft, keep));
  const seats = h(".columns");
  const seated = () => cards.slice(0, Number(count.value));
  const seatPlayers = () => fill(seats, seated().map((card) => card.element));
  // Each mission has its own usual number of players and table, so these are remembered apart.
  const count = choice(`${rules.id} seats`, rules.players.map((each) => [`${each}`, each]), { onchange: seatPlayers });
  const size = choice(`${rules.id} size`, tables.map((table, index) => [sizeOf(table), index ? sizeOf(table) : t.usualTable(sizeOf(table))]));
  const table = () => tables[size.selectedIndex];
  const extent = () => [table().width, table().depth];
  const terrain = tables.length > 0 && terrainField(extent(), draft.terrain[rules.id] ?? table().terrain, keep);
  size.addEventListener("change", () => terrain.resize(extent()));
  const house = houseRules(rules, draft.options[rules.id]);
  const title = h("input", { name: "title", value: values.title, maxlength: 200, autocomplete: "off" });
  seatPlayers();

  function read() {
    const lacking = seated().find((card) => card.lacksValues());
    lacking?.edit();
    if (lacking) throw new Mistake(t.fillInFirst(lacking.label));
    return {
      mission: rules.id,
      rules_revision: draft.revisions[rules.id],
      title: (!rules.refereed && title.value.trim()) || undefined,
      seats: seated().map((card) => card.read()),
      options: house.read(),
      table: terrain ? { ...table(), terrain: terrain.read() } : undefined,
      ...(rules.refereed && { mode: values.mode, dice: values.dice }),
      public: Boolean(values.public),
    };
  }

  const refereeing = [
    h(
      ".columns",
      field(t.mode, choice("mode", Object.entries(t.modes)), t.modeHint),
      field(t.dice, choice("dice", Object.entries(t.diceModes))),
      tables.length > 0 && field(t.table, size),
    ),
    terrain && terrain.element,
    h("details", h("summary", t.houseRules), h(".stack", house.fields)),
    rules.revisions.length > 1 && revisionField(rules, draft, onRevision),
  ];
  const fields = [
    !rules.refereed && field(t.gameTitle, title),
    rules.players.length > 1 && field(t.seatCount, count),
    seats,
    rules.refereed && refereeing,
  ];
  return { rules, house, terrain, fields, read };
}

function revisionField({ id, revision, revisions }, draft, onRevision) {
  const newest = revisions.at(-1).revision;
  const choices = revisions.map((each) => [each.revision, t.revision(each.revision, each.revision === newest)]).reverse();
  const onchange = ({ target }) => {
    draft.revisions[id] = Number(target.value) === newest ? undefined : Number(target.value);
    onRevision();
  };
  return h(
    "details",
    { open: id in draft.revisions },
    h("summary", t.olderRules),
    h(
      ".stack.tight",
      field(t.revisionOfRules, select(null, choices, revision, { onchange, "data-key": "revision" }), t.revisionHint),
      h("a", { href: `/missions/${id}`, target: "_blank" }, t.whatChanged),
    ),
  );
}
