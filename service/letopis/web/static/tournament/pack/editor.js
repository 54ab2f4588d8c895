// The event pack on the settings form: points, tiebreaks, extra scores, awards and the cut.

import { newKey } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { checkbox, field, select } from "../../parts/forms.js";
import words from "../strings.js";
import { cutEditor } from "./cut-editor.js";
import { NO_LIMIT, tiebreakOrder } from "./extras.js";
import { folded, rowsEditor } from "./rows.js";
import { scoringEditor } from "./scoring-editor.js";
import t from "./strings.js";

/** @import { Award, Extra, Preset, Settings } from "../types.js" */

const TIEBREAKS_ASKED = 4;
const AMONG_THE_TIED = ["head_to_head", "lots"];

// Scores outlive a removed extra score, so a new one must not take its id.
const newId = () => `x${newKey().slice(0, 6)}`;
const nameInput = (/** @type {string} */ value) => h("input", { required: true, maxlength: 200, value });
const signedInput = (/** @type {number} */ value) => decimalInput(value, { required: true, inputmode: null });

/**
 * @param {Extra} extra
 * @param {Record<string, string>} tallies What the missions' tallies are called, by name.
 */
function extraRow(extra, tallies) {
  const name = nameInput(extra.name);
  const way = select(null, Object.entries(t.ways), `${extra.per} ${extra.entered_by}`);
  const [least, weight] = [extra.least, extra.weight].map(signedInput);
  const most = decimalInput(extra.most === NO_LIMIT ? null : extra.most, { placeholder: t.noLimit });
  const offered = Object.entries({ ...(extra.tally && { [extra.tally]: extra.tally }), ...tallies });
  const tally = select(null, [["", t.noTally], ...offered], extra.tally);
  const read = () => {
    const [per, entered_by] = way.value.split(" ");
    const range = { least: decimalIn(least) ?? 0, most: decimalIn(most) ?? NO_LIMIT };
    const counting = { ...range, weight: decimalIn(weight) ?? 0, tally: tally.value || undefined };
    return { id: extra.id, name: name.value.trim(), per, entered_by, ...counting };
  };
  const numbers = h(".fields.narrow", field(t.least, least), field(t.most, most), field(t.weight, weight));
  return {
    fields: [field(t.name, name), field(t.given, way), offered.length > 0 && field(t.tally, tally), numbers],
    read,
  };
}

/**
 * Selects that offer the extra scores, as they stand on the form, beside choices of their own.
 * @param {() => Extra[]} extras
 */
function selectsOf(extras) {
  /** @type {(() => void)[]} */
  const offers = [];

  /** @type {(own: string[][], chosen: string) => HTMLSelectElement} */
  function make(own, chosen) {
    const control = h("select");
    const offer = (kept = control.value) => {
      const named = extras().map(({ id, name }, index) => [id, name || t.extra(index + 1)]);
      fill(control, ...select(null, [...own, ...named], kept).options);
      // A choice whose extra score is gone must not turn into another one unseen.
      control.value = kept;
    };
    offers.push(offer);
    offer(chosen);
    return control;
  }

  function refresh() {
    for (const offer of offers) offer();
  }

  return { make, refresh };
}

/**
 * @param {Award} award
 * @param {(chosen: string) => HTMLSelectElement} measureSelect
 */
function awardRow(award, measureSelect) {
  /** @param {[string, number]} term */
  function row([name, weight]) {
    const [measure, times] = [measureSelect(name), signedInput(weight)];
    measure.required = true;
    const read = () => /** @type {[string, number]} */ ([measure.value, decimalIn(times)]);
    return { fields: [field(t.measure, measure), field(t.times, times)], read };
  }

  const name = nameInput(award.name);
  const fresh = () => /** @type {[string, number]} */ (["points", 1]);
  const terms = rowsEditor({ title: t.term, add: t.addTerm, fresh, row, inline: true }, Object.entries(award.formula));
  const [scaled, exclusive] = [checkbox(null, t.scaled, award.scaled), checkbox(null, t.exclusive, award.exclusive)];

  function read() {
    /** @type {Record<string, number>} */
    const formula = {};
    for (const [measure, weight] of terms.read()) formula[measure] = (formula[measure] ?? 0) + weight;
    const rules = { scaled: scaled.control.checked, exclusive: exclusive.control.checked };
    return { id: award.id, name: name.value.trim(), formula, ...rules };
  }

  return { fields: [field(t.name, name), h(".terms", terms.element), scaled, exclusive], read };
}

/**
 * One field stands on the common path, and the rest are folded away.
 * @param {Settings} settings
 * @param {Preset[]} presets
 * @param {() => number} plannedRounds
 * @param {Record<string, string>} tallies
 */
export function packEditor(settings, presets, plannedRounds, tallies) {
  const scoring = scoringEditor(settings.scoring, presets);
  const usual = { name: "", per: "event", entered_by: "officials", least: 0, most: NO_LIMIT, weight: 1 };
  const extras = rowsEditor(
    {
      title: t.extra,
      add: t.addExtra,
      fresh: () => ({ id: newId(), ...usual }),
      row: (extra) => extraRow(extra, tallies),
    },
    settings.extras ?? [],
  );
  const selects = selectsOf(extras.read);
  for (const event of ["input", "change"]) extras.element.addEventListener(event, selects.refresh);

  const builtIn = Object.entries(words.tiebreaks).map(([name, [, title]]) => [name, title]);
  const present = tiebreakOrder(settings);
  const order = Array.from({ length: Math.max(TIEBREAKS_ASKED, present.length + 1) }, (_, index) =>
    selects.make([["", "—"], ...builtIn], present[index] ?? ""),
  );
  const measures = [...Object.entries(t.measures), ...builtIn.filter(([name]) => !AMONG_THE_TIED.includes(name))];
  const awards = rowsEditor(
    {
      title: t.award,
      add: t.addAward,
      fresh: () => ({ id: newId(), name: "", formula: { points: 1 }, scaled: false, exclusive: false }),
      row: (/** @type {Award} */ award) => awardRow(award, (chosen) => selects.make(measures, chosen)),
    },
    settings.awards ?? [],
  );

  const after = decimalInput(settings.cut?.after, { whole: true, min: 1, max: 99, required: true });
  const cut = cutEditor(settings.cut ?? {}, { more: field(t.after, after) });
  const cutFold = folded(t.cut, h("p.quiet.small", t.cutHint), cut.fields);
  cutFold.addEventListener("change", () => {
    after.value ||= `${plannedRounds() || 1}`;
  });
  const leftOver = select(null, Object.entries(words.remainders), settings.remainder);
  const varied = checkbox(null, t.varyTables, settings.vary_tables);

  function read() {
    const chosen = [...new Set(order.map(({ value }) => value).filter(Boolean))];
    const planned = cut.read();
    return {
      scoring: scoring.read(),
      tiebreaks: chosen.filter((name) => name in words.tiebreaks),
      extras: extras.read().map((extra) => ({ ...extra, tiebreak: chosen.indexOf(extra.id) + 1 || null })),
      awards: awards.read(),
      // Null takes a planned cut back, and a new tournament has none to take back.
      cut: planned ? { ...planned, after: decimalIn(after) } : settings.cut && null,
      remainder: leftOver.value,
      vary_tables: varied.control.checked,
    };
  }

  const folds = [
    folded(words.scoring, scoring.numbers, ...order.map((control, index) => field(words.tiebreak(index + 1), control))),
    folded(t.extras, h("p.quiet.small", t.extrasHint, " ", t.weightHint), extras.element),
    folded(t.awards, h("p.quiet.small", t.awardsHint), awards.element),
    cutFold,
    folded(t.tables, varied, field(words.remainder, leftOver)),
  ];
  return { fields: [scoring.preset, h("div", folds)], read };
}
