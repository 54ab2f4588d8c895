// An event's date, place and description: shown, and asked for.

import { h } from "../../core/dom.js";
import { date } from "../../core/language.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { field } from "../../parts/forms.js";
import t from "./strings.js";

/** @import { Details } from "../types.js" */

/** Read as noon, since a bare date would be read in UTC, and shown west of it as the day before. */
export const eventDate = (/** @type {string} */ day) => date(`${day}T12:00`);

/** @param {Details} details */
export const whenAndWhere = ({ date: day, place }) => [day && eventDate(day), place].filter(Boolean).join(" · ");

/** @param {Details} details */
export const aboutEvent = ({ description, points_limit }) => [
  description && h("p.description", description),
  points_limit !== null && h("p.quiet.small", t.limit(points_limit)),
];

/** @param {Partial<Details>} details */
export function detailsEditor(details = {}) {
  const day = h("input", { type: "date", value: details.date, max: "9999-12-31" });
  const place = h("input", { value: details.place, maxlength: 200 });
  const description = h("textarea", { rows: 4, maxlength: 4000 }, details.description);
  const limit = decimalInput(details.points_limit);
  return {
    fields: [
      h(".fields", field(t.date, day), field(t.place, place)),
      field(t.description, description),
      field(t.pointsLimit, limit),
    ],
    read: () => ({
      date: day.value || null,
      place: place.value.trim() || null,
      description: description.value.trim() || null,
      points_limit: decimalIn(limit),
    }),
  };
}
