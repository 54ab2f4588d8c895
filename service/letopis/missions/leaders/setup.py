"""What is declared once about a game of Leaders."""

from typing import Literal

from msgspec import field

from letopis.engine.table import Table
from letopis.missions.anima.roster import AnimaModel
from letopis.missions.anima.setup import AnimaOptions, AnimaSetup, party, with_parties

STOCK_PARTIES = (
    party(AnimaModel(level=50, leader=True), AnimaModel(level=60)),
    party(AnimaModel(level=45, deployment="advanced"), AnimaModel(level=55, base=40.0)),
)


class LeadersOptions(AnimaOptions, frozen=True):
    """House-rule options of Leaders: see the readings LA10, LA1, LA6 and LA8."""

    zone_points: Literal[1, 0] = 1
    zone_counted: Literal["end_of_turn", "any_time"] = "end_of_turn"
    succession: bool = False


class LeadersSetup(AnimaSetup, frozen=True, kw_only=True, tag="leaders"):
    """A game of Leaders, on a 48 by 48 table unless another is given."""

    options: LeadersOptions = field(default_factory=LeadersOptions)
    table: Table = field(default_factory=lambda: Table(48.0, 48.0))


def prepare(setup: LeadersSetup) -> LeadersSetup:
    return with_parties(setup, STOCK_PARTIES)
