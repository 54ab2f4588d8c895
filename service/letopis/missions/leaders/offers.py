"""What a seat may do now in Leaders."""

from letopis.engine.mission import Offer
from letopis.missions.anima.offers import deployment_offers, turn_offers
from letopis.missions.leaders.opening import infiltrate, next_to_deploy
from letopis.missions.leaders.play import LeadersState


def offers(state: LeadersState, seat: str) -> list[Offer]:
    return turn_offers(state, seat) if state.turn > 0 else deployment_offers(state, seat, next_to_deploy, infiltrate)
