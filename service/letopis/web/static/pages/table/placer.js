// The board inside a sheet, on which a tap fills in a position.

import { fill, h } from "../../core/dom.js";
import t from "./strings.js";
import { distance, drawMarks, isOnTable, onCircle, plus, pointAt, settled, zoomButton } from "./tabletop.js";

export class Placer {
  /** The positions that the form shows, as `{slot, piece, origin}`. */
  #targets = [];
  /** The path of the position that the next tap fills in, or of a table of them. */
  #aim;
  #board = h(".board", { onclick: (event) => this.#place(event) });
  #element = h(
    ".stack.tight.placer",
    this.#board,
    h(".row.spread", h("span.quiet.small", t.tapTheTable), zoomButton(this.#board)),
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
    if (this.#aim === undefined) this.#aim = first?.path;
  }

  /** The `button` that aims at this slot, if a tap could fill it in, and the `length` of the move that it holds. */
  offer(slot) {
    const { draft, type } = this.form;
    const { board } = this.view;
    const isVector = slot.name === "by";
    const piece = isVector
      ? Object.values(board).find((each) => each.unit === draft.unit && each.at)
      : board[slot.piece ?? draft.model ?? type.replace("place_", "")];
    if (!this.svg || (isVector && !piece)) return {};
    const origin = isVector ? piece.at : [0, 0];
    this.#targets.push({ slot, piece, origin });
    const aimed = this.#target()?.slot === slot;
    const onclick = () => {
      this.#aim = aimed ? null : slot.path;
      this.form.redraw();
    };
    return {
      button: h("button", { type: "button", "aria-pressed": aimed, "data-key": slot.path, onclick }, t.mark),
      length: slot.value && piece?.at && !piece.marker && distance(piece.at, plus(origin, slot.value)),
    };
  }

  /** The board, if it belongs under this field. */
  under(slot) {
    return this.#target()?.slot.path.split(".")[0] === slot.path && this.#element;
  }

  draw() {
    if (!this.#target()) return;
    const mark = ({ slot, piece, origin }) => ({ piece, to: plus(origin, slot.value) });
    drawMarks(this.svg, this.#targets.filter(({ slot }) => slot.value).map(mark));
    this.#board.scrollTo(...this.#scroll);
  }

  #target() {
    return this.#targets.find(({ slot }) => slot.path === this.#aim || slot.path.split(".")[0] === this.#aim);
  }

  #place(event) {
    const target = this.#target();
    const point = pointAt(this.svg, event);
    if (!isOnTable(this.view, point)) return;
    const isAltar = this.form.type === "place_altar";
    target.slot.set(
      plus(isAltar ? onCircle(this.view, point) : settled(this.view, target.piece, point), target.origin, -1),
    );
    const next = this.#targets[this.#targets.indexOf(target) + 1];
    if (next?.slot.name === target.slot.name && !next.slot.value) this.#aim = next.slot.path;
    this.form.redraw();
  }
}
