// Editing the roster of an army list on its way to a tournament.

import { Mistake } from "../core/api.js";
import { loadStyles } from "../core/styles.js";
import { openRosterEditor } from "./editor.js";
import { isPlayable } from "./shape.js";
import t from "./strings.js";

/** @type {(list: File | string) => Promise<string>} */
const inBase64 = (list) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([list]));
  });

/**
 * @param {string} title
 * @param {import("../tournament/types.js").Api} api
 * @param {string} mission
 * @param {File | string} list
 * @param {(edited: { file: string, roster: object }) => Promise<unknown>} handIn
 */
export async function editList(title, api, mission, list, handIn) {
  const [{ roster_schema: schema }, read, file] = await Promise.all([
    api.get(`/v1/missions/${mission}/setup-form`),
    api.post("/v1/rosters", list, { query: { mission } }),
    inBase64(list),
    loadStyles(new URL("style.css", import.meta.url)),
  ]);
  openRosterEditor(title, schema, read, (roster) => {
    if (!isPlayable(schema, roster)) throw new Mistake(t.fillInFirst);
    return handIn({ file, roster });
  });
}
