"""What a seat may do now in Football."""

from letopis.engine.mission import Offer, offer
from letopis.missions.anima.activation import may_act
from letopis.missions.anima.contact import foes_in_contact, within
from letopis.missions.anima.offers import deployment_offers, infiltration_offers, turn_offers
from letopis.missions.anima.play import Character
from letopis.missions.football.actions import Pass, PickUp, PlaceAltar
from letopis.missions.football.kickoff import ALTARS
from letopis.missions.football.play import ARTIFACT, FootballState, can_carry


def offers(state: FootballState, seat: str) -> list[Offer]:
    if state.phase == ALTARS:
        return [offer(PlaceAltar)] if seat == state.active else []
    if state.turn == 0:
        due = state.play.undeployed(seat)
        return infiltration_offers(state, seat, due) + deployment_offers(state, seat, due)
    if (artifact := state.board.get(ARTIFACT)) is None:
        return turn_offers(state, seat)
    if artifact.bearer is None:
        return _pick_ups(state, seat) + turn_offers(state, seat)
    if state.play.models[artifact.bearer].controller == seat:
        return turn_offers(state, seat, unhideable=artifact.bearer)
    return _passes(state, seat, artifact.bearer) + turn_offers(state, seat)


def _pick_ups(state: FootballState, seat: str) -> list[Offer]:
    must_arrive = state.setup.options.pick_up == "after_move"
    able = [
        model.id
        for model in state.play.models.values()
        if model.commander == seat and _is_ready(model) and within(state, model.id, ARTIFACT) is not False
        if not must_arrive or model.id in state.play.arrivals
    ]
    able = _in_their_activation(state, seat, able)
    return [offer(PickUp, model=able)] if able else []


def _passes(state: FootballState, seat: str, carrier: str) -> list[Offer]:
    passer = state.play.models[carrier]
    if not passer.seat == passer.commander == seat or passer.ap < 1 or foes_in_contact(state, passer):
        return []
    if not _in_their_activation(state, seat, [carrier]):
        return []
    receivers = [
        model.id
        for model in state.play.on_table(seat)
        if model is not passer and _is_ready(model)
        if within(state, carrier, model.id, passer.card.control_zone) is not False and not foes_in_contact(state, model)
    ]
    return [offer(Pass, model=[carrier], receiver=receivers)] if receivers else []


def _in_their_activation(state: FootballState, seat: str, models: list[str]) -> list[str]:
    if not state.setup.base_game.check_activations:
        return models
    free = may_act(state, seat)
    return [model for model in models if model in free]


def _is_ready(model: Character) -> bool:
    return model.status == "on_table" and model.ap >= 1 and can_carry(model)
