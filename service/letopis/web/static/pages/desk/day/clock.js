// The round's clock, as officials set it.

import { h } from "../../../core/dom.js";
import { recall, remember } from "../../../core/storage.js";
import { closingButton } from "../../../parts/closing.js";
import { decimalInput, decimalOf } from "../../../parts/decimal.js";
import { actionButton, field, formDialog, select } from "../../../parts/forms.js";
import { hallClock } from "../../../tournament/day/clock.js";
import words from "../../../tournament/day/strings.js";
import t from "./strings.js";

/** @import { Clock, Desk } from "../../../tournament/types.js" */

const USUAL_MINUTES = 150;

/** @type {(value: number, least: number) => HTMLInputElement} */
const minutesInput = (value, least) =>
  decimalInput(value, { name: "minutes", required: true, whole: true, min: least, max: 1440 });

/**
 * @param {Desk} desk
 * @param {Clock} clock
 * @param {{ number: number }[]} tables The latest round's.
 */
export function clockCard({ api, path, changing }, clock, tables) {
  /** @type {(action: string, fields?: object) => Promise<unknown>} */
  const order = (action, fields = {}) => changing(api.post(`${path}/clock`, { action, ...fields }));

  function openStart() {
    const start = (/** @type {{ minutes: string }} */ { minutes }) => {
      remember("round minutes", decimalOf(minutes));
      return order("start", { minutes: decimalOf(minutes) });
    };
    formDialog(t.startClock, t.start, start, field(t.minutes, minutesInput(recall("round minutes", USUAL_MINUTES), 1)));
  }

  function openChange() {
    const choices = [["", t.allTables], ...tables.map(({ number }) => [number, words.table(number)])];
    const which = select(null, choices, null, { onchange: () => offer() });
    const table = () => (which.value ? Number(which.value) : null);
    const isPaused = () => clock.tables.some((own) => own.table === table() && own.paused);
    const forOne = closingButton("button", "", () => order(isPaused() ? "resume" : "pause", { table: table() }));
    const forAll = closingButton("button.danger", t.clearClock, () => order("clear"));

    function offer() {
      forOne.textContent = isPaused() ? t.resumeTable : t.pauseTable;
      [forOne.hidden, forAll.hidden] = [!which.value, Boolean(which.value)];
    }

    const dialog = formDialog(
      t.changeTime,
      t.addTime,
      (/** @type {{ minutes: string }} */ { minutes }) =>
        order("extend", { minutes: decimalOf(minutes), table: table() }),
      field(t.forWhom, which),
      field(t.moreMinutes, minutesInput(5, -1440), t.fewerHint),
    );
    dialog.append(h(".row.rare", forOne, forAll));
    offer();
  }

  const key = { "data-key": "clock" };
  if (!clock.hall) return h(".row", h("button", { ...key, onclick: openStart }, t.startClock));
  const turn = clock.hall.running ? "pause" : "resume";
  return h(
    "section.card.row.spread.clock-card",
    { "aria-label": words.timeLeft },
    hallClock(clock),
    h(
      ".row",
      actionButton("button", t[turn], () => order(turn), key),
      h("button", { onclick: openChange, "data-key": "time" }, t.changeTime),
    ),
  );
}
