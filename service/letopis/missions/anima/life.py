"""Life Points, death, revival and summoning. Combat is played on the table, and either seat reports its results."""

from letopis.engine.events import PiecesRemoved
from letopis.engine.geometry import Span
from letopis.engine.referee import Step
from letopis.missions.anima import bounds, clauses
from letopis.missions.anima.actions import GainLp, LoseLp, Revive, Slay, Summon
from letopis.missions.anima.command import befriended, in_play, listed, obeying
from letopis.missions.anima.contact import lose_track, note_melee
from letopis.missions.anima.events import LpChanged, ModelDied
from letopis.missions.anima.ground import enter
from letopis.missions.anima.hiding import unhide
from letopis.missions.anima.ledger import pay_for, set_ap
from letopis.missions.anima.play import AnimaReferee, Character, fresh_ap


class Perish(Step, frozen=True, tag="perish"):
    """Take a killed model off the table. It is a step so that a mission can put something before it."""

    model: str

    def run(self, referee: AnimaReferee) -> None:
        referee.rule(clauses.MODEL_DIES, self.model)
        lose_track(referee, self.model)
        referee.emit(PiecesRemoved((self.model,)), ModelDied(self.model))


def strike(referee: AnimaReferee, action: LoseLp | Slay) -> bool:
    """Apply a blow or another harm, and say whether it kills. The caller has the model `Perish`."""
    model = in_play(referee, action.model)
    pay_for(referee, action, lingers=action.source == "other")
    if action.source == "melee":
        _check_blow(referee, action.by, model)
    if action.by is not None and action.source != "other":
        unhide(referee, clauses.MODEL_IS_REVEALED, action.by)
    if isinstance(action, Slay):
        return True
    left = max(0, _lp(referee, model) - action.lp)
    referee.report(clauses.LP_LOST, model.id, lost=action.lp, lp=left, source=action.source)
    _set_lp(referee, model, left)
    return left == 0 and not action.stays


def gain_lp(referee: AnimaReferee, action: GainLp) -> None:
    model = befriended(referee, action.seat, in_play(referee, action.model))
    pay_for(referee, action)
    lp = min(model.card.lp or 0, _lp(referee, model) + action.lp)
    referee.report(clauses.LP_REGAINED, model.id, lp=lp)
    _set_lp(referee, model, lp)


def revive(referee: AnimaReferee, action: Revive) -> None:
    model = _arriving(referee, action)
    referee.insist(clauses.ONLY_THE_DEAD_ARE_REVIVED, model.status == "dead", model.id)
    referee.rule(clauses.MODEL_IS_REVIVED, model.id)
    _arrive(referee, model, action, action.lp)
    pay_for(referee, action)


def summon(referee: AnimaReferee, action: Summon) -> None:
    """A summon that was killed or dismissed may be called again, and comes fresh."""
    model = _arriving(referee, action)
    referee.insist(clauses.MODEL_CAN_BE_SUMMONED, model.can_be_summoned, model.id)
    referee.rule(clauses.MODEL_IS_SUMMONED, model.id)
    _arrive(referee, model, action, None)
    set_ap(referee, model.id, fresh_ap(model.card))
    pay_for(referee, action)


def _check_blow(referee: AnimaReferee, striker: str | None, target: Character) -> None:
    if striker is None or striker == target.id:
        raise referee.impossible(clauses.BLOW_HAS_A_STRIKER, target.id)
    gap = bounds.gap(referee, striker, target.id)
    touches = referee.require_contact(clauses.STRIKER_IS_IN_CONTACT, gap, striker, target.id, models=True)
    if touches and not isinstance(gap, Span) and referee.play.models[striker].seat != target.seat:
        note_melee(referee, striker, target.id)


def _arriving(referee: AnimaReferee, action: Revive | Summon) -> Character:
    referee.insist(clauses.PLAY_HAS_BEGUN, referee.state.turn > 0)
    return obeying(referee, action.seat, listed(referee, action.model))


def _arrive(referee: AnimaReferee, model: Character, action: Revive | Summon, lp: int | None) -> None:
    enter(referee, model, action.at)
    if model.card.lp is not None:
        _set_lp(referee, model, min(model.card.lp, lp or model.card.lp))


def _lp(referee: AnimaReferee, model: Character) -> int:
    if model.lp is None:
        raise referee.impossible(clauses.MODEL_HAS_LP, model.id)
    return model.lp


def _set_lp(referee: AnimaReferee, model: Character, lp: int) -> None:
    if change := lp - (model.lp or 0):
        referee.emit(LpChanged(model.id, change, lp))
