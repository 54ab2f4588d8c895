// Opening the table page: on the game as it stands or, with no connection, as this phone last saw it.

import { rulesOfGame, withTerms } from "../../core/missions.js";
import { actionSchemas } from "../../core/schemas.js";
import { connectToGame, connectToSeen } from "../../core/session.js";
import { noteSeen } from "../../offline/last-seen.js";
import { Game } from "./game.js";

/** Lost Wi-Fi often fails nothing: the answer just never comes. */
const PATIENCE_MS = 4000;

/** @param {string} id */
async function read(id) {
  const [{ api, view }, schemas] = await Promise.all([connectToGame(id, "player"), actionSchemas()]);
  const game = new Game(api, await rulesOfGame(api, view.id, "texts,options"), schemas, view);
  await game.readLog();
  return game;
}

/** @param {string} id */
export async function openGame(id) {
  const last = connectToSeen(id, "player");
  if (!last) return read(id);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  /** @type {Game | undefined} */
  const live = await Promise.race([read(id), late]).catch((error) => {
    if (!error.transient) throw error;
  });
  if (live) return live;
  const { view, rules, entries, disputes } = last.seen;
  const game = new Game(last.api, withTerms(rules, { game: id }), await actionSchemas(), view);
  return Object.assign(game, { entries, disputes, online: false });
}

/** @param {Game} game */
export function keepSeen(game) {
  const keep = () => game.failure || noteSeen(game.api.token?.id ?? null, game);
  keep();
  game.onRead = keep;
}
