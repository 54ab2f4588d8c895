// Where a draft comes from, and where it goes besides the service.

import { h } from "../../core/dom.js";
import { field } from "../../parts/forms.js";
import { errorText, toast } from "../../parts/states.js";
import t from "./strings.js";

/**
 * @typedef {import("../../core/api.js").Api} Api
 * @typedef {import("../../mission-sheet/sheet.js").FileRules} FileRules
 * @typedef {{ id: string, title: string, text: string }} Example
 */

export const TOML = { "Content-Type": "application/toml" };

/** @type {(api: Api, id: string, version?: string) => Promise<string>} */
export const keptText = (api, id, version) =>
  api.text(`/v1/missions/${encodeURIComponent(id)}/file`, { mission_version: version });

/**
 * Sent with no idempotency key, under which the service would keep the answer to every keystroke.
 * @param {Api} api
 * @param {string | File} body
 */
export async function previewOf(api, body) {
  const answer = /** @type {Response} */ (await api.send("POST", "/v1/mission-previews", { body, headers: TOML }));
  return answer.json();
}

/**
 * The service decodes it, since a file from Notepad is often not in UTF-8.
 * @param {Api} api
 * @param {File} file
 */
async function uploadedText(api, file) {
  const { text, mistakes } = await previewOf(api, file);
  if (!text) toast(mistakes[0].message);
  return text;
}

/**
 * @param {Api} api
 * @param {Example[]} examples
 * @param {FileRules[]} kept
 * @param {(text: string) => void} onText
 */
export function startingPoints(api, examples, kept, onText) {
  /** @type {(() => Promise<string>)[]} */
  const readers = [];
  /** @type {(label: string, entries: [string, () => Promise<string>][]) => unknown} */
  const group = (label, entries) =>
    entries.length > 0 &&
    h(
      "optgroup",
      { label },
      entries.map(([title, read]) => h("option", { value: readers.push(read) - 1 }, title)),
    );
  /** @type {(own: boolean) => [string, () => Promise<string>][]} */
  const files = (own) =>
    kept.filter((each) => each.kept?.own === own).map(({ id, title }) => [title, () => keptText(api, id)]);
  /** @type {(control: { value: string }, text: Promise<string>) => void} */
  const take = (control, text) => {
    control.value = "";
    text.then(
      (read) => read && onText(read),
      (error) => toast(errorText(error)),
    );
  };
  const choice = h(
    "select",
    { onchange: () => choice.value && take(choice, readers[choice.value]()) },
    h("option", { value: "" }, t.choose),
    group(t.own, files(true)),
    group(
      t.examples,
      examples.map(({ title, text }) => [title, async () => text]),
    ),
    group(t.others, files(false)),
  );
  const upload = h("input", { type: "file", onchange: () => take(upload, uploadedText(api, upload.files[0])) });
  return h(".fields", field(t.startFrom, choice), field(t.orFile, upload));
}
