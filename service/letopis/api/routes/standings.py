"""Standings and results of one tournament, and records across all that the token may read."""

from collections.abc import Awaitable, Callable
from uuid import UUID

from letopis.api.http.operation import Call, Download, operation
from letopis.api.routes.tournaments import ONE
from letopis.engine.values import Id
from letopis.formats.sheet_export import CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE, write_csv, write_xlsx
from letopis.tournament.settings import PlayerId
from letopis.usecases.allowance import compute
from letopis.usecases.paging import Page
from letopis.usecases.tournaments import records, standings
from letopis.usecases.tournaments.records import HeadToHead, HeadToHeadQuery, HistoryQuery, TournamentRecord
from letopis.usecases.tournaments.sheets import Sheet, SheetQuery, results_sheet, standings_sheet
from letopis.usecases.tournaments.standings import AsOfRound, ExplainedStanding, Standings, TournamentResults
from letopis.usecases.tournaments.statistics import MissionStatistics, mission_statistics

_SHEETS = [CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE]


@operation("GET", f"{ONE}/standings", anonymous=True, shared=True, produces=_SHEETS)
async def get_standings(call: Call, tournament_id: UUID, query: SheetQuery) -> Standings | Download:
    """Read the whole standings, as they are or as of a round, with the awards and the bracket of any cut."""
    if query.format == "json":
        return await standings.get_standings(call.service, call.caller, tournament_id, query.round)
    return await _saved(
        call, lambda: standings_sheet(call.service, call.caller, tournament_id, query), "standings", query
    )


@operation("GET", ONE + "/standings/{player_id}", anonymous=True)
async def explain_standing(call: Call, tournament_id: UUID, player_id: PlayerId, query: AsOfRound) -> ExplainedStanding:
    """Explain a player's place, with all the arithmetic."""
    return await standings.explain(call.service, call.caller, tournament_id, player_id, query.round)


@operation("GET", f"{ONE}/results", anonymous=True, shared=True, produces=_SHEETS)
async def get_results(call: Call, tournament_id: UUID, query: SheetQuery) -> TournamentResults | Download:
    """Read every result, a row for each seat."""
    if query.format == "json":
        return await standings.get_results(call.service, call.caller, tournament_id, query.round)
    return await _saved(call, lambda: results_sheet(call.service, call.caller, tournament_id, query), "results", query)


@operation("GET", "/v1/players/history", anonymous=True)
async def list_player_history(call: Call, query: HistoryQuery) -> Page[TournamentRecord]:
    """List how a player did in each of their tournaments, the latest first."""
    return await records.history(call.service, call.caller, query)


@operation("GET", "/v1/players/head-to-head", anonymous=True)
async def get_head_to_head(call: Call, query: HeadToHeadQuery) -> HeadToHead:
    """Read two players' games against each other, across tournaments."""
    return await records.head_to_head(call.service, call.caller, query)


@operation("GET", "/v1/missions/{mission_id}/statistics", anonymous=True)
async def get_mission_statistics(call: Call, mission_id: Id) -> MissionStatistics:
    """Read a mission's results by seat, and the clauses most often broken or disputed."""
    return await mission_statistics(call.service, call.caller, mission_id)


async def _saved(call: Call, read: Callable[[], Awaitable[Sheet]], name: str, query: SheetQuery) -> Download:
    """These operations are heavy only when they give a file."""
    async with call.service.allowance.place(call.caller.token, "long"):
        sheet = await read()
        if query.format == "csv":
            return Download(await compute(write_csv, sheet.header, sheet.rows), CSV_MEDIA_TYPE, f"{name}.csv")
        workbook = await compute(write_xlsx, sheet.header, sheet.rows, sheet.title)
        return Download(workbook, XLSX_MEDIA_TYPE, f"{name}.xlsx")
