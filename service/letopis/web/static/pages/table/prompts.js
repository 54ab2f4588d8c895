// A control for each kind of question that the referee asks.

import { fill, h } from "../../core/dom.js";
import { chip, chips, range, toggled } from "./chips.js";
import { compose } from "./composer.js";
import { openings } from "./offers.js";
import t from "./strings.js";

const MOST_BUTTONS = 20;
const MOST_COMBINATIONS = 6;
const ARROWS = { 315: "↖", 0: "↑", 45: "↗", 270: "←", 90: "→", 225: "↙", 180: "↓", 135: "↘" };
const COMPASS = [315, 0, 45, 270, null, 90, 225, 180, 135];

const button = (selector, label, onclick, properties = {}) =>
  h(selector, { type: "button", "data-key": label, onclick, ...properties }, label);

/** Every answer names its prompt, so that one which comes late cannot be taken for the answer to the next. */
export function promptControl(game, prompt) {
  const answer = (type, values) => game.act({ type, seat: prompt.seat, prompt: prompt.key, ...values });
  const may = (type) => openings(game, type).length > 0;
  const controls = { dice, scatter, choice: options, which: options, yes_no: yesOrNo, number: count, action };
  const byTheService = [
    button("button", t.rollForMe, () => answer("request_roll")),
    button("button", t.rollAll, () => answer("request_roll", { all: true })),
  ];
  const byHand = !["dice", "scatter"].includes(prompt.type) || may("roll") || may("scatter");
  const isOwed = !(prompt.type === "choice" && prompt.least === 0) && !prompt.optional;
  const isForgotten = ["dice", "scatter", "action"].includes(prompt.type);
  return h(
    ".stack.tight",
    byHand && controls[prompt.type](prompt, answer, game),
    may("request_roll") && h(".pair", byTheService),
    isOwed && may("decline") && button("button.plain", isForgotten ? t.leftOut : t.cannotSay, () => answer("decline")),
  );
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

function scatter(prompt, answer) {
  const degrees = h("input", { type: "number", inputmode: "decimal", min: 0, max: 360, step: "any" });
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
  const send = (hit) =>
    degrees.reportValidity() && answer("scatter", { hit, arrow: degrees.value ? degrees.valueAsNumber : null });
  return h(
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
}

/** Options are told apart by their place, since one that is listed twice may be named twice. */
function options({ type, options: listed, least, most }, answer, { cast }) {
  const send = (choices) => answer(type === "which" ? "attest" : "choose", { choices });
  const none = least === 0 && button("button.big", t.none, () => (type === "which" ? send([]) : answer("decline")));
  if (most === 1)
    return h(
      ".choices.large",
      [...new Set(listed)].map((id) => chip(cast, id, { onclick: () => send([id]) })),
      none,
    );

  const element = h(".stack.tight");
  const draw = (chosen) => {
    const disabled = chosen.length < Math.max(least, 1) || chosen.length > most;
    const done = button(
      "button.primary.big",
      t.chosen(chosen.length, least === most && most),
      () => send(chosen.map((index) => listed[index])),
      { disabled },
    );
    const isChosen = (id, index) => chosen.includes(index);
    return fill(
      element,
      chips(cast, "option", listed, isChosen, (id, index) => draw(toggled(chosen, index))),
      h(".pair", none, done),
    );
  };
  return draw([]);
}

function figureForm(label, limits, answer) {
  const input = h("input", {
    type: "number",
    inputmode: "decimal",
    min: 0,
    required: true,
    "aria-label": label,
    placeholder: label,
    ...limits,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    answer("attest", { number: input.valueAsNumber });
  };
  return h("form.figure", { onsubmit }, input, h("button", t.answer));
}

function yesOrNo({ limit = null }, answer, { cast }) {
  const say = (holds) =>
    button("button.primary.big", cast.word(holds ? "yes" : "no"), () => answer("attest", { holds }));
  return [
    h(".pair", say(true), say(false)),
    limit !== null && figureForm(t.orDistance, { max: 1000, step: "any" }, answer),
  ];
}

function count({ least = 0, most }, answer) {
  if (most > MOST_BUTTONS) return figureForm(t.howMany, { min: least, max: most }, answer);
  return h(
    ".choices.large",
    range(least, most).map((number) => button("button.choice", `${number}`, () => answer("attest", { number }))),
  );
}

/** An action that can be done in only a few ways has a button for each. Any other opens its sheet. */
function action({ action: type, optional, choices = {}, seat }, answer, game) {
  const { properties, required } = game.schemas[type];
  const needed = required.filter((each) => !["type", "seat"].includes(each));
  const isListed = needed.length > 0 && needed.every((name) => choices[name] && properties[name].type === "string");
  const widen = (ways, name) => ways.flatMap((way) => choices[name].map((id) => ({ ...way, [name]: id })));
  const ways = isListed && !properties.at ? needed.reduce(widen, [{}]) : [];
  const isFew = ways.length > 0 && ways.length <= (needed.length > 1 ? MOST_COMBINATIONS : MOST_BUTTONS);
  // Beside "Decline" a button must say what it does. Otherwise the question has said so.
  const label = (way) => (optional ? game.cast.describe({ type, ...way }) : game.cast.details({ type, ...way }));
  const take = (way) =>
    button("button.primary.big", label(way), () => game.act({ type, seat, ...way }), {
      value: Object.values(way).join(" "),
    });
  return h(
    ".choices.large",
    isFew ? ways.map(take) : button("button.primary.big", game.cast.word(type), () => compose(game, type, { seat })),
    optional && button("button.big", game.cast.word("decline"), () => answer("decline")),
  );
}
