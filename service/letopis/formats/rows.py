"""One row of a sheet, and its cells as text, numbers, and yes or no."""

import re
from collections.abc import Mapping

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.text import DASHES, at_row, shorten

YES = frozenset({"yes", "y", "true", "1", "x", "+", "✓", "да", "д", "истина", "х"})
NO = frozenset({"", "no", "n", "false", "0", *DASHES, "нет", "н", "ложь"})

_LARGEST = 1e12
_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[ ,.'])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,]\d+)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{2,4}|\d\d?[.-][^\W\d]{3,4}|\d\d?:\d\d:\d\d")


class Row(Struct, frozen=True):
    """One row under the header. Its readers raise `Invalid` with the row's number and the column's title.

    `cells` has an entry for each column that was found. `first` is the first cell that holds anything, whatever its
    column, and `filled` counts such cells: a heading or a note has only one.
    """

    number: int
    cells: Mapping[str, str]
    dot_may_group: bool = False
    titles: Mapping[str, str] = {}
    first: str = ""
    filled: int = 0

    def invalid(self, message: Phrase) -> Invalid:
        return Invalid(at_row(self.number), message)

    def title(self, column: str) -> str:
        return self.titles.get(column) or column

    def text(self, column: str) -> str:
        """The cell's text, which is empty if the cell is or the sheet has no such column."""
        return self.cells.get(column, "")

    def quote(self, column: str) -> Phrase:
        """How a complaint about a cell begins: "score is 'ten'"."""
        return Phrase("files.cell", column=self.title(column), written=shorten(self.text(column)))

    def required(self, column: str) -> str:
        if not self.text(column):
            raise self.invalid(Phrase("files.empty_cell", column=self.title(column)))
        return self.text(column)

    def decimal(self, column: str, part: str | None = None) -> float | None:
        """The cell, or this part of it, as a number with a decimal point or comma. None if it is empty."""
        written = self.text(column) if part is None else part
        if not written:
            return None
        if written.isdecimal() and len(written) < 10:
            return float(written)
        digits = written.replace("−", "-").replace("–", "-")
        if grouped := _GROUPED.fullmatch(digits):
            if not _PLAIN.fullmatch(digits):
                digits = digits.replace(grouped["mark"], "")
            elif grouped["mark"] == "," or self.dot_may_group:
                whole = digits.replace(grouped["mark"], "")
                raise self.invalid(Phrase("files.ambiguous", cell=self.quote(column), whole=whole, digits=digits))
        if len(digits) > 40 or not _PLAIN.fullmatch(digits):
            is_date = _DATE.fullmatch(self.text(column))
            raise self.invalid(Phrase("files.a_date" if is_date else "files.not_a_number", cell=self.quote(column)))
        value = float(digits.replace(",", "."))
        if abs(value) > _LARGEST:
            raise self.invalid(Phrase("files.number_too_large", cell=self.quote(column)))
        return value

    def integer(self, column: str) -> int | None:
        """The cell as a whole number, or None if it is empty."""
        value = self.decimal(column)
        if value is not None and not value.is_integer():
            raise self.invalid(Phrase("files.not_whole", cell=self.quote(column)))
        return None if value is None else int(value)

    def flag(self, column: str) -> bool:
        """The cell as yes or no. An empty cell is no."""
        word = self.text(column).casefold()
        if word not in YES and word not in NO:
            raise self.invalid(Phrase("files.yes_or_no", cell=self.quote(column)))
        return word in YES


def is_number(text: str) -> bool:
    digits = text[:50].replace("−", "-").replace("–", "-")
    return bool(_PLAIN.fullmatch(digits) or _GROUPED.fullmatch(digits))
