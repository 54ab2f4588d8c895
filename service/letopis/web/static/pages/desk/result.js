// Entering a table's result by hand.

import { h } from "../../core/dom.js";
import { actionButton, field, formDialog, select } from "../../parts/forms.js";
import words from "../../tournament/strings.js";
import { playerName } from "../../tournament/wording.js";
import t from "./strings.js";

/** Each way a table can end, with what it adds to the request, and whose scores it needs. */
function outcomesOf(players) {
  const ids = players.map(({ id }) => id);
  const without = (absent) => (ids.length > 2 ? ids.filter((id) => id !== absent) : []);
  return [
    [t.byScore, {}, ids],
    ...players.map((player) => [t.wins(playerName(player)), { winner: player.id }, ids]),
    ...players.map((player) => [t.forfeits(playerName(player)), { forfeits: [player.id] }, without(player.id)]),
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
  return Math.max(0, outcomes.findIndex(fits));
}

export function openResult({ api, path, changing }, table) {
  const outcomes = outcomesOf(table.players);
  const scoreOf = (id) => table.results.find((result) => result.player.id === id)?.score;
  const inputs = table.players.map(({ id }) =>
    h("input", { type: "number", step: "any", name: id, required: true, value: scoreOf(id) }),
  );
  const onchange = () => inputs.forEach((input) => (input.disabled = !outcomes[outcome.value][2].includes(input.name)));
  const outcome = select(
    null,
    outcomes.map(([label], index) => [index, label]),
    presentOutcome(outcomes, table.results),
    { onchange },
  );
  onchange();

  function submit({ note, ...typed }) {
    const scores = Object.fromEntries(Object.entries(typed).map(([id, score]) => [id, Number(score)]));
    const result = {
      round: table.round,
      table: table.number,
      scores,
      note: note.trim() || null,
      ...outcomes[outcome.value][1],
    };
    return changing(api.post(`${path}/results`, result));
  }

  async function withdraw() {
    await changing(api.delete(`${path}/rounds/${table.round}/tables/${table.number}/result`));
    dialog.close();
  }

  const dialog = formDialog(
    `${words.round(table.round)} · ${words.table(table.number)}`,
    t.enterResult,
    submit,
    h(
      ".fields",
      table.players.map((player, index) => field(t.scoreOf(playerName(player)), inputs[index])),
    ),
    field(t.outcome, outcome, table.game && t.overGame),
    field(t.note, h("input", { name: "note", value: table.note })),
    table.source === "entered" && h(".row", actionButton("button.danger", t.withdrawResult, withdraw)),
  );
}
