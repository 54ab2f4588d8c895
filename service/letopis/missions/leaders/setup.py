"""What is declared once about a game of Leaders."""

from typing import Annotated, Literal

from msgspec import field

from letopis.engine.options import LEFT_OUT, usually
from letopis.engine.phrases import Phrase
from letopis.engine.table import Table
from letopis.engine.values import Invalid
from letopis.missions.anima.roster import AnimaModel
from letopis.missions.anima.setup import AnimaOptions, AnimaSetup, party, with_parties

STOCK_PARTIES = (
    party(AnimaModel(level=50, leader=True), AnimaModel(level=60)),
    party(AnimaModel(level=45, deployment="advanced"), AnimaModel(level=55, base=40.0)),
)


class LeadersOptions(AnimaOptions, frozen=True):
    """House-rule options of Leaders, and the mission's own numbers."""

    zone_points: Literal[1, 0] = 1
    zone_counted: Literal["end_of_turn", "any_time"] = "end_of_turn"
    succession: bool = False
    leader_radius: Annotated[float, usually(12.0, ge=1, le=48)] = LEFT_OUT
    leader_depth: Annotated[float, usually(24.0, ge=1, le=96)] = LEFT_OUT
    leader_gap: Annotated[float, usually(18.0, ge=0, le=96)] = LEFT_OUT
    exclusion_radius: Annotated[float, usually(12.0, ge=0, le=48)] = LEFT_OUT
    zone_radius: Annotated[float, usually(6.0, ge=1, le=48)] = LEFT_OUT
    kill_points: Annotated[int, usually(1, ge=1, le=10)] = LEFT_OUT
    survival_points: Annotated[int, usually(1, ge=1, le=10)] = LEFT_OUT


class LeadersSetup(AnimaSetup, frozen=True, kw_only=True, tag="leaders"):
    """A game of Leaders, on a 48 by 48 table unless another is given."""

    options: LeadersOptions = field(default_factory=LeadersOptions)
    table: Table = field(default_factory=lambda: Table(48.0, 48.0))


def prepare(setup: LeadersSetup) -> LeadersSetup:
    options = setup.options.in_force()
    if options.leader_gap > 2 * options.leader_radius:
        raise Invalid("options.leader_gap", Phrase("setup.leaders_too_far_apart", most=2 * options.leader_radius))
    return with_parties(setup, STOCK_PARTIES)
