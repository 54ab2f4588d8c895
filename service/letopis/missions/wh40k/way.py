"""Models in the way. One that does not fly goes around the models of other units."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import shapely

from letopis.engine.board import Piece
from letopis.engine.geometry import Shape, overlap
from letopis.engine.values import Point
from letopis.missions.wh40k import clauses
from letopis.missions.wh40k.battle import BattleReferee, FieldedUnit
from letopis.missions.wh40k.ground import ROUNDING, Paths, nearby, nearest_approach, swept
from letopis.missions.wh40k.mends import MODELS_BLOCK_THE_WAY


def check_way(referee: BattleReferee, unit: FieldedUnit, paths: Paths) -> None:
    """For paths that the player has given. What a model would end on is left to the rule on where it may stand."""
    for piece, path, other, shape in _crossings(referee, unit, paths):
        if not overlap(piece.shape_at(path[-1]), shape, _leeway(referee, piece)):
            referee.breach(clauses.NO_MODEL_IS_IN_THE_WAY, piece.id, other)
            return


def check_way_round(referee: BattleReferee, unit: FieldedUnit, paths: Paths, goal: Shape, inches: float) -> None:
    """For straight paths that the referee has assumed. A model needs some way to touch `goal` within `inches`."""
    blocked = {piece.id: (piece, path[0], other) for piece, path, other, _ in _crossings(referee, unit, paths)}
    for piece, start, other in blocked.values():
        if not _gets_round(referee, unit, piece, start, goal, inches):
            referee.breach(clauses.THERE_IS_A_WAY_ROUND, piece.id, other, inches=inches)
            return


def send_round(referee: BattleReferee, unit: FieldedUnit, paths: Paths) -> None:
    """For a move that the referee makes in a straight line. Which way round it goes is the player's to say."""
    for _, _, other, _ in _crossings(referee, unit, paths):
        referee.instruct(clauses.UNIT_GOES_ROUND, unit.id, referee.play.unit_of(other).id)
        return


def _crossings(
    referee: BattleReferee, unit: FieldedUnit, paths: Paths
) -> Iterator[tuple[Piece, Sequence[Point], str, Shape]]:
    """Each piece with its path, and a model that the path runs into. What it starts on is not in its way."""
    if not referee.has(MODELS_BLOCK_THE_WAY):
        return
    walked = {model: path for model, path in paths.items() if path and not referee.play.flies(model)}
    pieces = {model: referee.state.board.get(model) or referee.play.piece(model) for model in walked}
    stops = {f"{model} {at}": pieces[model].shape_at(at) for model, path in walked.items() for at in path}
    others = {other: shape for other, shape in nearby(referee, stops, 0).items() if other not in unit.models}
    for (model, path), (other, shape) in product(walked.items(), others.items()):
        piece = pieces[model]
        leeway = _leeway(referee, piece)
        meets = nearest_approach(piece, path, shape) <= 0 and overlap(swept(piece, path), shape, leeway)
        if meets and not overlap(piece.shape_at(path[0]), shape, leeway):
            yield piece, path, other, shape


def _leeway(referee: BattleReferee, piece: Piece) -> float:
    """One as wide as the base would leave nothing of it, and then a mere touch would count as crossing."""
    return max(min(referee.tolerance, piece.radius / 2), ROUNDING)


def _gets_round(
    referee: BattleReferee, unit: FieldedUnit, piece: Piece, start: Point, goal: Shape, inches: float
) -> bool:
    """Spreads the ground that the base's centre can reach, in strides too short to step over another base."""
    clear, inches = piece.radius - _leeway(referee, piece), inches + referee.tolerance
    others = (s for m, s in nearby(referee, {piece.id: piece.shape_at(start)}, inches).items() if m not in unit.models)
    reached = shapely.Point(start)
    taken = [each.core.buffer(each.radius + clear) for each in others]
    walls = shapely.union_all([each for each in taken if not each.contains(reached)])
    strides = math.ceil(inches / max(piece.radius, 0.25))
    ground: shapely.Geometry = reached
    for _ in range(strides):
        ground = shapely.difference(shapely.buffer(ground, inches / strides, quad_segs=16), walls)
    return bool(shapely.dwithin(ground, goal.core, goal.radius + piece.radius))
