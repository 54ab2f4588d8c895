"""Pairing and publishing a tournament's rounds, and the results and penalties that officials enter."""

from uuid import UUID
from zlib import crc32

from letopis.api.http.operation import Call, DryRun, creation, operation
from letopis.api.routes.games import revisions_of
from letopis.api.routes.tournaments import ONE
from letopis.engine.values import Id
from letopis.tournament.rounds import NewRound
from letopis.tournament.scorekeeping import NewPenalty, NewResult
from letopis.tournament.seating import NewTable
from letopis.tournament.settings import RoundNumber, TableNumber
from letopis.usecases.errors import Conflict, LimitReached, Stale
from letopis.usecases.games.play import UnplayableSetup
from letopis.usecases.paging import Page, Paging
from letopis.usecases.tournaments import penalties, rounds, slips
from letopis.usecases.tournaments.log import ResultsOutstanding
from letopis.usecases.tournaments.penalties import TournamentPenalty
from letopis.usecases.tournaments.round_views import RoundTable, TournamentRound
from letopis.usecases.tournaments.rounds import TableSlips
from letopis.usecases.tournaments.slips import TableAndGame

_ROUND = ONE + "/rounds/{round}"
_RESULT = _ROUND + "/tables/{table}/result"
_IF_MATCH = {"If-Match": "The table's `revision`, or its ETag. The write is refused if the result has changed since."}


@creation(
    f"{ONE}/rounds",
    problems=[Conflict, ResultsOutstanding, UnplayableSetup, LimitReached],
    example={"mission": "football"},
)
async def publish_round(call: Call, tournament_id: UUID, body: NewRound, query: DryRun) -> TournamentRound:
    """Pair the next round and create its games.

    A dry run previews the very round that publishing would give, as long as nothing else happens in between. Of calls
    that race, one publishes and the others get 409.
    """
    return await rounds.publish(call.service, call.caller, tournament_id, body, query.dry_run)


@operation("GET", f"{ONE}/rounds", anonymous=True, shared=True)
async def list_rounds(call: Call, tournament_id: UUID, query: Paging) -> Page[TournamentRound]:
    """List the published rounds with their tables and results."""
    return await rounds.list_rounds(call.service, call.caller, tournament_id, query)


@operation("GET", _ROUND, anonymous=True, shared=True)
async def get_round(call: Call, tournament_id: UUID, round: RoundNumber) -> TournamentRound:
    """Read a round with its tables and results."""
    return await rounds.get_round(call.service, call.caller, tournament_id, round)


@operation("DELETE", _ROUND, status=204, problems=[Conflict])
async def cancel_round(call: Call, tournament_id: UUID, round: RoundNumber) -> None:
    """Cancel the latest round before it has any result, so that it can be paired anew. Its games are called off."""
    await rounds.cancel(call.service, call.caller, tournament_id, round)


@creation(f"{_ROUND}/tables", problems=[Conflict, UnplayableSetup], example={"players": ["p4"]})
async def add_table(call: Call, tournament_id: UUID, round: RoundNumber, body: NewTable) -> RoundTable:
    """Seat a late arrival in the running round, and create the table's game.

    The other tables stay as they are, and a player who is seated gives up their bye.
    """
    return await rounds.seat_late(call.service, call.caller, tournament_id, round, body)


@operation("GET", f"{_ROUND}/slips", problems=[Conflict])
async def get_table_slips(call: Call, tournament_id: UUID, round: RoundNumber) -> TableSlips:
    """Get each table's game with its scorekeeper's token, for the organiser to print."""
    call.headers["cache-control"] = "no-store"
    return await rounds.get_slips(call.service, call.caller, tournament_id, round)


@creation(
    f"{ONE}/results", problems=[Conflict, Stale], headers=_IF_MATCH, example={"table": 1, "scores": {"p1": 2, "p2": 1}}
)
async def enter_result(call: Call, tournament_id: UUID, body: NewResult) -> RoundTable:
    """Enter or correct a table's result.

    It ends the table's game with that score, where it can be confirmed, disputed and changed by a verdict. A game that
    was recorded to its end needs none: its result arrives by itself.
    """
    return await slips.enter(call.service, call.caller, tournament_id, body, revisions_of(call))


@operation("GET", _RESULT, anonymous=True)
async def get_table_result(call: Call, tournament_id: UUID, round: RoundNumber, table: TableNumber) -> TableAndGame:
    """Read one table's result, beside what its game recorded. Its ETag serves as `If-Match` for changing it."""
    found = await slips.get_result(call.service, call.caller, tournament_id, round, table)
    call.headers["etag"] = f'"{found.revision}.{crc32(repr(found).encode())}"'
    return found


@operation("DELETE", _RESULT, status=204, problems=[Conflict, Stale], headers=_IF_MATCH)
async def withdraw_result(call: Call, tournament_id: UUID, round: RoundNumber, table: TableNumber) -> None:
    """Take back an entered result, and leave the table's game as it stood before."""
    await slips.withdraw(call.service, call.caller, tournament_id, round, table, revisions_of(call))


@creation(f"{ONE}/penalties", problems=[Conflict], example={"player": "p1", "points": 1, "reason": "Late to the table"})
async def give_penalty(call: Call, tournament_id: UUID, body: NewPenalty) -> TournamentPenalty:
    """Take tournament points from a player."""
    return await penalties.penalise(call.service, call.caller, tournament_id, body)


@operation("GET", f"{ONE}/penalties", anonymous=True)
async def list_penalties(call: Call, tournament_id: UUID, query: Paging) -> Page[TournamentPenalty]:
    """List the penalties, lifted ones included."""
    return await penalties.list_penalties(call.service, call.caller, tournament_id, query)


@operation("DELETE", ONE + "/penalties/{penalty_id}", status=204, problems=[Conflict])
async def lift_penalty(call: Call, tournament_id: UUID, penalty_id: Id) -> None:
    """Lift a penalty."""
    await penalties.lift(call.service, call.caller, tournament_id, penalty_id)
