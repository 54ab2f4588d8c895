// The fields of a season, for making one and for changing it.

import { fill, h } from "../core/dom.js";
import { date, number } from "../core/language.js";
import { decimalIn, decimalInput } from "../parts/decimal.js";
import { checkbox, field, select } from "../parts/forms.js";
import { eventDate } from "../tournament/day/details.js";
import tournament from "../tournament/strings.js";
import t from "./strings.js";

/** @import { Api, Casual, Rules, SeasonDraft } from "./types.js" */

const EXAMPLE_FIELD = 16;
const USUAL_CASUAL = { since: null, until: null, win: 3, draw: 1, loss: 0 };

/** @type {SeasonDraft} */
export const NEW_SEASON = {
  name: "",
  public: false,
  events: [],
  points: { taking_part: 10, per_player_below: 2, places: [10, 6, 3] },
  best: 5,
  casual: null,
  ranked_by: "points",
};

const amount = (/** @type {number} */ value) => decimalInput(value, { required: true });

/** The season's own events, and then every other that the token may read, its own first. @param {Api} api @param {SeasonDraft} season */
async function eventChoice(api, season) {
  const lists = await Promise.all([api.all("/v1/tournaments", { mine: true }), api.all("/v1/tournaments")]);
  const chosen = new Set(season.events.map(({ id }) => id));
  const events = [...new Map(lists.flat().map((event) => [event.id, event])).values()];
  events.sort((one, other) => Number(chosen.has(other.id)) - Number(chosen.has(one.id)));
  const boxes = events.map((event) => {
    const day = event.date ? eventDate(event.date) : date(event.opened_at);
    const particulars = [day, !event.public && t.private, event.imported && t.copy];
    const label = [h("bdi", event.name), " ", h("small.quiet", particulars.filter(Boolean).join(" · "))];
    return checkbox(event.id, label, chosen.has(event.id));
  });
  return {
    element: h("fieldset", h("legend", t.events), boxes.length ? h(".choices", boxes) : h("p.quiet", t.noEvents)),
    read: () => events.filter((_, index) => boxes[index].control.checked).map(({ id }) => id),
  };
}

/** @param {Rules} rules */
function pointFields({ points, best }) {
  const [takingPart, perPlayer] = [amount(points.taking_part), amount(points.per_player_below)];
  const written = points.places.map((each) => amount(each).value).join(" ");
  const places = h("input", {
    value: written,
    pattern: "\\s*([0-9]+([.,][0-9]+)?([,;]?\\s+|$))*",
    autocomplete: "off",
  });
  const counted = decimalInput(best, { min: 1, whole: true });
  const example = h("p.quiet.small", { "aria-live": "polite" });
  const read = () => ({
    taking_part: decimalIn(takingPart) ?? 0,
    per_player_below: decimalIn(perPlayer) ?? 0,
    places: Array.from(places.value.matchAll(/\d+([.,]\d+)?/g), ([figure]) => Number(figure.replace(",", "."))),
  });
  function illustrate() {
    const now = read();
    const worth = [1, 2, EXAMPLE_FIELD].map(
      (place) => now.taking_part + now.per_player_below * (EXAMPLE_FIELD - place) + (now.places[place - 1] ?? 0),
    );
    const figures = worth.map((each) => number(each));
    fill(example, worth.every(Number.isFinite) && t.example(EXAMPLE_FIELD, figures));
  }
  illustrate();
  const element = h(
    "fieldset.stack",
    { oninput: illustrate },
    h("legend", t.scoring),
    h(".fields", field(t.takingPart, takingPart), field(t.perPlayerBelow, perPlayer)),
    field(t.places, places, t.placesHint),
    example,
    field(t.best, counted, t.bestHint),
  );
  return { element, read: () => ({ points: read(), best: decimalIn(counted) }) };
}

/** @param {Casual | null} casual */
function casualFields(casual) {
  const shown = casual ?? USUAL_CASUAL;
  const [since, until] = [shown.since, shown.until].map((value) => h("input", { type: "date", value }));
  const [win, draw, loss] = [shown.win, shown.draw, shown.loss].map(amount);
  const { awards } = tournament;
  const details = h(
    "fieldset.stack",
    { hidden: !casual, disabled: !casual },
    h("p.quiet.small", t.casualHint),
    h(".fields", field(t.since, since), field(t.until, until)),
    h(".fields.three", field(awards.win, win), field(awards.draw, draw), field(awards.loss, loss)),
  );
  const show = (/** @type {boolean} */ counted) => Object.assign(details, { hidden: !counted, disabled: !counted });
  const counts = checkbox("casual", t.casual, Boolean(casual), show);
  const days = () => ({ since: since.value || null, until: until.value || null });
  const worth = () => ({ win: decimalIn(win), draw: decimalIn(draw), loss: decimalIn(loss) });
  return { element: h("div", counts, details), read: () => (details.hidden ? null : { ...days(), ...worth() }) };
}

/** Gives the `fields`, and `read()` for the request that they make. @param {Api} api @param {SeasonDraft} season */
export async function seasonEditor(api, season) {
  const name = h("input", {
    value: season.name,
    required: true,
    maxlength: 200,
    pattern: ".*\\S.*",
    autocomplete: "off",
  });
  const open = checkbox("public", t.public, season.public);
  const [events, points, casual] = [await eventChoice(api, season), pointFields(season), casualFields(season.casual)];
  const orders = Object.entries({ points: t.points, rating: t.rating });
  const order = select("ranked_by", orders, season.ranked_by);
  return {
    fields: [
      field(t.name, name),
      events.element,
      points.element,
      casual.element,
      field(t.rankedBy, order),
      h("div", open, h("p.quiet.small", t.publicHint)),
    ],
    read: () => ({
      name: name.value.trim(),
      tournaments: events.read(),
      ...points.read(),
      casual: casual.read(),
      ranked_by: order.value,
      public: open.control.checked,
    }),
  };
}
