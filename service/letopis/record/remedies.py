"""What a judge may order. Remedies apply in the order given, and commit together with their verdict."""

from typing import Annotated

from msgspec import Meta

from letopis.engine.actions import (
    Abandon,
    AdjustScore,
    CallTime,
    EnterResult,
    Forfeit,
    SetBoard,
    WaiveClause,
    WaivePrompt,
)
from letopis.engine.values import Id, Value
from letopis.missions.catalogue import AnyAction
from letopis.record.entries import Seq

Part = Annotated[
    int, Meta(ge=0, le=100_000, description="0 for a posted action; from 1 for those that a judge put in after it.")
]


class Order(Value, frozen=True, omit_defaults=True, tag_field="type"):
    """A remedy that is not an action at the table."""


class LetStand(Order, frozen=True, tag="let_stand"):
    """Change nothing, whatever the finding."""


class Warn(Order, frozen=True, tag="warn"):
    """Put a warning to the seat on the record."""

    seat: Id


class Void(Order, frozen=True, tag="void"):
    """Strike out the action posted as entry `seq`, and decide the later ones again. It also drops one in conflict."""

    seq: Seq
    part: Part = 0


class Replace(Order, frozen=True, tag="replace"):
    """Put another action in place of the one posted as entry `seq`, and decide the later ones again."""

    seq: Seq
    action: AnyAction
    part: Part = 0


class Insert(Order, frozen=True, tag="insert"):
    """Put in an action after entry `after`, and decide the later ones again."""

    after: Seq
    action: AnyAction


class Allow(Order, frozen=True, tag="allow"):
    """Let the action of entry `seq` stand as a foul: a refused one, or one that a correction puts in conflict."""

    seq: Seq
    part: Part = 0


class Rewind(Order, frozen=True, tag="rewind"):
    """Cut the game after entry `to`. Play goes on from there."""

    to: Seq


OfficialAction = AdjustScore | SetBoard | WaiveClause | WaivePrompt | Forfeit | CallTime | Abandon | EnterResult
"""These are taken at the end of the game as it stands, even a finished one."""

Remedy = LetStand | Warn | Void | Replace | Insert | Allow | Rewind | OfficialAction
Remedies = Annotated[tuple[Remedy, ...], Meta(max_length=200)]
