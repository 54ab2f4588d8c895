// Dragging a piece across the board, which opens the action that would take it there.

import { fill, h } from "../../core/dom.js";
import { number } from "../../core/language.js";
import { closeThen } from "../../parts/closing.js";
import { dialog, segmented } from "../../parts/forms.js";
import { notice } from "../../parts/states.js";
import { compose } from "./composer.js";
import { isPoint } from "./fields.js";
import { buttonsOf } from "./habits.js";
import { openMenu } from "./menu.js";
import { offered, openings } from "./offers.js";
import words from "./placing-strings.js";
import t from "./strings.js";
import { block, distance, drawMarks, isOnTable, pieceOf, pixelsPerInch, plus, pointAt, radius, rounded, slackOn, standing } from "./tabletop.js";

const GRIP_PIXELS = 22;
const TAP_PIXELS = 6;

/** `reading` shows the length of a drag while it lasts. */
export function enableDragging(game, board, reading) {
  let drag = null;

  function pieceAt(event) {
    const { board: pieces } = game.view;
    const listed = event.target.closest(".chip:is([data-piece], [data-unit])")?.dataset;
    if (listed) return pieces[listed.piece] ?? unplaced(game.view, listed.unit)[0];
    const point = pointAt(game.picture, event);
    // A model that stands on a marker is the likelier of the two to be moving.
    const away = (piece) => (distance(piece.at, point) + Number(piece.marker ?? 0)) * pixelsPerInch(game.picture);
    const near = Object.values(pieces).filter((piece) => piece.at && !piece.bearer && away(piece) < GRIP_PIXELS);
    return near.sort((one, other) => away(one) - away(other))[0];
  }

  function end() {
    drag = null;
    drawMarks(game.picture, []);
    fill(reading, t.dragHint);
  }

  board.addEventListener("pointerdown", (event) => {
    const piece = game.picture && game.held.length > 0 && !game.view.outcome && event.button === 0 && pieceAt(event);
    if (!piece) return;
    drag = { piece: pieceOf(game.view, piece.id), start: [event.clientX, event.clientY] };
    board.setPointerCapture(event.pointerId);
  });
  // The page scrolls under a finger anywhere but on a piece.
  board.addEventListener("touchstart", (event) => drag && event.preventDefault(), { passive: false });
  board.addEventListener("pointermove", (event) => {
    if (!drag || (!drag.moved && distance(drag.start, [event.clientX, event.clientY]) < TAP_PIXELS)) return;
    const point = pointAt(game.picture, event);
    drag.moved = true;
    drag.to = isOnTable(game.view, point) && rounded(point, 1);
    drawMarks(game.picture, drag.to ? marksOf(game.view, drag) : []);
    if (drag.to && drag.piece.at) fill(reading, t.inchesAway(number(distance(drag.piece.at, drag.to), 2)));
  });
  board.addEventListener("pointercancel", () => drag && end());
  board.addEventListener("pointerup", () => {
    if (!drag) return;
    const { piece, to, moved } = drag;
    end();
    if (to) propose(game, piece, waysToMove(game, piece, to));
    else if (!moved && !piece.marker) openMenu(game, piece.unit ?? piece.id);
  });
}

const unplaced = (view, unit) =>
  Object.values(view.board).flatMap((piece) => (unit && piece.unit === unit && !piece.at ? [pieceOf(view, piece.id)] : []));

/** Where each piece goes that is put back on the board with this one: all of its unit that have no position. */
const putBack = (view, piece, to) => block(piece.unit && !piece.at ? unplaced(view, piece.unit) : [piece], to);

/** A model's unit follows it. */
function marksOf(view, { piece, to }) {
  const unit = piece.at ? standing(view, piece.unit) : [];
  return unit.length
    ? unit.map((each) => ({ piece: each, to: plus(each.at, plus(to, piece.at, -1)) }))
    : Object.entries(putBack(view, piece, to)).map(([id, at]) => ({ piece: pieceOf(view, id), to: at }));
}

/** The unit that a drag which ends beside it may be a charge at. */
function chargedBy(game, type, piece, to) {
  const gap = (other) => distance(other.at, to) - radius(piece) - radius({ base: other.length ?? other.base });
  return Object.values(game.view.board)
    .filter((other) => other.at && other.unit && gap(other) < slackOn(game.picture))
    .sort((one, other) => gap(one) - gap(other))
    .find(({ unit }) => openings(game, type, { target: unit })[0])?.unit;
}

/** By type, the values of each open action that would take the piece there. Correcting the board always would. */
function waysToMove(game, piece, to) {
  const ways = {};
  const open = game.behind ? game.rules.actions : offered(game);
  const usual = buttonsOf(game.rules, "play");
  const usualFirst = (one, other) => usual.includes(other) - usual.includes(one);
  for (const type of piece.marker ? [] : [...open].sort(usualFirst)) {
    const fields = game.schemas[type].properties;
    const isOpen = (values) => game.behind || openings(game, type, values).length > 0;
    if (fields.model && fields.to && isPoint(fields.to) && isOpen({ model: piece.id })) {
      ways[type] = { model: piece.id, to };
    } else if (fields.unit && fields.by && isPoint(fields.by) && isOpen({ unit: piece.unit })) {
      const where = piece.at ? shift(game, piece.unit, plus(to, piece.at, -1)) : { to: putBack(game.view, piece, to) };
      ways[type] = { unit: piece.unit, target: chargedBy(game, type, piece, to), ...where };
    }
  }
  const correction = { set_board: { pieces: putBack(game.view, piece, to) } };
  return piece.at ? { ...ways, ...correction } : { ...correction, ...ways };
}

/** While the picture is out of date, a vector would start from the wrong place, so each model's end is given. */
function shift({ behind, view }, unit, by) {
  const models = standing(view, unit);
  return behind ? { to: Object.fromEntries(models.map(({ id, at }) => [id, plus(at, by)])) } : { by };
}

/** A piece that may not simply move is not taken to have been moved by something else: the player says so. */
function propose(game, piece, ways) {
  const { cast, rules, schemas } = game;
  const usual = buttonsOf(rules, "play").find((each) => schemas[each]?.properties.via);
  if (!usual || !piece.at || piece.marker || usual in ways) return enter(game, ways, Object.keys(ways)[0]);
  const choice = (type) =>
    h("button", { "data-key": type, onclick: closeThen(() => enter(game, ways, type)) }, cast.word(type));
  dialog(
    words.enterAs,
    notice("warn", words.notOpen(cast.word(usual)), " ", whyNot(game, piece, usual)),
    h(".choices.large", Object.keys(ways).map(choice)),
  );
}

function enter(game, ways, type) {
  const choices = Object.keys(ways).map((each) => [each, game.cast.word(each)]);
  const change = (other) => {
    sheet.close();
    enter(game, ways, other);
  };
  const above = choices.length > 1 && segmented(t.whatHappened, choices, type, change);
  const sheet = compose(game, type, ways[type], { above, rough: true });
}

/** The referee's own reason, when it comes. */
function whyNot({ api, path, cast, held, schemas }, piece, type) {
  const reason = h("span");
  const { required, properties } = schemas[type];
  const fields = Object.fromEntries(required.map((name) => [name, properties[name].enum?.[0]]));
  const subject = piece.unit ? { unit: piece.unit } : { model: piece.id };
  const seat = held.includes(cast.owner(piece.id)) ? cast.owner(piece.id) : held[0];
  api.post(`${path}/actions`, { ...fields, ...subject, seat }, { query: { dry_run: true } }).catch(({ problem }) => {
    fill(reason, problem?.rulings?.[0]?.text);
  });
  return reason;
}
