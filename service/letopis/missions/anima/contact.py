"""Base contact and melee. Every Anima base is round, so what `pending` needs of them is plain arithmetic."""

import math

from letopis.engine.board import Piece
from letopis.engine.geometry import MM_PER_INCH
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.anima.play import AnimaReferee, AnimaState, Character, opponent

_RADIUS_PER_MM = 0.5 / MM_PER_INCH


def within(state: AnimaState, a: str, b: str, reach: float = 0.0) -> bool | None:
    """Whether two standing pieces are within `reach` of each other, or else touch, if the board knows."""
    one, other = state.board[a], state.board[b]
    if one.at is None or other.at is None:
        return None
    gap = round(math.dist(one.at, other.at) - one.radius - other.radius, 3)
    return round(gap - reach - state.setup.options.tolerance, 3) <= 0


def models_near(state: AnimaState, piece: Piece, at: Point) -> list[Piece]:
    """The other models that a base at this point might touch: a quick sieve, ahead of any exact measuring."""
    reach = piece.radius + state.setup.options.tolerance + 0.01
    return [
        other
        for other in state.board.values()
        if other.at and math.dist(at, other.at) - other.base * _RADIUS_PER_MM <= reach
        if not other.marker and other.id != piece.id
    ]


def enemies(state: AnimaState, model: Character) -> list[str]:
    return [enemy.id for enemy in state.play.on_table(opponent(state, model.seat))]


def foes_in_contact(state: AnimaState, model: Character) -> list[str]:
    """The enemies that the board shows to be in melee with a model."""
    piece = state.board[model.id]
    near = () if piece.at is None else models_near(state, piece, piece.at)
    return [other.id for other in near if other.seat != model.seat and within(state, model.id, other.id)]


def forbid_melee(referee: AnimaReferee, clause: Clause, model: Character) -> bool:
    """One enemy that is known to touch settles it, wherever the others may be."""
    if foes := foes_in_contact(referee.state, model):
        return referee.forbid_contact(clause, referee.gap(model.id, foes), model.id, foes[0])
    if others := enemies(referee.state, model):
        return referee.forbid_contact(clause, referee.gap(model.id, others), model.id)
    return referee.require(clause, True, model.id)
