"""What is declared once for a game of Shards."""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from letopis.engine.options import LEFT_OUT, Options, usually
from letopis.engine.phrases import Phrase
from letopis.engine.state import Entrant, Setup
from letopis.engine.values import Invalid, Millimetres
from letopis.missions.shards.layout import SHARDS
from letopis.missions.wh40k.muster import muster
from letopis.missions.wh40k.roster import Vehicle, Wh40kModel, Wh40kRoster, Wh40kUnit


class ShardsOptions(Options, frozen=True):
    """The house rules of Shards. The mission's page explains each."""

    movement_cap: Literal["per_turn", "movement_phase"] = "per_turn"
    subjugation_die: Literal["d6", "d3"] = "d6"
    subjugation_wounds: bool = True
    dead_bearer: Literal["drops_shard", "unit_keeps_shard"] = "drops_shard"
    farther_daughter: Literal["each_turn", "fixed_at_pick_up"] = "each_turn"
    deep_strike_ban: Literal["until_it_appears", "whole_game"] = "until_it_appears"
    no_winner: Literal["draw", "most_shards"] = "draw"
    turns: Annotated[int, usually(7, ge=2, le=30)] = LEFT_OUT
    movement_limit: Annotated[float, usually(13.0, ge=6, le=100)] = LEFT_OUT
    release_radius: Annotated[float, usually(12.0, ge=1, le=100)] = LEFT_OUT
    aura_radius: Annotated[float, usually(18.0, ge=2, le=100)] = LEFT_OUT
    deployment_radius: Annotated[float, usually(6.0, ge=3, le=12)] = LEFT_OUT
    shard_clearance: Annotated[float, usually(18.0, ge=0, le=20)] = LEFT_OUT
    deep_strike_radius: Annotated[float, usually(6.0, ge=0, le=24)] = LEFT_OUT
    whole_edge_turn: Annotated[int, usually(4, ge=1, le=31)] = LEFT_OUT
    fog_multiplier: Annotated[int, usually(3, ge=1, le=50)] = LEFT_OUT
    first_punishment: Annotated[int, usually(5, ge=1, le=31)] = LEFT_OUT
    last_punishment: Annotated[int, usually(6, ge=0, le=30)] = LEFT_OUT


class ShardsEntrant(Entrant, frozen=True):
    """A seat and its army. Without a `roster` it gets a small stock army."""

    roster: Wh40kRoster | None = None


class ShardsSetup(Setup, frozen=True, kw_only=True, tag="shards"):
    """A game of Shards of the Armageddon Artifact, for exactly three seats."""

    seats: Annotated[tuple[ShardsEntrant, ...], Meta(max_length=8)] = (
        ShardsEntrant("red"),
        ShardsEntrant("blue"),
        ShardsEntrant("green"),
    )
    """The seats, with who holds them."""
    options: ShardsOptions = field(default_factory=ShardsOptions)
    shard_base: Millimetres = 25.0
    """The diameter of a shard's marker."""


def _squad(size: int) -> Wh40kUnit:
    return Wh40kUnit(models=(Wh40kModel(),) * size)


_TRANSPORT = Wh40kUnit(id="BT", type="vehicle", models=(Wh40kModel(base=100, vehicle=Vehicle(capacity=10)),))
_STOCK_ARMIES = ((_squad(3), _squad(2)), (_squad(2), _squad(2), _TRANSPORT), (_squad(3), _squad(2)))


def prepare(setup: ShardsSetup) -> ShardsSetup:
    if len(setup.seats) != len(_STOCK_ARMIES):
        raise Invalid("seats", Phrase("setup.three_seats", count=len(setup.seats)))
    rosters = muster(
        {
            entrant.seat: entrant.roster or Wh40kRoster(units=stock)
            for entrant, stock in zip(setup.seats, _STOCK_ARMIES, strict=True)
        },
        reserved=SHARDS,
    )
    return replace(setup, seats=tuple(replace(entrant, roster=rosters[entrant.seat]) for entrant in setup.seats))
