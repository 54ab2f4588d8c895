"""What has just happened on the table, and the tape measure of a ruling."""

import math
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

from letopis.engine.board import Board, position
from letopis.engine.events import PiecesMoved, PiecesRemoved
from letopis.engine.geometry import toward
from letopis.engine.rulings import Measurement, Ruling
from letopis.engine.values import Point
from letopis.formats.board.labels import Labels
from letopis.formats.board.lens import Lens
from letopis.formats.board.scene import Beat, Scene, point_of
from letopis.formats.board.svg import Spot, add, moved_to, points

_MOST_BEATS = 4
_MOST_TAPES = 12
_MOST_FIGURES = 4
_ARROWHEAD = 9
_SMALLEST_ATTEMPT = 6
_USUAL_RADIUS = 0.5


def draw_recent(parent: Element, scene: Scene, lens: Lens, labels: Labels) -> None:
    """The last moves, losses, passes and blasts. The older fade, and beside a ruling only the latest is shown."""
    opacity, wanted = (1.0, _MOST_BEATS) if scene.ruling is None else (0.6, 1)
    drawn = 0
    for beat in reversed(scene.recent):
        layer = add(parent, "g", opacity=opacity * 0.7**drawn)
        _draw_events(layer, scene, beat, lens, labels)
        _draw_facts(layer, scene, (each for each in beat.rulings if each.verdict != "violated"), lens)
        drawn += len(layer) > 0
        if drawn == wanted:
            break
    if scene.ruling is not None:
        _draw_facts(parent, scene, [scene.ruling], lens)


def draw_attempts(parent: Element, scene: Scene, lens: Lens, labels: Labels) -> None:
    """An outline where a refused action would have put each piece. One that is not yet deployed has the usual size."""
    colour = scene.colour(scene.refused.seat if scene.refused else None)
    for index, (name, at) in enumerate(scene.attempts.items()):
        piece, spot = scene.state.board.get(name), lens.spot(at)
        radius = max((piece.radius if piece else _USUAL_RADIUS) * lens.scale, _SMALLEST_ATTEMPT)
        add(parent, "circle", f"attempt {colour}", cx=spot[0], cy=spot[1], r=radius)
        labels.avoid(spot, radius)
        if name and index < _MOST_FIGURES:
            labels.place(f"{scene.short_name(name, 16)}?", spot, (radius, radius), colour)


def draw_tapes(parent: Element, scene: Scene, lens: Lens, labels: Labels) -> None:
    """Each measurement of the ruling where it was taken, with a gate across it at its limit."""
    measured = [(each, each.line) for each in scene.measurements if each.line is not None]
    for index, (measurement, line) in enumerate(measured[:_MOST_TAPES]):
        start, end = _from_fixed_end(scene, *line)
        tone = tone_of(scene.ruling, measurement)
        tape = add(parent, "g", f"tape {tone}")
        ends = lens.spot(start), lens.spot(end)
        limit = _limit_point(measurement, start, end)
        if limit is not None:
            gate = lens.spot(limit)
            add(tape, "polyline", "allowance", points=points([ends[0], gate]))
            add(tape, "polyline", "gate", points=points(_across(ends, gate, 13)))
        add(tape, "polyline", "measured", points=points(ends))
        for spot in ends:
            add(tape, "polyline", "measured", points=points(_across(ends, spot, 5)))
        for step in range(41):
            labels.avoid(toward(*ends, math.dist(*ends) * step / 40), 5)
        if index < _MOST_FIGURES and measurement.value is not None:
            middle = toward(*ends, math.dist(*ends) / 2)
            labels.place(scene.words.inches(measurement.value), middle, (8, 8), f"figure {tone}")
            if limit is not None and index == 0:
                labels.place(scene.words.inches(measurement.limit), lens.spot(limit), (13, 13), "figure ink")


def tone_of(ruling: Ruling | None, measurement: Measurement) -> str:
    """A limit that was broken is bad, but a condition that was not met is nobody's fault."""
    if ruling is not None and ruling.verdict in ("violated", "foul", "waived"):
        return "bad"
    return "good" if measurement.holds else "neutral"


def _from_fixed_end(scene: Scene, start: Point, end: Point) -> tuple[Point, Point]:
    """The tape is laid from what stays put, so that its limit falls where the other end should have been."""
    if tried := scene.attempts.values():
        is_backward = min(math.dist(start, at) for at in tried) < min(math.dist(end, at) for at in tried)
    else:
        is_backward = any(zone.centre == end for zone in scene.mission.zones(scene.state))
    return (end, start) if is_backward else (start, end)


def _limit_point(measurement: Measurement, start: Point, end: Point) -> Point | None:
    """Where the limit falls on the tape. A path with corners is longer than its line, so it has no such point."""
    length = math.dist(start, end)
    is_straight = measurement.value is not None and abs(length - measurement.value) < 0.01
    return toward(start, end, measurement.limit) if is_straight and length > 0.01 else None


def _across(line: tuple[Spot, Spot], spot: Spot, reach: float) -> list[Spot]:
    (x1, y1), (x2, y2) = line
    angle = math.atan2(y2 - y1, x2 - x1)
    dx, dy = -math.sin(angle) * reach, math.cos(angle) * reach
    return [(spot[0] - dx, spot[1] - dy), (spot[0] + dx, spot[1] + dy)]


def _draw_events(layer: Element, scene: Scene, beat: Beat, lens: Lens, labels: Labels) -> None:
    state = beat.before
    for event in beat.events:
        if isinstance(event, PiecesMoved):
            for piece, to in event.to.items():
                _draw_move(layer, scene, state.board, piece, (*event.via.get(piece, ()), to), lens, labels)
        elif isinstance(event, PiecesRemoved):
            for lost in (state.board[piece] for piece in event.pieces if piece in state.board):
                if lost.at is not None and not lost.marker:
                    ghost = add(layer, "g", f"loss {scene.colour(lost.seat)}", transform=moved_to(lens.spot(lost.at)))
                    add(ghost, "circle", "ghost", r=lost.radius * lens.scale)
                    add(ghost, "path", "stroke", d="M-4-4 4 4M-4 4 4-4")
        state = event.apply(state)


def _draw_move(
    layer: Element, scene: Scene, board: Board, moved: str, path: Sequence[Point | None], lens: Lens, labels: Labels
) -> None:
    piece, start = board[moved], position(board, moved)
    if start is None or path[-1] in (None, start):
        return
    radius = piece.radius * lens.scale
    move = add(layer, "g", f"move {'gold' if piece.marker else scene.colour(piece.seat)}")
    x, y = lens.spot(start)
    add(move, "circle", "ghost", cx=x, cy=y, r=radius)
    spots = [(x, y), *(lens.spot(point) for point in path if point is not None)]
    _draw_arrow(move, spots, radius)
    # A label that hid the arrow's head would hide which way the piece went.
    labels.avoid(toward(spots[-1], spots[-2], radius + _ARROWHEAD), _ARROWHEAD / 2)


def _draw_facts(layer: Element, scene: Scene, rulings: Iterable[Ruling], lens: Lens) -> None:
    for ruling in rulings:
        centre, start, end = (point_of(ruling.facts.get(name)) for name in ("at", "start", "end"))
        radius = ruling.facts.get("radius")
        if centre is not None and isinstance(radius, int | float):
            x, y = lens.spot(centre)
            add(layer, "circle", "blast", cx=x, cy=y, r=radius * lens.scale)
        elif centre is not None and ruling is scene.ruling:
            x, y = lens.spot(centre)
            add(layer, "circle", "ghost ink", cx=x, cy=y, r=6)
        if start is not None and end is not None:
            _draw_arrow(add(layer, "g", "pass gold"), [lens.spot(start), lens.spot(end)], 0)


def _draw_arrow(parent: Element, path: list[Spot], clearance: float) -> None:
    """An arrow that stops `clearance` short of both its ends, if the path is long enough for one."""
    if len(path) == 2 and math.dist(*path) < 2 * clearance + _ARROWHEAD:
        return
    tip = toward(path[-1], path[-2], clearance + 1)
    neck = toward(path[-1], path[-2], clearance + _ARROWHEAD)
    add(parent, "polyline", "stroke", points=points([toward(path[0], path[1], clearance), *path[1:-1], neck]))
    add(parent, "polygon", "solid", points=points([tip, *_across((neck, tip), neck, _ARROWHEAD / 2)]))
