// Entering extra scores: an official for everybody, and a player from her phone.

import { Mistake } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { language, number } from "../../core/language.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { actionButton, field, form, formDialog, select } from "../../parts/forms.js";
import { notice, toast } from "../../parts/states.js";
import words from "../strings.js";
import { playerName } from "../wording.js";
import t from "./strings.js";

/**
 * @import { Api, Desk, Extra, Player, Round, Score, Tournament } from "../types.js"
 * @typedef {{ extra: Extra, player: Player, round: number | null }} Slot
 */

export const NO_LIMIT = 1_000_000;

/**
 * The tiebreaks and the extra scores that serve as such, in one order.
 * @param {{ tiebreaks: string[], extras?: Extra[] }} settings
 */
export function tiebreakOrder({ tiebreaks, extras = [] }) {
  const order = tiebreaks.filter((name) => name !== "lots");
  const placed = extras.filter(({ tiebreak }) => tiebreak).sort((a, b) => Number(a.tiebreak) - Number(b.tiebreak));
  for (const { id, tiebreak } of placed) order.splice(Number(tiebreak) - 1, 0, id);
  return [...order, ...tiebreaks.filter((name) => name === "lots")];
}

/** @param {Extra} extra */
const rangeOf = ({ least, most }) => t.range(number(least), most === NO_LIMIT ? null : number(most));

/** @type {(scores: Score[], slot: Slot) => Score | undefined} */
const scoreIn = (scores, { extra, player, round }) =>
  scores.find((each) => each.extra === extra.id && each.player.id === player.id && each.round === round);

/**
 * A field for one score. `change()` gives what to send, and nothing unless the field was edited, so that
 * two people who fill in different fields do not undo each other.
 * @param {Slot} slot
 * @param {number | undefined} value
 */
function scoreInput({ extra, player, round }, value) {
  const input = decimalInput(value, extra.least < 0 ? { inputmode: null } : {});
  const change = () =>
    input.value === input.defaultValue ? [] : [{ extra: extra.id, player: player.id, round, value: decimalIn(input) }];
  return { input, change };
}

/**
 * The officials' dialog. What is typed for one score or round is kept while another is shown.
 * @param {Desk} desk
 * @param {Extra[]} extras
 * @param {Round[]} rounds
 */
async function openExtras({ api, path, changing }, extras, rounds) {
  /** @type {[Player[], { items: Score[] }]} */
  const [players, { items }] = await Promise.all([api.all(`${path}/players`), api.get(`${path}/extras`)]);
  players.sort((one, other) => playerName(one).localeCompare(playerName(other), language));
  const played = rounds.filter((each) => !each.stage);
  const named = extras.map(({ name }, index) => [index, name]);
  const numbers = played.map((each) => [each.number, words.round(each.number)]);
  const [which, when] = [named, numbers].map((choices) => select(null, choices, null, { onchange: show }));
  when.value = played.length;
  const [roundField, list] = [field(t.whichRound, when), h(".stack.tight")];
  /** @type {Map<string, ReturnType<typeof scoreInput>>} */
  const inputs = new Map();

  function show() {
    const extra = extras[which.value];
    const round = extra.per === "game" ? played[when.value - 1] : null;
    roundField.hidden = !round;
    if (round === undefined) return fill(list, notice("warn", t.noRoundYet));
    const present = round && [...round.tables.flatMap((table) => table.players), ...round.byes];
    const ids = new Set((present ?? players).map(({ id }) => id));
    const row = (/** @type {Player} */ player) => {
      const slot = { extra, player, round: round?.number ?? null };
      const key = `${extra.id} ${player.id} ${slot.round}`;
      const score = inputs.get(key) ?? scoreInput(slot, scoreIn(items, slot)?.value);
      inputs.set(key, score);
      return h("label.score-line", h("bdi", playerName(player)), score.input);
    };
    const hint = h("p.quiet.small", rangeOf(extra), " ", t.emptyHint);
    return fill(list, hint, players.filter(({ id }) => ids.has(id)).map(row));
  }

  async function save() {
    const scores = [...inputs.values()].flatMap(({ change }) => change());
    // The form checks only the fields on show, and what is no number would be sent as the removal of a score.
    const odd = scores.find(({ value }) => Number.isNaN(value));
    if (odd) {
      const [extra, player] = [extras.find(({ id }) => id === odd.extra), players.find(({ id }) => id === odd.player)];
      throw new Mistake(t.notANumber(extra?.name, playerName(player), odd.round));
    }
    if (scores.length) await changing(api.post(`${path}/extras`, { scores }));
  }

  show();
  formDialog(t.extras, t.save, save, h(".fields", field(t.whichExtra, which), roundField), list);
}

/**
 * @param {Desk} desk
 * @param {Tournament} tournament
 * @param {Round[]} rounds
 */
export const extrasButton = (desk, { settings: { extras } }, rounds) =>
  extras && actionButton("button", t.enterExtras, () => openExtras(desk, extras, rounds), { "data-key": "extras" });

/**
 * What a player may enter: for the event, and for her game in `round`.
 * @param {Extra[]} extras
 * @param {Round | undefined} round
 * @param {Player} own
 * @returns {Slot[]}
 */
function slotsOf(extras, round, own) {
  const table = round?.tables.find(({ players }) => players.some(({ id }) => id === own.id));
  return extras.flatMap((extra) => {
    if (extra.entered_by === "officials") return [];
    if (extra.per === "event") return [/** @type {Slot} */ ({ extra, player: own, round: null })];
    const whose = table?.players.filter(({ id }) => (id === own.id) === (extra.entered_by === "players")) ?? [];
    return whose.map((player) => ({ extra, player, round: round?.number ?? null }));
  });
}

/**
 * A player's form, which is empty when she has nothing to enter. `api` has her token.
 * `set()` follows the tournament, and leaves the form alone while she is typing.
 * @param {Api} api
 */
export function ownExtras(api) {
  const element = h("section.card.stack.own-extras");
  const own = { id: api.token?.player, name: null };
  let [drawn, chosen] = ["", 0];

  /**
   * @param {Tournament} tournament
   * @param {Round[]} rounds
   */
  async function set(tournament, rounds) {
    const extras = tournament.settings.extras ?? [];
    const played = rounds.filter((each) => !each.stage && slotsOf(extras, each, own).some(({ round }) => round));
    const round = played.find((each) => each.number === chosen) ?? played.at(-1);
    const mayEnter = api.token?.role === "player" && tournament.status !== "finished";
    const slots = mayEnter ? slotsOf(extras, round, own) : [];
    const path = `/v1/tournaments/${tournament.id}/extras`;
    /** @type {Score[]} */
    const scores = slots.length ? (await api.get(path, { player: own.id })).items : [];
    const marks = slots.map((slot) => scoreIn(scores, slot)?.marks.find(({ by }) => !by || by.id === own.id));
    const shown = JSON.stringify([slots, marks, played.length]);
    const isTyping = [...element.querySelectorAll("input")].some((input) => input.value !== input.defaultValue);
    if (shown === drawn || (isTyping && slots.length)) return;
    drawn = shown;
    if (!slots.length) return void fill(element);

    const inputs = slots.map((slot, index) => scoreInput(slot, marks[index]?.value));
    const fields = slots.map(({ extra, player }, index) => {
      const { input } = inputs[index];
      input.disabled = marks[index]?.by === null;
      const label = player.id === own.id ? extra.name : t.forOpponent(extra.name, playerName(player));
      return field(label, input, input.disabled ? t.byOfficial : rangeOf(extra));
    });

    async function save() {
      const changes = inputs.flatMap(({ change }) => change());
      if (changes.length) await api.post(path, { scores: changes });
      for (const { input } of inputs) input.defaultValue = input.value;
      toast(t.saved);
    }

    function onchange() {
      chosen = when.value === `${played.at(-1)?.number}` ? 0 : Number(when.value);
      fill(element);
      return set(tournament, rounds);
    }

    const numbers = played.map((each) => [each.number, words.round(each.number)]);
    const when = select(null, numbers, round?.number, { onchange });
    fill(element, h("h2", t.ownExtras), form(t.save, save, round && field(t.whichRound, when), fields));
  }

  return { element, set };
}
