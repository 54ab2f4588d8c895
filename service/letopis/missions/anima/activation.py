"""Activations, in a game that has them checked: the seats alternate, and each model has one a turn."""

from collections.abc import Iterable, Iterator, Sequence

from letopis.engine.events import PhaseStarted
from letopis.engine.order import LoggedMove, seats_going
from letopis.missions.anima import clauses
from letopis.missions.anima.actions import Activate
from letopis.missions.anima.command import listed, obeying
from letopis.missions.anima.events import ModelActivated
from letopis.missions.anima.play import AnimaReferee, AnimaState, Character, opponent
from letopis.missions.anima.turns import ACTIVATION


def activate(referee: AnimaReferee, action: Activate) -> None:
    referee.insist(clauses.ACTIVATIONS_ARE_CHECKED, referee.setup.base_game.check_activations)
    referee.insist(clauses.PLAY_HAS_BEGUN, referee.state.turn > 0)
    model = obeying(referee, action.seat, listed(referee, action.model))
    referee.insist(clauses.MODEL_IS_ON_THE_TABLE, model.is_fielded, model.id)
    _begin(referee, model)


def act_with(referee: AnimaReferee, model: Character) -> None:
    """A model does what takes its own activation, which begins now unless it is under way."""
    if referee.setup.base_game.check_activations and model.id not in referee.play.activated[-1:]:
        _begin(referee, model)


def going(seats: Sequence[str], moves: Iterable[LoggedMove]) -> Iterator[str]:
    """Without `check_activations` no phase is a seat's, and only its actions show that it has activated a model."""
    return seats_going(seats, moves, activations=("move", "pick_up", "pass"))


def may_act(state: AnimaState, seat: str) -> set[str]:
    """The model whose activation is under way, and those that the seat could activate next."""
    return {*state.play.activated[-1:], *activatable(state, seat)}


def activatable(state: AnimaState, seat: str) -> list[str]:
    return [] if seat in state.play.finished or _must_wait(state, seat) else _unactivated(state, seat)


def _begin(referee: AnimaReferee, model: Character) -> None:
    state, seat = referee.state, model.commander
    referee.expect(clauses.ONE_ACTIVATION_A_TURN, model.id not in state.play.activated, model.id)
    referee.expect(clauses.NO_ACTIVATION_AFTER_THE_END, seat not in state.play.finished, model.id)
    referee.expect(clauses.ACTIVATIONS_ALTERNATE, not _must_wait(state, seat), model.id, due=opponent(state, seat))
    referee.rule(clauses.MODEL_IS_ACTIVATED, model.id, seat=seat)
    referee.emit(PhaseStarted(ACTIVATION, seat), ModelActivated(model.id))


def _must_wait(state: AnimaState, seat: str) -> bool:
    """Initiative is rolled on the table, so the first activation of a turn is open to both seats."""
    other = opponent(state, seat)
    return state.active == seat and other not in state.play.finished and bool(_unactivated(state, other))


def _unactivated(state: AnimaState, seat: str) -> list[str]:
    done = set(state.play.activated)
    return [m.id for m in state.play.models.values() if m.commander == seat and m.is_fielded and m.id not in done]
