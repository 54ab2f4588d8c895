"""A tournament is a stream of entries like a game. Its players, rounds, results and standings lie beneath it."""

from uuid import UUID

from letopis.api.http.charset import with_charset
from letopis.api.http.operation import Call, Download, creation, operation
from letopis.formats.sheet_export import CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE
from letopis.tournament.opening import NewTournament, TournamentChange
from letopis.usecases.errors import Conflict
from letopis.usecases.exports import EXPORT_MEDIA_TYPE, ExportOptions
from letopis.usecases.paging import Page, Paging
from letopis.usecases.tournaments import imports, opening, overview, transfer
from letopis.usecases.tournaments.imports import ImportedTournament, TournamentImport
from letopis.usecases.tournaments.log import ResultsOutstanding
from letopis.usecases.tournaments.opening import TournamentFilter
from letopis.usecases.tournaments.overview import OverviewQuery, TournamentOverview
from letopis.usecases.tournaments.transfer import TournamentLogEntry
from letopis.usecases.tournaments.views import TournamentSummary, TournamentView
from letopis.usecases.uploads import Upload

ONE = "/v1/tournaments/{tournament_id}"

_EXAMPLE = {"name": "Spring Cup", "rounds": [{"mission": "football"}, {"mission": "leaders"}, {"mission": "shards"}]}


@creation("/v1/tournaments", example=_EXAMPLE)
async def create_tournament(call: Call, body: NewTournament) -> TournamentView:
    """Open a tournament."""
    tournament = await opening.create(call.service, call.caller, body)
    call.headers["location"] = ONE.format(tournament_id=tournament.id)
    return tournament


@operation("GET", "/v1/tournaments", anonymous=True)
async def list_tournaments(call: Call, query: TournamentFilter) -> Page[TournamentSummary]:
    """List the tournaments that the token may read, the newest first."""
    return await opening.find(call.service, call.caller, query)


@creation(
    "/v1/tournaments/import",
    heavy="long",
    accepts=[CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE, EXPORT_MEDIA_TYPE],
    example="round,table,player,score\n1,1,Anna,3\n1,1,Boris,1\n",
)
async def import_tournament(call: Call, body: Upload, query: TournamentImport) -> ImportedTournament:
    """Import a past event from a sheet, or a whole tournament from its export.

    A sheet has a row for each seat (`round`, `table`, `player`, `score`) or for each table (`round`, `player`,
    `opponent`, and their scores or a `result`), in English or Russian. A table of one player is a bye, and players
    missing from the last round count as dropped. The tournament stays open for more rounds. An export keeps its entries
    and hashes, and is read-only. A bad file is refused whole.
    """
    tournament = await imports.import_event(call.service, call.caller, body, with_charset(query, call, body.start))
    if not query.dry_run:
        call.headers["location"] = ONE.format(tournament_id=tournament.id)
    return tournament


@operation("GET", ONE, anonymous=True, shared=True)
async def get_tournament(call: Call, tournament_id: UUID) -> TournamentView:
    """Read a tournament: its settings, its judges and the tables that it is waiting for."""
    return await opening.get(call.service, call.caller, tournament_id)


@operation("GET", f"{ONE}/overview", anonymous=True, shared=True)
async def get_overview(call: Call, tournament_id: UUID, query: OverviewQuery) -> TournamentOverview:
    """Read what an onlooker's page shows: the tournament, the top of its standings and the first tables of a round."""
    return await overview.get_overview(call.service, call.caller, tournament_id, query)


@operation("PATCH", ONE, problems=[Conflict], example={"tiebreaks": ["buchholz", "head_to_head"]})
async def change_tournament(call: Call, tournament_id: UUID, body: TournamentChange) -> TournamentView:
    """Change a tournament's name or settings."""
    return await opening.amend(call.service, call.caller, tournament_id, body)


@operation("POST", f"{ONE}/finish", once=True, problems=[Conflict, ResultsOutstanding])
async def finish_tournament(call: Call, tournament_id: UUID) -> TournamentView:
    """Finish a tournament.

    Every table needs a result. Verdicts, corrected results and penalties still change the standings afterwards.
    """
    return await opening.finish(call.service, call.caller, tournament_id)


@operation("POST", f"{ONE}/reopen", once=True, problems=[Conflict])
async def reopen_tournament(call: Call, tournament_id: UUID) -> TournamentView:
    """Reopen a finished tournament for more players and rounds."""
    return await opening.reopen(call.service, call.caller, tournament_id)


@operation("GET", f"{ONE}/log", anonymous=True)
async def list_tournament_entries(call: Call, tournament_id: UUID, query: Paging) -> Page[TournamentLogEntry]:
    """List a tournament's entries, oldest first.

    `after` is a `seq`.
    """
    return await transfer.list_entries(call.service, call.caller, tournament_id, query)


@operation("GET", f"{ONE}/export", anonymous=True, heavy="long", produces=[EXPORT_MEDIA_TYPE])
async def export_tournament(call: Call, tournament_id: UUID, query: ExportOptions) -> Download:
    """Export a tournament with all its games, for `letopis verify` or another server.

    The file is JSON Lines: the tournament's entries and its seal, and then each game's entries and its seal.
    """
    lines = await transfer.export(call.service, call.caller, tournament_id, photos=query.photos)
    return Download(lines, EXPORT_MEDIA_TYPE, f"tournament-{tournament_id}.jsonl")
