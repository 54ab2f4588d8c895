// The file's text, with its lines numbered and those that have a mistake marked.

import { fill, h } from "../../core/dom.js";
import t from "./strings.js";

/**
 * A hidden copy of the text wraps exactly as the text area above it does, and carries the numbers and marks.
 * @param {() => void} onEdit
 */
export function sourceEditor(onEdit) {
  const copy = h("ol.source-lines", { "aria-hidden": "true" });
  const typing = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", autocorrect: "off" };
  /** @type {HTMLTextAreaElement} */
  const area = h("textarea", { ...typing, "aria-label": t.file, oninput: edited });
  const element = h(".source", h(".source-text", copy, area));
  const lines = () => area.value.split("\n");
  /** @type {number[]} */
  let marked = [];

  function draw() {
    fill(
      copy,
      lines().map((line, index) =>
        h("li", { class: marked.includes(index + 1) && "mistaken" }, h("span", line || " ")),
      ),
    );
  }

  function edited() {
    draw();
    onEdit();
  }

  return {
    element,
    text: () => area.value,
    /** @param {string} text */
    set(text) {
      area.value = text;
      marked = [];
      draw();
    },
    /** @param {number[]} numbers */
    mark(numbers) {
      marked = numbers;
      draw();
    },
    /** @param {number} number */
    goTo(number) {
      const start = lines()
        .slice(0, number - 1)
        .reduce((sum, line) => sum + line.length + 1, 0);
      area.focus({ preventScroll: true });
      area.setSelectionRange(start, start);
      copy.children[number - 1]?.scrollIntoView({ block: "center" });
    },
  };
}
