// From a tap on an action's button to its entry, by the fewest taps that its choices allow.

import { h } from "../../core/dom.js";
import { closeThen } from "../../parts/closing.js";
import { dialog } from "../../parts/forms.js";
import { adviceOn, compose, lettersFor } from "./composer.js";
import { controlOf } from "./habits.js";
import { openings } from "./offers.js";
import { keepAsking } from "./prompts.js";
import t from "./strings.js";
import { wayButtons, waysOf } from "./ways.js";

/**
 * @typedef {import("./game.js").Game} Game
 * @typedef {import("./ways.js").Way} Way
 */

/**
 * Records at once what has nothing to choose. Anything else gets a button for each way, or its form.
 * @param {Game} game
 * @param {string} name An action or a shortcut.
 * @param {Record<string, string>} given
 */
export function press(game, name, given = {}) {
  if (controlOf(game.rules, name).ends && endAtOnce(game, name)) return;
  const ways = game.behind || controlOf(game.rules, name).ends ? null : waysOf(game, name, given);
  if (!ways) compose(game, name, given, { quick: true });
  else if (ways.length === 1) take(game, name, ways[0]);
  else chooseAWay(game, name, ways, given);
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {Way} way
 * @param {import("./onward.js").Onward} [onward]
 */
export function take(game, name, { values, after }, onward = undefined) {
  const before = after ? lettersFor(game, controlOf(game.rules, name).after, after) : [];
  game.post(...before, ...lettersFor(game, name, values).map((letter) => ({ ...letter, onward })));
}

/**
 * Ends a phase or a turn, unless a duty is owed or there is something to say about it.
 * @param {Game} game
 * @param {string} type
 */
function endAtOnce(game, type) {
  const { ends, together } = controlOf(game.rules, type);
  /** @type {string[]} */
  const able = game.behind ? game.held : openings(game, type).map((/** @type {any} */ { seat }) => seat);
  const isPlain = game.behind
    ? able.length === 1 || !game.view.active
    : !game.view.pending.duties.length && waysOf(game, type);
  if (!isPlain) return false;
  const onward = ends === "turn" ? "turn" : undefined;
  game.post(
    ...able.slice(0, together ? undefined : 1).map((seat) => ({ path: "actions", body: { type, seat }, onward })),
  );
  return true;
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {Way[]} ways
 * @param {Record<string, string>} given
 */
function chooseAWay(game, name, ways, given) {
  /** @param {Way} way */
  const choose = (way) => {
    take(game, name, way);
    keepAsking(game, sheet);
  };
  const more = closeThen(() => compose(game, name, given, { more: true }));
  const sheet = dialog(
    game.cast.word(name),
    adviceOn(game, name),
    wayButtons(game, name, ways, choose),
    h("button.plain.quiet", { "data-key": "more", onclick: more }, t.more),
  );
}
