// What has been tapped in and not yet answered. It is kept in the browser's storage, and so outlives the page.

import { newKey } from "../../core/api.js";
import { recall, remember } from "../../core/storage.js";

const GESTURES_KEPT = 60;

/** It holds letters, which `moments.js` describes. */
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

  amend({ key }, changes) {
    this.#keep(this.letters.map((letter) => (letter.key === key ? { ...letter, ...changes } : letter)));
  }

  hold(held) {
    this.#keep(this.letters.map((letter) => ({ ...letter, held })));
  }

  /** Removes a letter that has become entry `seq`. The next, if it was entered blind, was meant to follow on from there. */
  settle({ key, gesture }, seq) {
    const rest = this.letters.filter((letter) => letter.key !== key);
    if (seq && rest[0]?.blind) rest[0].follows = seq;
    this.#keep(rest);
    if (seq) remember(`${this.#name}.sent`, [...this.#sent, { gesture, seq }].slice(-GESTURES_KEPT));
  }

  /** Removes a letter that will not stand, with the rest of its gesture. */
  cancel({ gesture }) {
    this.#keep(this.letters.filter((letter) => letter.gesture !== gesture));
  }

  /** The entries that one gesture on this phone made, of which this is one. */
  enteredWith(seq) {
    const own = this.#sent.find((each) => each.seq === seq);
    return own ? this.#sent.filter(({ gesture }) => gesture === own.gesture).map((each) => each.seq) : [seq];
  }

  get #sent() {
    return recall(`${this.#name}.sent`, []);
  }

  #keep(letters) {
    remember(this.#name, letters.length ? letters : null);
  }
}
