"""Base contact and melee. Every Anima base is round, so what `pending` needs of them is plain arithmetic."""

import math

from letopis.engine.geometry import Span
from letopis.engine.rulings import Clause
from letopis.missions.anima.play import AnimaReferee, AnimaState, Character, opponent


def within(state: AnimaState, a: str, b: str, reach: float = 0.0) -> bool | None:
    """Whether two standing pieces are within `reach` of each other, or else touch, if the board knows."""
    one, other = state.board[a], state.board[b]
    if one.at is None or other.at is None:
        return None
    gap = round(math.dist(one.at, other.at) - one.radius - other.radius, 3)
    return round(gap - reach - state.setup.options.tolerance, 3) <= 0


def enemies(state: AnimaState, model: Character) -> list[str]:
    return [enemy.id for enemy in state.play.on_table(opponent(state, model.seat))]


def foes_in_contact(state: AnimaState, model: Character) -> list[str]:
    """The enemies that the board shows to be in melee with a model."""
    if state.board[model.id].at is None:
        return []
    return [enemy for enemy in enemies(state, model) if within(state, model.id, enemy)]


def gap_to_enemy(referee: AnimaReferee, model: Character) -> Span | None:
    """To the nearest enemy. One that is known to touch settles it, wherever the others may be."""
    return referee.gap(model.id, foes_in_contact(referee.state, model) or enemies(referee.state, model))


def forbid_melee(referee: AnimaReferee, clause: Clause, model: Character) -> bool:
    if not enemies(referee.state, model):
        return referee.require(clause, True, model.id)
    foes = foes_in_contact(referee.state, model)
    return referee.forbid_contact(clause, gap_to_enemy(referee, model), model.id, *foes[:1])
