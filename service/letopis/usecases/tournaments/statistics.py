"""How a mission plays, over the ranked games that the caller may read: no forks and no imports."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

import msgspec
from msgspec import Struct

from letopis.engine.state import Outcome
from letopis.store.database import AnyRow
from letopis.store.statistics import count_mission
from letopis.tournament.results import TableResult
from letopis.usecases.access import Caller, visible_to
from letopis.usecases.missions.finding import mission_named
from letopis.usecases.service import Service

_CLAUSES_LISTED = 20

_Ending = tuple[Mapping[str, int], Mapping[str, float], int]
"""Each seat's place and score, and how many games ended so."""


class SeatStatistics(Struct, frozen=True):
    """How one seat has done. A draw is a shared first place."""

    seat: str
    games: int
    """How many games were counted."""
    wins: int
    """How many were won."""
    draws: int
    """How many were drawn."""
    losses: int
    """How many were lost."""
    mean_score: float
    """The seat's mean score."""


class ClauseCount(Struct, frozen=True):
    """How often a clause came up, and in how many games."""

    clause: str
    title: str
    """A heading, in the reader's language."""
    count: int
    """How many times."""
    games: int
    """In how many games."""


class MissionStatistics(Struct, frozen=True):
    """Results by seat, of the games that were played out, and the clauses most often `broken` or `disputed`.

    A result that a tournament's official entered counts in place of its game's. Refusals and fouls count as broken.
    """

    mission: str
    games: int
    """How many games were counted."""
    seats: list[SeatStatistics]
    """How each seat has done."""
    broken: list[ClauseCount]
    """The clauses most often broken."""
    disputed: list[ClauseCount]
    """The clauses most often disputed."""


async def mission_statistics(service: Service, caller: Caller, mission: str) -> MissionStatistics:
    named = await mission_named(service, caller, mission)
    words, scope = named.words(caller.language), visible_to(caller.token)
    counts = await service.store.projected(count_mission, scope, mission, named.stream, _CLAUSES_LISTED)
    endings = [*_refereed(counts.refereed), *_entered(counts.entered)]
    clauses = (
        [ClauseCount(id, words.title(id), n, among) for id, n, among in rows]
        for rows in (counts.broken, counts.disputed)
    )
    return MissionStatistics(mission, sum(times for *_, times in endings), list(_by_seat(endings)), *clauses)


def _refereed(rows: Iterable[AnyRow]) -> Iterator[_Ending]:
    decoded = ((msgspec.json.decode(outcome, type=Outcome), score, times) for outcome, score, times in rows)
    return (
        (outcome.placing, outcome.exact_score or msgspec.json.decode(score), times)
        for outcome, score, times in decoded
        if outcome.reason not in ("forfeit", "abandonment")
    )


def _entered(rows: Iterable[AnyRow]) -> Iterator[_Ending]:
    for seats, entered in rows:
        result = msgspec.convert(entered, TableResult)
        if not result.unplayed and sum(not finish.forfeited for finish in result.finishes) > 1:
            seated = dict(zip(seats, result.finishes, strict=True))
            places = {seat: each.place for seat, each in seated.items()}
            yield places, {seat: each.score for seat, each in seated.items()}, 1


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
