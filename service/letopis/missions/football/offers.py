"""What a seat may do now in Football."""

from letopis.engine.mission import Offer, offer
from letopis.engine.trial import permits
from letopis.missions.anima.actions import Hide
from letopis.missions.anima.offers import deployment_offers, turn_offers
from letopis.missions.football import artifact, carrier, kickoff, passing
from letopis.missions.football.actions import Pass, PickUp, PlaceAltar
from letopis.missions.football.play import FootballState, carrier_of


def offers(state: FootballState, seat: str) -> list[Offer]:
    if state.phase == kickoff.ALTARS:
        return [offer(PlaceAltar)] if seat == state.active else []
    if state.turn == 0:
        return deployment_offers(state, seat, kickoff.next_to_deploy, kickoff.infiltrate)
    models = [model.id for model in state.play.models.values() if model.is_friend_of(seat)]
    if (holder := carrier_of(state)) is None:
        able = [model for model in models if permits(state, artifact.pick_up, PickUp(model, seat=seat))]
        return ([offer(PickUp, model=able)] if able else []) + turn_offers(state, seat)
    if holder not in models:
        return turn_offers(state, seat)
    receivers = [model for model in models if permits(state, passing.pass_artifact, Pass(holder, model, seat=seat))]
    passes = [offer(Pass, model=[holder], receiver=receivers)] if receivers else []
    return passes + turn_offers(
        state, seat, None if permits(state, carrier.hide, Hide(model=holder, seat=seat)) else holder
    )
