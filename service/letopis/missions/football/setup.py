"""What is declared once about a game of Football."""

import math
from typing import Annotated, Literal

from msgspec import field
from msgspec.structs import replace

from letopis.engine.options import LEFT_OUT, usually
from letopis.engine.phrases import Phrase
from letopis.engine.table import Edge
from letopis.engine.values import Invalid
from letopis.missions.anima.roster import AnimaModel
from letopis.missions.anima.setup import AnimaOptions, AnimaSetup, party, with_parties

STOCK_PARTY = party(AnimaModel(), AnimaModel(), AnimaModel(deployment="advanced"))

Sides = Literal["south_north", "west_east"]
EDGES: dict[Sides, tuple[Edge, Edge]] = {"south_north": ("south", "north"), "west_east": ("west", "east")}
Cost = Annotated[int, usually(1, ge=0, le=10)]


class FootballOptions(AnimaOptions, frozen=True):
    """House-rule options of Football, and the mission's own numbers."""

    altar_distance: Literal["exactly", "at_least"] = "exactly"
    pick_up: Literal["in_contact", "after_move"] = "in_contact"
    altar_radius: Annotated[float, usually(12.0, ge=1, le=48)] = LEFT_OUT
    altar_gap: Annotated[float, usually(12.0, ge=0, le=96)] = LEFT_OUT
    exclusion_radius: Annotated[float, usually(12.0, ge=0, le=48)] = LEFT_OUT
    pick_up_cost: Cost = LEFT_OUT
    pass_cost: Cost = LEFT_OUT
    receive_cost: Cost = LEFT_OUT
    intercept_cost: Cost = LEFT_OUT


class FootballSetup(AnimaSetup, frozen=True, kw_only=True, tag="football"):
    """A game of Football."""

    options: FootballOptions = field(default_factory=FootballOptions)
    long_edges: Sides | None = None
    """The players' edges. Only a square table leaves a choice."""

    @property
    def edges(self) -> tuple[Edge, Edge]:
        return EDGES[self.long_edges or "south_north"]


def prepare(setup: FootballSetup) -> FootballSetup:
    table = setup.table
    long_edges: Sides = "south_north" if table.width >= table.depth else "west_east"
    if table.width != table.depth and setup.long_edges not in (None, long_edges):
        raise Invalid("long_edges", Phrase("setup.long_edges", edges=long_edges))
    options = setup.options.in_force()
    radius = options.altar_radius if options.altar_distance == "exactly" else math.hypot(*table.centre)
    if options.altar_gap > 2 * max(radius, options.altar_radius):
        raise Invalid("options.altar_gap", Phrase("setup.altars_too_far_apart", most=2 * radius))
    return replace(with_parties(setup, (STOCK_PARTY, STOCK_PARTY)), long_edges=setup.long_edges or long_edges)
