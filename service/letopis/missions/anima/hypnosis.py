"""Hypnosis: a model takes its orders from the enemy for a while, but stays on its own team."""

from letopis.missions.anima import clauses
from letopis.missions.anima.actions import Hypnotise, Release
from letopis.missions.anima.command import in_play
from letopis.missions.anima.events import ControlChanged
from letopis.missions.anima.ledger import pay_for
from letopis.missions.anima.play import AnimaReferee


def hypnotise(referee: AnimaReferee, action: Hypnotise) -> None:
    model = in_play(referee, action.model)
    referee.insist(clauses.HYPNOSIS_TAKES_AN_ENEMY, not model.is_friend_of(action.seat), model.id)
    pay_for(referee, action)
    referee.rule(clauses.MODEL_IS_HYPNOTISED, model.id, seat=action.seat)
    referee.emit(ControlChanged(model.id, action.seat))


def release(referee: AnimaReferee, action: Release) -> None:
    model = in_play(referee, action.model)
    referee.insist(clauses.ONLY_THE_HYPNOTISED_ARE_RELEASED, model.controller is not None, model.id)
    referee.rule(clauses.MODEL_IS_RELEASED, model.id, seat=model.seat)
    referee.emit(ControlChanged(model.id))
