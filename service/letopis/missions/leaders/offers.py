"""What a seat may do now in Leaders."""

from letopis.engine.mission import Offer
from letopis.missions.anima.offers import deployment_offers, infiltration_offers, turn_offers
from letopis.missions.leaders.opening import waiting_leaders
from letopis.missions.leaders.play import LeadersState


def offers(state: LeadersState, seat: str) -> list[Offer]:
    if state.turn > 0:
        return turn_offers(state, seat)
    if leaders := waiting_leaders(state):
        return deployment_offers(state, seat, [leader for leader in leaders if leader.seat == seat])
    due = state.play.undeployed(seat)
    return infiltration_offers(state, seat, due) + deployment_offers(state, seat, due)
