// Bringing in a file or a pasted text: it is read and shown first, and used only once the reader agrees.

import { Mistake } from "../core/api.js";
import { fill, h, listOf } from "../core/dom.js";
import { actionButton, field } from "../parts/forms.js";
import { errorText, notice } from "../parts/states.js";
import { readingControls } from "./reading.js";
import t from "./strings.js";

/** The service puts first the warnings that may change play. */
const WARNINGS_OPEN = 5;

/**
 * @typedef {import("./reading.js").Corrections} Corrections
 * @typedef {{warnings: string[], reading?: import("./reading.js").Reading} & Record<string, any>} Answer
 * @typedef {object} Importing
 * @property {import("../core/api.js").Api} api
 * @property {string} path The route, which takes `dry_run`.
 * @property {() => object} [query] Its other parameters.
 * @property {{label: string, hint: string, example: string}} paste What to say of the box for pasting.
 * @property {HTMLElement[]} [settings] Fields that `query` reads.
 * @property {(answer: Answer) => unknown} understood Draws what the file was understood to hold.
 * @property {string} confirmLabel
 * @property {(file: File | string, query: object, answer: Answer) => Promise<unknown> | void} confirm
 */

/** @param {Importing} importing */
export function importer({ api, path, query = () => ({}), paste, settings = [], understood, confirmLabel, confirm }) {
  const text = h("textarea", { rows: 6, placeholder: paste.example, oninput: () => choose(null) });
  const picker = h("input.visually-hidden", { type: "file", onchange: pick });
  const show = actionButton("button.primary", t.preview, preview);
  const shown = h(".stack.import-preview", { "aria-live": "polite" });
  /** @type {File | null} */
  let file = null;
  /** @type {Corrections} */
  let corrections = {};
  let latest = 0;

  /** @param {File | null} chosen */
  function choose(chosen) {
    [file, corrections] = [chosen, {}];
    latest += 1;
    show.hidden = false;
    fill(shown);
  }

  async function pick() {
    const [picked] = picker.files;
    if (!picked) return;
    // A copy, so that what is imported is what was shown, even if the file is saved again meanwhile.
    choose(new File([await picked.arrayBuffer()], picked.name));
    // Otherwise the browser would ignore the same file, chosen again after it has been put right.
    [picker.value, text.value] = ["", ""];
    await preview();
  }

  async function preview() {
    const body = file ?? text.value;
    if (!file && !text.value.trim()) throw new Mistake(t.nothing);
    const [asked, parameters] = [++latest, { ...query(), ...corrections }];
    const dryRun = { query: { ...parameters, dry_run: true } };
    const [answer, error] = await api.post(path, body, dryRun).then(
      (read) => [read, null],
      (refusal) => [null, refusal],
    );
    if (asked !== latest) return;
    const reading = answer?.reading ?? error?.problem?.reading;
    const correct = (/** @type {Corrections} */ changed) => {
      corrections = changed;
      preview();
    };
    const wasHidden = show.hidden;
    show.hidden = Boolean(answer);
    fill(
      shown,
      h("h2", { tabindex: -1, "data-key": "preview" }, file ? h("bdi", file.name) : t.pasted),
      error ? notice("bad", errorText(error)) : warningList(answer.warnings),
      reading && readingControls(reading, corrections, correct, Boolean(file)),
      answer && understood(answer),
      answer &&
        h(
          ".row.import-confirm",
          actionButton("button.primary", confirmLabel, () => confirm(body, parameters, answer)),
        ),
    );
    if (answer && !wasHidden) shown.firstChild.focus();
    if (!wasHidden) shown.scrollIntoView({ block: "start" });
  }

  const refresh = () => shown.firstChild && preview();
  return h(
    ".stack.importer",
    settings.length > 0 && h(".stack", { onchange: refresh }, settings),
    field(paste.label, text, paste.hint),
    h(".row", show, h("label.button", picker, t.file)),
    shown,
  );
}

/** @param {string[]} warnings */
function warningList(warnings) {
  const rest = warnings.slice(WARNINGS_OPEN);
  if (!warnings.length) return notice("good", t.noWarnings);
  const more = rest.length > 0 && h("details", h("summary", t.moreWarnings(rest.length)), listOf("ul", rest));
  return notice("warn", listOf("ul", warnings.slice(0, WARNINGS_OPEN)), more);
}

/**
 * A table of what was understood, which scrolls by itself if it is long or wide.
 * @param {string} caption
 * @param {string[]} headings
 * @param {unknown[][]} rows
 */
export function understoodTable(caption, headings, rows) {
  const cells = (/** @type {string} */ tag, /** @type {unknown[]} */ row) => row.map((cell) => h(tag, h("bdi", cell)));
  const lines = rows.map((row) => h("tr", cells("td", row)));
  const table = h("table", h("thead", h("tr", cells("th", headings))), h("tbody", lines));
  const region = { role: "region", tabindex: 0, "aria-label": caption };
  return h(".stack.tight", h("h3", caption), h(".import-table", region, table));
}
