"""Reading an army list for a new game, which stores nothing, and the lists that a game is played with."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from msgspec import Struct, to_builtins

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Invalid
from letopis.formats.roster_schema import roster_schema
from letopis.formats.rosters import reader_for, roster_in
from letopis.formats.rosters.listing import Roster
from letopis.formats.source import FileReading, Source, UploadOptions
from letopis.missions.catalogue import playable_of
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute
from letopis.usecases.errors import NotFound
from letopis.usecases.games.log import read_game
from letopis.usecases.missions.finding import mission_named
from letopis.usecases.missions.library import known_ids
from letopis.usecases.service import Service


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


class GameRosters(Struct, frozen=True):
    """The armies of a game, as they were declared."""

    roster_schema: dict[str, Any] | None
    """A JSON Schema of a roster, titled in the reader's language. Null if the mission takes none."""
    rosters: dict[str, Any]
    """By seat, its roster with every id and default filled in. A seat that has none is left out."""


async def of_game(service: Service, caller: Caller, game_id: UUID) -> GameRosters:
    setup = (await read_game(service, caller, game_id)).game.opening.setup
    rosters = {each.seat: roster for each in setup.seats if (roster := getattr(each, "roster", None))}
    return GameRosters(roster_schema(playable_of(setup), caller.language), to_builtins(rosters))


async def read(service: Service, caller: Caller, file: bytes, how: RosterQuery) -> Roster | RosterPreview:
    try:
        roster_type = None if how.mission is None else reader_for(await mission_named(service, caller, how.mission))
    except NotFound:
        known = await known_ids(service, caller.token)
        raise Invalid("mission", Phrase("setup.no_such_mission", missions=known)) from None
    source = Source(file, how, caller.language)
    with source.explained():
        roster = await compute(roster_in, source, roster_type)
    return RosterPreview(roster.points, roster.units, roster.warnings, source.reading) if how.dry_run else roster
