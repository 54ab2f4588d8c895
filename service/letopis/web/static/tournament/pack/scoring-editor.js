// How games earn tournament points: a preset, and the numbers behind it.

import { fill, h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { field, select } from "../../parts/forms.js";
import words from "../strings.js";
import { rowsEditor } from "./rows.js";
import t from "./strings.js";

/** @import { Band, Preset, Scoring } from "../types.js" */

const PLACES_OF_FOUR = [3, 2, 1, 0];

const amount = (/** @type {number} */ value) => decimalInput(value, { required: true });
const numberIn = (/** @type {HTMLInputElement} */ input) => decimalIn(input) ?? 0;

/** @param {Band} band */
function bandRow(band) {
  const [margin, winner, loser] = [band.margin, band.winner, band.loser].map(amount);
  return {
    fields: [field(t.margin, margin), field(t.winner, winner), field(t.loser, loser)],
    read: () => ({ margin: numberIn(margin), winner: numberIn(winner), loser: numberIn(loser) }),
  };
}

/** @param {Band[]} above */
function nextBand(above) {
  const last = above.at(-1);
  return last ? { ...last, margin: last.margin + 1 } : { margin: 0, winner: 0, loser: 0 };
}

/**
 * Only the numbers that count under `scoring.points` are asked for.
 * @param {Scoring} scoring
 * @param {Band[]} usualBands
 */
function numbersEditor(scoring, usualBands) {
  const byMargin = scoring.points === "margin";
  const bye = decimalInput(scoring.bye, {
    placeholder: byMargin ? t.asBestBand : scoring.points === "score" ? number(scoring.win) : words.asWin,
  });
  const readBye = () => ({ ...scoring, bye: decimalIn(bye), bands: undefined });
  const byeField = field(words.awards.bye, bye);
  if (scoring.points === "score") return { fields: byeField, read: readBye };
  if (byMargin) {
    const how = { title: t.band, add: t.addBand, fresh: nextBand, row: bandRow, inline: true };
    const bands = rowsEditor(how, scoring.bands ?? usualBands);
    return {
      fields: [h("p.quiet.small", t.bandsHint), h(".bands", bands.element), byeField],
      read: () => ({ ...readBye(), bands: bands.read() }),
    };
  }
  const [win, draw, loss] = [scoring.win, scoring.draw, scoring.loss].map(amount);
  const [ofThree, ofFour] = [scoring.places, scoring.places_of_four ?? PLACES_OF_FOUR].map((each) => each.map(amount));
  /** @type {(inputs: HTMLInputElement[], label: (place: number) => string) => HTMLElement} */
  const places = (inputs, label) => h(".fields", ...inputs.map((input, index) => field(label(index + 1), input)));
  const { awards } = words;
  return {
    fields: [
      h(".fields", field(awards.win, win), field(awards.draw, draw), field(awards.loss, loss), byeField),
      places(ofThree, words.place),
      places(ofFour, t.placeOfFour),
    ],
    read: () => ({
      ...readBye(),
      win: numberIn(win),
      draw: numberIn(draw),
      loss: numberIn(loss),
      places: ofThree.map(numberIn),
      places_of_four: ofFour.map(numberIn),
    }),
  };
}

/**
 * What tells one way of scoring from another.
 * @param {Scoring} scoring
 */
function gist({ points, win, draw, loss, bands }) {
  const table = bands?.map(({ margin, winner, loser }) => [margin, winner, loser]);
  return JSON.stringify([points, points === "result" && [win, draw, loss], points === "margin" && table]);
}

/**
 * `preset` belongs on the form's common path, and `numbers` beneath a fold.
 * @param {Scoring} scoring
 * @param {Preset[]} presets
 */
export function scoringEditor(scoring, presets) {
  const usualBands = presets.flatMap((each) => each.scoring.bands ?? []);
  const preset = select(null, [...presets.map(({ id, title }) => [id, title]), ["", t.ownScoring]]);
  const source = select(null, Object.entries(words.pointSources));
  const fields = h(".stack");
  const numbers = h(".stack", { oninput: namePreset, onchange: namePreset }, field(words.pointsFrom, source), fields);
  /** @type {() => Scoring} */
  let read;

  function namePreset() {
    preset.value = presets.find((each) => gist(each.scoring) === gist(read()))?.id ?? "";
  }

  /** @param {Scoring} shown */
  function show(shown) {
    const editor = numbersEditor(shown, usualBands);
    read = editor.read;
    source.value = shown.points;
    fill(fields, editor.fields);
    namePreset();
  }

  source.addEventListener("change", () => show({ ...read(), points: source.value }));
  preset.addEventListener("change", () => {
    const chosen = presets.find(({ id }) => id === preset.value);
    if (chosen) show(chosen.scoring);
    else numbers.closest("details")?.setAttribute("open", "");
  });
  show(scoring);
  return { preset: field(t.preset, preset), numbers, read: () => read() };
}
