"""The AP ledger. It never goes below 0, even when a foul is let stand."""

from letopis.engine.rulings import Clause
from letopis.missions.anima import clauses
from letopis.missions.anima.actions import AnimaEffect, GainAp, SpendAp
from letopis.missions.anima.command import commanded, in_play, listed
from letopis.missions.anima.events import ApChanged
from letopis.missions.anima.play import AnimaReferee


def pay(referee: AnimaReferee, clause: Clause, model: str, cost: int) -> bool:
    """Take the cost from the model, and say whether it could afford it."""
    if cost == 0:
        return True
    held = referee.play.models[model].ap
    affordable = referee.require_count(clause, held, "at_least", cost, "ap", model)
    set_ap(referee, model, max(0, held - cost))
    return affordable


def pay_for(referee: AnimaReferee, effect: AnimaEffect, *, lingers: bool = False) -> None:
    """Charge an effect to whoever caused it. A seat spends only the AP of the models that it commands.

    That model must be on the table, unless the effect is one that `lingers`, as poison or a trap does.
    """
    payer = (listed if lingers else in_play)(referee, effect.by or effect.model)
    if effect.ap:
        pay(referee, clauses.AP_ARE_PAID, commanded(referee, effect.seat, payer.id).id, effect.ap)


def set_ap(referee: AnimaReferee, model: str, ap: int) -> None:
    if change := ap - referee.play.models[model].ap:
        referee.emit(ApChanged(model, change, ap))


def spend_ap(referee: AnimaReferee, action: SpendAp) -> None:
    pay(referee, clauses.AP_ARE_PAID, commanded(referee, action.seat, action.model).id, action.ap)


def gain_ap(referee: AnimaReferee, action: GainAp) -> None:
    model = commanded(referee, action.seat, action.model)
    ap = min(model.card.max_ap, model.ap + action.ap)
    referee.report(clauses.AP_GAINED, model.id, gained=ap - model.ap, ap=ap)
    set_ap(referee, model.id, ap)
