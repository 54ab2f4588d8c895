// The server's keys and its latest receipts for each game, as this phone keeps them.

import { recall, remember } from "../core/storage.js";

const GAMES_KEPT = 50;
const RECEIPTS_KEPT = 5;
const KEYS_KEPT = 20;

/**
 * @typedef {{ id: string, algorithm: string, public_key: string }} Key
 * @typedef {{ stream: string, seq: number, hash: string, key: string, signature: string }} Receipt
 * @typedef {{ items: Key[], receipts: Receipt[], broken: Receipt[] }} Kept
 * `items` are the keys, so that the whole is a file for both `--key` and `--receipts`. The log has disagreed with those
 * that are `broken`, and no later receipt pushes them out.
 */

/**
 * @param {string} game
 * @returns {Kept}
 */
export const keptOf = (game) => recall(`receipts.${game}`, { items: [], receipts: [], broken: [] });

/**
 * @param {string} game
 * @param {Partial<Kept>} change
 */
function keep(game, change) {
  /** @type {string[]} */
  const others = recall("receipts", []).filter((/** @type {string} */ each) => each !== game);
  const old = others.slice(GAMES_KEPT - 1).filter((each) => !keptOf(each).broken.length);
  for (const each of old) remember(`receipts.${each}`, null);
  remember("receipts", [game, ...others.filter((each) => !old.includes(each))]);
  remember(`receipts.${game}`, { ...keptOf(game), ...change });
}

/**
 * @param {string} game
 * @param {Receipt | null | undefined} receipt
 */
export function keepReceipt(game, receipt) {
  if (!receipt) return;
  const others = keptOf(game).receipts.filter(({ signature }) => signature !== receipt.signature);
  keep(game, { receipts: [...others, receipt].slice(-RECEIPTS_KEPT) });
}

/**
 * Reads the keys when the game is first seen, and again only for a receipt under a new one. None is ever replaced.
 * @param {import("../core/api.js").Api} api
 * @param {string} game
 */
export async function keepKeys(api, game) {
  const { items, receipts } = keptOf(game);
  const isKept = (/** @type {string} */ id) => items.some((key) => key.id === id);
  if (items.length > 0 && receipts.every(({ key }) => isKept(key))) return;
  /** @type {Key[]} */
  const listed = (await api.get("/v1/keys")).items;
  const added = listed.filter(({ id }, index) => !isKept(id) && (!index || receipts.some(({ key }) => key === id)));
  keep(game, { items: [...items, ...added].slice(0, KEYS_KEPT) });
}

/**
 * Holds the log against the receipts. An entry that is not among `entries` with its receipt's hash is read afresh, so
 * that nothing stale accuses the server. `agreed` has the signatures of those that this same log has matched before.
 * @param {import("../core/api.js").Api} api
 * @param {string} game
 * @param {{ hash: string }[]} entries
 * @param {Set<string>} agreed
 */
export async function checkReceipts(api, game, entries, agreed) {
  for (const receipt of keptOf(game).receipts.filter(({ signature }) => !agreed.has(signature))) {
    const matches = (/** @type {{ hash: string }} */ { hash }) => hash === receipt.hash;
    const afresh = () => api.get(`/v1/games/${game}/log`, { after: receipt.seq - 1, limit: 1 });
    if (entries.some(matches) || (await afresh()).items.some(matches)) {
      agreed.add(receipt.signature);
    } else {
      const { receipts, broken } = keptOf(game);
      const sound = receipts.filter(({ signature }) => signature !== receipt.signature);
      keep(game, { receipts: sound, broken: [...broken, receipt].slice(0, 2 * RECEIPTS_KEPT) });
    }
  }
}
