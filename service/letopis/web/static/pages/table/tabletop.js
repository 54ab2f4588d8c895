// From a finger on the board's picture to inches on the table, and marks drawn over the picture.

import { h } from "../../core/dom.js";
import t from "./strings.js";

const MM_PER_INCH = 25.4;
const ROUNDING = 0.001;
// A finger covers several inches of the table, and contact is judged to a twentieth of one.
const PULL_OF_A_PRIZE = 2;
const PULL_OF_A_MODEL = 0.75;
const PULL_OF_A_CIRCLE = 2;
const PULL_OF_A_ZONE = 1.5;
const PULL_OF_A_COURSE = 1.5;
const PULL_OF_A_WHOLE_INCH = 0.3;
// The scale of a whole table on a phone. A larger picture can be aimed at better, so pieces pull less on it.
const PHONE_PIXELS_PER_INCH = 5;

export const radius = (piece) => piece.base / MM_PER_INCH / 2;
export const distance = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
export const rounded = (point, digits = 3) => point.map((each) => Number(each.toFixed(digits)));
export const plus = (point, vector, times = 1) => rounded(point.map((each, axis) => each + times * vector[axis]));

function toward(from, to, length) {
  const apart = distance(from, to);
  return apart ? plus(from, plus(to, from, -1), length / apart) : plus(from, [0, -length]);
}

const inches = (svg) => svg.querySelector("[data-inches]");

export function pointAt(svg, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(inches(svg).getScreenCTM().inverse());
  return [x, y];
}

export const pixelsPerInch = (svg) => inches(svg).getScreenCTM().a;

export const isOnTable = ({ table }, [x, y]) => x >= 0 && y >= 0 && x <= table.width && y <= table.depth;

/** The other round pieces with the `gap` to each from a piece at `point`, nearest first. */
function neighbours(view, piece, point) {
  const isRound = (each) => each && !each.length;
  const isApart = (other) => other.id !== piece.id && !(piece.unit && other.unit === piece.unit);
  return (isRound(piece) ? Object.values(view.board) : [])
    .filter((other) => other.at && !other.bearer && isRound(other) && isApart(other))
    .map((other) => ({ other, gap: distance(point, other.at) - radius(other) - radius(piece) }))
    .sort((one, another) => one.gap - another.gap);
}

/** Whether two pieces with known positions may be touching. Only round ones can be ruled out here. */
export const isInContact = (view, one, other) =>
  Boolean(one.length) || distance(one.at, other.at) - radius(one) - radius(other) <= view.options.tolerance + ROUNDING;

/** The pieces that one standing at `point` is in contact with. */
export const touched = (view, piece, point) =>
  neighbours(view, piece, point).flatMap(({ other, gap }) => (gap <= view.options.tolerance ? [other] : []));

/** Whether touching the marker wins the piece anything. Its seat's own must not draw it off its path. */
const isPrize = (view, marker, piece) =>
  view.display.signs[marker.kind]?.sought && !(marker.seat && marker.seat === piece.seat);

/** Where a piece let go at `point` of the picture is meant to be: touching a piece that is very near, or just there. */
export function settled(view, piece, point, svg) {
  const coarseness = Math.min(1, PHONE_PIXELS_PER_INCH / pixelsPerInch(svg));
  const pull = (other) =>
    isPrize(view, other, piece) || isPrize(view, piece, other) ? PULL_OF_A_PRIZE : PULL_OF_A_MODEL;
  const near = neighbours(view, piece, point).find(({ other, gap }) => gap < pull(other) * coarseness);
  if (!near) return evenly(piece?.at, onCourse(view, piece, point));
  const side = near.gap < 0 && !piece.marker ? (piece.at ?? point) : point;
  return toward(near.other.at, side, radius(near.other) + radius(piece));
}

/** The models of a unit whose positions are known. */
export const standing = (view, unit) =>
  Object.values(view.board).filter((piece) => unit && piece.unit === unit && piece.at);

/** A unit that must close on something loses ground by any slant, so a move that is nearly straight is made so. */
function onCourse(view, piece, point) {
  const duty = piece?.at && view.pending.duties.find(({ subjects = [] }) => subjects.includes(piece.unit));
  const goal = duty?.facts?.targets?.map((id) => view.board[id]).find((each) => each?.marker && each.at);
  if (!goal) return point;
  const [foremost] = standing(view, piece.unit).sort(
    (one, other) => distance(one.at, goal.at) - distance(other.at, goal.at),
  );
  const straight = toward(piece.at, plus(piece.at, plus(goal.at, foremost.at, -1)), distance(piece.at, point));
  return distance(straight, point) < PULL_OF_A_COURSE ? straight : point;
}

/** Limits and compulsory moves are whole inches, so a move that is nearly one is taken to be one. */
function evenly(from, to) {
  const length = from ? distance(from, to) : 0;
  const whole = Math.round(length);
  return whole && Math.abs(length - whole) < PULL_OF_A_WHOLE_INCH ? toward(from, to, whole) : rounded(to, 1);
}

/** The point, or the nearest point of a dashed circle that is very near: a marker may have to stand on one exactly. */
export function onCircle(view, point) {
  const isNear = (zone) => zone.centre && Math.abs(distance(zone.centre, point) - zone.radius) < PULL_OF_A_CIRCLE;
  const circle = view.zones.find((zone) => zone.kind === "exclusion" && isNear(zone));
  return circle ? toward(circle.centre, point, circle.radius) : rounded(point, 1);
}

/** The point, or a very near one at which the base is wholly inside its seat's strip of the table. */
export function inZone(view, piece, point) {
  const zone = view.zones.find(({ kind, seat, polygon }) => kind === "deployment" && seat === piece?.seat && polygon);
  if (!zone) return point;
  const inside = point.map((value, axis) => {
    const sides = zone.polygon.map((corner) => corner[axis]);
    return Math.min(Math.max(value, Math.min(...sides) + radius(piece)), Math.max(...sides) - radius(piece));
  });
  return distance(point, inside) < PULL_OF_A_ZONE ? rounded(inside) : point;
}

function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Draws where pieces are going, in place of any earlier marks. Each is `{to, piece?}`. */
export function drawMarks(svg, marks) {
  svg.querySelector(".marks")?.remove();
  const layer = shape("g", { class: "marks", transform: inches(svg).getAttribute("transform") });
  for (const {
    piece,
    to: [x, y],
  } of marks) {
    if (piece?.at) layer.append(shape("line", { x1: piece.at[0], y1: piece.at[1], x2: x, y2: y }));
    layer.append(shape("circle", { cx: x, cy: y, r: radius(piece ?? { base: 30 }) }));
  }
  inches(svg).parentNode.append(layer);
}

/** A button that enlarges the picture in a `.board`, which then scrolls. */
export function zoomButton(board) {
  const onclick = () => {
    button.setAttribute("aria-pressed", board.classList.toggle("zoomed"));
    board.scrollTo((board.scrollWidth - board.clientWidth) / 2, (board.scrollHeight - board.clientHeight) / 2);
  };
  const button = h("button", { type: "button", "aria-pressed": false, "data-key": "zoom", onclick }, t.zoom);
  board.tabIndex = 0;
  return button;
}
