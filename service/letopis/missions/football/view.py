"""A game of Football as the API and the board picture show it."""

from typing import Literal

from msgspec.structs import replace

from letopis.engine.board import Zone
from letopis.engine.display import Display, MarkerSign
from letopis.engine.rulings import Remark, remark
from letopis.engine.table import Edge
from letopis.engine.values import Value
from letopis.missions.anima.deployment import deployment_zones
from letopis.missions.anima.view import CharacterView, base_display, character_views
from letopis.missions.football import clauses
from letopis.missions.football.play import ARTIFACT, FootballState, carrier_of


class FootballView(Value, frozen=True, tag_field="mission", tag="football"):
    """Who has the artifact, and how the models stand. `finished` are the seats that have ended this turn."""

    artifact: Literal["out_of_play", "free", "carried"]
    """Where the artifact is."""
    carrier: str | None
    """The id of the model that carries it."""
    high_roller: str | None
    """The seat that won the roll-off."""
    edges: dict[str, Edge]
    """By seat, the edge along which it deploys."""
    finished: tuple[str, ...]
    """The seats that have ended this turn."""
    models: tuple[CharacterView, ...]
    """Every model of both parties."""


def view(state: FootballState) -> FootballView:
    play, carrier = state.play, carrier_of(state)
    return FootballView(
        artifact="carried" if carrier else "free" if ARTIFACT in state.board else "out_of_play",
        carrier=carrier,
        high_roller=play.high_roller,
        edges=play.edges,
        finished=play.finished,
        models=character_views(play),
    )


def display(state: FootballState) -> Display:
    signs = {ARTIFACT: MarkerSign("star", "never", sought=True), "altar": MarkerSign("pedestal", "never", sought=True)}
    carrier = carrier_of(state)
    return replace(base_display(state, signs), shortcuts={"goal": {"model": carrier}} if carrier else {})


def summary(state: FootballState) -> list[Remark]:
    if (carrier := carrier_of(state)) is not None:
        return [remark(clauses.PICKER_BECOMES_CARRIER, state.play.models[carrier].seat, carrier)]
    if ARTIFACT in state.board:
        return [remark(clauses.PICK_UP_NEEDS_CONTACT, None)]
    return [remark(clauses.ARTIFACT_LEAVES_PLAY if state.turn else clauses.ARTIFACT_HAS_APPEARED, None)]


def zones(state: FootballState) -> list[Zone]:
    circle = Zone("exclusion", centre=state.setup.table.centre, radius=state.setup.options.exclusion_radius)
    return deployment_zones(state) + ([circle] if state.turn == 0 else [])
