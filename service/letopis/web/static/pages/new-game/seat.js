// One seat of a new game: who sits there, and with what.

import { fill, h, sentence } from "../../core/dom.js";
import { openRosterImport } from "../../importing/dialogs.js";
import { field } from "../../parts/forms.js";
import { openRosterEditor } from "../../roster/editor.js";
import { isPlayable, modelCount } from "../../roster/shape.js";
import t from "./strings.js";

/**
 * @import { Draft } from "./draft.js"
 * @import { Roster, Schema } from "../../roster/shape.js"
 * @typedef {object} Offer What the chosen mission takes.
 * @property {{ id: string, term: (code: string) => string }} rules
 * @property {Schema | null} roster_schema
 * @property {Record<string, Roster>} stock_rosters
 */

/**
 * @param {import("../../core/api.js").Api} api
 * @param {Offer} offer
 * @param {string} seat
 * @param {Draft} draft
 * @param {() => void} onChange
 */
export function seatCard(api, { rules, roster_schema: schema, stock_rosters }, seat, draft, onChange) {
  const [label, stock] = [sentence(rules.term(seat)), stock_rosters[seat]];
  const report = h(".roster.small", { role: "status" });
  // Missions that take the same kind of roster share what was brought.
  if (schema) draft.rosters[schema.$id] ??= {};
  const brought = schema ? draft.rosters[schema.$id] : {};
  const lacksValues = () => Boolean(schema && brought[seat]) && !isPlayable(schema ?? {}, brought[seat].roster);

  function describe() {
    if (!brought[seat]) return fill(report, h("p.quiet", stock ? t.stockRoster : t.noRoster));
    const { title, roster } = brought[seat];
    const count = roster.units.reduce((sum, unit) => sum + modelCount(unit), 0);
    const undo = stock ? t.useStock : t.withoutRoster;
    const back = h("button.plain", { type: "button", "aria-label": undo, title: undo, onclick: () => take(null) }, "✕");
    const lacks = lacksValues() && h("span.badge.warn", t.lacksValues);
    return fill(report, h("p", t.rosterRead(title, count), " ", lacks), back);
  }

  /** @param {Roster | null} roster */
  function take(roster, title = brought[seat]?.title ?? t.ownRoster) {
    if (roster) brought[seat] = { title, roster };
    else delete brought[seat];
    describe();
    onChange();
  }

  function edit() {
    const roster = brought[seat]?.roster ?? stock ?? { units: [{}] };
    openRosterEditor(t.rosterOf(draft.names[seat] || label), schema ?? {}, roster, take);
  }

  const upload = () =>
    openRosterImport(t.upload, api, rules.id, (roster, name) => {
      take(roster, name);
      if (lacksValues()) edit();
    });
  const oninput = () => Object.assign(draft.names, { [seat]: player.value });
  const value = draft.names[seat];
  const player = h("input", { value, maxlength: 200, placeholder: t.playerName, autocomplete: "off", oninput });
  const buttons = h(
    ".row",
    h("button", { type: "button", onclick: upload }, t.upload),
    h("button", { type: "button", onclick: edit }, t.edit),
  );
  describe();
  return {
    label,
    edit,
    lacksValues,
    read: () => ({ seat, player: player.value.trim() || null, roster: brought[seat]?.roster }),
    element: h(
      "fieldset.card.stack.tight.entrant",
      { "data-seat": seat, "aria-label": label },
      field(h("span.seat", label), player),
      schema && [report, buttons],
    ),
  };
}
