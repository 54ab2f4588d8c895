"""How a table ended, and what each player at it has earned."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Annotated, Literal

from msgspec import Meta

from letopis.engine.values import Value
from letopis.tournament.settings import MAX_SEATS, PlayerId, Points, Scoring

Place = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
OutingKind = Literal["win", "draw", "loss", "place", "bye", "walkover", "forfeit", "unplayed", "pending"]

_MILLIONTHS = 1_000_000


class Finish(Value, frozen=True):
    """One player's part of a result. Equal players share the higher place: 1, 1, 3."""

    player: PlayerId
    score: Points
    """The player's victory points in the game."""
    place: Place
    """The player's place at the table, from 1."""
    forfeited: bool = False
    """Whether the player forfeited."""


class TableResult(Value, frozen=True):
    """How a table ended, in the order of its seats. An `unplayed` game has no winner and no opponents."""

    finishes: Annotated[tuple[Finish, ...], Meta(min_length=2, max_length=MAX_SEATS)]
    """In the order of the seats."""
    unplayed: bool = False
    """Whether the game was not played, and so has no winner."""


class Outing(Value, frozen=True):
    """One round of one player. `opponents` are those really played, so a bye, a forfeit and a walkover have none."""

    round: int
    table: int | None
    kind: OutingKind
    points: Fraction = Fraction(0)
    score: Fraction = Fraction(0)
    place: int | None = None
    opponents: tuple[Finish, ...] = ()

    @property
    def counts_as_played(self) -> bool:
        return self.kind not in ("unplayed", "pending")

    @property
    def margin(self) -> Fraction:
        """The score less the opponent's, or less the mean of several opponents'. It is summed in whole millionths."""
        count = len(self.opponents) or 1
        own = self.score.numerator * (_MILLIONTHS // self.score.denominator)
        theirs = sum([round(each.score * _MILLIONTHS) for each in self.opponents])
        return Fraction(own * count - theirs, count * _MILLIONTHS)

    def share_against(self, opponent: Finish) -> Fraction:
        """One for finishing above `opponent`, a half for finishing level, and otherwise nothing."""
        assert self.place is not None
        return Fraction((self.place <= opponent.place) + (self.place < opponent.place), 2)


@lru_cache(maxsize=4096)
def exact(number: float) -> Fraction:
    """The decimal that was meant, to six places. Sums of binary floats would split ties that are real."""
    return Fraction(round(number * _MILLIONTHS), _MILLIONTHS)


def total(values: Sequence[Fraction], parts: int = 1) -> Fraction:
    """Their sum, divided by `parts`. It reduces once, where `sum` would at every step, which is most of the cost."""
    if len(values) == parts == 1:
        return values[0]
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*[under for _, under in ratios])
    return Fraction(sum([over * (common // under) for over, under in ratios]), common * parts)


def highest_first(values: Mapping[str, Fraction]) -> list[list[str]]:
    """The keys in groups of equal value, each in its given order. Whole numbers compare far faster than fractions."""
    if len(values) == 1:
        return [list(values)]
    common = lcm(*[value.denominator for value in values.values()])
    groups: defaultdict[int, list[str]] = defaultdict(list)
    for key, value in values.items():
        groups[value.numerator * (common // value.denominator)].append(key)
    return [groups[level] for level in sorted(groups, reverse=True)]


def ranked_result(
    scores: Mapping[str, float], order: Mapping[str, float] | None = None, forfeited: Sequence[str] = ()
) -> TableResult:
    """Places the players by `order`, lowest first, or else by score. Whoever forfeited comes last."""
    keys = {
        player: (True, 0) if player in forfeited else (False, order[player] if order else -score)
        for player, score in scores.items()
    }
    return TableResult(
        tuple(
            Finish(player, float(score), 1 + sum(key < keys[player] for key in keys.values()), player in forfeited)
            for player, score in scores.items()
        )
    )


def bye_outing(round: int, score: float | None, scoring: Scoring) -> Outing:
    """`score` is what an imported sheet credited for this bye."""
    points = score if scoring.points == "score" and score is not None else scoring.for_a_bye
    return Outing(round, None, "bye", exact(points), exact(scoring.bye_score if score is None else score))


@lru_cache(maxsize=4096)
def table_outings(round: int, table: int, result: TableResult, scoring: Scoring) -> tuple[tuple[str, Outing], ...]:
    """Each player of a table with what they earned at it. From one ranking to the next, few tables change."""
    return tuple(_outings(round, table, result, scoring))


def _outings(round: int, table: int, result: TableResult, scoring: Scoring) -> Iterator[tuple[str, Outing]]:
    present = [finish for finish in result.finishes if not finish.forfeited]
    for finish in result.finishes:
        if result.unplayed:
            outing = Outing(round, table, "unplayed", exact(scoring.unplayed))
        elif finish.forfeited:
            outing = Outing(round, table, "forfeit", exact(scoring.forfeit))
        elif len(present) == 1:
            by_result = scoring.win if len(result.finishes) == 2 else scoring.places_at(len(result.finishes))[0]
            by_score = max(scoring.for_a_bye, finish.score)
            points = {"result": by_result, "score": by_score, "margin": scoring.for_a_bye}[scoring.points]
            outing = Outing(round, table, "walkover", exact(points), exact(max(scoring.bye_score, finish.score)))
        else:
            opponents = tuple(other for other in present if other.player != finish.player)
            kind, earned = _earned(finish, opponents, len(result.finishes), scoring)
            if scoring.points == "margin":
                earned = total([banded(finish, other, scoring)[1] for other in opponents], len(opponents))
            score = exact(finish.score)
            outing = Outing(
                round, table, kind, score if scoring.points == "score" else earned, score, finish.place, opponents
            )
        yield finish.player, outing


def _earned(finish: Finish, opponents: Sequence[Finish], seats: int, scoring: Scoring) -> tuple[OutingKind, Fraction]:
    sharing = 1 + sum(other.place == finish.place for other in opponents)
    if seats > 2:
        shared = scoring.places_at(seats)[finish.place - 1 :][:sharing]
        return "place", total([*map(exact, shared)], sharing)
    if sharing > 1:
        return "draw", exact(scoring.draw)
    return ("win", exact(scoring.win)) if finish.place == 1 else ("loss", exact(scoring.loss))


def banded(finish: Finish, opponent: Finish, scoring: Scoring) -> tuple[Fraction, Fraction]:
    """The margin against one opponent, and the points that it earns. It is 0 unless the winner has the higher score."""
    winner, loser = (finish, opponent) if finish.place < opponent.place else (opponent, finish)
    if winner.place == loser.place:
        return Fraction(0), (exact(scoring.scale[0].winner) + exact(scoring.scale[0].loser)) / 2
    margin = max(0, round(winner.score - loser.score, 6))
    band = next(band for band in reversed(scoring.scale) if band.margin <= margin)
    return exact(margin), exact(band.winner if winner is finish else band.loser)
