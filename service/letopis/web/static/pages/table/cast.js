// Who and what is in the game, and what to call them.

import { sentence } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { seatName } from "../../parts/score.js";
import t from "./strings.js";

const UNSAID = ["type", "seat", "prompt", "note"];

const ids = (things) => things.map((thing) => thing.id);

export class Cast {
  constructor(rules, view) {
    this.rules = rules;
    this.view = view;
    this.seats = view.seats.map(({ seat }) => seat);
    this.roles = rules.field_roles;
    this.units = view.display.units;
    this.models = view.display.models;
    this.figures = new Map([...this.models, ...this.units].map((figure) => [figure.id, figure]));
  }

  /** The word for an action, a field or a value. */
  word(code) {
    const { terms } = this.rules;
    const button = terms[`${code}.button`] ?? (Object.hasOwn(terms, code) ? null : terms[`${code}.field`]);
    return sentence(button ?? (Object.hasOwn(t.terms, code) ? t.terms[code] : this.rules.term(code)));
  }

  /** The word for anything that can be chosen: a model, a unit, a seat, a marker, a die or a code. */
  name(id) {
    if (Object.hasOwn(this.view.names, id)) return this.view.names[id];
    if (this.figures.has(id)) return id;
    if (this.seats.includes(id)) return seatName(this.rules, this.view, id);
    const [, die, face] = /^(\d+):(\d+)$/.exec(id) ?? [];
    if (die) return t.dieShowing(die, face);
    const [, kind, serial] = /^(.+)\.(\d+)$/.exec(id) ?? [];
    return kind && !this.figures.has(kind) ? `${this.word(kind)} ${serial}` : this.word(String(id));
  }

  owner(id) {
    return this.seats.includes(id) ? id : (this.figures.get(id) ?? this.view.board[id])?.seat;
  }

  names(ids) {
    return ids.map((id) => this.name(id)).join(", ");
  }

  /** The markers that a model or a unit bears. */
  borne(id) {
    return (this.figures.get(id)?.badges ?? []).filter((code) => this.view.board[code]?.marker);
  }

  /** Whom an action is about. */
  subject(action) {
    return this.roles.subjects.map((field) => action[field]).find(Boolean);
  }

  /** The ids that a field could hold, for when no offer lists them. `draft` is the action so far. */
  pool(field, draft) {
    const pieces = Object.values(this.view.board).filter((piece) => !piece.bearer);
    const { candidates } = this.view.display;
    const declared = candidates[`${draft.type}.${field}`] ?? candidates[field];
    const isAnyones = !this.roles.own.includes(field.split(".")[0]) || !draft.seat;
    if (declared) return declared.filter((id) => isAnyones || this.owner(id) === draft.seat);
    if (this.roles.contacts.includes(field))
      return ids([...pieces.filter(({ marker }) => marker), ...this.units.filter(({ id }) => id !== draft.unit)]);
    switch (field) {
      case "winner":
      case "score":
        return this.seats;
      case "unit":
        return ids(this.units);
      case "pieces":
      case "facing":
        return ids(pieces);
      case "clause":
        return ids([...this.rules.clauses, ...this.rules.base_clauses]);
      default:
        return ids(this.models.filter((model) => !draft.unit || model.unit === draft.unit));
    }
  }

  /** Those of a field's options that suit the action's subject, or a key of its table. */
  suiting(field, id, options) {
    const suited = this.view.display.candidates[`${field}.${id}`];
    return suited ? options.filter((each) => suited.includes(each)) : options;
  }

  /** An action in a line, such as "Pass: R1, R2". Positions are left to the board. */
  describe(action) {
    if (action.type === "consent") return action.granted === false ? t.undoRefused : t.undoAgreed;
    const details = this.details(action);
    return details ? `${t.entered[action.type] ?? this.word(action.type)}: ${details}` : this.word(action.type);
  }

  /** Namesakes are one count, such as "Trooper ×3". */
  #counted(ids) {
    const plain = (id) => this.name(id).replace(` (${id})`, "");
    const groups = [...new Set(ids.map(plain))].map((name) => ids.filter((id) => plain(id) === name));
    return groups.map(([id, ...others]) => (others.length ? `${plain(id)}\u00a0×${others.length + 1}` : this.name(id)));
  }

  details(action) {
    if (action.type === "roll_dice") return `${action.count ?? action.faces?.length ?? 1}D${action.sides ?? 6}`;
    const { lengths, contacts, secret, derived, subjects } = this.roles;
    const said = ([field, value]) => {
      if (typeof value === "string") return this.name(value);
      if (lengths.includes(field)) return `${number(value)}″`;
      if (field === "number") return number(value);
      if (contacts.includes(field)) return value.filter((id) => id !== action.target).map((id) => this.name(id));
      if (typeof value === "number") return `${this.word(field)}\u00a0${number(value)}`;
      if (field === "score") return Object.entries(value).map(([seat, points]) => `${this.name(seat)} ${number(points)}`);
      if (field === "holds") return this.word(value ? "yes" : "no");
      if (field === "hit" && value) return t.hit;
      if (field === "faces") return value;
      if (field === "choices" && !value.length) return t.none;
      if (Array.isArray(value)) return this.#counted(value.filter((item) => typeof item === "string"));
      const named = Object.entries(value).filter(([, item]) => typeof item === "string");
      return named.map((pair) => pair.map((id) => this.name(id)).join("\u00a0– "));
    };
    const told = ([field, value]) =>
      (value ?? null) !== null && ![...UNSAID, ...secret, ...derived].includes(field) && !action.type.endsWith("undo");
    const subjectFirst = ([one], [other]) => subjects.includes(other) - subjects.includes(one);
    return Object.entries(action).filter(told).sort(subjectFirst).flatMap(said).join(", ");
  }
}
