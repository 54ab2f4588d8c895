// The board inside a sheet, on which a tap fills in a position.

import { fill, h } from "../../core/dom.js";
import t from "./strings.js";
import * as tabletop from "./tabletop.js";

const { distance, plus } = tabletop;

export class Placer {
  /** The positions that the form shows, as `{slot, pieces, isVector}`. A vector moves all of a unit's pieces. */
  #targets = [];
  /** The path of the position that the next tap fills in, or of a table of them. */
  #aim;
  /** The same, until the player aims. */
  #usualAim;
  #board = h(".board", { onclick: (event) => this.#place(event) });
  #element = h(
    ".stack.tight.placer",
    this.#board,
    h(".row.spread", h("span.quiet.small", t.tapTheTable), tabletop.zoomButton(this.#board)),
  );
  #scroll = [0, 0];

  constructor(form) {
    this.form = form;
    this.view = form.game.view;
    this.svg = form.game.picture?.cloneNode(true);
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
  }

  /** The `button` that aims at this slot, if a tap could fill it in; the `length` of its move, and what it `touches`. */
  offer(slot) {
    const { draft, control, cast } = this.form;
    const isVector = slot.name === "by";
    const id = slot.piece ?? draft.model ?? control.places;
    // A model that is yet to be put down is not on the board, but has a base all the same.
    const piece = this.view.board[id] ?? cast.models.find((model) => model.id === id && model.base);
    const pieces = isVector ? tabletop.standing(this.view, draft.unit) : [piece];
    if (!this.svg || !pieces.length) return {};
    const target = { slot, pieces, isVector };
    this.#targets.push(target);
    const aimed = this.#target() === target;
    const onclick = () => {
      this.#aim = aimed ? null : slot.path;
      this.form.redraw();
    };
    const moves = marksOf(target).filter(({ piece }) => piece?.at && !piece.marker);
    const touched = moves.flatMap(({ piece, to }) => tabletop.touched(this.view, piece, to));
    return {
      button: h("button", { type: "button", "aria-pressed": aimed, "data-key": slot.path, onclick }, t.mark),
      length: moves.length && distance(moves[0].piece.at, moves[0].to),
      touches: [...new Set(touched.map(({ id, unit }) => unit ?? id))],
    };
  }

  /** The board, if it belongs under this field. */
  under(slot) {
    return this.#target()?.slot.path.split(".")[0] === slot.path && this.#element;
  }

  draw() {
    if (!this.#target()) return;
    tabletop.drawMarks(this.svg, this.#targets.flatMap(marksOf));
    this.#board.scrollTo(...this.#scroll);
  }

  #target() {
    const aim = this.#aim === undefined ? this.#usualAim : this.#aim;
    return this.#targets.find(({ slot }) => slot.path === aim || slot.path.split(".")[0] === aim);
  }

  #place(event) {
    const target = this.#target();
    const { slot, pieces, isVector } = target;
    const point = tabletop.pointAt(this.svg, event);
    if (!tabletop.isOnTable(this.view, point)) return;
    // A unit is led by the model that has the shortest way to go.
    const [piece] = [...pieces].sort((one, other) => distance(one.at, point) - distance(other.at, point));
    const place = this.#meant(piece, point);
    slot.set(isVector ? plus(place, piece.at, -1) : place);
    const next = this.#targets[this.#targets.indexOf(target) + 1];
    if (next?.slot.name === slot.name && !next.slot.value) this.#aim = next.slot.path;
    this.form.redraw();
  }

  #meant(piece, point) {
    if (this.form.control.snap === "exclusion") return tabletop.onCircle(this.view, point);
    const place = tabletop.settled(this.view, piece, point, this.svg);
    return this.form.control.snap === "deployment" ? tabletop.inZone(this.view, piece, place) : place;
  }
}

function marksOf({ slot: { value }, pieces, isVector }) {
  return value ? pieces.map((piece) => ({ piece, to: isVector ? plus(piece.at, value) : value })) : [];
}
