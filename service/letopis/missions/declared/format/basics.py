"""What every part of a definition is made of: names, texts, amounts and the limits on them."""

import re
from typing import Annotated, ClassVar

from msgspec import Meta, field

from letopis.engine.values import Language, Value

MAX_BYTES = 200_000
MAX_SEATS = 6
MAX_ROUNDS = 200
MAX_RULES = 200
MAX_PLACES = 40
MAX_NAMES = 100
"""Of each kind: counts, tallies, a deck's cards and so on."""
MAX_DRAW = 12
MAX_MODELS = 600
MAX_WORK = 20_000
"""For one action, in the units that `work.py` explains."""
GREATEST = 1_000_000
"""No count, tally or score goes past this, in either direction."""

FIELD = re.compile(r"\{(\w+)\}")
"""What stands for a number in a text."""

Word = Annotated[str, Meta(title="name", pattern=r"^[A-Za-z][A-Za-z0-9_]{0,31}$(?!\n)")]
Words = Annotated[tuple[Word, ...], Meta(max_length=MAX_NAMES)]
ClauseId = Annotated[str, Meta(title="clause", pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,15}$(?!\n)")]
Prose = Annotated[str, Meta(title="text", min_length=1, max_length=2000, pattern=r"^[^\x00-\x08\x0b-\x1f\x7f]*$")]
Dice = Annotated[str, Meta(title="dice", pattern=r"^([1-9]|10)?[Dd]([2-9]|[1-9][0-9]|100)$(?!\n)")]
Whole = Annotated[int, Meta(ge=-GREATEST, le=GREATEST)]
Amount = Whole | Annotated[str, Meta(title="amount", min_length=1, max_length=200)]
Conditions = Annotated[
    tuple[Annotated[str, Meta(title="condition", min_length=1, max_length=200)], ...], Meta(max_length=12)
]
Selection = Annotated[
    tuple[Annotated[str, Meta(title="places", min_length=1, max_length=80)], ...], Meta(max_length=MAX_PLACES)
]
Moments = Annotated[tuple[Annotated[str, Meta(title="moment", min_length=1, max_length=80)], ...], Meta(max_length=12)]
Reach = Annotated[float, Meta(ge=0, le=240)] | Word
"""Inches, or the name of an adjustable number."""


class Part(Value, frozen=True, kw_only=True):
    """A part of a definition."""

    short: ClassVar[str | None] = None
    """The key that a file may leave unsaid, by writing its value in place of the whole part."""


class DeclaredText(Part, frozen=True, kw_only=True, omit_defaults=True):
    """Plain text in one language, or English and Russian. A reader whose language is missing gets the other."""

    short: ClassVar[str | None] = "en"

    en: Prose | None = None
    """In English."""
    ru: Prose | None = None
    """In Russian."""

    def worded(self, language: Language) -> str:
        return (self.ru or self.en if language == "ru" else self.en or self.ru) or ""


Labels = Annotated[dict[Word, DeclaredText], Meta(max_length=MAX_NAMES)]


class Cited(Part, frozen=True, kw_only=True):
    """A part that stands on the mission sheet as a clause."""

    clause: ClauseId | None = None
    """As for a rule."""
    title: DeclaredText | None = None
    """As for a rule."""
    text: DeclaredText | None = None
    """As for a rule, but it may be left out."""


class Tagged(Part, frozen=True, kw_only=True):
    """A part that picks units by their tags and statuses."""

    with_all: Words = field(default=(), name="with")
    """Only units that have every one of these tags or statuses."""
    with_any: Words = ()
    """Only units that have at least one of these."""
    without: Words = ()
    """Leave out the units that have any of these."""

    @property
    def tags(self) -> tuple[str, ...]:
        return (*self.with_all, *self.with_any, *self.without)

    def admits(self, tags: tuple[str, ...]) -> bool:
        if not (self.with_all or self.with_any or self.without):
            return True
        has = set(tags)
        has_any = not self.with_any or not has.isdisjoint(self.with_any)
        return has_any and has.issuperset(self.with_all) and has.isdisjoint(self.without)


def bounded(number: int) -> int:
    return max(-GREATEST, min(GREATEST, number))
