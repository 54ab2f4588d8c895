// One screen for a question that gives each of several things to somebody, such as "who holds each marker?".

import { fill, h } from "../../core/dom.js";
import { chip } from "./chips.js";
import t from "./strings.js";

/** @typedef {{ action: string, choices: Record<string, string[]> }} Prompt */

/**
 * The field of the prompt's action that is a map, if the prompt lists both its keys and its values.
 * @param {Prompt} prompt
 */
export const mapField = ({ choices = {} }) => Object.keys(choices).find((field) => `${field}.value` in choices);

/**
 * A row for each key. It starts as the log has it, so only what has changed takes a tap.
 * @param {import("./game.js").Game} game
 * @param {Prompt} prompt
 * @param {(type: string, values: object) => void} answer
 */
export function holdersControl({ cast, view }, prompt, answer) {
  const field = mapField(prompt) ?? "";
  const [keys, values] = [prompt.choices[field], prompt.choices[`${field}.value`]];
  const last = new Map(Object.entries(view.display.last_answers[`${prompt.action}.${field}`] ?? {}));
  const chosen = new Map(keys.map((key) => [key, values.includes(last.get(key)) ? last.get(key) : ""]));
  const isAlone = keys.length === 1;
  const rows = h(".holders.scrolling");
  const send = () => answer(prompt.action, { [field]: Object.fromEntries([...chosen].filter(([, value]) => value)) });

  /** @type {(key: string, value: string) => HTMLElement} */
  function choice(key, value) {
    const onclick = () => {
      chosen.set(key, value);
      if (isAlone) send();
      else draw();
    };
    const properties = {
      "aria-pressed": isAlone ? null : chosen.get(key) === value,
      "data-key": `${key} ${value}`,
      onclick,
    };
    return value
      ? chip(cast, value, properties)
      : h("button.choice", { type: "button", value, ...properties }, t.nobody);
  }

  /** @param {string} key */
  const row = (key) =>
    h(
      ".holders-row",
      { role: "group", "aria-label": cast.name(key), "data-of": key },
      h("strong", cast.name(key)),
      h(
        ".choices",
        [...values, ""].map((value) => choice(key, value)),
      ),
    );
  const draw = () => fill(rows, keys.map(row));
  return [
    draw(),
    !isAlone && h("button.primary.big", { type: "button", "data-key": "done", onclick: send }, t.asShown),
  ];
}
