// Taking a game home as one file, with the keys and receipts that this phone keeps of it.

import { Mistake, saveFile } from "../core/api.js";
import { h } from "../core/dom.js";
import { pick } from "../core/language.js";
import { actionButton } from "../parts/forms.js";
import { notice } from "../parts/states.js";
import { keptOf } from "./receipts.js";

/** @typedef {import("../core/api.js").Api} Api */

const t = pick({
  en: {
    save: "Save the game",
    receipts: "Save the receipts",
    leftOut: "The server left your receipts out of the file. They are saved beside it.",
    disagrees: "The log disagrees with this phone’s receipt.",
    advice: (/** @type {number} */ seq) =>
      `The server signed for entry ${seq}, and now has another one or none. It may have been restored from a backup. Save the proof, and tell the organiser.`,
  },
  ru: {
    save: "Сохранить партию",
    receipts: "Сохранить квитанции",
    leftOut: "Сервер не включил ваши квитанции в файл. Они сохранены отдельно.",
    disagrees: "Журнал расходится с квитанцией на этом телефоне.",
    advice: (/** @type {number} */ seq) =>
      `Сервер расписался за запись ${seq}, а теперь она другая или её нет. Возможно, его восстановили из резервной копии. Сохраните доказательство и скажите организатору.`,
  },
});

const saveReceipts = (/** @type {string} */ game) =>
  saveFile(new Blob([JSON.stringify(keptOf(game))], { type: "application/json" }), `receipts-${game}.json`);

/**
 * The server signs the whole file, so it is the one to write the receipts in. The phone sees that it did.
 * @param {Api} api
 * @param {string} game
 */
async function saveGame(api, game) {
  const kept = keptOf(game);
  const keys = kept.items.map(({ id, public_key }) => `${id}.${public_key}`);
  const receipts = [...kept.broken, ...kept.receipts].map((it) => [it.seq, it.hash, it.key, it.signature].join("."));
  const query = { keys: keys.join() || null, receipts: receipts.join() || null };
  const page = await api.download(`/v1/games/${game}/replay.html`, query, `game-${game}.html`);
  const ending = (await page.text()).split("</html>\n").at(-1) ?? "";
  // This script is inside every saved page, where a comment's opening must not be spelt out.
  const lines = [...keys.map((key) => `key ${key}`), ...receipts.map((receipt) => `receipt ${game}.${receipt}`)];
  if (lines.every((line) => ending.includes(`\x3c!-- letopis ${line} -->\n`))) return;
  saveReceipts(game);
  throw new Mistake(t.leftOut);
}

/**
 * @param {string} selector
 * @param {Api} api
 * @param {string} game
 */
export const saveButton = (selector, api, game) =>
  actionButton(selector, t.save, () => saveGame(api, game), { "data-key": "save" });

/**
 * @param {Api} api
 * @param {string} game
 */
export function receiptWarning(api, game) {
  const { broken } = keptOf(game);
  if (!broken.length) return null;
  return notice(
    "bad.stack.tight.receipts",
    h("p", h("strong", t.disagrees), " ", t.advice(Math.min(...broken.map(({ seq }) => seq)))),
    h(".row", saveButton("button", api, game), h("button", { onclick: () => saveReceipts(game) }, t.receipts)),
  );
}
