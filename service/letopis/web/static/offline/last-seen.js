// The last games that were kept on this phone, as it last saw them, so that their page opens with no connection.

import { recall, remember } from "../core/storage.js";

const GAMES_KEPT = 3;
/** The browser's storage holds about five million characters, and the queue must always find room. */
const MOST_CHARACTERS = 400_000;

/**
 * @typedef {{ view: { id: string }, rules: object, entries: object[], disputes: object[] }} Seen
 * @typedef {{ game: string, token: string | null }} Visit
 */

/** Newest first. @returns {Visit[]} */
export const visits = () => recall("visits", []);

const keyOf = (/** @type {Visit} */ { game, token }) => `seen.${game}.${token}`;

/** @param {Visit[]} kept */
function keepOnly(kept) {
  const keys = kept.map(keyOf);
  for (const key of visits().map(keyOf)) if (!keys.includes(key)) remember(key, null);
  remember("visits", kept.length ? kept : null);
}

/**
 * @param {string} game
 * @param {string | null} token The id of the token that it was read with.
 * @returns {Seen | null}
 */
export const lastSeen = (game, token) => recall(keyOf({ game, token }));

/**
 * @param {string | null} token
 * @param {Seen} seen
 */
export function noteSeen(token, { view, rules, entries, disputes }) {
  const visit = { game: view.id, token };
  const seen = { view, rules, entries, disputes };
  while (seen.entries.length > 1 && JSON.stringify(seen).length > MOST_CHARACTERS) {
    seen.entries = seen.entries.slice(seen.entries.length / 2);
  }
  keepOnly([visit, ...visits().filter((each) => keyOf(each) !== keyOf(visit))].slice(0, GAMES_KEPT));
  remember(keyOf(visit), seen);
}

/** @param {string} token */
export const forgetSeen = (token) => keepOnly(visits().filter((visit) => visit.token !== token));
