"""An army list as its file gives it, between reading the file and reading it as one base game's."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.headers import Column
from letopis.formats.rows import Row
from letopis.formats.text import DASHES, at_row, fold, shorten
from letopis.formats.uploads import UploadTooLarge
from letopis.formats.warnings import Warnings

MAX_MODELS = 1000
MAX_POINTS = 1_000_000

NAME = Column("name", ("model", "model name", "character", "имя", "название", "модель", "персонаж"))
UNIT = Column("unit", ("unit name", "squad", "отряд", "юнит"))
COUNT = Column("count", ("models", "number", "quantity", "qty", "size", "количество", "кол-во", "моделей"))
POINTS = Column("points", ("pts", "cost", "очки", "стоимость", "цена"))
BASE = Column("base", ("base size", "base mm", "база", "размер базы", "подставка"))
RULES = Column("rules", ("special rules", "abilities", "keywords", "правила", "спецправила", "способности"))

_MEASURE = re.compile(r"\s*(\"|″|”|''|in|inch|inches|mm|мм)\.?$", re.IGNORECASE)


class Line(Struct, frozen=True):
    """Some identical models, with their facts still as text. Row 0 is that of a file which has no rows.

    A squad's heading is a line of no models, which may give the squad's points, type and rules.
    """

    name: str
    count: int
    facts: Row
    warnings: Warnings
    keywords: frozenset[str] = frozenset()
    points: float | None = None

    def text(self, column: str) -> str:
        return self.facts.text(column)

    def given(self, column: str) -> str:
        """The same, but empty for a dash, which people write where a column does not apply."""
        return "" if self.text(column) in DASHES else self.text(column)

    def warn(self, fact: Phrase) -> None:
        self.warnings.add(fact, self.name)

    def note(self, fact: Phrase) -> None:
        self.warnings.note(fact, self.name)

    def warn_of_unused_rules(self, known: str) -> None:
        """Name each rule in the `rules` column that does not match this pattern once it is folded."""
        for written in re.split(r"[,;/]", self.text("rules")):
            if fold(written) and not re.fullmatch(known, fold(written)):
                self.warnings.note(Phrase("rosters.warning.unused_rules"), written.strip())

    def object_to(self, column: str, message: Phrase | str) -> None:
        """Refuse a sheet, whose author can mend the row. A list builder's file cannot be mended, so only warn."""
        if self.facts.number:
            raise Invalid(at_row(self.facts.number), message)
        self.warn(Phrase("rosters.warning.not_understood", column=column, written=shorten(self.text(column)) or "?"))

    def decimal(self, column: str, low: float, high: float, written: str | None = None) -> float | None:
        """The column's value, or `written`, a part of it, as a number within bounds. None if it is not given."""
        digits = _MEASURE.sub("", (self.text(column) if written is None else written)[:100].strip())
        if digits in DASHES:
            return None
        try:
            value = self.facts.decimal(column, digits)
        except Invalid as fault:
            self.object_to(column, fault.message)
            return None
        if value is not None and not low <= value <= high:
            self.object_to(column, Phrase("files.out_of_range", cell=self.facts.quote(column), least=low, most=high))
            return None
        return value

    def integer(self, column: str, low: int, high: int, written: str | None = None) -> int | None:
        value = self.decimal(column, low, high, written)
        if value is not None and not value.is_integer():
            self.object_to(column, Phrase("files.not_whole", cell=self.facts.quote(column)))
            return None
        return None if value is None else int(value)


class Squad(Struct, frozen=True):
    name: str
    lines: tuple[Line, ...]
    points: float | None = None
    """What the whole squad costs, where its lines do not add up to that."""


class Listing(Struct, frozen=True):
    """The squads of a file, what its entries cost together, and the total that it states."""

    squads: tuple[Squad, ...]
    points: float | None
    stated_points: float | None
    warnings: Warnings

    def checked_points(self) -> float | None:
        """The file's own total if it has one, with a warning when its entries add up to something else."""
        if not self.squads:
            raise Invalid("file", Phrase("rosters.no_models"))
        check_model_count(sum(line.count for squad in self.squads for line in squad.lines))
        stated, summed = self.stated_points, self.points
        if stated is not None and summed is not None and abs(stated - summed) > 0.005:
            self.warnings.add(Phrase("rosters.warning.points_differ", stated=stated, summed=summed))
        total = summed if stated is None else stated
        if total is None:
            self.warnings.note(Phrase("rosters.warning.no_points"))
            return None
        return checked_total(total)


class Roster(Protocol):
    """What every base game's roster has. A unit has a `name` and `models`, and a model a `name`."""

    @property
    def points(self) -> float | None: ...
    @property
    def units(self) -> Sequence[Any]: ...
    @property
    def warnings(self) -> Sequence[str]: ...


class BaseGame(Struct, frozen=True):
    """How one base game reads a listing. `telltales` are the columns that the other games lack."""

    title: str
    roster_type: type[Roster]
    columns: tuple[Column, ...]
    telltales: frozenset[str]
    build: Callable[[Listing], Roster]
    profile: Callable[[Any], dict[Phrase | str, object]] = lambda model: {}
    """A model's figures by their headings, for a table."""
    conditions: Callable[[], dict[str, dict[str, Any]]] = dict
    """By field of the roster, the keywords of `roster_schema.py` that say when it applies and when play needs it."""


def field_title(name: str) -> Phrase:
    """What a field of a roster is called."""
    return Phrase(f"roster_form.field.{name}")


def checked_total(total: float) -> float:
    if not 0 <= total <= MAX_POINTS:
        raise Invalid("file", Phrase("rosters.bad_total", total=f"{total:g}", limit=MAX_POINTS))
    return round(total, 2)


def check_model_count(count: int) -> None:
    if count > MAX_MODELS:
        raise UploadTooLarge("file", Phrase("rosters.limit.models", limit=MAX_MODELS))
