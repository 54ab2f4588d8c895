// A control for each kind of question that the referee asks.

import { fill, h } from "../../core/dom.js";
import { decimalIn, decimalInput } from "../../parts/decimal.js";
import { clauseLink } from "../../parts/rulings.js";
import { seatTag } from "../../parts/score.js";
import { chip, range } from "./chips.js";
import { compose } from "./composer.js";
import { take } from "./entering.js";
import { controlOf } from "./habits.js";
import { holdersControl, mapField } from "./holders.js";
import { currentInstructions, tickedOff } from "./instructions.js";
import { openings } from "./offers.js";
import { alike, groupName, picker } from "./picker.js";
import { premise } from "./premises.js";
import t from "./strings.js";
import { undoButton } from "./undo.js";
import { wayButtons, waysOf } from "./ways.js";

const MOST_BUTTONS = 20;
const ARROWS = { 315: "↖", 0: "↑", 45: "↗", 270: "←", 90: "→", 225: "↙", 180: "↓", 135: "↘" };
const COMPASS = [315, 0, 45, 270, null, 90, 225, 180, 135];

const button = (selector, label, onclick, properties = {}) =>
  h(selector, { type: "button", "data-key": label, onclick, ...properties }, label);

/** The instruction, the question and its buttons. Only the options scroll. */
export function question(game) {
  const { rules, view, held } = game;
  const { prompt, question: text } = view.pending;
  const own = held.includes(prompt.seat);
  return h(
    ".stack.tight.asking",
    { "data-prompt": prompt.type },
    currentInstructions(game),
    premise(game),
    h("p.whose", own ? t.answers : t.waitingFor, " ", seatTag(rules, view, prompt.seat)),
    h("p.question", text, " ", clauseLink(rules, prompt.clause)),
    own && promptControl(game, prompt),
  );
}

/** Keeps an action's sheet open for the questions that follow from it, as long as they are this phone's to answer. */
export function keepAsking(game, sheet) {
  const [head, { revision }] = [sheet.querySelector(".dialog-head"), game.view];
  let drawnFor;
  function refresh() {
    const { view, held } = game;
    if (game.busy) return;
    if (game.behind || view.revision === revision || !held.includes(view.pending.prompt?.seat)) return sheet.close();
    const state = JSON.stringify([view.revision, tickedOff(game)]);
    if (state === drawnFor) return;
    drawnFor = state;
    sheet.classList.add("following");
    fill(head.parentNode, head, question(game), undoButton(game));
  }
  game.sheet = { element: sheet, refresh };
  refresh();
}

/** Every answer names its prompt, so that one which comes late cannot be taken for the answer to the next. */
export function promptControl(game, prompt) {
  const answer = (type, values) => {
    if (["roll", "scatter", "request_roll"].includes(type)) game.rolling = Boolean(values?.all);
    const key = game.schemas[type].properties.prompt && prompt.key;
    const body = { type, seat: prompt.seat, prompt: key, ...values };
    game.post({ path: "actions", body, onward: game.rolling ? "dice" : undefined });
  };
  const may = (type) => openings(game, type).length > 0;
  const controls = { dice, scatter, choice: options, which: options, yes_no: yesOrNo, number: count, action };
  const byTheService = [
    button("button", t.rollForMe, () => answer("request_roll")),
    button("button", t.rollAll, () => answer("request_roll", { all: true }), { "data-key": "all dice" }),
  ];
  const byHand = !["dice", "scatter"].includes(prompt.type) || may("roll") || may("scatter");
  const isOwed = !(prompt.type === "choice" && prompt.least === 0) && !prompt.optional;
  const isForgotten = ["dice", "scatter", "action"].includes(prompt.type);
  return [
    byHand && controls[prompt.type](prompt, answer, game),
    may("request_roll") && h(".pair", byTheService),
    isOwed && may("decline") && button("button.plain", isForgotten ? t.leftOut : t.cannotSay, () => answer("decline")),
  ];
}

/** The last die sends the roll. */
function dice({ count, sides }, answer) {
  const faces = [];
  const tray = h(".tray");
  const draw = () =>
    fill(
      tray,
      h(
        "output",
        { "aria-label": t.diceSoFar },
        range(0, count - 1).map((index) => h("span", faces[index])),
      ),
      button("button.plain", t.takeOneBack, () => draw(faces.pop()), { disabled: !faces.length }),
    );
  const add = (face) => {
    faces.push(face);
    draw();
    if (faces.length === count) answer("roll", { faces: faces.splice(0) });
  };
  const pad = h(
    `.pad.sides-${sides}`,
    range(1, sides).map((face) => button("button.die", `${face}`, () => add(face))),
  );
  return [count > 1 && draw(), pad];
}

function scatter(prompt, answer, { showsPositions, view }) {
  // Another phone may be the one that keeps them.
  const keepsPositions = showsPositions || Object.values(view.board).some((piece) => piece.at && !piece.marker);
  const degrees = decimalInput(null);
  const warning = h("p.notice.warn.small", { role: "alert" });
  const point = (bearing) => {
    degrees.value = bearing;
    for (const each of compass.querySelectorAll("button"))
      each.setAttribute("aria-pressed", each.value === `${bearing}`);
  };
  const arrow = (bearing) =>
    button("button", ARROWS[bearing], () => point(bearing), {
      value: `${bearing}`,
      "aria-label": `${bearing}°`,
      "aria-pressed": false,
    });
  const compass = h(
    ".compass",
    COMPASS.map((bearing) => (bearing === null ? h("span") : arrow(bearing))),
  );
  function send(hit) {
    const arrow = decimalIn(degrees);
    const isLost = (!hit || view.display.hit_scatters) && arrow === null && keepsPositions;
    const words = t.noBearing(hit ? t.hit : t.arrow);
    if (isLost && warning.textContent !== words) fill(warning, words);
    else if (degrees.reportValidity()) answer("scatter", { hit, arrow });
  }
  const controls = h(
    ".scatter",
    compass,
    h(
      ".stack.tight",
      h("label.small", t.bearing, degrees),
      h(
        ".pair",
        button("button.primary.big", t.hit, () => send(true)),
        button("button.primary.big", t.arrow, () => send(false)),
      ),
    ),
  );
  return [warning, controls];
}

/** One that is listed twice may be named twice. */
function options({ type, options: listed, least, most }, answer, { cast }) {
  const send = (choices) => answer(type === "which" ? "attest" : "choose", { choices });
  const refuse = () => (type === "which" ? send([]) : answer("decline"));
  const none = least === 0 && button("button.big", t.none, refuse, { "data-key": "none" });
  if (most > 1) return several(cast, listed, least, most, send, none);
  const choice = (ids) =>
    chip(cast, ids[0], { "data-ids": ids.join(" "), onclick: () => send([ids[0]]) }, groupName(cast, ids, listed));
  return [h(".choices.large.scrolling", alike(cast, listed).map(choice)), none];
}

function several(cast, listed, least, most, send, none) {
  let chosen = [];
  const done = button("button.primary.big", "", () => send(chosen), { "data-key": "done" });
  const onChange = (list) => {
    chosen = list;
    done.disabled = list.length < Math.max(least, 1);
    done.textContent = t.chosen(list.length, least === most && most);
  };
  onChange(chosen);
  return [h(".scrolling", picker(cast, { key: "option", options: listed, most, onChange })), h(".pair", none, done)];
}

function figureForm(label, answer) {
  const input = decimalInput(null, { required: true, "aria-label": label, placeholder: label });
  const onsubmit = (event) => {
    event.preventDefault();
    answer("attest", { number: decimalIn(input) });
  };
  return h("form.figure", { onsubmit }, input, h("button", t.answer));
}

function yesOrNo({ limit = null }, answer, { cast }) {
  const say = (holds) =>
    button("button.primary.big", cast.word(holds ? "yes" : "no"), () => answer("attest", { holds }));
  return [
    h(".pair", say(true), say(false)),
    limit !== null && figureForm(t.orDistance, answer),
  ];
}

function count({ least = 0, most }, answer) {
  if (most > MOST_BUTTONS) return figureForm(t.howMany, answer);
  return h(
    ".choices.large.scrolling",
    range(least, most).map((number) => button("button.choice", `${number}`, () => answer("attest", { number }))),
  );
}

/** An action that can be done in only a few ways has a button for each, and one list is chosen from in place. */
function action(prompt, answer, game) {
  if (mapField(prompt)) return holdersControl(game, prompt, answer);
  const { action: type, optional, choices = {}, facts = {}, seat } = prompt;
  const { cast, rules, schemas } = game;
  const decline = optional && button("button.big", cast.word("decline"), () => answer("decline"), { "data-key": "none" });
  const ways = waysOf(game, type);
  const [[field, listed] = [], another] = Object.entries(choices);
  if (!ways && !another && schemas[type].properties[field]?.type === "array") {
    const send = (chosen) => answer(type, { [field]: chosen });
    const wanted = facts.take ?? controlOf(rules, type).takes;
    return several(cast, listed, wanted ?? 1, wanted ?? listed.length, send, decline);
  }
  if (ways?.length > 1) {
    // Beside "Decline" the buttons must say what they do. Otherwise the question has said so.
    const buttons = wayButtons(game, type, ways, (way) => take(game, type, way), optional && cast.word(type));
    return [h(".scrolling", buttons), decline];
  }
  const label = ways ? cast.describe({ type, ...ways[0].values }) : cast.word(type);
  const go = () => (ways ? take(game, type, ways[0]) : compose(game, type, { seat }, { quick: true }));
  return h(".pair", button("button.primary.big", label, go, { "data-key": type }), decline);
}
