// The arithmetic behind a place or a rating, in the service's words.

import { h, listOf } from "../core/dom.js";
import { dialog } from "./forms.js";

/**
 * With an `href`, a button leads on to more.
 * @type {(title: string, lines: string[], href: string | null, label: string) => void}
 */
export const showWorkings = (title, lines, href, label) =>
  dialog(title, listOf("ul.list.workings", lines), href && h(".row", h("a.button", { href }, label)));
