"""What a form needs to set up a game of a mission that it does not know: the tables that will do, and the roster."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from letopis.engine.game import start
from letopis.engine.referee import Context
from letopis.engine.table import Table
from letopis.engine.values import Invalid, Language
from letopis.formats.roster_schema import roster_schema
from letopis.missions.catalogue import Playable

COMMON_TABLES = ((72, 48), (60, 44), (60, 40), (54, 36), (48, 48), (48, 36), (44, 30), (36, 36))


class SetupForm(Struct, frozen=True):
    """What a new game of a mission may be given."""

    tables: list[Table]
    """The mission's own table, and then those of the common sizes that it can be played on. Empty with no board."""
    roster_schema: dict[str, Any] | None
    """A JSON Schema of a seat's `roster`, titled in the reader's language. Null if the mission takes none."""
    stock_rosters: dict[str, Any]
    """By seat, the roster that it gets if it brings none."""


@lru_cache(maxsize=128)
def setup_form(mission: Playable, language: Language) -> SetupForm:
    usual = mission.usual
    others = (size for size in COMMON_TABLES if size != (usual.table.width, usual.table.depth))
    tables = [usual.table, *filter(None, (_table(mission, *size) for size in others))]
    stock = {each.seat: msgspec.to_builtins(getattr(each, "roster", None)) for each in usual.seats}
    return SetupForm(
        tables if mission.mission.has_board else [],
        roster_schema(mission, language),
        {seat: roster for seat, roster in stock.items() if roster},
    )


def _table(mission: Playable, width: float, depth: float) -> Table | None:
    """None if the rules refuse a game on it."""
    try:
        setup = mission.set_up({"table": {"width": width, "depth": depth}})
    except Invalid:
        return None
    return None if start(mission.mission, setup, Context(1)).refused else setup.table
