// The game as this phone knows it, kept in step with the service over a connection that comes and goes.

import { newKey } from "../../core/api.js";
import { coalesced, follow } from "../../core/live.js";
import { checkReceipts, keepKeys, keepReceipt } from "../../record/receipts.js";
import { Cast } from "./cast.js";
import { controlOf } from "./habits.js";
import { AGREEMENTS, momentOf, standing } from "./moments.js";
import { ending, sequel } from "./onward.js";
import { Outbox } from "./outbox.js";

const RECENT_ENTRIES = 40;
const POLL_MS = 3000;
const SLOW_MS = 2500;

/** Whether the log still holds the `last` entry that was read, as it may not after a restore from a backup. */
const continues = (last, view, news) => (news.length ? news[0].prev : view.seq > last.seq ? last.hash : view.hash) === last.hash;

export class Game {
  api;
  rules;
  schemas;
  path;
  view;
  cast;
  entries;
  disputes = [];
  online = true;
  /** What ended this phone's access, if anything has. */
  failure = null;
  /** Whether a tap is on its way, and its answer is expected any moment. */
  busy = false;
  /** Whether the service has been asked to roll all that is due, and only questions have come between since. */
  rolling = false;
  /** The moment that the controls under the player's thumb were drawn for. */
  shown;
  /** What the last tap's letters have in common. */
  gesture;
  onChange = () => {};
  /** Hears that the log has gone on. */
  onRead = () => {};
  /** These hear of a refused letter, a gesture that would stand only in part, a late letter, and a shortcut that led nowhere. */
  onRefusal = () => {};
  onPartial = () => {};
  onStale = () => {};
  onAstray = () => {};

  #syncing = null;
  #streaming = false;
  #sending = false;
  /** The receipts that the log, as this phone has been reading it, has matched. */
  #agreed = new Set();
  #poll;
  #slow;

  constructor(api, rules, schemas, view) {
    Object.assign(this, { api, rules, schemas, view, entries: [], path: `/v1/games/${view.id}` });
    this.cast = new Cast(rules, view);
    this.outbox = new Outbox(view.id, api.token);
    this.sync = coalesced(() => (this.#syncing = this.#sync()));
    // The first release kept its letters without these.
    for (const letter of this.outbox.letters.filter(({ seen }) => !seen)) {
      this.outbox.amend(letter, { gesture: letter.key, blind: true, seen: this.moment, tried: letter.tried && view.revision });
    }
  }

  /** Reads the last entries, and the disputes. */
  async readLog() {
    const after = Math.max(0, this.view.seq - RECENT_ENTRIES);
    const lists = [this.api.all(`${this.path}/log`, { after }), this.api.all(`${this.path}/disputes`)];
    const [entries, disputes] = await Promise.all(lists);
    // What came after the game was read is left to the stream, since the disputes may not show it yet.
    [this.entries, this.disputes] = [entries.filter(({ seq }) => seq <= this.view.seq), disputes];
    await this.#holdToReceipts();
  }

  async #holdToReceipts() {
    await Promise.all([keepKeys(this.api, this.view.id), checkReceipts(this.api, this.view.id, this.entries, this.#agreed)]);
  }

  start() {
    // An open stream tells of all that follows the view, so until then there is nothing to ask.
    const onState = (open) => {
      this.#streaming = open;
      if (!open || !this.online) this.sync();
    };
    // The stream tells of this phone's own entries too, which it reads anyway.
    const onChange = async (seq) => {
      await this.#syncing;
      // The game and its log are read side by side, so either may be the one that is behind.
      if (seq > Math.min(this.view.seq, this.entries.at(-1).seq)) await this.sync();
    };
    follow(this.api, `${this.path}/stream`, { after: this.view.seq, onChange, onState });
    if (!this.online || this.outbox.letters.length > 0) this.sync();
    else this.#poll = setTimeout(() => this.#streaming || this.sync(), POLL_MS);
  }

  get held() {
    return this.view.imported ? [] : this.view.own_seats;
  }

  get moment() {
    return momentOf(this.rules, this.view);
  }

  /** Why the queue has stopped though the service can be reached: "refusal", "stale", "asking" or "early". */
  get stoppage() {
    const [letter] = this.outbox.letters;
    if (!letter || letter.tried || letter.follows || !this.online || this.#sending) return null;
    return letter.held || ["asking", "early"].find((each) => each === standing(this, letter));
  }

  /** Whether play has gone on past the last thing heard from the service, so that `pending` is out of date. */
  get behind() {
    const isAhead = !this.online || (this.#sending && !this.busy) || this.stoppage === "early";
    return this.outbox.letters.length > 0 && isAhead;
  }

  act(...actions) {
    this.post(...actions.map((body) => ({ path: "actions", body })));
  }

  /** One gesture. While the queue is stopped, what the player enters is what it stopped for, and so goes first. */
  post(...requests) {
    const { stoppage, shown: seen } = this;
    const blind = this.behind || (!this.online && !seen.prompt);
    const gesture = (this.gesture = newKey());
    const letters = requests.map((request, index) => ({ ...request, gesture, seen, blind: blind || index > 0 }));
    const playsOn = stoppage === "early" && this.rules.actions.includes(letters[0].body.type);
    this.outbox.add(letters, stoppage && !playsOn);
    this.busy = this.online;
    clearTimeout(this.#slow);
    this.#slow = setTimeout(() => this.#rest(), SLOW_MS);
    this.onChange();
    this.sync();
  }

  /** Takes back gestures that have never left this phone. */
  withdraw(...letters) {
    const tried = this.outbox.letters.filter((letter) => letter.tried);
    for (const letter of letters) if (!tried.some(({ gesture }) => gesture === letter.gesture)) this.outbox.cancel(letter);
    this.onChange();
    this.sync();
  }

  /** The player's word that what waits is to be entered in the game as it now stands. */
  resume() {
    this.outbox.hold(undefined);
    const [first] = this.outbox.letters;
    if (!AGREEMENTS.includes(first.body.type)) this.outbox.amend(first, { seen: this.shown, blind: false, follows: 0 });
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
      if (!(await this.#sendAll())) {
        await this.#read();
        await this.#sendAll();
      }
    } catch (error) {
      if (error.transient) this.online = false;
      else this.failure = error;
    }
    this.#rest();
    if (!this.failure && !(this.online && this.#streaming)) this.#poll = setTimeout(this.sync, POLL_MS);
  }

  /** Says whether anything was sent, after which the game has been read again. */
  async #sendAll() {
    let sent = false;
    try {
      for (let letter; (letter = await this.#next()); sent = true) {
        this.#sending = true;
        const stands = await this.#send(letter);
        await this.#read();
        const body = stands && !this.outbox.letters.length && sequel(this, stands);
        if (body) this.outbox.add([{ ...letter, body, seen: this.moment, blind: false, tried: undefined }]);
      }
    } finally {
      this.#sending = false;
    }
    return sent;
  }

  /** The letter to send now, if there is one. */
  async #next() {
    const [letter] = this.outbox.letters;
    if (!letter || letter.tried) return letter;
    if (letter.held) return null;
    if (letter.follows) {
      const then = letter.follows === this.view.seq ? this.view : await this.api.get(this.path, { at: letter.follows });
      const seen = AGREEMENTS.includes(letter.body.type) ? letter.seen : momentOf(this.rules, then);
      this.outbox.amend(letter, { seen, follows: 0 });
      return this.#next();
    }
    const verdict = standing(this, letter);
    if (verdict === "needless") this.outbox.settle(letter);
    else if (verdict === "stale") this.#setAside(letter);
    else return verdict === "due" ? letter : null;
    return this.#next();
  }

  /** An agreement or an answer that has missed its moment can never be sent. Anything else may still be wanted. */
  #setAside(letter) {
    const isSpent = AGREEMENTS.includes(letter.body.type) || (!letter.blind && letter.seen.prompt);
    if (isSpent) this.outbox.cancel(letter);
    this.outbox.hold(isSpent ? "refusal" : "stale");
    if (isSpent) this.onStale(letter);
  }

  /** Gives the letter as it was sent, if it stands. */
  async #send(unsent) {
    const tried = unsent.tried || this.view.revision;
    const letter = unsent.tried ? unsent : (await this.#standsWhole(unsent)) && (await this.#rehearsed(unsent));
    if (!this.outbox.letters.some(({ key }) => key === letter?.key)) return null;
    this.outbox.amend(letter, { body: letter.body, tried });
    const headers = letter.path === "actions" ? { "If-Match": `"${tried}"` } : {};
    try {
      const { seq, receipt } = await this.api.post(`${this.path}/${letter.path}`, letter.body, { key: letter.key, headers });
      keepReceipt(this.view.id, receipt);
      this.outbox.settle(letter, letter.path === "actions" && seq);
      return letter;
    } catch (error) {
      if (error.transient || error.status === 401) throw error;
      keepReceipt(this.view.id, error.problem?.receipt);
      if (error.status === 412) this.outbox.amend(letter, { body: unsent.body, tried: undefined });
      else this.#drop(letter, () => this.onRefusal(letter, error));
      return null;
    }
  }

  #drop(letter, explain) {
    this.outbox.cancel(letter);
    this.outbox.hold("refusal");
    explain();
  }

  /** A gesture of several actions is entered whole or not at all. Past a question, there is no telling. */
  async #standsWhole(letter) {
    const isPart = ({ gesture, body, answers }) => gesture === letter.gesture && !answers && this.rules.actions.includes(body.type);
    const parts = this.outbox.letters.filter(isPart);
    if (parts.length < 2) return true;
    const body = { actions: parts.map(({ body }) => body) };
    const trial = await this.api.post(`${this.path}/actions/batch/preview`, body).catch((error) => {
      if (error.transient) throw error;
    });
    const index = trial?.stopped?.index;
    if (!index || trial.results.some(({ pending }) => pending.prompt)) return true;
    this.#drop(letter, () => this.onPartial(parts.slice(0, index), parts[index], trial.stopped.refusal.rulings));
    return false;
  }

  /** A shortcut must lead where it says. The end of a turn stops at the phase in which something is still owed. */
  async #rehearsed(letter) {
    const shorter = letter.onward && controlOf(this.rules, letter.body.type).ends === "turn" && ending(this, "phase");
    if (!letter.expects && (!shorter || this.view.pending.duties.length > 0)) return letter;
    const trial = await this.api.post(`${this.path}/actions`, letter.body, { query: { dry_run: true } }).catch((error) => {
      if (error.transient) throw error;
    });
    if (shorter) return trial?.rulings.every(({ verdict }) => verdict !== "foul") ? letter : { ...letter, body: shorter };
    if (!trial || trial.pending.prompt?.clause === letter.expects.clause) return letter;
    this.#drop(letter, () => this.onAstray(letter));
    return null;
  }

  async #read(afresh = false) {
    const after = afresh ? Math.max(0, this.view.seq - RECENT_ENTRIES) : this.entries.at(-1).seq;
    const [view, news] = await Promise.all([this.api.get(this.path), this.api.all(`${this.path}/log`, { after })]);
    if (!afresh && !continues(this.entries.at(-1), view, news)) {
      this.view = view;
      this.#agreed.clear();
      return this.#read(true);
    }
    if (afresh || news.some(({ body }) => body.dispute || body.claim)) {
      this.disputes = await this.api.all(`${this.path}/disputes`);
    }
    // An undo, a correction or an erasure changes how entries that were read before it stand.
    if (!afresh && news.some(({ body }) => body.base || body.type === "texts_erased")) return this.#read(true);
    this.entries = [...(afresh ? [] : this.entries), ...news].slice(-RECENT_ENTRIES);
    const isNews = news.length > 0 || view.seq !== this.view.seq;
    this.view = view;
    this.cast = new Cast(this.rules, view);
    this.rolling &&= Boolean(view.pending.prompt);
    if (isNews) this.onRead();
    await this.#holdToReceipts();
  }
}
