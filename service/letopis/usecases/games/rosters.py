"""Reading an army list for a new game. Nothing is stored."""

import asyncio
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Invalid, Language
from letopis.formats.rosters import roster_in, roster_type_of
from letopis.formats.rosters.listing import Roster
from letopis.formats.source import FileReading, Source, UploadOptions
from letopis.missions.catalogue import MISSIONS


class RosterQuery(UploadOptions, frozen=True, forbid_unknown_fields=False):
    """Which game a roster is for, and how to read its file."""

    mission: Id | None = None
    """Needed only if the file does not show which game it is for."""


class RosterPreview(Struct, frozen=True):
    """A dry run's answer: the roster's own fields, and how its file was read."""

    points: float | None
    """The army's cost."""
    units: Sequence[Any]
    """The units, as the mission's roster has them."""
    warnings: Sequence[str]
    """What the import passed over, or had to assume."""
    reading: FileReading
    """How the file was read. Without this field, the answer is a seat's `roster`."""


async def read(file: bytes, how: RosterQuery, language: Language) -> Roster | RosterPreview:
    if how.mission is not None and how.mission not in MISSIONS:
        raise Invalid("mission", Phrase("setup.no_such_mission", missions=list(MISSIONS)))
    roster_type = None if how.mission is None else roster_type_of(MISSIONS[how.mission])
    source = Source(file, how, language)
    with source.explained():
        roster = await asyncio.to_thread(roster_in, source, roster_type)
    return RosterPreview(roster.points, roster.units, roster.warnings, source.reading) if how.dry_run else roster
