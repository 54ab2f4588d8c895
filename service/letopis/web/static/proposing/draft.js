// A correction that the players put together, step by step, before they agree to it.

import { previewOf } from "../bench/preview.js";
import { ApiError, Mistake } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { actionButton, clearTrouble, field, formDialog } from "../parts/forms.js";
import { rulingList } from "../parts/rulings.js";
import { errorText, toast } from "../parts/states.js";
import { momentText } from "../record/wording.js";
import { answer, styled } from "./consent.js";
import { chooseAnEntry } from "./entries.js";
import t from "./strings.js";
import { openWriter, pastOf, questionIn } from "./writing.js";

/**
 * @import { Game } from "../pages/table/game.js"
 * @import { Action } from "../pages/table/moments.js"
 * @import { Edit } from "./entries.js"
 * @typedef {{ seq: number, part?: number, action?: Action }} Place
 * @typedef {Place & { effect: string, cause: string | null, now: { verdict: string }[] }} Change
 * @typedef {{ revision: number, conflict_count: number, changes: Change[], game: Game["view"] | null }} Preview
 */

const SETTLINGS = ["void", "replace", "rewind"];

/** @type {(after: number, actions: Action[]) => object[]} */
const insertions = (after, actions) => actions.map((action) => ({ type: "insert", after, action }));

/** @type {(place: Place) => number} */
const entryBefore = ({ seq, part }) => (part ? seq : seq - 1);

const tell = (/** @type {Error} */ error) => toast(errorText(error));

class Draft {
  /** The remedies of each step. @type {object[][]} */
  #steps = [];
  /** @type {Preview | undefined} */
  #seen;
  /** @type {HTMLDialogElement | undefined} */
  #sheet;
  #outlook = h(".stack");

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.seat = game.held[0];
  }

  choose = () => chooseAnEntry(this.game, (edit, move) => this.#edit(edit, move).catch(tell));

  /** @type {(steps: object[][], before?: Place) => Promise<Preview>} */
  #preview = (steps, before) =>
    this.game.api.post(`${this.game.path}/proposals/preview`, { seat: this.seat, remedies: steps.flat(), before });

  /** @param {Edit} edit @param {Place} place */
  async #edit(edit, { seq, part = 0, action }) {
    if (edit === "void") return this.#add({ type: "void", seq, part });
    const before = edit === "insert" ? { seq: seq + 1 } : { seq, part };
    const { game: then } = await this.#preview(this.#steps, before);
    const past = await pastOf(this.game, then, entryBefore(before), (actions) => {
      writer.close();
      const [first, ...rest] = actions;
      if (edit === "insert") this.#add(...insertions(seq, actions));
      else this.#add({ type: "replace", seq, part, action: first }, ...insertions(seq, rest));
    });
    const writer = openWriter(past, edit === "replace" ? action : undefined);
  }

  /** Until the service has answered, nothing can be tapped twice. @param {object[]} remedies */
  async #add(...remedies) {
    if (this.#outlook.hasAttribute("aria-busy")) return;
    this.#outlook.setAttribute("aria-busy", "true");
    await this.#show([...this.#steps, remedies]).catch(tell);
    this.#outlook.removeAttribute("aria-busy");
  }

  /** A step that the service turns down is not kept. @param {object[][]} steps */
  async #show(steps) {
    const seen = await this.#preview(steps);
    const question = await this.#question(seen);
    [this.#steps, this.#seen] = [steps, seen];
    if (!steps.length) return this.#sheet?.close();
    const change = (/** @type {Place} */ { seq, part }) =>
      this.#edit("replace", seen.changes.find((each) => each.seq === seq && each.part === part) ?? { seq, part });
    const preview = previewOf(this.game, seen, this.#add.bind(this), change, SETTLINGS);
    const back = actionButton("button.plain", t.back, () => this.#show(steps.slice(0, -1)));
    fill(
      this.#outlook,
      question,
      question ? h("details", h("summary", t.soFar), preview) : h(".outlook", preview),
      h(".row", back, actionButton("button.plain", t.more, this.choose)),
    );
    if (this.#sheet?.open) clearTrouble(this.#outlook.nextElementSibling);
    else this.#open();
    this.#sheet?.scrollTo(0, 0);
  }

  /** A new action may raise questions that nobody answered at the time. @param {Preview} seen */
  async #question({ game: then, changes }) {
    const first = changes.findIndex(({ effect }) => effect === "conflict");
    if (!then || changes[first].cause !== "unanswered") return null;
    const after = entryBefore(changes[first]);
    const past = await pastOf(this.game, then, after, (actions) => this.#add(...insertions(after, actions)));
    const instructions = changes[first - 1]?.now.filter(({ verdict }) => verdict === "instructed") ?? [];
    return h(
      ".stack.tight",
      h("h3", t.asked),
      h("p.quiet.small", momentText(past.rules, then)),
      instructions.length > 0 && rulingList(past.rules, instructions),
      questionIn(past),
    );
  }

  #open() {
    const { held, cast } = this.game;
    const label = held.length === cast.seats.length ? t.apply : t.propose;
    const reason = h("textarea", { name: "reason", rows: 2, maxlength: 4000, placeholder: t.usualReason });
    const propose = () => this.#propose(reason.value.trim() || t.usualReason);
    const sheet = formDialog(t.title, label, propose);
    // A question may have a form of its own, and a field that is there at the opening would call up the keyboard.
    const form = sheet.querySelector("form");
    form.prepend(field(t.reason, reason));
    form.before(this.#outlook);
    this.#sheet = sheet;
  }

  /** A phone agrees at once for its own other seats. @param {string} reason */
  async #propose(reason) {
    const { api, path, held } = this.game;
    if (this.#seen?.conflict_count) throw new Mistake(t.unsettled);
    const body = { seat: this.seat, reason, remedies: this.#steps.flat() };
    try {
      const { id, awaiting } = await api.post(`${path}/proposals`, body, {
        headers: { "If-Match": `"${this.#seen?.revision}"` },
      });
      await answer(
        this.game,
        id,
        held.filter((/** @type {string} */ seat) => awaiting.includes(seat)),
      );
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 412)) throw error;
      await this.#show(this.#steps);
      throw new Mistake(t.stale);
    }
  }
}

/** @param {Game} game */
export const putRight = (game) => styled().then(new Draft(game).choose);
