// Entering a table's result by hand.

import { Mistake } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { closingButton } from "../../parts/closing.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { field, formDialog, select } from "../../parts/forms.js";
import { notice } from "../../parts/states.js";
import words from "../../tournament/strings.js";
import { playerName } from "../../tournament/wording.js";
import { comparison, contradicts, ofSlip, ofTable, resultLine } from "./comparison.js";
import t from "./strings.js";

const MOST_POINTS = 1_000_000;

/** Each way a table can end, with what it adds to the request, and whose scores it needs. */
function outcomesOf(players) {
  const ids = players.map(({ id }) => id);
  const without = (absent) => (ids.length > 2 ? ids.filter((id) => id !== absent) : []);
  return [
    [t.byScore, {}, ids],
    ...players.map((player) => [t.wins(playerName(player)), { winner: player.id }, ids]),
    ...players.map((player) => [t.forfeits(playerName(player)), { forfeits: [player.id] }, without(player.id)]),
    ...(ids.length > 2 ? [[t.byPlaces, { places: {} }, ids]] : []),
    [t.allForfeit, { forfeits: ids }, []],
    [t.unplayed, { unplayed: true }, []],
  ];
}

/** Which of the outcomes a table has now, so that mending a score or a note does not quietly change who won. */
function presentOutcome(outcomes, results) {
  const having = (test) => results.filter(test).map(({ player }) => player.id);
  const forfeits = having(({ result }) => result === "forfeit");
  const firsts = having(({ place }) => place === 1);
  const best = Math.max(...results.map(({ score }) => score));
  const isByScore = `${firsts}` === `${having(({ score }) => score === best)}`;
  const fits = ([, request]) => {
    if (results.some(({ result }) => result === "unplayed")) return request.unplayed;
    if (forfeits.length) return `${request.forfeits}` === `${forfeits}`;
    return !isByScore && request.winner === `${firsts}`;
  };
  const isRanked = results.every(({ place, score }) => place === 1 + results.filter((each) => each.score > score).length);
  const byPlaces = outcomes.findIndex(([, request]) => request.places);
  const index = outcomes.findIndex(fits);
  return !isRanked && byPlaces > 0 && (index < 0 || outcomes[index][1].winner) ? byPlaces : Math.max(0, index);
}

export async function openResult({ api, path, changing }, { round, number: tableNumber }) {
  const own = `${path}/rounds/${round}/tables/${tableNumber}/result`;
  let table = await api.get(own);
  let warnedOf = null;
  const { players } = table;
  const outcomes = outcomesOf(players);
  const resultOf = (id) => table.results.find((result) => result.player.id === id);
  const scoreOf = (id) => resultOf(id)?.score ?? table.recorded?.scores[id];
  const inputs = players.map(({ id }) => decimalInput(scoreOf(id), { required: true, inputmode: null }));
  const places = [...players.map((_, index) => [index + 1, index + 1]), ["", words.outings.forfeit]];
  const placed = players.map(({ id }, index) => select(null, places, resultOf(id) ? (resultOf(id).place ?? "") : index + 1));
  const fields = (label, controls) => players.map((player, index) => field(label(playerName(player)), controls[index]));
  const [placeFields, known] = [h(".fields", fields(t.placeOf, placed)), h(".stack.tight", { "aria-live": "polite" })];
  const labels = outcomes.map(([label], index) => [index, label]);
  const outcome = select(null, labels, presentOutcome(outcomes, table.results), { onchange });

  function onchange() {
    const [, request, scored] = outcomes[outcome.value];
    players.forEach(({ id }, index) => (inputs[index].disabled = !scored.includes(id)));
    placeFields.hidden = !request.places;
  }

  function read() {
    const typed = players.map((player, index) => [player, inputs[index]]).filter(([, input]) => !input.disabled);
    const [huge] = typed.find(([, input]) => Math.abs(decimalIn(input)) > MOST_POINTS) ?? [];
    if (huge) throw new Mistake(t.tooGreat(playerName(huge), number(MOST_POINTS)));
    const scores = Object.fromEntries(typed.map(([{ id }, input]) => [id, decimalIn(input)]));
    if (placeFields.hidden) return { scores, ...outcomes[outcome.value][1] };
    const given = players.map(({ id }, index) => [id, Number(placed[index].value)]);
    const forfeits = given.filter(([, place]) => !place).map(([id]) => id);
    return { scores, places: Object.fromEntries(given.filter(([, place]) => place)), forfeits };
  }

  const headers = () => ({ "If-Match": `"${table.revision}"` });

  /** Shows what somebody else has done meanwhile. Pressing again then saves over it, knowingly. */
  async function tellIfStale(error) {
    if (error.status !== 412) throw error;
    table = await api.get(own);
    fill(known, comparison(players, [t.savedMeanwhile, ofTable(table)], [t.onThisSlip, ofSlip(players, read())]));
    throw new Mistake(t.changedMeanwhile);
  }

  async function submit({ note }) {
    const slip = read();
    const { recorded, revision } = await api.get(own);
    const both = JSON.stringify([recorded, slip]);
    if (revision === table.revision && both !== warnedOf && contradicts(ofSlip(players, slip), recorded)) {
      warnedOf = both;
      fill(known, comparison(players, [t.inTheGame, recorded], [t.onThisSlip, ofSlip(players, slip)]));
      throw new Mistake(t.differsFromGame);
    }
    const result = { round, table: tableNumber, note: note.trim() || null, ...slip };
    const saving = api.post(`${path}/results`, result, { headers: headers() });
    await changing(saving).catch((error) => {
      warnedOf = both;
      return tellIfStale(error);
    });
  }

  const withdraw = () => changing(api.send("DELETE", own, { headers: headers() })).catch(tellIfStale);

  onchange();
  if (table.slip_differs) {
    fill(known, comparison(players, [t.inTheGame, table.recorded], [t.onTheSlip, ofTable(table)]));
  } else if (table.recorded) fill(known, notice("", t.recorded(resultLine(players, table.recorded))));
  formDialog(
    `${words.round(round)} · ${words.table(tableNumber)}`,
    t.enterResult,
    submit,
    h(".fields", fields(t.scoreOf, inputs)),
    field(t.outcome, outcome, table.game && t.endsGame),
    placeFields,
    field(t.note, h("input", { name: "note", value: table.note, maxlength: 4000 })),
    known,
    table.source === "entered" && h(".row", closingButton("button.danger", t.withdrawResult, withdraw)),
  );
}
