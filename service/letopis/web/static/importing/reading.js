// How a file was read, with a control to correct each part of it.

import { h } from "../core/dom.js";
import { field, select } from "../parts/forms.js";
import t from "./strings.js";

/**
 * @typedef {{number: number, title: string, meaning: string | null, values: string[]}} Column
 * @typedef {object} Reading
 * @property {string | null} encoding
 * @property {boolean} encoding_guessed
 * @property {string | null} worksheet
 * @property {string[]} worksheets
 * @property {number | null} header_row
 * @property {Column[]} columns
 * @property {Record<string, string>} meanings
 * @typedef {{encoding?: string, worksheet?: string, header_row?: number, columns?: string}} Corrections
 */

const ENCODINGS = [
  "utf-8",
  "windows-1251",
  "koi8-r",
  "cp866",
  "mac-cyrillic",
  "windows-1252",
  "windows-1250",
  "utf-16",
];
const HEADER_ROWS = 30;
const VALUES_SHOWN = 3;

/**
 * A correction drops those that rested on it: another header has other columns.
 * @param {Reading} reading
 * @param {Corrections} corrections
 * @param {(changed: Corrections) => void} correct
 * @param {boolean} isFile Pasted text has no encoding to choose.
 */
export function readingControls(reading, corrections, correct, isFile) {
  const { encoding, worksheet } = corrections;
  const headerRow = reading.header_row ?? 0;

  /** @param {number} number @param {string} meaning */
  function setMeaning(number, meaning) {
    const now = (/** @type {Column} */ column) => {
      if (column.number === number) return meaning;
      return column.meaning && column.meaning !== meaning ? column.meaning : "ignore";
    };
    const columns = reading.columns.map((column) => `${column.number}=${now(column)}`).join();
    correct({ encoding, worksheet, header_row: headerRow, columns });
  }

  const columnRow = (/** @type {Column} */ { number, title, meaning, values }) => {
    const choices = [["ignore", t.leftOut], ...Object.entries(reading.meanings)];
    const cells = values.filter(Boolean).slice(0, VALUES_SHOWN).join(" · ");
    const control = choice(`column ${number}`, choices, meaning ?? "ignore", (value) => setMeaning(number, value));
    return h(
      "li",
      { class: !meaning && "left-out" },
      field(title || t.column(number), control, /** @type {any} */ (cells || null)),
    );
  };

  const known = [...new Set([reading.encoding ?? "", ...ENCODINGS])].map((name) => [name, name || "—"]);
  const rows = Array.from({ length: HEADER_ROWS + 1 }, (_, row) => [`${row}`, row ? t.row(row) : t.noHeader]);
  const sheets = reading.worksheets.map((name) => [name, name]);
  const fields = [
    isFile &&
      !sheets.length &&
      field(
        reading.encoding_guessed ? t.encodingGuessed : t.encoding,
        choice("encoding", known, reading.encoding ?? "", (value) => correct({ encoding: value || undefined })),
      ),
    sheets.length > 1 &&
      field(
        t.worksheet,
        choice("worksheet", reading.worksheet ? sheets : [["", "—"], ...sheets], reading.worksheet ?? "", (value) =>
          correct({ worksheet: value || undefined }),
        ),
      ),
    reading.header_row !== null &&
      field(
        t.header,
        choice("header", rows, `${headerRow}`, (value) => correct({ encoding, worksheet, header_row: Number(value) })),
      ),
  ];
  if (!fields.some(Boolean)) return null;
  return h(
    "section.stack.tight",
    h("h3", t.howRead),
    h(".import-fields", fields),
    reading.columns.length > 0 && h("ul.import-fields.import-columns", reading.columns.map(columnRow)),
  );
}

/**
 * @param {string} key
 * @param {string[][]} choices
 * @param {any} chosen
 * @param {(value: string) => void} onChange
 */
function choice(key, choices, chosen, onChange) {
  const control = select(key, choices, chosen, { "data-key": key, onchange: () => onChange(control.value) });
  return control;
}
