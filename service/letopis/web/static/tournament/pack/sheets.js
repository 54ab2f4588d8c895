// Saving the standings and the results for a spreadsheet program.

import { h } from "../../core/dom.js";
import { actionButton, dialog } from "../../parts/forms.js";
import t from "./strings.js";

/**
 * @param {import("../types.js").Api} api
 * @param {string} id The tournament's.
 */
export function sheetsButton(api, id) {
  /** @param {[string, string]} sheet */
  function row([name, title]) {
    const buttons = ["xlsx", "csv"].map((format) => {
      const save = () => api.download(`/v1/tournaments/${id}/${name}`, { format, words: true }, `${name}.${format}`);
      return actionButton("button", format.toUpperCase(), save, { "aria-label": `${title}, ${format.toUpperCase()}` });
    });
    return h("li.row.spread", h("span", title), h(".row", buttons));
  }

  const onclick = () => dialog(t.download, h("ul.list", Object.entries(t.sheets).map(row)));
  return h("button.plain", { onclick, "data-key": "sheets" }, t.download);
}
