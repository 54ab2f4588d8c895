// Choosing several things. Like models are counted, not listed.

import { fill, h } from "../../core/dom.js";
import { chip, marks } from "./chips.js";
import t from "./strings.js";

/** @typedef {import("./cast.js").Cast} Cast */

/**
 * The ids in groups that there is no telling apart. A model that bears something, or whose place is known, is alone.
 * @param {Cast} cast
 * @param {string[]} ids
 * @param {boolean} [apart] Only the repeats of an id go together.
 * @returns {string[][]}
 */
export function alike(cast, ids, apart = false) {
  /** @type {Map<string, string[]>} */
  const groups = new Map();
  for (const id of new Set(ids)) {
    const isAlone = apart || cast.borne(id).length > 0 || cast.view.board[id]?.at;
    const key = isAlone ? `only ${id}` : (cast.figures.get(id)?.like ?? id);
    groups.set(key, [...(groups.get(key) ?? []), ...ids.filter((each) => each === id)]);
  }
  return [...groups.values()];
}

/**
 * What to call a group, among others that may be of other units.
 * @param {Cast} cast
 * @param {string[]} group
 * @param {string[]} among
 */
export function groupName(cast, group, among) {
  const size = new Set(group).size;
  if (size === 1) return cast.name(group[0]);
  const { name, unit } = cast.figures.get(group[0]);
  const isOneUnit = among.every((id) => cast.figures.get(id)?.unit === unit);
  return `${name && isOneUnit ? name : cast.name(unit)} ×${size}`;
}

/**
 * An option that is listed twice may be chosen twice. Wounds go to one model until it has no more, then to the next.
 * @param {Cast} cast
 * @param {{ key: string, options: string[], chosen?: string[], most?: number, onChange: (chosen: string[]) => void }} how
 */
export function picker(cast, { key, options, chosen = [], most = options.length, onChange }) {
  const element = h(".choices.picker");
  let apart = false;

  /** @param {string[]} group */
  const countOf = (group) => chosen.filter((id) => group.includes(id)).length;

  /** @type {(group: string[], count: number) => void} */
  function take(group, count) {
    const others = chosen.filter((id) => !group.includes(id));
    chosen = [...others, ...group.slice(0, Math.max(0, Math.min(count, most - others.length)))];
    draw();
    onChange(chosen);
  }

  /** @param {string[]} group */
  function control(group) {
    const [id] = group;
    const count = countOf(group);
    if (group.length === 1) {
      const onclick = () => take(group, 1 - count);
      return chip(cast, id, { "aria-pressed": count > 0, "data-key": `${key} ${id}`, onclick });
    }
    const name = groupName(cast, group, options);
    /** @type {(sign: string, by: number) => HTMLElement} */
    const step = (sign, by) => {
      const properties = { "aria-label": `${sign}1: ${name}`, "data-key": `${key} ${id} ${sign}` };
      return h("button", { type: "button", ...properties, onclick: () => take(group, count + by) }, sign);
    };
    return h(
      ".count",
      { "data-ids": group.join(" "), "data-seat": cast.owner(id) },
      h("span", name, marks(cast, id)),
      step("−", -1),
      h("output", count),
      step("+", 1),
    );
  }

  function draw() {
    const groups = alike(cast, options, apart);
    const isAll = chosen.length === options.length;
    const all = { type: "button", "aria-pressed": isAll, "data-key": `${key} all` };
    const separate = () => {
      apart = true;
      draw();
    };
    fill(
      element,
      most >= options.length &&
        options.length > 2 &&
        h("button", { ...all, onclick: () => take(options, isAll ? 0 : options.length) }, t.all),
      groups.map(control),
      groups.some((group) => new Set(group).size > 1) &&
        h("button.plain", { type: "button", "data-key": `${key} apart`, onclick: separate }, t.oneByOne),
    );
  }

  draw();
  return element;
}
