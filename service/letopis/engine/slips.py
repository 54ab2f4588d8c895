"""A result as an official types it from a slip of paper, in figures that need not be whole."""

import math
from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta

from letopis.engine.values import Id, Value

ExactPoints = Annotated[float, Meta(ge=-1e9, le=1e9)]
SlipAgreement = Annotated[
    Literal["agrees", "differs"],
    Meta(description="A slip `differs` if the game had recorded points or a result, and the slip says otherwise."),
]


class GameResult(Value, frozen=True, omit_defaults=True):
    """A score, and how the game ended on it."""

    score: Annotated[dict[Id, ExactPoints], Meta(max_length=8)]
    """The exact points by seat."""
    placing: Annotated[dict[Id, Annotated[int, Meta(ge=1, le=8)]], Meta(max_length=8)] = {}
    """By seat, its place from 1. Empty for a game that has not ended."""
    forfeited: Annotated[tuple[Id, ...], Meta(max_length=8)] = ()
    """The seats that forfeited."""
    unplayed: bool = False
    """Whether the game was abandoned or never played."""

    def contradicts(self, recorded: "GameResult") -> bool:
        return self != recorded if recorded.placing else self.score != recorded.score


class Slip(Value, frozen=True):
    """The slip that a game stands on."""

    result: GameResult
    recorded: GameResult | None
    """What the game had recorded before any slip. Null if it had neither points nor a result."""
    agreement: SlipAgreement


def whole(figure: float) -> int:
    """The nearest whole number. A half goes up, so that adding points to either keeps the two in step."""
    return math.floor(figure + 0.5)


def shifted(figure: float, points: int) -> float:
    """The sum as it is on paper: 10.1 less 10 is 0.1."""
    return float(Decimal(repr(figure)) + points)


def score_line(figures: Iterable[float]) -> str:
    return " : ".join(f"{figure:.6f}".rstrip("0").rstrip(".") for figure in figures)
