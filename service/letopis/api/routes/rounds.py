"""Pairing and publishing a tournament's rounds, and the results and penalties that officials enter."""

from uuid import UUID

from letopis.api.http.operation import Call, DryRun, operation
from letopis.api.routes.tournaments import ONE
from letopis.engine.values import Id
from letopis.tournament.rounds import NewRound
from letopis.tournament.scorekeeping import NewPenalty, NewResult
from letopis.tournament.seating import NewTable
from letopis.tournament.settings import RoundNumber, TableNumber
from letopis.usecases.errors import Conflict, LimitReached
from letopis.usecases.games.play import UnplayableSetup
from letopis.usecases.paging import Page, Paging
from letopis.usecases.tournaments import results, rounds
from letopis.usecases.tournaments.log import ResultsOutstanding
from letopis.usecases.tournaments.rounds import TableSlips
from letopis.usecases.tournaments.views import RoundTable, TournamentPenalty, TournamentRound

_ROUND = ONE + "/rounds/{round}"


@operation(
    "POST",
    f"{ONE}/rounds",
    status=201,
    once=True,
    problems=[Conflict, ResultsOutstanding, UnplayableSetup, LimitReached],
    example={"mission": "football"},
)
async def publish_round(call: Call, tournament_id: UUID, body: NewRound, query: DryRun) -> TournamentRound:
    """Pair the next round and create its games.

    A dry run previews the very round that publishing would give, as long as nothing else happens in between. Of calls
    that race, one publishes and the others get 409.
    """
    return await rounds.publish(call.service, call.caller, tournament_id, body, query.dry_run)


@operation("GET", f"{ONE}/rounds", anonymous=True)
async def list_rounds(call: Call, tournament_id: UUID, query: Paging) -> Page[TournamentRound]:
    """List the published rounds with their tables and results."""
    return await rounds.list_rounds(call.service, call.caller, tournament_id, query)


@operation("GET", _ROUND, anonymous=True)
async def get_round(call: Call, tournament_id: UUID, round: RoundNumber) -> TournamentRound:
    """Read a round with its tables and results."""
    return await rounds.get_round(call.service, call.caller, tournament_id, round)


@operation("DELETE", _ROUND, status=204, problems=[Conflict])
async def cancel_round(call: Call, tournament_id: UUID, round: RoundNumber) -> None:
    """Cancel the latest round before it has any result, so that it can be paired anew. Its games are abandoned."""
    await rounds.cancel(call.service, call.caller, tournament_id, round)


@operation(
    "POST",
    f"{_ROUND}/tables",
    status=201,
    once=True,
    problems=[Conflict, UnplayableSetup],
    example={"players": ["p4"]},
)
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


@operation(
    "POST",
    f"{ONE}/results",
    status=201,
    once=True,
    problems=[Conflict],
    example={"table": 1, "scores": {"p1": 2, "p2": 1}},
)
async def enter_result(call: Call, tournament_id: UUID, body: NewResult) -> RoundTable:
    """Enter or correct a table's result.

    A refereed game needs none: its result arrives by itself, and follows later verdicts.
    """
    return await results.enter(call.service, call.caller, tournament_id, body)


@operation("DELETE", _ROUND + "/tables/{table}/result", status=204, problems=[Conflict])
async def withdraw_result(call: Call, tournament_id: UUID, round: RoundNumber, table: TableNumber) -> None:
    """Take back an entered result, so that the table follows its game again."""
    await results.withdraw(call.service, call.caller, tournament_id, round, table)


@operation(
    "POST",
    f"{ONE}/penalties",
    status=201,
    once=True,
    problems=[Conflict],
    example={"player": "p1", "points": 1, "reason": "Late to the table"},
)
async def give_penalty(call: Call, tournament_id: UUID, body: NewPenalty) -> TournamentPenalty:
    """Take tournament points from a player."""
    return await results.penalise(call.service, call.caller, tournament_id, body)


@operation("GET", f"{ONE}/penalties", anonymous=True)
async def list_penalties(call: Call, tournament_id: UUID, query: Paging) -> Page[TournamentPenalty]:
    """List the penalties, lifted ones included."""
    return await results.list_penalties(call.service, call.caller, tournament_id, query)


@operation("DELETE", ONE + "/penalties/{penalty_id}", status=204, problems=[Conflict])
async def lift_penalty(call: Call, tournament_id: UUID, penalty_id: Id) -> None:
    """Lift a penalty."""
    await results.lift(call.service, call.caller, tournament_id, penalty_id)
