"""What the base game lets a seat do now. This runs for every answer of the API, so it makes one pass and no more."""

from collections import defaultdict
from collections.abc import Sequence
from typing import get_args

from letopis.engine.mission import Offer, offer
from letopis.missions.anima import actions
from letopis.missions.anima.activation import activatable, may_act
from letopis.missions.anima.counters import COUNTER
from letopis.missions.anima.play import AnimaState, Character
from letopis.missions.anima.setup import MoveKind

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


def deployment_offers(state: AnimaState, seat: str, due: Sequence[Character]) -> list[Offer]:
    """`due` are the models that the mission lets the seat deploy next, when it is its turn."""
    offers = []
    if due and seat == state.active:
        offers.append(offer(actions.Deploy, model=[model.id for model in due]))
    if state.play.undeployed(seat):
        offers.append(_END_DEPLOYMENT)
    return offers + _counter_offers(state, seat)


def infiltration_offers(state: AnimaState, seat: str, due: Sequence[Character]) -> list[Offer]:
    able = [model.id for model in due if model.card.deployment == "infiltrate"]
    return [offer(actions.Infiltrate, model=able)] if able and seat == state.active else []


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
        return ["reveal" if model.status == "infiltrating" else "summon" if model.card.summon else "revive"]
    kinds = ["displace", "slay"] if model.lp is None else ["displace", "slay", "lose_lp"]
    if model.hidden:
        kinds.append("reveal")
    if model.controller is not None:
        kinds.append("release")
    elif model.seat != seat:
        kinds.append("hypnotise")
    if seat in (model.seat, model.controller):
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
    if not (counters := [piece.id for piece in state.board.values() if piece.kind == COUNTER]):
        return [_PLACE_COUNTER]
    kept = {
        counter
        for model in state.play.models.values()
        if model.seat != seat or sum(each in state.board for each in model.counters) == 1
        for counter in model.counters
    }
    removable = [counter for counter in counters if counter not in kept]
    return [_PLACE_COUNTER, offer(actions.RemoveCounter, counter=removable)] if removable else [_PLACE_COUNTER]
