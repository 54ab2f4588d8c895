"""A game of Leaders as the API and the board picture show it."""

from letopis.engine.board import Zone
from letopis.engine.display import Display, MarkerSign
from letopis.engine.rulings import Remark, remark
from letopis.engine.table import Edge
from letopis.engine.values import Value
from letopis.missions.anima.deployment import deployment_zones
from letopis.missions.anima.view import CharacterView, base_display, character_views
from letopis.missions.leaders import clauses
from letopis.missions.leaders.play import LeadersState, has_fallen


class LeadersView(Value, frozen=True, tag_field="mission", tag="leaders"):
    """Each seat's leader and its turns near the centre. `finished` are the seats that have ended this turn."""

    leaders: dict[str, str]
    """By seat, its leader's id."""
    zone_turns: dict[str, int]
    """By seat, its leader's turns near the centre."""
    edges: dict[str, Edge]
    """By seat, the edge along which it deploys."""
    finished: tuple[str, ...]
    """The seats that have ended this turn."""
    models: tuple[CharacterView, ...]
    """Every model of both parties."""


def view(state: LeadersState) -> LeadersView:
    play = state.play
    return LeadersView(_leaders(state), play.zone_turns, play.edges, play.finished, character_views(play))


def _leaders(state: LeadersState) -> dict[str, str]:
    return {seat: line[-1] for seat, line in state.play.lines.items() if line}


def display(state: LeadersState) -> Display:
    return base_display(state, {"altar": MarkerSign("pedestal", "never")}, _leaders(state).values())


def summary(state: LeadersState) -> list[Remark]:
    return [
        remark(
            clauses.ENEMY_LEADER_KILLED if has_fallen(leader) else clauses.OWN_LEADER_SURVIVED,
            seat,
            leader.id,
            turns=turns,
        )
        for seat, turns in state.play.zone_turns.items()
        if (leader := state.play.leader(seat)) is not None
    ]


def zones(state: LeadersState) -> list[Zone]:
    centre, options = state.setup.table.centre, state.setup.options
    circle = [Zone("exclusion", centre=centre, radius=options.exclusion_radius)] if state.turn == 0 else []
    return [*deployment_zones(state), *circle, Zone("scoring", centre=centre, radius=options.zone_radius)]
