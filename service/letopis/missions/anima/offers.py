"""What the base game lets a seat do now.

This runs for every answer of the API. So the reports that any model may be named in are offered in one pass, by the
properties that their rules test, and only where they would change something.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, get_args

from letopis.engine.mission import Offer, offer
from letopis.engine.referee import AnyReferee
from letopis.engine.trial import permits
from letopis.missions.anima import actions
from letopis.missions.anima.activation import activatable, may_act
from letopis.missions.anima.counters import COUNTER, remove_counter
from letopis.missions.anima.play import AnimaState, Character
from letopis.missions.anima.setup import MoveKind

Check = Callable[[AnyReferee, Any], object]

_END_DEPLOYMENT, _END_TURN = offer(actions.EndDeployment), offer(actions.EndTurn)
_PLACE_COUNTER = offer(actions.PlaceCounter)
_SOURCES = {"source": get_args(actions.Source)}
_FIXED_CHOICES = {
    "move": {"kind": get_args(MoveKind)},
    "lose_lp": _SOURCES,
    "slay": _SOURCES,
    "displace": {"cause": get_args(actions.Cause)},
}
_IN_ORDER = (
    *("activate", "move", "spend_ap", "lose_lp", "displace", "hide", "reveal"),
    *("gain_ap", "gain_lp", "slay", "revive", "summon", "hypnotise", "release"),
)


def deployment_offers(state: AnimaState, seat: str, is_due: Check, infiltrate: Check) -> list[Offer]:
    """`is_due` is the mission's check of the order of deployment, and `infiltrate` its rule for that action."""
    waiting = [model.id for model in state.play.undeployed(seat)]
    due = [model for model in waiting if permits(state, is_due, actions.Deploy(model, seat=seat))]
    able = [model for model in due if permits(state, infiltrate, actions.Infiltrate(model, (None,), seat=seat))]
    offers = [
        offer(kind, model=models) for kind, models in ((actions.Infiltrate, able), (actions.Deploy, due)) if models
    ]
    return offers + ([_END_DEPLOYMENT] if waiting else []) + _counter_offers(state, seat)


def turn_offers(state: AnimaState, seat: str, unhideable: str | None = None) -> list[Offer]:
    """`unhideable` is a model that the mission does not let this seat hide."""
    models: dict[str, list[str]] = defaultdict(list)
    held = set(state.play.moved)
    if state.setup.base_game.check_activations:
        held |= state.play.models.keys() - may_act(state, seat)
        models["activate"] = activatable(state, seat)
    for model in state.play.models.values():
        for kind in _open_to(model, seat, model.id not in held):
            models[kind].append(model.id)
    if unhideable in models["hide"]:
        models["hide"].remove(unhideable)
    offers = [
        Offer(kind, {"model": tuple(models[kind]), **_FIXED_CHOICES.get(kind, {})})
        for kind in _IN_ORDER
        if models.get(kind)
    ]
    offers += _counter_offers(state, seat)
    if seat not in state.play.finished:
        offers.append(_END_TURN)
    return offers


def _open_to(model: Character, seat: str, may_move: bool) -> list[str]:
    """The types of action in which this seat may name the model."""
    if model.status != "on_table":
        if model.seat != seat:
            return []
        return ["reveal" if model.status == "infiltrating" else "summon" if model.can_be_summoned else "revive"]
    kinds = ["displace", "slay"] if model.lp is None else ["displace", "slay", "lose_lp"]
    if model.hidden:
        kinds.append("reveal")
    if model.controller is not None:
        kinds.append("release")
    elif not model.is_friend_of(seat):
        kinds.append("hypnotise")
    if model.is_friend_of(seat):
        if model.lp != model.card.lp:
            kinds.append("gain_lp")
        if not model.hidden:
            kinds.append("hide")
    if model.commander == seat:
        if may_move:
            kinds.append("move")
        if model.ap > 0:
            kinds.append("spend_ap")
        if model.ap < model.card.max_ap:
            kinds.append("gain_ap")
    return kinds


def _counter_offers(state: AnimaState, seat: str) -> list[Offer]:
    counters = [piece.id for piece in state.board.values() if piece.kind == COUNTER]
    removable = [each for each in counters if permits(state, remove_counter, actions.RemoveCounter(each, seat=seat))]
    return [_PLACE_COUNTER, offer(actions.RemoveCounter, counter=removable)] if removable else [_PLACE_COUNTER]
