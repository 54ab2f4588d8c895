"""Ratings, by openskill's Bradley-Terry model with full pairing: a table is every pair of its players.

The library's default parameters are multiplied by 60, so that a newcomer has 1500. A rating is rounded after every
game, as in chess. The figures on a page then add up, and the effect of a corrected result dies out after a few games.
"""

import math
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

Rating = tuple[int, float]
"""A rating and its uncertainty, which openskill calls mu and sigma."""

NEWCOMER: Rating = (1500, 500.0)
_BETA = 250.0
_TAU = 5.0


class Contribution(NamedTuple):
    """What one opponent adds to a rating: `weight * (result - expected)`."""

    weight: float
    result: float
    expected: float


class _Disposable(list[Any]):
    """openskill copies its input to keep it unchanged, which is most of its cost. Ours is never used again."""

    def __deepcopy__(self, _: object) -> Self:
        return self


@lru_cache(maxsize=1 << 16)
def rate(before: tuple[Rating, ...], places: tuple[int, ...]) -> tuple[Rating, ...]:
    """The ratings after a game. They are remembered, so a correction costs only the games that it reaches."""
    model = _model()
    teams = _Disposable([model.rating(*rating)] for rating in before)
    return tuple((round(after.mu), round(after.sigma, 1)) for (after,) in model.rate(teams, ranks=list(places)))


def contribution(own: Rating, place: int, theirs: Rating, their_place: int) -> Contribution:
    """The model's arithmetic, which the library does not show. It only explains: `rate` decides."""
    variance = own[1] ** 2 + _TAU**2
    spread = math.sqrt(variance + theirs[1] ** 2 + _TAU**2 + 2 * _BETA**2)
    result = ((place <= their_place) + (place < their_place)) / 2
    return Contribution(variance / spread, result, 1 / (1 + math.exp((theirs[0] - own[0]) / spread)))


@cache
def _model() -> "BradleyTerryFull":
    """Imported on first use, to keep it out of the service's start."""
    from openskill.models import BradleyTerryFull

    return BradleyTerryFull(*NEWCOMER, beta=_BETA, tau=_TAU)
