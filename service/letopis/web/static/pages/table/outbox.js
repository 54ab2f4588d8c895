// What has been tapped in and not yet answered. It is kept in the browser's storage, and so outlives the page.

import { newKey } from "../../core/api.js";
import { recall, remember } from "../../core/storage.js";

/**
 * A letter is `{path, body}` with the idempotency `key` that it keeps for good. Once `tried` it may be in the log, so
 * it can only be sent again. One that is `held` came after a refusal, and waits for the player's word. One that
 * `answers` a clause is wanted only if the referee is then asking under that clause.
 */
export class Outbox {
  #name;

  /** A key holds for one token only, so each token has an outbox of its own. */
  constructor(game, token) {
    this.#name = `outbox.${game}.${token?.id}`;
  }

  get letters() {
    return recall(this.#name, []);
  }

  /** With `ahead`, they go before every letter that has not been tried. */
  add(requests, ahead) {
    const letters = this.letters;
    const place = ahead ? letters.filter((letter) => letter.tried).length : letters.length;
    letters.splice(place, 0, ...requests.map((request) => ({ ...request, key: newKey() })));
    this.#keep(letters);
  }

  markTried({ key }) {
    this.#keep(this.letters.map((letter) => (letter.key === key ? { ...letter, tried: true } : letter)));
  }

  hold(held) {
    this.#keep(this.letters.map((letter) => ({ ...letter, held })));
  }

  /** Removes a letter that has had its answer. */
  settle({ key }) {
    this.#keep(this.letters.filter((letter) => letter.key !== key));
  }

  /** Removes a letter that will not stand, and the answer that was to follow it. */
  cancel({ key }) {
    const letters = this.letters;
    this.#keep(letters.filter((each, index) => each.key !== key && !(each.answers && letters[index - 1]?.key === key)));
  }

  #keep(letters) {
    remember(this.#name, letters.length ? letters : null);
  }
}
