// The sheet in which an action is put together, from its schema and from what the referee offers.

import { fill, h } from "../../core/dom.js";
import { dialog } from "../../parts/forms.js";
import { chips, group } from "./chips.js";
import { control, isPoint } from "./fields.js";
import { IMPERSONAL, controlOf } from "./habits.js";
import { ENDINGS, JUDGES, obviousChoice, openings } from "./offers.js";
import { Placer } from "./placer.js";
import t from "./strings.js";
import { standing } from "./tabletop.js";

const NEVER_ASKED = ["type", "seat", "prompt"];

/** Opens the sheet for an action or a shortcut. `above` is put over the fields, and `more` shows the rare ones. */
export function compose(game, name, values = {}, { above = null, more = false } = {}) {
  const { rules } = game.cast;
  const { shortcut } = controlOf(rules, name);
  const known = shortcut && !game.behind ? game.view.display.shortcuts[name] : {};
  const composer = new Composer(game, shortcut?.type ?? name, { ...known, ...values }, shortcut);
  const words = rules.terms[`${name}.advice`] ?? t.advice[name];
  const advice = words && h("p.quiet", words);
  const sheet = dialog(game.cast.word(name), above, advice, composer.owed(), composer.element);
  composer.moreOpen = more;
  composer.onDone = () => sheet.close();
  // Drawn after the sheet is open, so that no field takes the focus and calls up a phone's keyboard.
  composer.redraw();
  return sheet;
}

class Composer {
  /** The rows of long tables that have been asked for. */
  revealed = new Set();
  moreOpen = false;
  #submit = h("button.primary.big", { type: "submit", "data-key": "submit" }, t.record);

  constructor(game, type, values, shortcut) {
    const { seat, ...draft } = values;
    Object.assign(this, { game, type, draft, shortcut, cast: game.cast, schema: game.schemas[type] });
    this.control = controlOf(this.cast.rules, type);
    this.roles = this.cast.roles;
    this.given = Object.keys(draft).filter((name) => draft[name] !== undefined);
    this.chosenSeats = seat && [seat];
    this.offers = game.behind ? [] : openings(game, type);
    // What is not on offer can be entered all the same: the referee then says why not, or records a foul.
    const isOffered = ([field, value]) => this.offers.some(({ choices }) => choices[field]?.includes(value) ?? true);
    this.unbound =
      !this.offers.length ||
      !Object.entries(draft)
        .filter(([, value]) => typeof value === "string")
        .every(isOffered);
    this.placer = new Placer(this);
    this.element = h("form.stack.composer", { onsubmit: (event) => this.#record(event) });
  }

  pool(field) {
    return this.cast.pool(field, { ...this.draft, type: this.type, seat: this.seats?.[0] });
  }

  /** The duties that are still owed, if this action would have them checked. */
  owed() {
    const duties = this.control.duties === "checks" && !this.game.behind ? this.game.view.pending.duties : [];
    const items = duties.map(({ text }) => h("li", text));
    return items.length > 0 && h("ul.duties", items);
  }

  redraw() {
    const { slots, seats } = this.#narrow();
    const guess = this.#likelySeats(seats);
    const chosen = this.chosenSeats?.filter((seat) => seats.includes(seat));
    this.seats = chosen?.length ? chosen : guess;

    const place = this.#place();
    const awaitsUnit = slots.some(({ name, value }) => name === "unit" && !value);
    const shown = slots.filter(({ name }) => !(awaitsUnit && this.roles.members.includes(name)));
    const usual = shown.filter((slot) => this.#isUsual(slot, place));
    const rare = shown.filter((slot) => !usual.includes(slot));
    const seatChoice = seats.length > 1 && this.#seatChoice(seats);
    const hasSubject = slots.some((slot) => this.roles.subjects.includes(slot.name));
    const seatMatters = !IMPERSONAL.includes(this.type) && !hasSubject;
    const ontoggle = ({ target }) => (this.moreOpen = target.open);
    this.placer.begin(
      usual.find((slot) => slot.required && isPoint(slot.schema)) ??
        usual.find(({ name }) => name === place && !this.given.includes(name)),
    );
    const drawn = (slot) =>
      h(".stack.tight", { "data-field": slot.name }, control(this, slot), this.placer.under(slot));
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
    this.placer.draw();
    this.#check();
  }

  /** Goes through the fields in order. Each choice narrows the seats that could be acting, and so the later choices. */
  #narrow() {
    const { draft, game, schema } = this;
    const isOfficial = JUDGES.includes(this.type) || (ENDINGS.includes(this.type) && this.type !== "concede");
    let open = this.unbound
      ? (isOfficial ? this.cast.seats : game.held).map((seat) => ({ seat, choices: {} }))
      : this.offers;
    const slots = this.#fieldNames().map((name) => {
      const required = schema.required.includes(name);
      const listed = open.some(({ choices }) => choices[name]);
      const options = listed ? [...new Set(open.flatMap(({ choices }) => choices[name] ?? []))] : null;
      if (options && schema.properties[name].type === "string") {
        if (!options.includes(draft[name]))
          draft[name] = required ? obviousChoice(game, this.type, options) : undefined;
        if (draft[name]) open = open.filter(({ choices }) => choices[name]?.includes(draft[name]));
      }
      const set = (value) => {
        if (name === "unit") for (const field of this.roles.members) delete draft[field];
        draft[name] = value;
        this.#check();
      };
      const key = `${this.type}.${name}`;
      const label = this.cast.rules.terms[key] ?? t.fields[key] ?? this.cast.word(name);
      return { name, label, path: name, schema: schema.properties[name], options, required, value: draft[name], set };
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

  /** The field that says where, if positions are kept: the one that a single tap on the board can fill in. */
  #place() {
    const { game, draft, given } = this;
    const { at, by, to } = this.schema.properties;
    const canShift = by && isPoint(by) && (!draft.unit || standing(game.view, draft.unit).length > 0);
    const places = [at && "at", canShift && "by", to && to.type !== "integer" && "to"].filter(Boolean);
    return places.find((name) => given.includes(name)) ?? (game.showsPositions ? places[0] : undefined);
  }

  #isUsual({ name, required, options }, place) {
    if (this.given.includes(name) || name === place) return true;
    // Contact is measured where the board knows the way.
    if (this.roles.contacts.includes(name) && (place === "by" || this.given.includes(place))) return false;
    if (this.roles.excuses.includes(name)) return Boolean(this.owed());
    return required || options?.length > 0 || this.control.usual?.includes(name);
  }

  #likelySeats(seats) {
    if (seats.length === 1 || this.control.together) return seats;
    // New positions may settle the waiting question, which only its owner may do.
    const asked = this.game.view.pending.prompt?.seat;
    if (this.type === "set_board" && seats.includes(asked)) return [asked];
    const owners = ["by", ...this.roles.subjects].map((name) => this.cast.owner(this.draft[name]));
    const anyone = IMPERSONAL.includes(this.type) || owners.some(Boolean) ? seats : [];
    return [...owners, ...anyone].filter((seat) => seats.includes(seat)).slice(0, 1);
  }

  #seatChoice(seats) {
    const choose = (seat) => {
      const alone = this.seats.length === 1 && this.seats[0] !== seat;
      this.chosenSeats = this.control.together && alone ? [...this.seats, seat] : [seat];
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
    const missing = this.#fieldNames().some(
      (name) => this.schema.required.includes(name) && this.draft[name] === undefined,
    );
    this.#submit.disabled = missing || !this.seats.length;
  }

  #record(event) {
    event.preventDefault();
    const { type, shortcut } = this;
    const whole = ([name, value]) => [
      name,
      Array.isArray(value) && !this.roles.sparse.includes(name) ? value.filter((each) => each !== null) : value,
    ];
    const values = Object.fromEntries(Object.entries(this.draft).map(whole));
    const letters = (seat) => [
      { path: "actions", body: { type, seat, ...values } },
      ...(shortcut ? [{ path: "actions", body: { type: "attest", holds: true, seat }, answers: shortcut.affirms }] : []),
    ];
    this.onDone();
    this.game.post(...this.seats.flatMap(letters));
  }
}
