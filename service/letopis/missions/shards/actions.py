"""What players do in Shards, besides the actions of the base game."""

from typing import Annotated, Literal

from msgspec import Meta

from letopis.engine.actions import Action
from letopis.engine.values import Id, Point
from letopis.missions.shards.layout import Shard, Square

Boon = Literal["ws", "bs", "s", "t", "w", "i", "a", "ld", "save"]


class TakeSquare(Action, frozen=True, tag="take_square"):
    """Choose the square to deploy in."""

    square: Square
    """One of the table's six squares."""


class NameDesire(Action, frozen=True, tag="name_desire"):
    """Name the infantry unit that must make for a free shard in this Movement phase, and the shard."""

    unit: Id
    shard: Shard


class TakeShard(Action, frozen=True, tag="take_shard"):
    """A model that touches a free shard picks it up. This ends its unit's move."""

    bearer: Id
    """The id of the model that picks it up."""
    shard: Shard


class ChooseBoons(Action, frozen=True, tag="choose_boons"):
    """Name the three characteristics that the central shard improves."""

    characteristics: Annotated[tuple[Boon, ...], Meta(max_length=9)]
    """Three characteristics."""


class SpendReroll(Action, frozen=True, tag="spend_reroll"):
    """A unit used the re-roll of gift 4 on a die of ordinary combat."""

    unit: Id


class CallStrike(Action, frozen=True, tag="call_strike"):
    """Call the orbital strike on two squares that share a side, with the point aimed at in each if it is known."""

    squares: Annotated[tuple[Square, ...], Meta(max_length=6)]
    """Two squares that share a side."""
    aims: Annotated[tuple[Point, ...], Meta(max_length=6)] = ()
    """The point aimed at in each square."""
