// Choosing with one tap.

import { h } from "../../core/dom.js";

/** A button that names an id or a code, in its seat's colour if it has one. */
export function chip(cast, id, properties, label = cast.name(id)) {
  return h(
    "button.choice",
    { type: "button", value: `${id}`, "data-seat": cast.owner(id), ...properties },
    label,
    marks(cast, id),
  );
}

/** What a model or a unit bears. */
export const marks = (cast, id) => cast.borne(id).map((marker) => h("span.badge.warn.borne", cast.name(marker)));

export const group = (label, ...children) => h("fieldset.group", h("legend", label), children);

/** `isChosen` and `onTap` take an option and its index. `key` tells the group apart, for the keyboard's focus. */
export function chips(cast, key, options, isChosen, onTap) {
  const button = (id, index) =>
    chip(cast, id, {
      "aria-pressed": isChosen(id, index),
      "data-key": `${key} ${index}`,
      onclick: () => onTap(id, index),
    });
  return h(".choices", options.map(button));
}

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
