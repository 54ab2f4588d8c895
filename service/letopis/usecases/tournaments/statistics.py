"""How a mission plays, over the ranked games that the caller may read: no forks and no imports."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from letopis.engine.state import Outcome
from letopis.store.database import AnyRow
from letopis.store.statistics import count_mission
from letopis.tournament.results import TableResult
from letopis.usecases.access import Caller, visible_to
from letopis.usecases.missions.finding import mission_named
from letopis.usecases.service import Service

ENOUGH_GAMES = 30
_CLAUSES_LISTED = 20

Leaning = Literal["too_few_games", "even", "ahead", "behind"]


class _Ending(NamedTuple):
    """Each seat's place and score, the seats in their order of play if that is known, and how many games went so."""

    places: Mapping[str, int]
    scores: Mapping[str, float]
    order: Sequence[str]
    times: int


_Part = tuple[_Ending, str]
"""An ending from the side of one seat."""


class _Results(Struct, frozen=True, kw_only=True):
    games: int
    """How many games were counted."""
    wins: int
    """How many were won."""
    draws: int
    """How many were drawn."""
    losses: int
    """How many were lost."""


class SeatStatistics(_Results, frozen=True, kw_only=True):
    """How one seat has done. A draw is a shared first place."""

    seat: str
    mean_score: float
    """The seat's mean score."""


class _Balance(_Results, frozen=True, kw_only=True):
    share: float
    """Its share of the first places, from 0 to 1. Those who draw split one."""
    fair_share: float
    """The share that it would get in a fair mission: a half at tables of two, a third at tables of three."""
    margin: float
    """How far chance alone takes `share` from `fair_share` in about 19 cases of 20: two standard errors."""
    leaning: Leaning
    """Whether `share` is within that margin. With fewer than `enough_games` nothing is said."""


class SeatBalance(_Balance, frozen=True, kw_only=True):
    """Whether a seat wins more or less often than chance explains."""

    seat: str


class OrderBalance(_Balance, frozen=True, kw_only=True):
    """Whether whoever plays first, second or later wins more or less often than chance explains."""

    order: int
    """From 1, for the seat that played first in turn 1."""


class Fairness(Struct, frozen=True):
    """Whether a seat or the order of play decides games."""

    seats: list[SeatBalance]
    """By seat."""
    orders: list[OrderBalance]
    """By order of play, over the games whose log shows it."""
    enough_games: int
    """The fewest games from which a `leaning` is given."""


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
    fairness: Fairness


async def mission_statistics(service: Service, caller: Caller, mission: str) -> MissionStatistics:
    named = await mission_named(service, caller, mission)
    words, scope = named.words(caller.language), visible_to(caller.token)
    counts = await service.store.projected(count_mission, scope, mission, named.stream, _CLAUSES_LISTED)
    endings = [*_refereed(counts.refereed), *_entered(counts.entered)]
    broken, disputed = (
        [ClauseCount(id, words.title(id), n, among) for id, n, among in rows]
        for rows in (counts.broken, counts.disputed)
    )
    by_seat: defaultdict[str, list[_Part]] = defaultdict(list)
    by_order: defaultdict[int, list[_Part]] = defaultdict(list)
    for ending in endings:
        for seat in ending.places:
            by_seat[seat].append((ending, seat))
        for order, seat in enumerate(ending.order, 1):
            by_order[order].append((ending, seat))
    seats = [SeatBalance(seat=seat, **asdict(_balance(by_seat[seat]))) for seat in sorted(by_seat)]
    orders = [OrderBalance(order=order, **asdict(_balance(by_order[order]))) for order in sorted(by_order)]
    results = [_with_mean_score(each, by_seat[each.seat]) for each in seats]
    games = sum(ending.times for ending in endings)
    return MissionStatistics(mission, games, results, broken, disputed, Fairness(seats, orders, ENOUGH_GAMES))


def _refereed(rows: Iterable[AnyRow]) -> Iterator[_Ending]:
    for ended, score, order, times in rows:
        outcome = msgspec.json.decode(ended, type=Outcome)
        if outcome.reason not in ("forfeit", "abandonment"):
            yield _Ending(outcome.placing, outcome.exact_score or msgspec.json.decode(score), _seats(order), times)


def _entered(rows: Iterable[AnyRow]) -> Iterator[_Ending]:
    for seats, entered, order in rows:
        result = msgspec.convert(entered, TableResult)
        if not result.unplayed and sum(not finish.forfeited for finish in result.finishes) > 1:
            seated = dict(zip(seats, result.finishes, strict=True))
            places = {seat: each.place for seat, each in seated.items()}
            yield _Ending(places, {seat: each.score for seat, each in seated.items()}, _seats(order), 1)


def _seats(order: str | None) -> list[str]:
    return msgspec.json.decode(order, type=list[str]) if order else []


def _with_mean_score(side: SeatBalance, parts: Iterable[_Part]) -> SeatStatistics:
    mean = sum(ending.scores[seat] * ending.times for ending, seat in parts) / side.games
    results = {name: getattr(side, name) for name in _Results.__struct_fields__}
    return SeatStatistics(seat=side.seat, mean_score=mean, **results)


def _balance(parts: Iterable[_Part]) -> _Balance:
    """Were the mission fair, each game would be the throw of a die with a face for each seat."""
    tally: Counter[str] = Counter()
    taken = due = variance = 0.0
    for (places, _, _, times), seat in parts:
        leaders, chance = sum(place == 1 for place in places.values()), 1 / len(places)
        tally["losses" if places[seat] > 1 else "draws" if leaders > 1 else "wins"] += times
        taken += times / leaders if places[seat] == 1 else 0
        due += chance * times
        variance += chance * (1 - chance) * times
    games, margin = tally.total(), 2 * math.sqrt(variance)
    leaning: Leaning = "even" if round(abs(taken - due) - margin, 9) <= 0 else "ahead" if taken > due else "behind"
    return _Balance(
        games=games,
        wins=tally["wins"],
        draws=tally["draws"],
        losses=tally["losses"],
        share=taken / games,
        fair_share=due / games,
        margin=margin / games,
        leaning=leaning if games >= ENOUGH_GAMES else "too_few_games",
    )
