// Who and what is in the game, and what to call them.

import { sentence } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { seatName } from "../../parts/score.js";
import { LENGTHS, SUBJECTS } from "./habits.js";
import t from "./strings.js";

const UNSAID = ["type", "seat", "prompt", "note", "real", "commitment", "salt"];

export const isGone = (figure) => ["dead", "destroyed"].includes(figure.status ?? figure.station);

const ids = (things) => things.map((thing) => thing.id);

export class Cast {
  constructor(rules, view) {
    this.rules = rules;
    this.view = view;
    this.seats = view.seats.map(({ seat }) => seat);
    this.units = view.play.units ?? [];
    const members = (unit) => unit.models.map((model) => ({ ...model, seat: unit.seat, unit: unit.id }));
    this.models = view.play.models ?? this.units.flatMap(members);
    this.figures = new Map([...this.models, ...this.units].map((figure) => [figure.id, figure]));
  }

  /** The word for an action, a field or a value. */
  word(code) {
    return sentence(Object.hasOwn(t.terms, code) ? t.terms[code] : this.rules.term(code));
  }

  /** The word for anything that can be chosen: a model, a unit, a seat, a marker, a die or a code. */
  name(id) {
    const figure = this.figures.get(id);
    if (figure) return figure.name ? `${figure.name} (${id})` : id;
    if (this.seats.includes(id)) return seatName(this.rules, this.view, id);
    const [, die, face] = /^(\d+):(\d+)$/.exec(id) ?? [];
    if (die) return t.dieShowing(die, face);
    const [, kind, serial] = /^(.+)\.(\d+)$/.exec(id) ?? [];
    return kind && !this.figures.has(kind) ? `${this.word(kind)} ${serial}` : this.word(String(id));
  }

  owner(id) {
    return this.seats.includes(id) ? id : (this.figures.get(id) ?? this.view.board[id])?.seat;
  }

  /** The ids that a field could hold, for when no offer lists them. `draft` is the action so far. */
  pool(field, draft) {
    const pieces = Object.values(this.view.board).filter((piece) => !piece.bearer);
    switch (field) {
      case "winner":
      case "score":
        return this.seats;
      case "unit":
      case "target":
      case "character":
      case "caused":
        return ids(this.units);
      case "transport":
        return ids(this.units.filter((unit) => unit.type === "vehicle"));
      case "aboard":
        return ids(this.units.filter((unit) => unit.seat === (draft.seat ?? unit.seat) && unit.type !== "vehicle"));
      case "by":
        return ids((this.units.length ? this.units : this.models).filter((each) => !isGone(each)));
      case "touching":
        return ids([...pieces.filter(({ marker }) => marker), ...this.units.filter(({ id }) => id !== draft.unit)]);
      case "counter":
        return ids(pieces.filter((piece) => piece.kind === "counter"));
      case "pieces":
      case "facing":
        return ids(pieces);
      case "clause":
        return ids([...this.rules.clauses, ...this.rules.base_clauses]);
      default:
        return ids(this.models.filter((model) => !draft.unit || model.unit === draft.unit));
    }
  }

  /** An action in a line, such as "Pass: R1, R2". Positions are left to the board. */
  describe(action) {
    const details = this.details(action);
    return details ? `${t.entered[action.type] ?? this.word(action.type)}: ${details}` : this.word(action.type);
  }

  details(action) {
    const said = ([field, value]) => {
      if (typeof value === "string") return this.name(value);
      if (LENGTHS.includes(field)) return `${number(value)}″`;
      if (field === "number") return number(value);
      if (field === "touching") return value.filter((id) => id !== action.target).map((id) => this.name(id));
      if (typeof value === "number") return `${this.word(field)}\u00a0${number(value)}`;
      if (field === "holds") return this.word(value ? "yes" : "no");
      if (field === "hit" && value) return t.hit;
      if (field === "faces") return value;
      return Array.isArray(value) ? value.filter((item) => typeof item === "string").map((id) => this.name(id)) : [];
    };
    const told = ([field, value]) =>
      (value ?? null) !== null && !UNSAID.includes(field) && !action.type.endsWith("undo");
    const subjectFirst = ([one], [other]) => SUBJECTS.includes(other) - SUBJECTS.includes(one);
    return Object.entries(action).filter(told).sort(subjectFirst).flatMap(said).join(", ");
  }
}
