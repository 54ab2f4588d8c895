// From a finger on the board's picture to inches on the table, and marks drawn over the picture.

import { h } from "../../core/dom.js";
import { shape } from "../../core/svg.js";
import t from "./strings.js";

const MM_PER_INCH = 25.4;
const ROUNDING = 0.001;
const FINGER_PIXELS = 10;
const MOST_SLACK = 2;
const RULER_HEIGHT = 24;
/** By door, the way to it from the middle of a piece that faces north. */
const SIDES = { front: [0, 1], right: [1, 0], rear: [0, -1], left: [-1, 0] };

export const radius = (piece) => piece.base / MM_PER_INCH / 2;
export const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
export const rounded = (point, digits = 3) => point.map((each) => Number(each.toFixed(digits)));
export const plus = (point, vector, times = 1) => rounded(point.map((each, axis) => each + times * vector[axis]));

export const lengthOf = (path) => path.slice(1).reduce((sum, point, index) => sum + distance(path[index], point), 0);

const inches = (svg) => svg.querySelector("[data-inches]");

/** A copy of the picture that ends under the table's ruler, without the notes and chips below it. */
export function tableAlone(picture) {
  const svg = picture.cloneNode(true);
  const { y, height } = inches(svg).parentNode;
  svg.viewBox.baseVal.height = y.baseVal.value + height.baseVal.value + RULER_HEIGHT;
  return svg;
}

export function pointAt(svg, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(inches(svg).getScreenCTM().inverse());
  return [x, y];
}

export const pixelsPerInch = (svg) => inches(svg).getScreenCTM().a;

export const isOnTable = ({ table }, [x, y]) => x >= 0 && y >= 0 && x <= table.width && y <= table.depth;

/** By how many inches a tap on this picture may be off. */
export const slackOn = (svg) =>
  svg?.isConnected ? Math.min(MOST_SLACK, FINGER_PIXELS / pixelsPerInch(svg)) : MOST_SLACK;

/** A piece with all that is drawn of it, whether or not it is on the board. */
export function pieceOf({ board, display }, id) {
  const model = display.models.find((each) => each.id === id && each.base);
  return model || board[id] ? { ...model, ...board[id] } : undefined;
}

/** Whether two pieces with known positions may be touching. Only round ones can be ruled out here. */
export const isInContact = (view, one, other) =>
  Boolean(one.length) || distance(one.at, other.at) - radius(one) - radius(other) <= view.options.tolerance + ROUNDING;

/** The models of a unit whose positions are known. */
export const standing = (view, unit) =>
  Object.values(view.board).flatMap((piece) => (unit && piece.unit === unit && piece.at ? [pieceOf(view, piece.id)] : []));

/** By id, a point for each piece, in a square around the `centre`. */
export function block(pieces, centre) {
  const step = Math.max(...pieces.map(({ base, length = 0 }) => Math.max(base, length))) / MM_PER_INCH + 0.1;
  const across = Math.ceil(Math.sqrt(pieces.length));
  const deep = Math.ceil(pieces.length / across);
  const place = (index) => [(index % across) - (across - 1) / 2, (deep - 1) / 2 - Math.floor(index / across)];
  return Object.fromEntries(pieces.map(({ id }, index) => [id, plus(centre, place(index), step)]));
}

/** Draws where pieces are going, in place of any earlier marks. Each is `{to, piece?, via?, isAtFault?}`. */
export function drawMarks(svg, marks) {
  svg.querySelector(".marks")?.remove();
  const layer = shape("g", { class: "marks", transform: inches(svg).getAttribute("transform") });
  for (const { piece, to, via = [], isAtFault } of marks) {
    if (piece?.at) layer.append(shape("polyline", { class: "way", points: [piece.at, ...via, to].join(" ") }));
    const transform = `translate(${to}) rotate(${-(piece?.facing ?? 0)})`;
    layer.append(shape("g", { class: isAtFault ? "mark at-fault" : "mark", transform }, ...outline(piece ?? { base: 30 })));
  }
  inches(svg).parentNode.append(layer);
}

/** A base or a hull about its own middle, as the picture draws it. */
function outline(piece) {
  const [across, along] = [radius(piece), radius({ base: piece.length ?? piece.base })];
  const line = (kind, ...points) =>
    shape("polyline", { class: kind, points: points.map(([x, y]) => [x * across, y * along]).join(" ") });
  const share = piece.length ? 0.8 : 0.2;
  const door = ([x, y]) => line("hatch", [x - y * share, y - x * share], [x + y * share, y + x * share]);
  return [
    piece.length
      ? shape("rect", { x: -across, y: -along, width: 2 * across, height: 2 * along })
      : shape("circle", { r: across }),
    ...(piece.faces ? [line("front", [-0.5, 0.3], [0, 0.7], [0.5, 0.3])] : []),
    ...(piece.doors ?? []).map((side) => door(SIDES[side])),
  ];
}

/** A button that enlarges the picture in a `.board`, which then scrolls. It closes in on the marks, if any. */
export function zoomButton(board) {
  const onclick = () => {
    button.setAttribute("aria-pressed", board.classList.toggle("zoomed"));
    const [frame, { x, y, width, height }] = [board, board.querySelector(".mark") ?? board.firstChild].map((each) =>
      each.getBoundingClientRect(),
    );
    board.scrollBy(x - frame.x + (width - frame.width) / 2, y - frame.y + (height - frame.height) / 2);
  };
  const button = h("button", { type: "button", "aria-pressed": false, "data-key": "zoom", onclick }, t.zoom);
  board.tabIndex = 0;
  return button;
}
