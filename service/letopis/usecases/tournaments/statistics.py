"""How a mission plays, over the ranked games that the caller may read: no forks and no imports."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import Select, Table, Text, cast, exists, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from letopis.engine.state import Outcome
from letopis.store.disputes import disputes
from letopis.store.games import games, rulings
from letopis.store.tables import streams
from letopis.store.tournaments import tournament_tables
from letopis.tournament.results import TableResult
from letopis.usecases.access import Caller, visible_to
from letopis.usecases.missions.views import mission_named
from letopis.usecases.service import Service

_CLAUSES_LISTED = 20

_Ending = tuple[Mapping[str, int], Mapping[str, float], int]
"""Each seat's place and score, and how many games ended so."""


class SeatStatistics(Struct, frozen=True):
    """How one seat has done. A draw is a shared first place."""

    seat: str
    games: int
    wins: int
    draws: int
    losses: int
    mean_score: float


class ClauseCount(Struct, frozen=True):
    """How often a clause came up, and in how many games."""

    clause: str
    title: str
    count: int
    games: int


class MissionStatistics(Struct, frozen=True):
    """Results by seat, of the games that were played out, and the clauses most often `broken` or `disputed`.

    A result that a tournament's official entered counts in place of its game's. Refusals and fouls count as broken.
    """

    mission: str
    games: int
    seats: list[SeatStatistics]
    broken: list[ClauseCount]
    disputed: list[ClauseCount]


async def mission_statistics(service: Service, caller: Caller, mission: str) -> MissionStatistics:
    words = mission_named(mission).words(caller.language)
    counted = select(games.c.id).join(streams, streams.c.id == games.c.id)
    counted = counted.where(games.c.mission == mission, games.c.ranked, visible_to(caller.token))
    await service.store.projections.catch_up()
    async with service.store.database.connect() as connection:
        endings = [*await _refereed(connection, counted), *await _entered(connection, counted)]
        broken = await connection.execute(_top(rulings, counted).where(rulings.c.verdict.in_(["violated", "foul"])))
        disputed = await connection.execute(_top(disputes, counted))
    clauses = ([ClauseCount(id, words.title(id), n, among) for id, n, among in rows] for rows in (broken, disputed))
    return MissionStatistics(mission, sum(times for *_, times in endings), list(_by_seat(endings)), *clauses)


async def _refereed(connection: AsyncConnection, counted: Select[Any]) -> Iterator[_Ending]:
    overridden = exists().where(tournament_tables.c.game == games.c.id, tournament_tables.c.entered.is_not(None))
    ending = cast(games.c.outcome, Text), cast(games.c.score, Text)
    query = counted.with_only_columns(*ending, func.count()).where(games.c.status != "playing", ~overridden)
    rows = await connection.execute(query.group_by(*ending))
    decoded = ((msgspec.json.decode(outcome, type=Outcome), score, times) for outcome, score, times in rows)
    return (
        (outcome.placing, msgspec.json.decode(score), times)
        for outcome, score, times in decoded
        if outcome.reason not in ("forfeit", "abandonment")
    )


async def _entered(connection: AsyncConnection, counted: Select[Any]) -> list[_Ending]:
    tables = tournament_tables.c
    query = select(tables.seats, tables.entered).where(tables.entered.is_not(None), tables.game.in_(counted))
    endings: list[_Ending] = []
    for seats, entered in await connection.execute(query):
        result = msgspec.convert(entered, TableResult)
        if not result.unplayed and sum(not finish.forfeited for finish in result.finishes) > 1:
            seated = dict(zip(seats, result.finishes, strict=True))
            endings.append(
                (
                    {seat: each.place for seat, each in seated.items()},
                    {seat: each.score for seat, each in seated.items()},
                    1,
                )
            )
    return endings


def _top(table: Table, counted: Select[Any]) -> Select[str, int, int]:
    query = select(table.c.clause, func.count(), func.count(table.c.game.distinct())).where(table.c.game.in_(counted))
    return query.group_by(table.c.clause).order_by(func.count().desc(), table.c.clause).limit(_CLAUSES_LISTED)


def _by_seat(endings: list[_Ending]) -> Iterator[SeatStatistics]:
    tallies: dict[str, Counter[str]] = {}
    totals: dict[str, float] = {}
    for places, scores, times in endings:
        leaders = sum(place == 1 for place in places.values())
        for seat, place in places.items():
            tallies.setdefault(seat, Counter())["losses" if place > 1 else "draws" if leaders > 1 else "wins"] += times
            totals[seat] = totals.get(seat, 0) + scores[seat] * times
    for seat, tally in sorted(tallies.items()):
        played = tally.total()
        yield SeatStatistics(seat, played, tally["wins"], tally["draws"], tally["losses"], totals[seat] / played)
