"""Turns. The seats end each one together, since a model that touches no rule needs no entry."""

from letopis.engine.events import PhaseStarted, TurnStarted
from letopis.missions.anima import clauses
from letopis.missions.anima.actions import EndTurn
from letopis.missions.anima.contact import let_lapse
from letopis.missions.anima.events import ApRecovered, SeatFinishedTurn
from letopis.missions.anima.play import AnimaReferee, opponent

ACTIVATION = "activation"


def start_turn(referee: AnimaReferee) -> None:
    """Recovery, and on into the Upkeep phase. On turn 1 models have their starting AP."""
    turn = referee.state.turn + 1
    recovered = {
        model.id: min(model.card.max_ap, model.ap + model.card.recovery)
        for model in referee.play.models.values()
        if turn > 1 and model.is_fielded and model.ap < model.card.max_ap
    }
    referee.emit(TurnStarted(turn), ApRecovered(recovered), PhaseStarted("upkeep"))
    referee.rule(clauses.TURN_BEGINS, turn=turn, turns=referee.setup.options.turns)


def start_activations(referee: AnimaReferee) -> None:
    referee.emit(PhaseStarted(ACTIVATION))


def finish_turn(referee: AnimaReferee, action: EndTurn) -> bool:
    """Note that a seat is done, and say whether that ends the turn."""
    referee.insist(clauses.PLAY_HAS_BEGUN, referee.state.turn > 0)
    other = opponent(referee.state, action.seat)
    referee.insist(clauses.SEAT_IS_STILL_PLAYING, action.seat not in referee.play.finished, awaited=other)
    referee.emit(SeatFinishedTurn(action.seat))
    if other in referee.play.finished:
        let_lapse(referee)
        return True
    referee.rule(clauses.SEAT_FINISHES, seat=action.seat, awaited=other)
    return False


def is_last_turn(referee: AnimaReferee) -> bool:
    return referee.state.turn >= referee.setup.options.turns
