"""Where models may stand, and the geometry of formations, paths and hulls."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, pairwise

import shapely

from letopis.engine.board import Piece
from letopis.engine.events import PiecesPlaced
from letopis.engine.geometry import (
    Shape,
    Span,
    between,
    bounds,
    clearance,
    farthest,
    nearest_on_segment,
    overlap,
    rounded,
    shifted,
    toward,
    trail,
    vector,
)
from letopis.engine.rulings import Clause
from letopis.engine.table import STOPS_MOVEMENT, Table
from letopis.engine.values import Point
from letopis.missions.wh40k import clauses
from letopis.missions.wh40k.battle import Battle, BattleReferee, FieldedUnit
from letopis.missions.wh40k.charts import ENEMY_DISTANCE
from letopis.missions.wh40k.coherency import check_coherency, longest_link
from letopis.missions.wh40k.events import UnitStationed
from letopis.missions.wh40k.hooks import Hook
from letopis.missions.wh40k.orders import check_members
from letopis.missions.wh40k.roster import HullSide

Shapes = dict[str, Shape]
Paths = Mapping[str, Sequence[Point] | None]
"""Each moving model's path from start to end, where it is known."""

_CORNERS: dict[HullSide, int] = {"front": 0, "right": 1, "rear": 2, "left": 3}
ROUNDING = 0.002
"""Positions are rounded to 0.001, so bases set down in contact may cut into each other by a little more."""


def formation(play: Battle, models: Sequence[str], centre: Point | None, facing: float | None = None) -> list[Piece]:
    """The first model on the centre and the rest in rings around it, as after a Deep Strike."""
    if centre is None:
        return [play.piece(model, None, facing) for model in models]
    step = 2 * max(farthest(play.piece(model).shape_at(centre), centre).length for model in models)
    return [play.piece(model, shifted(centre, by), facing) for model, by in zip(models, _rings(step), strict=False)]


def _rings(step: float) -> Iterator[Point]:
    yield 0.0, 0.0
    for ring in count(1):
        yield from (vector(60 * place / ring, ring * step) for place in range(6 * ring))


def arranged(
    referee: BattleReferee, unit: FieldedUnit, to: Mapping[str, Point], at: Point | None, facing: float | None = None
) -> list[Piece]:
    """A unit's pieces as an action sets them down: each at its own point, around one point, or nowhere known."""
    referee.insist(clauses.POSITIONS_ARE_GIVEN_ONE_WAY, not to or at is None, unit.id)
    if not to:
        return formation(referee.play, unit.models, at, facing)
    check_members(referee, unit, to)
    missing = tuple(model for model in unit.models if model not in to)
    referee.insist(clauses.EVERY_MODEL_IS_PLACED, not missing, unit.id, missing=missing)
    pieces = [referee.play.piece(model, rounded(to[model]), facing) for model in unit.models]
    check_coherency(referee, unit, longest_link(shapes(pieces)))
    return pieces


@Hook
def set_down(referee: BattleReferee, unit: FieldedUnit, pieces: Sequence[Piece]) -> None:
    referee.emit(UnitStationed(unit.id, "table"), PiecesPlaced(tuple(pieces)))


def shapes(pieces: Sequence[Piece]) -> Shapes:
    """The footprints of those pieces whose positions are known."""
    return {piece.id: piece.shape_at(piece.at) for piece in pieces if piece.at is not None}


def check_ground(referee: BattleReferee, unit: FieldedUnit, standing: Shapes, *, closing: bool = False) -> None:
    """Models end on the table, clear of impassable terrain, of each other and, unless `closing`, of the enemy."""
    table, tolerance = referee.setup.table, referee.tolerance
    for model, shape in standing.items():
        referee.insist(clauses.MODEL_STAYS_ON_THE_TABLE, not table.overhang(Shape(shape.centre)), model)
    if overhanging := [model for model, shape in standing.items() if round(table.overhang(shape), 3) > tolerance]:
        referee.require(clauses.MODEL_STAYS_ON_THE_TABLE, False, overhanging[0])
    if stuck := [model for model, shape in standing.items() if table.crossed(shape, STOPS_MOVEMENT, tolerance)]:
        referee.require(clauses.NO_IMPASSABLE_TERRAIN, False, stuck[0])
    near = nearby(referee, standing, ENEMY_DISTANCE)
    if pair := _overlapping(standing, standing | near, tolerance):
        referee.require(clauses.BASES_DO_NOT_OVERLAP, False, *pair)
    enemies = {model: shape for model, shape in near.items() if referee.state.board[model].seat != unit.seat}
    if enemies and not closing:
        span, *models = closest(standing, enemies)
        referee.require_length(clauses.MODEL_KEEPS_OFF_THE_ENEMY, span, "at_least", ENEMY_DISTANCE, *models)


def is_walled_up(table: Table, centre: Point, radius: float) -> bool:
    """Whether impassable terrain covers the whole of a circle."""
    walls = [area.shape.core for area in table.terrain if area.kind in STOPS_MOVEMENT]
    return bool(walls) and bool(shapely.union_all(walls).covers(shapely.Point(centre).buffer(radius)))


def check_formation(
    referee: BattleReferee, clause: Clause, unit: FieldedUnit, pieces: Sequence[Piece], at: Point
) -> None:
    """Models set down by hand are packed about the first as closely as rings of them would be."""
    standing, rings = shapes(pieces), shapes(formation(referee.play, unit.models, at, pieces[0].facing))
    spread, limit = (max(farthest(shape, at) for shape in each.values()) for each in (standing, rings))
    referee.require_length(clause, spread, "at_most", limit.length, unit.id)
    if pair := _overlapping(standing, standing, referee.tolerance):
        referee.require(clauses.BASES_DO_NOT_OVERLAP, False, *pair)


def is_mishap(referee: BattleReferee, unit: FieldedUnit, landing: Sequence[Piece]) -> bool | None:
    """Whether models would land off the table, in impassable terrain, on a friend or within an inch of an enemy."""
    table, tolerance, board = referee.setup.table, referee.tolerance, referee.state.board
    standing = shapes(landing)
    for shape in standing.values():
        if round(table.overhang(shape), 3) > tolerance or table.crossed(shape, STOPS_MOVEMENT, tolerance):
            return True
    near = {model: shape for model, shape in nearby(referee, standing, 2).items() if model not in unit.models}
    enemies = {model: shape for model, shape in near.items() if board[model].seat != unit.seat}
    if _overlapping(standing, near, tolerance):
        return True
    if enemies and round(closest(standing, enemies)[0].length - tolerance, 3) <= ENEMY_DISTANCE:
        return True
    others = (piece for piece in board.values() if not piece.marker and piece.id not in unit.models)
    return None if any(piece.at is None for piece in (*landing, *others)) else False


def closest(these: Shapes, those: Shapes) -> tuple[Span, str, str]:
    """The shortest gap between two groups, and the two models that it lies between."""
    _, this, that = min((clearance(a, b), this, that) for this, a in these.items() for that, b in those.items())
    return between(these[this], those[that]), this, that


def nearby(referee: BattleReferee, standing: Shapes, reach: float) -> Shapes:
    """The other models that may be within reach, by bounding box."""
    if not standing:
        return {}
    wests, souths, easts, norths = zip(*map(bounds, standing.values()), strict=True)
    west, south, east, north = min(wests), min(souths), max(easts), max(norths)
    near = {}
    for piece in referee.state.board.values():
        if piece.at is not None and not piece.marker and piece.id not in standing:
            (x, y), margin = piece.at, reach + (piece.base + (piece.length or 0)) / 50
            if west - margin <= x <= east + margin and south - margin <= y <= north + margin:
                near[piece.id] = piece.shape_at(piece.at)
    return near


def _overlapping(these: Shapes, those: Shapes, tolerance: float) -> tuple[str, str] | None:
    leeway = max(tolerance, ROUNDING)
    for this, a in these.items():
        for that, b in those.items():
            apart = a.outline is None and b.outline is None and math.dist(a.centre, b.centre) >= a.radius + b.radius
            if not apart and this != that and overlap(a, b, leeway):
                return this, that
    return None


def swept(piece: Piece, path: Sequence[Point]) -> Shape:
    """The ground that a base or a hull covers along a path."""
    if piece.length is None:
        return trail(path, piece.radius)
    stops = [piece.shape_at(point).core for point in path]
    legs = [shapely.convex_hull(shapely.union(a, b)) for a, b in pairwise(stops)]
    return Shape(path[0], 0.0, shapely.union_all(legs or stops))


def nearest_approach(piece: Piece, path: Sequence[Point], other: Shape) -> float:
    """The least gap between a shape and a piece that moves along a path."""
    if piece.length is not None or other.outline is not None:
        return clearance(swept(piece, path), other)
    passes = (nearest_on_segment(other.centre, *leg) for leg in pairwise(path))
    return min(math.dist(other.centre, point) for point in passes) - piece.radius - other.radius


def travel_to_contact(mover: Shape, heading: Point, other: Shape, tolerance: float) -> float:
    """How far a round base goes toward `heading` before it touches another; infinite if it never does."""
    (x, y), (hx, hy) = mover.centre, toward(mover.centre, heading, 1.0)
    if other.outline is not None:
        return _travel_to_hull(mover, (hx - x, hy - y), other, tolerance)
    dx, dy = other.centre[0] - x, other.centre[1] - y
    ahead, apart, reach = dx * (hx - x) + dy * (hy - y), math.hypot(dx, dy), mover.radius + other.radius
    if ahead <= 0:
        return math.inf
    if apart <= reach + tolerance:
        return 0.0
    aside = apart**2 - ahead**2
    return math.inf if aside > reach**2 else ahead - math.sqrt(reach**2 - aside)


def _travel_to_hull(mover: Shape, step: Point, hull: Shape, tolerance: float) -> float:
    (x, y), reach = mover.centre, farthest(hull, mover.centre).length
    path = trail([mover.centre, (x + step[0] * reach, y + step[1] * reach)]).core
    touching = shapely.intersection(path, hull.core.buffer(mover.radius, quad_segs=32))
    if touching.is_empty:
        return math.inf
    return 0.0 if clearance(mover, hull) <= tolerance else float(shapely.distance(mover.core, touching))


def hull_edge(hull: Shape, heading: Point) -> Point:
    """Where a line from a hull's centre toward `heading` leaves it."""
    if hull.outline is None:
        return toward(hull.centre, heading, hull.radius)
    ray = trail([hull.centre, toward(hull.centre, heading, 100)]).core
    inside = shapely.intersection(hull.outline, ray)
    return toward(hull.centre, heading, float(shapely.length(inside)))


def side_toward(piece: Piece, point: Point) -> HullSide | None:
    """The side of a vehicle that faces a point, its diagonals being the borders."""
    if piece.at is None:
        return None
    dx, dy = point[0] - piece.at[0], point[1] - piece.at[1]
    (fx, fy), (rx, ry) = vector(piece.facing, 1), vector(piece.facing + 90, 1)
    ahead, aside = (dx * fx + dy * fy) / (piece.length or piece.base), (dx * rx + dy * ry) / piece.base
    if abs(ahead) >= abs(aside):
        return "front" if ahead >= 0 else "rear"
    return "right" if aside > 0 else "left"


def to_access(referee: BattleReferee, transport: FieldedUnit, shape: Shape | None) -> Span | None:
    """From a base to the nearest way into a transport."""
    piece = referee.state.board[transport.models[0]]
    vehicle = referee.play.models[piece.id].card.vehicle
    if shape is None or piece.at is None:
        return None
    hull = piece.shape_at(piece.at)
    if vehicle is None or not vehicle.access_points:
        return between(shape, hull)
    if hull.outline is None:
        doors = [shifted(piece.at, vector(piece.facing + 90 * _CORNERS[s], hull.radius)) for s in vehicle.access_points]
        return min(between(shape, Shape(door)) for door in doors)
    corners = [(x, y) for x, y in shapely.get_coordinates(hull.outline).tolist()]
    return min(between(shape, trail(corners[_CORNERS[side] :][:2])) for side in vehicle.access_points)


def touching_units(referee: BattleReferee, unit: FieldedUnit) -> set[str]:
    """The other units that the board shows in base contact with this one."""
    own = shapes([referee.state.board[model] for model in unit.models])
    return {
        referee.play.unit_of(model).id
        for model, shape in nearby(referee, own, referee.state.contact).items()
        if any(round(clearance(shape, mine), 3) <= referee.state.contact for mine in own.values())
    }
