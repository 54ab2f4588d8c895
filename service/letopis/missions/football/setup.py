"""What is declared once about a game of Football."""

from typing import Literal

from msgspec import field
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.table import Edge
from letopis.engine.values import Invalid
from letopis.missions.anima.roster import AnimaModel
from letopis.missions.anima.setup import AnimaOptions, AnimaSetup, party, with_parties

STOCK_PARTY = party(AnimaModel(), AnimaModel(), AnimaModel(deployment="advanced"))

Sides = Literal["south_north", "west_east"]
EDGES: dict[Sides, tuple[Edge, Edge]] = {"south_north": ("south", "north"), "west_east": ("west", "east")}


class FootballOptions(AnimaOptions, frozen=True):
    """House-rule options of Football: see the readings FA11, FA2 and FA7."""

    altar_distance: Literal["exactly", "at_least"] = "exactly"
    pick_up: Literal["in_contact", "after_move"] = "in_contact"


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
    return replace(with_parties(setup, (STOCK_PARTY, STOCK_PARTY)), long_edges=setup.long_edges or long_edges)
