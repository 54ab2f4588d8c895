// A part of a form to which rows are added, and from which they are removed.

import { h } from "../../core/dom.js";
import t from "./strings.js";

/**
 * @template Item
 * @param {object} how
 * @param {(order: number) => string} how.title
 * @param {string} how.add The words on the button.
 * @param {(above: Item[]) => Item} how.fresh What a new row starts as.
 * @param {(item: Item) => { fields: unknown, read: () => Item }} how.row
 * @param {boolean} [how.inline] Whether a row is one line with no heading.
 * @param {Item[]} items
 */
export function rowsEditor({ title, add, fresh, row, inline = false }, items) {
  /** @type {Map<HTMLElement, () => Item>} */
  const rows = new Map();
  const list = h(".stack.tight");
  const read = () => [...rows.values()].map((each) => each());

  function changed() {
    for (const [index, each] of [...rows.keys()].entries())
      each.querySelector("legend")?.replaceChildren(title(index + 1));
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** @param {Item} item */
  function append(item) {
    const { fields, read } = row(item);
    const onclick = () => {
      rows.delete(group);
      group.remove();
      changed();
      more.focus();
    };
    const remove = h("button.plain", { type: "button", "aria-label": t.remove, title: t.remove, onclick }, "✕");
    /** @type {HTMLElement} */
    const group = inline
      ? h("fieldset.pack-line", h("legend.visually-hidden"), fields, remove)
      : h("fieldset.pack-row", h("legend"), h(".stack.tight", fields), remove);
    rows.set(group, read);
    list.append(group);
    return group;
  }

  function onclick() {
    const group = append(fresh(read()));
    changed();
    /** @type {HTMLElement | null} */ (group.querySelector("input, select"))?.focus();
  }

  /** @param {Item[]} replacements */
  function set(replacements) {
    rows.clear();
    list.replaceChildren();
    for (const item of replacements) append(item);
    changed();
  }

  const more = h("button", { type: "button", onclick }, add);
  const element = h(".stack.tight", list, h(".row", more));
  set(items);
  return { element, read, set };
}

/**
 * A part of the form that stays folded until it is wanted, or holds a mistake.
 * @param {string} title
 * @param {unknown[]} children
 */
export const folded = (title, ...children) => h("details", h("summary", title), h(".stack.folded", children));
