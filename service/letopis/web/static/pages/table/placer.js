// The board inside a sheet. A tap on it is a wish, and the nearest legal placement is shown before it is recorded.

import { fill, h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { chips, group } from "./chips.js";
import { Fitting, hasPositions } from "./fitting.js";
import words from "./placing-strings.js";
import t from "./strings.js";
import * as tabletop from "./tabletop.js";

const { distance, plus } = tabletop;
const TURN_DEGREES = 45;

export class Placer {
  /**
   * The positions that the form shows, as `{slot, pieces, isVector, isBlock}`. A vector moves all of a unit's pieces,
   * and a block is a table of positions that one tap fills in.
   */
  #targets = [];
  /** The path of the position that the next tap fills in, or of a table of them. */
  #aim;
  /** The same, until the player aims. */
  #usualAim;
  /** The models that a correction of the board puts back. */
  #lost;
  #rowsOpen = false;
  #revealedFor;
  #board = h(".board", { onclick: (event) => this.#place(event) });
  #zoom = tabletop.zoomButton(this.#board);
  #verdict = h("p.small.verdict", { role: "status" });
  #tools = h(".row.tools");
  #element = h(".stack.tight.placer", this.#board, this.#tools, this.#verdict);
  #scroll = [0, 0];

  constructor(form, onAnswer) {
    this.form = form;
    this.view = form.game.view;
    this.svg = form.game.picture && tabletop.tableAlone(form.game.picture);
    this.fitting = new Fitting(form.game, onAnswer);
    fill(this.#board, this.svg);
  }

  aim(path) {
    this.#aim = path;
  }

  /** Starts a drawing of the form, aimed at the slot `first` unless the player has said otherwise. */
  begin(first) {
    this.#targets = [];
    this.#scroll = [this.#board.scrollLeft, this.#board.scrollTop];
    this.#usualAim = first?.path;
    if (!this.svg || first?.schema.type !== "object") return;
    const { draft, cast } = this.form;
    const unit = cast.models.filter((model) => draft.unit && model.unit === draft.unit).map(({ id }) => id);
    const ids = this.#lost ?? (first.value ? Object.keys(first.value) : unit);
    this.#targets.push({ slot: first, pieces: ids.map((id) => this.#piece(id)), isBlock: true });
  }

  /** Takes a point's slot as one that a tap could fill in. Gives the button that aims at it, unless it is aimed at. */
  offer(slot) {
    const { draft, control, cast } = this.form;
    const isVector = slot.name === "by";
    const id = slot.piece ?? draft.model ?? control.places ?? cast.models.find(({ unit }) => unit && unit === draft.unit)?.id;
    const pieces = isVector ? tabletop.standing(this.view, draft.unit) : [this.#piece(id)];
    if (!this.svg || !pieces.length) return null;
    this.#targets.push({ slot, pieces, isVector });
    const aimed = this.#target()?.slot === slot;
    const onclick = () => {
      this.#aim = aimed ? undefined : slot.path;
      this.form.redraw();
    };
    const button = h("button", { type: "button", "aria-pressed": aimed, "data-key": slot.path, onclick }, t.mark);
    return !(aimed && slot.path === this.#usualAim) && button;
  }

  /** A field's control, with the board if it belongs there. A unit's many positions are folded away beneath it. */
  around(slot, control) {
    if (this.#target()?.slot.path.split(".")[0] !== slot.path) return control;
    const block = this.#targets.find((each) => each.isBlock && each.slot === slot);
    if (!block) return [control, this.#element];
    const ontoggle = ({ target }) => (this.#rowsOpen = target.open);
    const rows = h("details", { open: this.#rowsOpen, ontoggle }, h("summary", words.modelByModel), control);
    return block.pieces.length > 1 ? [this.#lostUnits(slot), this.#element, rows] : [this.#lostUnits(slot), control, this.#element];
  }

  /** After any change to the form. `action` is null while something that it needs is missing. */
  refresh(action) {
    this.fitting.ask(action, tabletop.slackOn(this.svg));
    const target = this.#target();
    if (!target) return;
    const marks = this.#marks();
    tabletop.drawMarks(this.svg, marks);
    const { text, warns } = this.fitting.verdict;
    const isUnsaid = !this.#targets.some(({ slot }) => slot.value) && !hasPositions(this.form.action);
    const warning = isUnsaid && !marks.length && this.#loss(target);
    fill(this.#verdict, isUnsaid ? [t.tapTheTable, " ", warning] : [this.#facts(marks), text]);
    this.#verdict.classList.toggle("warns", Boolean(warns || warning));
    fill(this.#tools, this.#buttons(target));
  }

  /** Brings the whole board into sight, once there is something to put on it. */
  reveal(isReady) {
    this.#board.scrollTo(...this.#scroll);
    const target = this.#target();
    const about = target && isReady && JSON.stringify([target.slot.path, target.pieces.map((piece) => piece?.id)]);
    if (about && about !== this.#revealedFor) this.#element.scrollIntoView({ block: "nearest" });
    this.#revealedFor = about;
  }

  #target() {
    const aim = this.#aim ?? this.#usualAim;
    return this.#targets.find(({ slot }) => slot.path === aim || slot.path.split(".")[0] === aim);
  }

  /** A model that is yet to be put down is not on the board, but has a base all the same. */
  #piece(id) {
    return tabletop.pieceOf(this.view, id);
  }

  #place(event) {
    const target = this.#target();
    const { slot, pieces, isVector, isBlock } = target;
    const point = tabletop.rounded(tabletop.pointAt(this.svg, event), 1);
    if (!tabletop.isOnTable(this.view, point) || !pieces.length) return;
    this.fitting.isRough = true;
    if (isVector) {
      // A unit is led by the model that has the shortest way to go.
      const [lead] = [...pieces].sort((one, other) => distance(one.at, point) - distance(other.at, point));
      slot.set(plus(point, lead.at, -1));
    } else slot.set(isBlock ? tabletop.block(pieces, point) : point);
    const next = !isBlock && this.#targets[this.#targets.indexOf(target) + 1];
    if (next && next.slot.name === slot.name && !next.slot.value) this.#aim = next.slot.path;
    this.form.redraw();
  }

  /** The service's placement if it has answered, and otherwise the form's own positions. */
  #marks() {
    const { answer, chosen } = this.fitting;
    const { via } = chosen ?? this.form.draft;
    const answered = (chosen ? answer.pieces : answer?.wished) ?? [];
    const mark = ({ id, at, ...piece }) => ({
      piece: { ...this.#piece(id), ...piece, at: this.view.board[id]?.at, facing: piece.facing ?? 0 },
      to: at,
      via: Array.isArray(via) ? via : via?.[id],
      isAtFault: !chosen && answer.culprits.includes(id),
    });
    if (answered.length) return answered.map(mark);
    return this.#targets.flatMap(({ slot: { value }, pieces, isVector, isBlock }) => {
      const turned = pieces.map((piece) => piece && { ...piece, facing: this.#facing(piece) });
      const pivots = isVector && typeof this.form.draft.facing === "number";
      if (isBlock || !(value || pivots)) return [];
      return turned.map((piece) => ({ piece, to: isVector ? plus(piece.at, value ?? [0, 0]) : value }));
    });
  }

  #facts(marks) {
    const { answer, chosen } = this.fitting;
    const { board } = this.view;
    const moves = marks.filter(({ piece }) => piece?.at && !piece.marker);
    const longest = Math.max(0, ...moves.map(({ piece, via = [], to }) => tabletop.lengthOf([piece.at, ...via, to])));
    const touched = chosen || answer?.fit === "as_wished" ? answer.touching.map((id) => board[id]?.unit ?? id) : [];
    const facts = [
      longest > 0 && t.inchesAway(number(longest, 2)),
      touched.length > 0 && t.touching(this.form.cast.names([...new Set(touched)])),
    ].filter(Boolean);
    return facts.length > 0 && h("strong", `${facts.join(" · ")}. `);
  }

  #loss({ slot, pieces: [piece] }) {
    const { cast, draft } = this.form;
    return ["to", "by"].includes(slot.path) && piece?.at && words.positionLost(cast.name(draft.unit ?? piece.id));
  }

  #facing(piece) {
    const { facing } = this.form.draft;
    return (facing instanceof Object ? facing[piece.id] : facing) ?? piece.facing ?? 0;
  }

  #buttons({ slot, pieces }) {
    const { fitting, form } = this;
    const button = (key, label, work, properties = {}) => {
      const onclick = () => {
        work();
        form.redraw();
      };
      return h("button", { type: "button", "data-key": key, onclick, ...properties }, label);
    };
    const turn = (by) => {
      const from = (fitting.chosen && fitting.answer.pieces[0]) || { facing: this.#facing(pieces[0]) };
      const facing = ((from.facing ?? 0) + by + 360) % 360;
      const isTable = form.schema.properties.facing.type === "object";
      form.draft.facing = isTable ? Object.fromEntries(pieces.map(({ id }) => [id, facing])) : facing;
    };
    const turning = (key, sign, label, by) => button(key, sign, () => turn(by), { "aria-label": label, title: label });
    const clear = () => {
      form.halves.delete(slot.path);
      slot.set(undefined);
    };
    const swap = () => (fitting.isRough = !fitting.isRough);
    return [
      this.#zoom,
      form.schema.properties.facing && pieces[0]?.faces && [
        turning("left", "↺", words.turnLeft, -TURN_DEGREES),
        turning("right", "↻", words.turnRight, TURN_DEGREES),
      ],
      button("clear", words.clear, clear, { disabled: !slot.value }),
      fitting.answer?.fit === "adjusted" &&
        button("swap", fitting.isRough ? words.keepAsGiven : words.useNearest, swap, { class: "plain swap" }),
    ];
  }

  /** In a correction of the board, the units whose positions are not known. One tap puts a whole unit back. */
  #lostUnits(slot) {
    const { cast, draft } = this.form;
    const lost = Object.values(this.view.board).filter((piece) => piece.unit && !piece.at);
    const modelsOf = (unit) => lost.filter((piece) => piece.unit === unit).map(({ id }) => id);
    const choose = (unit) => {
      [this.#lost, this.#aim] = [modelsOf(unit), undefined];
      slot.set(undefined);
      this.form.redraw();
    };
    const units = draft.unit || this.form.given.includes(slot.name) ? [] : [...new Set(lost.map(({ unit }) => unit))];
    const isChosen = (unit) => Boolean(this.#lost?.includes(modelsOf(unit)[0]));
    return units.length > 0 && group(words.unplaced, chips(cast, "lost", units, isChosen, choose));
  }
}
