"""What the log knows of where models are, when nobody has measured it.

A model cannot be farther from its deployment zone, or from its last known position, than its moves have taken it. So
each is followed with a circle that holds it, until it makes a move that the log cannot bound. And a model cannot be
farther from its squad-mates, or from those that it is fighting, than coherency allows.
"""

import math
from collections.abc import Mapping, Sequence
from typing import TypeVar

from letopis.engine.board import Board, Circle, Piece
from letopis.engine.geometry import Interval, Shape, farthest
from letopis.engine.referee import Length, judge
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.wh40k.battle import Battle, BattleReferee, BattleState, FieldedUnit
from letopis.missions.wh40k.charts import COHERENCY, LONGEST_RUN, SQUADRON_COHERENCY
from letopis.missions.wh40k.events import ModelsLeftIdle, PiecesFollowed
from letopis.missions.wh40k.mends import THE_LOG_FOLLOWS_MOVES, THE_LOG_KNOWS_WHO_IS_NEAR

T = TypeVar("T", bound=str)

Where = Sequence[str] | Point | Circle | None
"""The nearest of some pieces, a point, the nearest part of a circle, or somewhere unknown."""


def gap(referee: BattleReferee, a: Where, b: Sequence[str], most: float = math.inf) -> Length:
    """Edge to edge by the board or, failing that, between the limits that the log puts on it.

    `most` is a limit that follows from who touches whom.
    """
    span = referee.gap(Shape(a.centre, a.radius) if isinstance(a, Circle) else a, b)
    if span is not None or not referee.has(THE_LOG_FOLLOWS_MOVES):
        return span
    least, most = math.inf, most if referee.has(THE_LOG_KNOWS_WHO_IS_NEAR) else math.inf
    these, those = _grounds(referee, a), _grounds(referee, b)
    for this, that in ((this, that) for this in these for that in those):
        if this is None or that is None:
            least = 0.0
            continue
        apart = math.dist(this.centre, that.centre)
        least, most = min(least, apart - this.radius - that.radius), min(most, apart + this.radius + that.radius)
    return Interval(max(0.0, min(least, most)), most) if these and those else None


def at_least(referee: BattleReferee, a: Sequence[str], b: Sequence[str]) -> Interval | None:
    """For an unmeasured length that cannot be shorter than the gap between two groups of pieces."""
    length = gap(referee, a, b)
    return Interval(length.least) if isinstance(length, Interval) else None


def is_apart(referee: BattleReferee, a: Sequence[str], b: Sequence[str]) -> bool:
    """Whether the log shows, where the board does not, that two groups of pieces cannot be touching."""
    length = gap(referee, a, b)
    return isinstance(length, Interval) and judge(length, "at_most", 0, referee.tolerance) is False


def ruled_out(referee: BattleReferee, pieces: Sequence[str], others: Mapping[T, Sequence[str]]) -> dict[T, bool]:
    """The answer to "which of the others do these touch?", for those that the log puts too far away."""
    return {name: False for name, those in others.items() if is_apart(referee, pieces, those)}


def check_reach(referee: BattleReferee, clause: Clause, a: Sequence[str], b: Sequence[str], *subjects: str) -> None:
    """What is said to touch something could have got there."""
    if isinstance(length := gap(referee, a, b), Interval) and is_apart(referee, a, b):
        referee.require(clause, False, *subjects, short=round(length.least, 3))


def enclosing(referee: BattleReferee, models: Sequence[str]) -> Circle | None:
    """A circle that holds all these models whole."""
    grounds = [each for each in _grounds(referee, models) if each]
    if not grounds or len(grounds) < len(models):
        return None
    x, y = (round(sum(each.centre[axis] for each in grounds) / len(grounds), 3) for axis in (0, 1))
    return Circle((x, y), round(max(math.dist((x, y), each.centre) + each.radius for each in grounds), 3))


def follow(referee: BattleReferee, before: Board, models: Sequence[str], inches: float) -> None:
    """Models have moved up to this far from where they were `before`."""
    _note(
        referee,
        {model: grown(_last_known(referee.play, before[model]), inches + referee.tolerance) for model in models},
    )


def confine(referee: BattleReferee, models: Sequence[str], area: Circle | None) -> None:
    """Models have been set down with their whole bases in an area."""
    board = referee.state.board
    _note(referee, {model: grown(area, referee.tolerance - _half_width(board[model])) for model in models})


def follow_out(referee: BattleReferee, models: Sequence[str], transport: str, inches: float) -> None:
    """Passengers have been set down within this far of a hull."""
    board = referee.state.board
    around = grown(_last_known(referee.play, board[transport]), _extent(board[transport]) + inches + referee.tolerance)
    _note(referee, {model: grown(around, _extent(board[model])) for model in models})


def follow_to(referee: BattleReferee, unit: FieldedUnit, model: str, marker: str) -> None:
    """A unit has ended its move with this model touching a marker, which tells more than a wide circle does."""
    board, circles = referee.state.board, {name: _circle(referee.state, name) for name in unit.models}
    touch = _extent(board[marker]) + _extent(board[model]) + referee.tolerance
    for name, circle in circles.items():
        spot = grown(
            _last_known(referee.play, board[marker]), touch + (0.0 if name == model else stretch(referee.play, unit))
        )
        if circle and spot and spot.radius < circle.radius:
            circles[name] = spot
    _note(referee, circles)


def close_phase(referee: BattleReferee) -> None:
    """Allow for good for the moves that could have been made in this phase with no entry."""
    state, play = referee.state, referee.play
    _note(referee, {name: _circle(state, name) for name, piece in state.board.items() if piece.near})
    if state.phase == "movement" and referee.has(THE_LOG_FOLLOWS_MOVES):
        placed = (piece for piece in state.board.values() if piece.seat == state.active and piece.at is not None)
        if idle := tuple(each.id for each in placed if _last_known(play, each) and not play.marked(each.id, "move")):
            referee.emit(ModelsLeftIdle(idle))


def grown(circle: Circle | None, inches: float) -> Circle | None:
    return None if circle is None or math.isinf(inches) else Circle(circle.centre, round(circle.radius + inches, 3))


def stretch(play: Battle, unit: FieldedUnit) -> float:
    """How far a unit can stretch from the edge of any one model, with the gaps that its losses have left."""
    joined = sum(play.home(model).id != unit.id for model in unit.models)
    return (max(unit.full_strength + joined, len(unit.models) + play.dead.get(unit.id, 0)) - 1) * _link(play, unit)


def width(play: Battle, unit: FieldedUnit) -> float:
    """How far a unit can stretch from end to end."""
    return stretch(play, unit) + 2 * _widest(play, unit)


def from_the_fallen(play: Battle, unit: FieldedUnit, other: FieldedUnit) -> float:
    """The farthest that the `other` unit can be from where a model of this one has just died."""
    if unit.id != other.id:
        return in_combat(play, unit, other)
    return stretch(play, unit) - (len(unit.models) - 1) * _link(play, unit) - 2 * _widest(play, unit)


def in_combat(play: Battle, unit: FieldedUnit, other: FieldedUnit) -> float:
    """The farthest that any model of a unit can be from the nearest of the `other`, if they are in one combat."""
    combat = play.combat(unit)
    if other.id not in combat:
        return math.inf
    between = (play.units[name] for name in combat if name not in (unit.id, other.id))
    chain = sum(width(play, each) for each in between)
    return stretch(play, unit) + chain + play.dead.get(other.id, 0) * _link(play, other)


def _link(play: Battle, unit: FieldedUnit) -> float:
    """What one more model adds to a unit in file."""
    return 2 * _widest(play, unit) + (SQUADRON_COHERENCY if unit.is_vehicle else COHERENCY)


def _widest(play: Battle, unit: FieldedUnit) -> float:
    own = (name for name, model in play.models.items() if model.unit == unit.id)
    return max(_extent(play.piece(model)) for model in (*own, *unit.models))


def _note(referee: BattleReferee, circles: Mapping[str, Circle | None]) -> None:
    board = referee.state.board
    news = {name: near for name, near in circles.items() if board[name].at is None and board[name].near != near}
    if news and referee.has(THE_LOG_FOLLOWS_MOVES):
        referee.emit(PiecesFollowed(news))


def _grounds(referee: BattleReferee, where: Where) -> list[Circle | None]:
    """For each thing that is there, a circle that holds all of it."""
    if where is None or isinstance(where, Circle):
        return [where]
    if where and not isinstance(where[0], str):
        return [Circle((float(where[0]), float(where[1])), 0.0)]
    state = referee.state
    return [grown(_circle(state, str(name)), _extent(state.board[str(name)])) for name in where]


def _circle(state: BattleState, name: str) -> Circle | None:
    """One that holds a piece's centre now."""
    piece = state.board[name]
    if piece.bearer is not None:
        return _circle(state, piece.bearer)
    return _last_known(state.play, piece) if piece.near is None else grown(piece.near, _unentered(state, name))


def _last_known(play: Battle, piece: Piece) -> Circle | None:
    if piece.at is None:
        return piece.near
    return None if play.idle.get(piece.id) == piece.at else Circle(piece.at, 0.0)


def _unentered(state: BattleState, model: str) -> float:
    """How far a model may have gone in this phase with no entry. A unit whose moves are not entered may be anywhere."""
    play, unit = state.play, state.play.unit_of(model)
    if state.phase == "assault" and (play.combat(unit) or play.marked(unit.id, "fought")):
        return math.inf
    match state.phase if state.active == unit.seat else None:
        case "scouting" if not play.marked(model, "scout"):
            crew = (*unit.models, *(passengers.models if (passengers := play.passengers(unit)) else ()))
            return math.inf if any({"scout", "infiltrate"} & {*play.home(each).rules} for each in crew) else 0.0
        case "movement" if not (play.marked(model, "move") and play.marked(model, "unmeasured")):
            return math.inf
        case "shooting" if not (play.marked(model, "run") or play.marked(unit.id, "shot")):
            return LONGEST_RUN
        case "assault" if not play.marked(model, "charge"):
            return play.home(model).charge
        case _:
            return 0.0


def _extent(piece: Piece) -> float:
    """From a piece's centre to its farthest edge."""
    return farthest(piece.shape_at((0.0, 0.0)), (0.0, 0.0)).length


def _half_width(piece: Piece) -> float:
    return piece.radius * min(1.0, (piece.length or piece.base) / piece.base)
