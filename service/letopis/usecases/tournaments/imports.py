"""Reading a list of players or a past event from a file. A dry run shows the reading, and writes nothing."""

import asyncio
from uuid import UUID

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from letopis.engine.values import Name
from letopis.formats.players import read_players
from letopis.formats.results import read_results
from letopis.formats.source import FileReading, Source, UploadOptions
from letopis.tournament import past
from letopis.tournament.opening import NewTournament
from letopis.tournament.registration import enter_players
from letopis.tournament.settings import Points, PointsFrom, Scoring, Tiebreaks, TournamentSettings
from letopis.usecases.access import Caller, require_organiser, require_owner
from letopis.usecases.allowance import compute
from letopis.usecases.exports import Sealing
from letopis.usecases.paging import Page
from letopis.usecases.service import Service
from letopis.usecases.tournaments import people, transfer
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import change, read
from letopis.usecases.tournaments.opening import open_with
from letopis.usecases.tournaments.standings import PlayerRound, Standing, results_of, standings_of
from letopis.usecases.tournaments.views import EnteredPlayer, TournamentView, show_tournament
from letopis.usecases.uploads import Upload

_USUAL = TournamentSettings()
_RESULTS_SHOWN = 100


class TournamentImport(UploadOptions, frozen=True):
    """How to read a sheet. An export brings its own settings, and takes only `public` and `dry_run`."""

    name: Name = "Imported event"
    """The tournament's name."""
    public: bool = False
    """Whether anyone may read it without a token."""
    points: PointsFrom = "result"
    """Whether scores decide results, or are the points."""
    tiebreaks: Tiebreaks = _USUAL.tiebreaks
    """The tiebreaks, in order."""
    win: Points = _USUAL.scoring.win
    """Points for a win."""
    draw: Points = _USUAL.scoring.draw
    """Points for a draw."""
    loss: Points = _USUAL.scoring.loss
    """Points for a loss."""
    bye: Points | None = None
    """Points for a bye that has no score to count."""


class EnteredPlayers(Page[EnteredPlayer], frozen=True):
    """Players who have just been entered, in the order of the list. In a dry run their tokens are empty."""

    next: None = None
    warnings: tuple[str, ...] = ()
    """What the import passed over, or had to assume."""
    reading: FileReading | UnsetType = UNSET
    """In a dry run: how the file was read."""


class ImportedTournament(TournamentView, frozen=True, kw_only=True):
    """A tournament that was read from a file. An export has a `sealing`, and a sheet may have `warnings`.

    After a dry run no tournament has this `id`.
    """

    sealing: Sealing | None
    warnings: tuple[str, ...]
    """What the import passed over, or had to assume."""
    reading: FileReading | UnsetType = UNSET
    """In a dry run of a sheet: how it was read."""
    results: list[PlayerRound] | UnsetType = UNSET
    """In a dry run: the first 100 seats, as they were understood."""
    standings: list[Standing] | UnsetType = UNSET
    """In a dry run: the standings that the file gives. Lots are drawn anew when it is imported."""


async def enter_list(service: Service, caller: Caller, id: UUID, data: bytes, how: UploadOptions) -> EnteredPlayers:
    known = (await read(service, caller, id, require_owner)).state.players.values()
    source = Source(data, how, caller.language)
    with source.explained():
        players = await asyncio.to_thread(read_players, source, [each.name for each in known if each.name])
    warnings = source.warnings.sentences()
    if not how.dry_run:
        return EnteredPlayers(await people.enter(service, caller, id, players), warnings=warnings)
    after = await change(
        service, caller, id, lambda state, redactor: enter_players(state, players, redactor), dry_run=True
    )
    entered = [EnteredPlayer(**asdict(each), token="") for each in list(after.state.players.values())[-len(players) :]]
    return EnteredPlayers(entered, warnings=warnings, reading=source.reading)


async def import_event(service: Service, caller: Caller, file: Upload, how: TournamentImport) -> ImportedTournament:
    require_organiser(caller)
    dry_run = bool(how.dry_run)
    if file.begins_with(b"{"):
        loaded, sealing = await transfer.import_export(service, caller, file, how.public, dry_run)
        return await _shown(loaded, dry_run, sealing=sealing)
    source = Source(file.rewound().read(), how, caller.language)
    scoring = Scoring(how.points, how.win, how.draw, how.loss, bye=how.bye)
    with source.explained():
        event = await compute(read_results, source, scoring)
    scoring = past.scoring_for(event, scoring)
    new = NewTournament(name=how.name, public=how.public, scoring=scoring, tiebreaks=how.tiebreaks)
    loaded = await open_with(service, caller, new, lambda redactor: list(past.retell(event, redactor)), dry_run)
    return await _shown(loaded, dry_run, source)


async def _shown(
    loaded: LoadedTournament, dry_run: bool, source: Source | None = None, sealing: Sealing | None = None
) -> ImportedTournament:
    return ImportedTournament(
        **asdict(show_tournament(loaded)),
        sealing=sealing,
        warnings=source.warnings.sentences() if source else (),
        reading=source.reading if source and dry_run else UNSET,
        results=(await results_of(loaded)).items[:_RESULTS_SHOWN] if dry_run else UNSET,
        standings=(await standings_of(loaded)).items if dry_run else UNSET,
    )
