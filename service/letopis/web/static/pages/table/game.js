// The game as this phone knows it, kept in step with the service over a connection that comes and goes.

import { coalesced, follow } from "../../core/live.js";
import { Cast } from "./cast.js";
import { Outbox } from "./outbox.js";

const RECENT_ENTRIES = 40;
const POLL_MS = 3000;
const SLOW_MS = 2500;

export class Game {
  entries = [];
  disputes = [];
  online = true;
  /** What ended this phone's access, if anything has. */
  failure = null;
  /** Whether a tap is on its way, and its answer is expected any moment. */
  busy = false;
  onChange = () => {};
  onRefusal = () => {};

  #streaming = false;
  #sending = false;
  #poll;
  #slow;

  constructor(api, rules, schemas, view) {
    Object.assign(this, { api, rules, schemas, view, path: `/v1/games/${view.id}` });
    this.outbox = new Outbox(view.id, api.token);
    this.sync = coalesced(() => this.#sync());
  }

  async start() {
    await this.#read(true);
    const onState = (open) => {
      this.#streaming = open;
      this.sync();
    };
    follow(this.api, `${this.path}/stream`, { after: this.view.seq, onChange: this.sync, onState });
    this.sync();
  }

  get held() {
    return this.view.imported ? [] : this.view.own_seats;
  }

  /** Whether play has gone on past the last thing heard from the service, so that `pending` is out of date. */
  get behind() {
    return this.outbox.letters.length > 0 && (!this.online || (this.#sending && !this.busy));
  }

  act(...actions) {
    this.post(...actions.map((body) => ({ path: "actions", body })));
  }

  /** While the queue is stopped, what the player enters is what it stopped for, and so goes first. */
  post(...requests) {
    const isStopped = this.online && !this.#sending && !this.#next();
    this.outbox.add(requests, isStopped && (this.outbox.letters[0]?.held || !this.#mustWait(requests[0])));
    this.busy = this.online;
    clearTimeout(this.#slow);
    this.#slow = setTimeout(() => this.#rest(), SLOW_MS);
    this.onChange();
    this.sync();
  }

  /** Takes back letters that have never left this phone. */
  withdraw(...letters) {
    const untried = this.outbox.letters.filter((letter) => !letter.tried);
    for (const { key } of letters) if (untried.some((letter) => letter.key === key)) this.outbox.cancel({ key });
    this.onChange();
    this.sync();
  }

  resume() {
    this.outbox.hold(false);
    this.sync();
  }

  #rest() {
    clearTimeout(this.#slow);
    this.busy = false;
    this.onChange();
  }

  async #sync() {
    clearTimeout(this.#poll);
    try {
      // A letter that is tried can no longer be withdrawn, so a doubtful connection is tested with a read.
      if (!this.online) await this.#read();
      this.online = true;
      do {
        await this.#sendAll();
        await this.#read();
      } while (this.#next());
    } catch (error) {
      if (error.transient) this.online = false;
      else this.failure = error;
    }
    this.#rest();
    if (!this.failure && !(this.online && this.#streaming)) this.#poll = setTimeout(this.sync, POLL_MS);
  }

  #next() {
    const [letter] = this.outbox.letters;
    return letter && (letter.tried || !(letter.held || this.#mustWait(letter))) ? letter : null;
  }

  /** Whether it would only be refused for coming before the answer to a prompt. */
  #mustWait({ body: { type, seat } }) {
    const { prompt, actions } = this.view.pending;
    return prompt && this.rules.actions.includes(type) && !actions[seat]?.some((offer) => offer.type === type);
  }

  async #sendAll() {
    this.#sending = true;
    try {
      for (let letter; (letter = this.#next());) {
        const unasked = !letter.tried && letter.answers && letter.answers !== this.view.pending.prompt?.clause;
        if (unasked) this.outbox.settle(letter);
        else await this.#send(letter);
      }
    } finally {
      this.#sending = false;
    }
  }

  async #send(letter) {
    this.outbox.markTried(letter);
    try {
      const { pending } = await this.api.post(`${this.path}/${letter.path}`, letter.body, { key: letter.key });
      if (pending) this.view = { ...this.view, pending };
      this.outbox.settle(letter);
    } catch (error) {
      if (error.transient || error.status === 401) throw error;
      this.outbox.cancel(letter);
      this.outbox.hold(true);
      this.onRefusal(letter, error);
    }
  }

  async #read(afresh = false) {
    const after = afresh ? Math.max(0, this.view.seq - RECENT_ENTRIES) : this.entries.at(-1).seq;
    const [view, news] = await Promise.all([this.api.get(this.path), this.api.all(`${this.path}/log`, { after })]);
    if (afresh || news.some(({ body }) => body.dispute || body.claim)) {
      this.disputes = await this.api.all(`${this.path}/disputes`);
    }
    // An undo or a correction changes how entries that were read before it stand.
    if (!afresh && news.some(({ body }) => body.base)) return this.#read(true);
    this.entries = [...(afresh ? [] : this.entries), ...news].slice(-RECENT_ENTRIES);
    this.view = view;
    this.cast = new Cast(this.rules, view);
  }
}
