"""Where a base may stand: on the table, clear of terrain, and not on another model."""

import math
from collections.abc import Sequence
from itertools import pairwise

from letopis.engine.board import Piece
from letopis.engine.events import PiecesPlaced
from letopis.engine.geometry import Shape, along, nearest_on_segment, overlap, rounded, thousandths, trail
from letopis.engine.table import STOPS_MOVEMENT
from letopis.engine.values import Point
from letopis.missions.anima import clauses
from letopis.missions.anima.contact import models_near
from letopis.missions.anima.events import ModelsEntered
from letopis.missions.anima.mends import MODELS_ARE_IN_THE_WAY
from letopis.missions.anima.play import AnimaReferee, AnimaState, Character


def check_ground(referee: AnimaReferee, piece: Piece, at: Point | None) -> Point | None:
    """Check that a piece can be put down there, and return the point as it is logged. Markers are flat and small."""
    if at is None:
        return None
    at, table, tolerance = rounded(at), referee.setup.table, referee.tolerance
    referee.insist(clauses.BASE_IS_ON_THE_TABLE, 0 <= at[0] <= table.width and 0 <= at[1] <= table.depth, piece.id)
    radius = 0.0 if piece.marker else piece.radius
    footing = Shape(at, radius)
    if thousandths(table.overhang(footing)) > tolerance:
        referee.breach(clauses.BASE_IS_ON_THE_TABLE, piece.id)
    if crossed := table.crossed(footing, STOPS_MOVEMENT, tolerance):
        referee.breach(clauses.BASE_IS_CLEAR_OF_TERRAIN, piece.id, terrain=crossed)
    for other, depth in () if piece.marker else overlaps(referee.state, piece, at):
        referee.breach(clauses.BASES_DO_NOT_OVERLAP, piece.id, other, overlap=depth)
    return at


def overlaps(state: AnimaState, piece: Piece, at: Point) -> list[tuple[str, float]]:
    """The models that a base at this point would stand on, and by how much."""
    return [
        (other.id, depth)
        for other in models_near(state, piece, at)
        if other.at
        if (depth := round(piece.radius + other.radius - math.dist(at, other.at), 3)) > state.setup.options.tolerance
    ]


def models_crossed(referee: AnimaReferee, model: Character, path: Sequence[Point], radius: float) -> tuple[str, ...]:
    """The models that stand in a trail of this radius. One that it starts or ends on is an overlap, and no more."""
    if len(path) < 2 or model.card.flies or not referee.has(MODELS_ARE_IN_THE_WAY):
        return ()

    def cuts(base: Shape, at: Point) -> bool:
        return overlap(Shape(at, radius), base, referee.tolerance)

    reach = along(path).length + radius
    bases = {
        piece.id: Shape(piece.at, piece.radius)
        for piece in referee.state.board.values()
        if piece.at and not piece.marker and piece.id != model.id
        if math.dist(path[0], piece.at) <= reach + piece.radius
    }
    return tuple(
        other
        for other, base in bases.items()
        if any(cuts(base, nearest_on_segment(base.centre, start, end)) for start, end in pairwise(path))
        if not cuts(base, path[0]) and not cuts(base, path[-1])
    )


def barriers(referee: AnimaReferee, model: Character, path: Sequence[Point], radius: float) -> tuple[str, ...]:
    """The terrain that stops the model on a path, for a trail of this radius."""
    table, tolerance = referee.setup.table, referee.tolerance
    if len(path) < 2 or not table.terrain or model.card.flies:
        return ()
    # A model that has come to stand in terrain, by a foul or an interception, must be able to leave it.
    underfoot = table.crossed(Shape(path[0], radius), STOPS_MOVEMENT, tolerance)
    return tuple(
        each for each in table.crossed(trail(path, radius), STOPS_MOVEMENT, tolerance) if each not in underfoot
    )


def enter(referee: AnimaReferee, model: Character, at: Point | None) -> None:
    """Put a model on the table."""
    at = check_ground(referee, model.piece(None), at)
    referee.emit(PiecesPlaced((model.piece(at),)), ModelsEntered((model.id,)))


def place_marker(
    referee: AnimaReferee, marker: str, kind: str, at: Point | None, seat: str, model: Character | None = None
) -> None:
    """A marker that stands for a `model` has its base, and needs the room that the model will."""
    base = referee.setup.base_game.marker_base if model is None else model.card.base
    at = check_ground(referee, Piece(marker, kind, base, marker=model is None), at)
    referee.emit(PiecesPlaced((Piece(marker, kind, base, at, seat, marker=True),)))
