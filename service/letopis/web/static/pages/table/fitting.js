// Asking the service where a form's pieces may go, and saying what it answered.

import { ApiError } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { coalesced } from "../../core/live.js";
import t from "./placing-strings.js";

/**
 * @typedef {import("./game.js").Game & { path: string, earlier?: object }} Game
 * A sheet over an `earlier` moment of the game has the query that names it.
 * @typedef {Record<string, any>} Action
 * @typedef {{ id: string, at: number[] }} Piece
 * @typedef {{ fit: string, action: Action | null, pieces: Piece[], wished: Piece[], touching: string[], shift: number,
 *   culprits: string[], rulings: { text: string, subjects?: string[] }[] }} Placement
 */

const PLACES = ["at", "to", "by", "pieces", "counters"];
const PATIENCE_MS = 6000;

/** @param {any} value */
const holdsAPoint = (value) =>
  value instanceof Object && (typeof value[0] === "number" || Object.values(value).some(Array.isArray));

/** @param {Action} action */
export const hasPositions = (action) => PLACES.some((field) => holdsAPoint(action[field]));

/** @param {Game} game */
const canAsk = (game) => Boolean(game.earlier || (game.online && !game.behind));

/**
 * It is sent with no idempotency key, under which the service would keep its answer.
 * @param {Game} game
 * @param {{ action: Action, slack?: number }} body
 * @returns {Promise<Placement | null>} Null if no answer came in time, or the action is not yet well formed.
 */
async function placementOf({ api, path, earlier }, body) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const options = { body, query: earlier, signal: patience.signal };
    return await (await api.send("POST", `${path}/placements/preview`, options)).json();
  } catch (error) {
    if (error instanceof ApiError || error instanceof DOMException || error instanceof TypeError) return null;
    throw error;
  }
}

/**
 * The models at fault that the rulings do not name themselves, as one on a whole unit does not.
 * @param {Game} game
 * @param {Placement} placement
 */
function blame({ cast }, { culprits, rulings, wished }) {
  const unnamed = culprits.filter((id) => !rulings.some(({ subjects }) => subjects?.includes(id)));
  return unnamed.length > 0 && wished.length > 1 && t.atFault(cast.names(unnamed));
}

/**
 * A line that names the models for which an action was refused, once the service has said which.
 * @param {Game} game
 * @param {Action} action
 */
export function culpritsOf(game, action) {
  if (!hasPositions(action) || !canAsk(game)) return null;
  const line = h("p.culprits", { role: "status" });
  placementOf(game, { action }).then((placement) => placement && fill(line, blame(game, placement)));
  return line;
}

export class Fitting {
  /** Whether the positions are a finger's, and give way to the nearest legal ones. Typed ones stand as they are. */
  isRough = false;
  /** @type {Placement | null} */
  answer = null;
  isWaiting = false;
  /** @type {{ action: Action, slack: number } | null} */
  #wish = null;
  #game;
  #fetch;

  /**
   * @param {Game} game
   * @param {() => void} onAnswer
   */
  constructor(game, onAnswer) {
    this.#game = game;
    this.#fetch = coalesced(async () => {
      const wish = this.#wish;
      const answer = wish && (await placementOf(game, wish));
      if (wish !== this.#wish) return;
      [this.answer, this.isWaiting] = [answer, false];
      onAnswer();
    });
  }

  /**
   * @param {Action | null} whole The form's action, unless something that it needs is missing.
   * @param {number} slack How many inches a finger may be off.
   */
  ask(whole, slack) {
    const action = whole && hasPositions(whole) ? { ...whole, note: undefined } : null;
    if (JSON.stringify(action) === JSON.stringify(this.#wish?.action ?? null)) return;
    this.#wish = action && { action: structuredClone(action), slack: this.isRough ? slack : 0 };
    [this.answer, this.isWaiting] = [null, Boolean(action) && canAsk(this.#game)];
    if (this.isWaiting) this.#fetch();
  }

  /** The action that is shown in place of the form's own, if there is one. */
  get chosen() {
    return this.isRough ? this.answer?.action : null;
  }

  /** What there is to say of the placement, and whether it is a warning. */
  get verdict() {
    const { answer, chosen } = this;
    if (!answer) return { text: this.isWaiting ? t.working : this.#wish && this.isRough && t.unchecked };
    const reason = [answer.rulings[0]?.text, blame(this.#game, answer)].filter(Boolean).join(" ");
    if (!chosen || answer.fit !== "adjusted")
      return { text: [answer.fit === "no_room" && t.noRoom, reason].filter(Boolean).join(" "), warns: Boolean(reason) };
    const change = answer.shift >= 0.05 ? t.adjusted(number(answer.shift, 1)) : t.rearranged;
    return { text: reason ? `${change} ${t.asGiven} ${reason}` : change };
  }
}
