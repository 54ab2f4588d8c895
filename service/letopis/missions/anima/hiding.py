"""Hiding, and being seen again."""

from letopis.engine.rulings import Clause
from letopis.missions.anima import clauses
from letopis.missions.anima.actions import Hide, Reveal
from letopis.missions.anima.command import befriended, in_play, listed
from letopis.missions.anima.events import HidingChanged
from letopis.missions.anima.infiltration import unmask
from letopis.missions.anima.ledger import pay_for
from letopis.missions.anima.play import AnimaReferee


def hide(referee: AnimaReferee, action: Hide) -> None:
    model = befriended(referee, action.seat, in_play(referee, action.model))
    referee.insist(clauses.MODEL_IS_NOT_YET_HIDDEN, not model.hidden, model.id)
    pay_for(referee, action)
    referee.rule(clauses.MODEL_HIDES, model.id)
    referee.emit(HidingChanged(model.id, True))


def reveal(referee: AnimaReferee, action: Reveal) -> None:
    """Either seat may report that a hidden model was seen. Only its owner knows where an infiltrator is."""
    if listed(referee, action.model).status == "infiltrating":
        unmask(referee, action)
    else:
        referee.insist(clauses.ONLY_THE_HIDDEN_ARE_REVEALED, in_play(referee, action.model).hidden, action.model)
        unhide(referee, clauses.MODEL_IS_REVEALED, action.model)


def unhide(referee: AnimaReferee, clause: Clause, model: str) -> None:
    """Reveal a model under this clause, if it is hidden."""
    if referee.play.models[model].hidden:
        referee.rule(clause, model)
        referee.emit(HidingChanged(model, False))
