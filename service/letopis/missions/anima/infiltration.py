"""Infiltration: a model deployed as several counters, of which only its owner knows the real one."""

from letopis.engine.clauses import SECRET_MATCHES_ITS_COMMITMENT
from letopis.engine.commitments import commitment
from letopis.engine.events import PiecesPlaced, PiecesRemoved
from letopis.missions.anima import clauses
from letopis.missions.anima.actions import Infiltrate, Reveal
from letopis.missions.anima.command import obeying
from letopis.missions.anima.counters import put_counter
from letopis.missions.anima.events import ModelInfiltrated, ModelsEntered
from letopis.missions.anima.ground import overlaps
from letopis.missions.anima.mends import MODELS_ARE_IN_THE_WAY
from letopis.missions.anima.play import AnimaReferee, Character


def infiltrate(referee: AnimaReferee, model: Character, action: Infiltrate) -> tuple[str, ...]:
    """Put down the model's counters, each on a base like its own, and return their ids."""
    referee.expect(clauses.MODEL_HAS_INFILTRATION, model.card.deployment == "infiltrate", model.id)
    counters = tuple(f"{model.id}.{number}" for number in range(1, len(action.counters) + 1))
    for counter, at in zip(counters, action.counters, strict=True):
        put_counter(referee, counter, at, model.seat, model)
    referee.rule(clauses.MODEL_INFILTRATES, model.id, counters=counters)
    referee.emit(ModelInfiltrated(model.id, counters, action.commitment))
    return counters


def unmask(referee: AnimaReferee, action: Reveal) -> None:
    """The model takes the place of the counter that its owner names, and the others go."""
    referee.insist(clauses.PLAY_HAS_BEGUN, referee.state.turn > 0)
    model, number = obeying(referee, action.seat, referee.play.models[action.model]), action.counter or 0
    referee.insist(clauses.REVEAL_NAMES_A_COUNTER, 0 < number <= len(model.counters), model.id, of=len(model.counters))
    opens = None if model.commitment is None else commitment(action.salt or "", str(number)) == model.commitment
    referee.require(SECRET_MATCHES_ITS_COMMITMENT, opens, model.id)
    real, board = model.counters[number - 1], referee.state.board
    referee.expect(clauses.REAL_COUNTER_WAS_KEPT, real in board, model.id, real)
    referee.rule(clauses.INFILTRATOR_APPEARS, model.id, real)
    at = referee.position(real)
    if at and referee.has(MODELS_ARE_IN_THE_WAY) and (under := overlaps(referee.state, model.piece(at), at)):
        referee.instruct(clauses.INFILTRATOR_MAKES_ROOM, model.id, under[0][0], seat=model.seat)
        at = None
    referee.emit(
        PiecesPlaced((model.piece(at),)),
        PiecesRemoved(tuple(counter for counter in model.counters if counter in board)),
        ModelsEntered((model.id,)),
    )
