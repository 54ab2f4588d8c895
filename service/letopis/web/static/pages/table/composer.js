// The sheet in which an action is put together, from its schema and from what the referee offers.

import { fill, h, listOf } from "../../core/dom.js";
import { dialog } from "../../parts/forms.js";
import { chips, group } from "./chips.js";
import { control, hasChoice, isOneTap, isPoint, placeField } from "./fields.js";
import { IMPERSONAL, controlOf } from "./habits.js";
import { ENDINGS, JUDGES, obviousChoice, openings } from "./offers.js";
import { Placer } from "./placer.js";
import { plausible } from "./plausible.js";
import { keepAsking } from "./prompts.js";
import t from "./strings.js";

const NEVER_ASKED = ["type", "seat", "prompt"];

/**
 * Opens the sheet for an action or a shortcut. `above` is put over the fields, and `more` shows the rare ones.
 * A `quick` sheet that holds nothing but choices is recorded by the last of them. Positions that are `rough` give way to
 * the nearest legal ones.
 */
export function compose(game, name, values = {}, { above = null, more = false, quick = false, rough = false } = {}) {
  const composer = new Composer(game, name, values, quick);
  const sheet = dialog(game.cast.word(name), above, adviceOn(game, name), composer.owed(), composer.element);
  composer.moreOpen = more;
  composer.placer.fitting.isRough = rough;
  composer.onDone = () => (game.outbox && !composer.control.ends ? keepAsking(game, sheet) : sheet.close());
  // Drawn after the sheet is open, so that no field takes the focus and calls up a phone's keyboard.
  composer.redraw();
  return sheet;
}

export function adviceOn({ cast }, name) {
  const words = cast.rules.terms[`${name}.advice`] ?? t.advice[name];
  return words && h("p.quiet", words);
}

/** What an action or a shortcut puts in the outbox. */
export function lettersFor({ cast }, name, values) {
  const { shortcut } = controlOf(cast.rules, name);
  if (!shortcut) return [{ path: "actions", body: { type: name, ...values } }];
  return [
    { path: "actions", body: { type: shortcut.type, ...values }, expects: { clause: shortcut.affirms, name } },
    { path: "actions", body: { type: "attest", holds: true, seat: values.seat }, answers: shortcut.affirms },
  ];
}

class Composer {
  /** The rows of long tables, and the unlikely options of lists, that have been asked for. */
  revealed = new Set();
  /** By path, the points of which only one coordinate has been typed. */
  halves = new Map();
  moreOpen = false;
  #submit = h("button.primary.big", { type: "submit", "data-key": "submit" }, t.record);
  #usual = [];

  constructor(game, name, values, quick) {
    const { cast } = game;
    const { shortcut } = controlOf(cast.rules, name);
    const type = shortcut?.type ?? name;
    this.fixed = (shortcut && !game.behind && game.view.display.shortcuts[name]) || {};
    const { seat, ...draft } = { ...values, ...this.fixed };
    Object.assign(this, { game, name, type, draft, shortcut, quick, cast, schema: game.schemas[type] });
    this.control = controlOf(cast.rules, type);
    this.roles = cast.roles;
    this.given = Object.keys(draft).filter((field) => draft[field] !== undefined);
    this.chosenSeats = seat && [seat];
    this.offers = game.behind ? [] : openings(game, type);
    // What is not on offer can be entered all the same: the referee then says why not, or records a foul.
    const isOffered = ([field, value]) => this.offers.some(({ choices }) => choices[field]?.includes(value) ?? true);
    this.unbound =
      !this.offers.length ||
      !Object.entries(draft)
        .filter(([, value]) => typeof value === "string")
        .every(isOffered);
    this.placer = new Placer(this, () => this.#check());
    const onsubmit = (event) => {
      event.preventDefault();
      this.#record();
    };
    this.element = h("form.stack.composer", { onsubmit });
  }

  /** The action so far. */
  get action() {
    return { ...this.#implied(), ...this.#filled(), type: this.type, seat: this.seats?.[0] };
  }

  pool(field) {
    return this.cast.pool(field, this.action);
  }

  /** The options that a list shows until the player asks for the others. */
  likely(slot, options) {
    if (this.revealed.has(slot.path)) return options;
    const likely = [...plausible(this.game, this.action, slot.name, options), ...[slot.value].flat()];
    return options.filter((id) => likely.includes(id));
  }

  /** The duties that are still owed, if this action would have them checked. */
  owed() {
    const duties = this.control.ends && !this.game.behind ? this.game.view.pending.duties : [];
    return duties.length > 0 && listOf("ul.duties", duties.map(({ text }) => text));
  }

  /** After a tap that has set a value. */
  tapped() {
    this.redraw();
    const isAnswered = (slot) => isOneTap(slot) && (slot.value ?? slot.schema.default ?? null) !== null;
    const isComplete = !this.#submit.disabled && this.#usual.every(isAnswered);
    if (this.quick && !this.moreOpen && isComplete && this.element.reportValidity()) this.#record();
  }

  redraw() {
    const { slots, seats } = this.#narrow();
    const guess = this.#likelySeats(seats);
    const chosen = this.chosenSeats?.filter((seat) => seats.includes(seat));
    this.seats = chosen?.length ? chosen : guess;

    const place = this.#place();
    const awaitsUnit = slots.some(({ name, value }) => name === "unit" && !value);
    const shown = slots.filter(
      ({ name, options, required }) =>
        !(name in this.fixed) &&
        !(awaitsUnit && this.roles.members.includes(name)) &&
        (required || hasChoice(this.game, this.action, name, options)),
    );
    const usual = (this.#usual = shown.filter((slot) => this.#isUsual(slot, place)));
    const rare = shown.filter((slot) => !usual.includes(slot));
    // The last choice may record the action, so whatever has a default comes before it.
    const hasDefault = ({ schema }) => typeof schema.default === "string";
    if (this.quick) usual.sort((one, other) => hasDefault(other) - hasDefault(one));
    const seatChoice = seats.length > 1 && this.#seatChoice(seats);
    const hasSubject = slots.some(({ name, required }) => this.roles.subjects.includes(name) && required);
    const seatMatters = !IMPERSONAL.includes(this.type) && !hasSubject;
    const ontoggle = ({ target }) => (this.moreOpen = target.open);
    this.placer.begin(
      usual.find((slot) => slot.required && isPoint(slot.schema)) ??
        usual.find(({ name }) => name === place),
    );
    const drawn = (slot) =>
      h(".stack.tight", { "data-field": slot.name }, this.placer.around(slot, control(this, slot)));
    fill(
      this.element,
      seatMatters && seatChoice,
      usual.map(drawn),
      h(
        "details",
        { open: this.moreOpen, ontoggle },
        h("summary", { "data-key": "more" }, t.more),
        h(".stack", rare.map(drawn), !seatMatters && seatChoice, this.#unbinding()),
      ),
      h(".submit", this.#submit),
    );
    this.#check();
    this.placer.reveal(usual.every((slot) => !slot.required || slot.value !== undefined || isPoint(slot.schema)));
  }

  #filled() {
    return Object.fromEntries(Object.entries(this.draft).filter(([, value]) => value !== undefined));
  }

  #implied() {
    const { implies = {} } = this.control;
    return Object.assign({}, ...Object.keys(this.#filled()).map((name) => implies[name]));
  }

  /** Goes through the fields in order. Each choice narrows the seats that could be acting, and so the later choices. */
  #narrow() {
    const { draft, game, schema } = this;
    const isOfficial = JUDGES.includes(this.type) || (ENDINGS.includes(this.type) && this.type !== "concede");
    let open = this.unbound
      ? (isOfficial ? this.cast.seats : game.held).map((seat) => ({ seat, choices: {} }))
      : this.offers;
    const implicit = Object.assign({}, ...Object.values(this.control.implies ?? {}));
    const slots = this.#fieldNames().map((name) => {
      const required = schema.required.includes(name);
      const listed = open.some(({ choices }) => choices[name]);
      const offered = [...new Set(open.flatMap(({ choices }) => choices[name] ?? []))];
      const options = listed ? this.cast.suiting(name, this.cast.subject(draft), offered) : null;
      if (options && schema.properties[name].type === "string") {
        if (!options.includes(draft[name]))
          draft[name] = required ? obviousChoice(game, this.type, name, options) : undefined;
        if (draft[name]) open = open.filter(({ choices }) => choices[name]?.includes(draft[name]));
      }
      const set = (value) => {
        if (name === "unit") for (const field of this.roles.members) delete draft[field];
        draft[name] = value;
        this.#check();
      };
      const key = `${this.type}.${name}`;
      const label = this.cast.rules.terms[key] ?? t.fields[key] ?? this.cast.word(name);
      // What another field may yet imply is not shown as decided.
      const shape = name in implicit ? { ...schema.properties[name], default: "" } : schema.properties[name];
      const value = draft[name] ?? this.#implied()[name];
      return { name, label, path: name, schema: shape, options, required, value, set };
    });
    return { slots, seats: [...new Set(open.map(({ seat }) => seat))] };
  }

  /** Whom it is about, then what must be said, then the rest. */
  #fieldNames() {
    const { properties, required } = this.schema;
    const { subjects, derived } = this.roles;
    const rank = (name) => (required.includes(name) ? Number(!subjects.includes(name)) : 2 + Number(name === "note"));
    const unasked = [...NEVER_ASKED, ...derived, ...(this.shortcut ? ["to", "via"] : [])];
    return Object.keys(properties)
      .filter((name) => !unasked.includes(name))
      .sort((one, other) => rank(one) - rank(other));
  }

  #place() {
    return ["at", "by", "to", "pieces"].find((name) => this.given.includes(name) && this.schema.properties[name].type !== "string")
      ?? placeField(this.game, this.type, this.draft);
  }

  #isUsual({ name, required, options }, place) {
    if (this.given.includes(name) || name === place) return true;
    // Contact is measured where the board knows the way.
    if (this.roles.contacts.includes(name) && (place === "by" || this.given.includes(place))) return false;
    if (this.roles.excuses.includes(name)) return Boolean(this.owed());
    return required || options?.length > 0 || this.control.usual?.includes(name);
  }

  #likelySeats(seats) {
    if (seats.length === 1 || (this.control.together && !this.game.view.active)) return seats;
    // New positions may settle the waiting question, which only its owner may do.
    const asked = this.game.view.pending.prompt?.seat;
    if (this.type === "set_board" && seats.includes(asked)) return [asked];
    const owners = ["by", ...this.roles.subjects].map((name) =>
      this.cast.owner(this.draft[name]),
    );
    const anyone = IMPERSONAL.includes(this.type) || owners.some(Boolean) ? seats : [];
    return [...owners, ...anyone].filter((seat) => seats.includes(seat)).slice(0, 1);
  }

  #seatChoice(seats) {
    const choose = (seat) => {
      const alone = this.seats.length === 1 && this.seats[0] !== seat;
      this.chosenSeats = this.control.together && !this.game.view.active && alone ? [...this.seats, seat] : [seat];
      this.redraw();
    };
    const choice = chips(this.cast, "seat", seats, (seat) => this.seats.includes(seat), choose);
    return h("div", { "data-field": "seat" }, group(t.who, choice));
  }

  #unbinding() {
    const unbind = () => {
      this.unbound = true;
      this.redraw();
    };
    const narrowed = !this.unbound && this.offers.some(({ choices }) => Object.keys(choices).length);
    return narrowed && h("button.plain", { type: "button", onclick: unbind }, t.showEveryChoice);
  }

  #check() {
    const { action } = this;
    const missing = this.#fieldNames().some((name) => this.schema.required.includes(name) && !(name in action));
    const { needs } = this.control;
    const isWhole = !missing && this.seats.length > 0 && !needs?.every((name) => !(name in action));
    const { fitting } = this.placer;
    this.placer.refresh(isWhole ? this.#whole() : null);
    // What is recorded has been shown.
    this.#submit.disabled = !isWhole || (fitting.isRough && fitting.isWaiting);
  }

  /** The action without the rows of its lists that were left empty. */
  #whole() {
    const whole = ([name, value]) => [
      name,
      Array.isArray(value) && !this.roles.sparse.includes(name) ? value.filter((each) => each !== null) : value,
    ];
    return Object.fromEntries(Object.entries(this.action).map(whole));
  }

  #record() {
    const { type, ...values } = { ...(this.placer.fitting.chosen ?? this.#whole()), note: this.draft.note };
    this.game.post(...this.seats.flatMap((seat) => lettersFor(this.game, this.name, { ...values, seat })));
    this.onDone();
  }
}
