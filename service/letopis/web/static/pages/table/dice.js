// A roll that the referee has not asked for, such as to hit or to wound. It loads only when it is wanted.

import { Mistake } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { pick } from "../../core/language.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { field, formDialog, segmented, select } from "../../parts/forms.js";

const MOST_DICE = 200;

const t = pick({
  en: {
    seat: "Who rolls",
    label: "What for",
    example: "To hit",
    source: "Whose dice",
    table: "On the table",
    service: "Roll for me",
    count: "How many dice",
    sides: "Sides",
    faces: "What they show",
    facesHint: "With spaces between, or run together: 1 4 6, or 146.",
    badFaces: (/** @type {number} */ sides) => `Give up to ${MOST_DICE} faces, each from 1 to ${sides}.`,
    enter: "Log the roll",
  },
  ru: {
    seat: "Кто бросает",
    label: "На что",
    example: "На попадание",
    source: "Чьи кубики",
    table: "На столе",
    service: "Бросить за меня",
    count: "Сколько кубиков",
    sides: "Граней",
    faces: "Что выпало",
    facesHint: "Через пробел или слитно: 1 4 6 или 146.",
    badFaces: (/** @type {number} */ sides) => `Нужно не больше ${MOST_DICE} чисел, каждое от 1 до ${sides}.`,
    enter: "Записать бросок",
  },
});

/** What the next roll starts from. */
const last = { source: "table", sides: 6 };

/** Dice of ten sides and more need something between their faces. @param {string} text @param {number} sides */
function facesIn(text, sides) {
  const faces = (text.match(sides < 10 ? /\d/g : /\d+/g) ?? []).map(Number);
  const isSound = faces.length > 0 && faces.length <= MOST_DICE && faces.every((face) => face >= 1 && face <= sides);
  if (!isSound) throw new Mistake(t.badFaces(sides));
  return faces;
}

/** @param {import("./game.js").Game} game */
export function openDice(game) {
  const { cast, held, view } = game;
  /** @type {[string, string][]} */
  const seats = held.map((/** @type {string} */ seat) => [seat, cast.name(seat)]);
  const seat = select("seat", seats, view.active);
  const label = h("input", { name: "label", maxlength: 200, placeholder: t.example });
  const sides = decimalInput(last.sides, { min: 2, max: 1000, whole: true, required: true });
  const count = decimalInput(1, { min: 1, max: MOST_DICE, whole: true, required: true });
  const faces = decimalInput(null, { pattern: null, title: null, required: true });
  const ways = { table: field(t.faces, faces, t.facesHint), service: field(t.count, count) };
  let source = view.dice === "either" ? last.source : view.dice;

  /** @param {string} chosen */
  function choose(chosen) {
    source = chosen;
    ways.table.hidden = faces.disabled = chosen !== "table";
    ways.service.hidden = count.disabled = chosen === "table";
  }
  function enter() {
    Object.assign(last, { source, sides: decimalIn(sides) });
    const dice = source === "table" ? { faces: facesIn(faces.value, last.sides) } : { count: decimalIn(count) };
    game.act({ type: "roll_dice", seat: seat.value, label: label.value.trim() || null, sides: last.sides, ...dice });
  }
  choose(source);
  formDialog(
    cast.word("roll_dice"),
    t.enter,
    enter,
    view.dice === "either" &&
      segmented(t.source, Object.entries({ table: t.table, service: t.service }), source, choose),
    ways.table,
    ways.service,
    h(".fields", field(t.label, label), field(t.sides, sides)),
    seats.length > 1 && field(t.seat, seat),
  );
}
