"""Base contact and melee, by the board or else by the log. Every Anima base is round, so it is plain arithmetic."""

import math
from collections.abc import Mapping, Sequence

from letopis.engine.board import Piece
from letopis.engine.events import PiecesMoved
from letopis.engine.geometry import MM_PER_INCH
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.anima import bounds
from letopis.missions.anima.events import MeleesChanged
from letopis.missions.anima.mends import MELEE_IS_REMEMBERED
from letopis.missions.anima.play import AnimaReferee, AnimaState, Character, Melee, opponent

_RADIUS_PER_MM = 0.5 / MM_PER_INCH


def within(state: AnimaState, a: str, b: str, reach: float) -> bool | None:
    """Whether the gap between two standing pieces is at most `reach`, if the board knows."""
    one, other = state.board[a], state.board[b]
    if one.at is None or other.at is None:
        return None
    gap = round(math.dist(one.at, other.at) - one.radius - other.radius, 3)
    return round(gap - reach, 3) <= 0


def touching(state: AnimaState, a: str, b: str) -> bool | None:
    """Whether two models are in base contact, if the board knows."""
    return within(state, a, b, state.contact)


def models_near(state: AnimaState, piece: Piece, at: Point) -> list[Piece]:
    """The other models that a base at this point might touch: a quick sieve, ahead of any exact measuring."""
    reach = piece.radius + state.contact + 0.01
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
    if piece.at is None or not (near := models_near(state, piece, piece.at)):
        return []
    return [other.id for other in near if other.seat != model.seat and touching(state, model.id, other.id)]


def is_engaged(state: AnimaState, model: Character) -> bool:
    """Whether the board or the log shows a model to be in melee."""
    return bool(foes_in_contact(state, model) or _logged_melee(state, model.id))


def forbid_melee(referee: AnimaReferee, clause: Clause, model: Character) -> bool:
    """One enemy that is known to touch settles it, wherever the others may be."""
    if foes := foes_in_contact(referee.state, model):
        return referee.forbid_contact(clause, referee.gap(model.id, foes), model.id, foes[0], models=True)
    if melee := _logged_melee(referee.state, model.id):
        foes = [each for each in melee.models if each != model.id]
        return referee.require(clause, False, model.id, *foes, since=melee.turn)
    if others := enemies(referee.state, model):
        return referee.forbid_contact(clause, referee.gap(model.id, others), model.id, models=True)
    return referee.require(clause, True, model.id)


def note_melee(referee: AnimaReferee, *models: str) -> None:
    """Remember a blow or a charge that the board cannot show."""
    melee, known = Melee(tuple(sorted(models)), referee.state.turn), referee.play.melees
    if referee.has(MELEE_IS_REMEMBERED) and melee not in known:
        referee.emit(MeleesChanged((*(each for each in known if each.models != melee.models), melee)))


def lose_track(referee: AnimaReferee, *pieces: str) -> None:
    """These have moved or left the table, so what the log knew of where they stood no longer holds."""
    if (play := referee.play).melees:
        _keep_melees(referee, tuple(melee for melee in play.melees if _outlasts(melee, pieces, play.models)))
    if play.from_centre:
        bounds.forget(referee, *pieces)


def _outlasts(melee: Melee, gone: Sequence[str], models: Mapping[str, Character]) -> bool:
    seats = {models[piece].seat for piece in gone if piece in models}
    # Any enemy may be the one that a charger reached.
    foe_left = len(melee.models) == 1 and bool(seats - {models[melee.models[0]].seat})
    return not foe_left and not any(model in gone for model in melee.models)


def review(referee: AnimaReferee) -> None:
    """The board has been set, which overrules the log on every piece that it names."""
    lose_track(referee, *(piece for event in referee.events if isinstance(event, PiecesMoved) for piece in event.to))


def let_lapse(referee: AnimaReferee) -> None:
    """A turn ends. Models may have parted with no entry, unless one of them is a carrier."""
    state = referee.state
    lasting = (each for each in state.play.melees if any(bounds.is_bearer(state, model) for model in each.models))
    _keep_melees(referee, tuple(lasting))
    bounds.forget_the_unfollowed(referee)


def _keep_melees(referee: AnimaReferee, melees: tuple[Melee, ...]) -> None:
    if melees != referee.play.melees:
        referee.emit(MeleesChanged(melees))


def _logged_melee(state: AnimaState, model: str) -> Melee | None:
    return next((melee for melee in state.play.melees if model in melee.models), None)
