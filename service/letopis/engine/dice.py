"""Dice as input: the engine never draws a random number."""

from collections.abc import Callable
from typing import Literal

from letopis.engine.values import Value

DiceSource = Callable[[str, int, int], int]
"""The service's dice: the face, from 1, for a prompt's key, the die's index in the roll and its number of sides."""

HIT_FACES = 2
"""How many of the scatter die's six faces are a Hit."""


class Roll(Value, frozen=True, omit_defaults=True):
    """Dice thrown together for the prompt `key`, reported from the table or rolled by the service.

    The scatter die has no `faces`, but `hit` and the bearing of its arrow, which a table may leave unsaid.
    """

    key: str
    """Names the prompt by its clause, turn and subject."""
    seat: str
    source: Literal["table", "service"]
    """Who rolled."""
    sides: int
    """How many sides each die has."""
    faces: tuple[int, ...] = ()
    """What each die shows."""
    hit: bool | None = None
    """Whether the scatter die shows a Hit."""
    arrow: float | None = None
    """The arrow's bearing, in degrees clockwise from north."""


def roll_dice(dice: DiceSource, key: str, seat: str, count: int, sides: int) -> Roll:
    return Roll(key, seat, "service", sides, tuple(dice(key, index, sides) for index in range(count)))


def roll_scatter(dice: DiceSource, key: str, seat: str) -> Roll:
    """Die 0 is a D6 for the face, and die 1 a D360 for the arrow."""
    return Roll(key, seat, "service", 6, hit=dice(key, 0, 6) <= HIT_FACES, arrow=float(dice(key, 1, 360) - 1))
