"""A table read by its header, from whatever a spreadsheet program saved."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct

from letopis.engine.values import Invalid
from letopis.formats.grids import Grid, read_grids
from letopis.formats.text import DASHES, fold, shorten, tidy

HEADER_SEARCH_ROWS = 30

_YES = frozenset({"yes", "y", "true", "1", "x", "+", "✓", "да", "д", "истина", "х"})
_NO = frozenset({"", "no", "n", "false", "0", *DASHES, "нет", "н", "ложь"})
_LARGEST = 1e12
_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,2})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[ ,.'])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,]\d+)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{2,4}|\d\d?[.-][^\W\d]{3,4}")
_GUARD = re.compile(r"(^|;)'(?= *[=+@-])")
_REMARK = re.compile(r"\s*(\(.*\)|\[.*\]|,.*)$")


class Column(Struct, frozen=True):
    """A column to look for. Its header may be `name` or any alias, in any case and with any punctuation."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = False


class MissingHeader(Invalid):
    """No row of the file names all the required columns."""


class Row(Struct, frozen=True):
    """One row under the header. Its readers raise `Invalid` with the row's number and the column's name."""

    number: int
    cells: Mapping[str, str]
    dot_may_group: bool = False

    def invalid(self, message: str) -> Invalid:
        return Invalid(f"row {self.number}", message)

    def text(self, column: str) -> str:
        """The cell's text, which is empty if the cell is or the sheet has no such column."""
        return self.cells.get(column, "")

    def required(self, column: str) -> str:
        if not self.text(column):
            raise self.invalid(f"{column} is empty")
        return self.text(column)

    def decimal(self, column: str) -> float | None:
        """The cell as a number with a decimal point or comma, or None if it is empty."""
        written = self.text(column)
        if not written:
            return None
        digits = written.replace("−", "-").replace("–", "-")
        said = f"{column} is {shorten(written)!r}"
        if grouped := _GROUPED.fullmatch(digits):
            if not _PLAIN.fullmatch(digits):
                digits = digits.replace(grouped["mark"], "")
            elif grouped["mark"] == "," or self.dot_may_group:
                whole = digits.replace(grouped["mark"], "")
                raise self.invalid(f"{said}, which is ambiguous; write {whole}, or {digits}0 for a fraction")
        if len(digits) > 40 or not _PLAIN.fullmatch(digits):
            hint = "; the spreadsheet may have turned it into a date" if _DATE.fullmatch(written) else ""
            raise self.invalid(f"{said}, which is not a number{hint}")
        value = float(digits.replace(",", "."))
        if abs(value) > _LARGEST:
            raise self.invalid(f"{said}, which is too large")
        return value

    def integer(self, column: str) -> int | None:
        """The cell as a whole number, or None if it is empty."""
        value = self.decimal(column)
        if value is not None and not value.is_integer():
            raise self.invalid(f"{column} is {self.text(column)!r}, which is not a whole number")
        return None if value is None else int(value)

    def flag(self, column: str) -> bool:
        """The cell as yes or no. An empty cell is no."""
        word = self.text(column).casefold()
        if word not in _YES and word not in _NO:
            raise self.invalid(f"{column} is {shorten(self.text(column))!r}; write yes or no")
        return word in _YES


class Sheet(Struct, frozen=True):
    """The rows under the header, the wanted columns that were found, and the headers that were not understood."""

    rows: tuple[Row, ...]
    columns: frozenset[str]
    ignored: tuple[str, ...]


class _Header(Struct, frozen=True):
    grid: Grid
    number: int
    cells: list[str]
    places: list[tuple[str, int]]
    missing: list[str]

    @property
    def fit(self) -> tuple[int, int]:
        return -len(self.missing), len(self.places)


def read_sheet(data: bytes, columns: Sequence[Column]) -> Sheet:
    """Read a CSV or xlsx file, passing over a title, blank rows and repeats of the header."""
    header = _find_header(read_grids(data), columns)
    places: dict[str, int] = {}
    for name, place in header.places:
        if places.setdefault(name, place) != place:
            both = f"{shorten(header.cells[places[name]])!r} and {shorten(header.cells[place])!r}"
            raise Invalid(f"row {header.number}", f"the headers {both} both mean {name}; rename or remove one")
    ignored = (cell for place, cell in enumerate(header.cells) if cell and place not in places.values())
    return Sheet(tuple(_rows(header, places)), frozenset(places), tuple(ignored))


def find_columns(data: bytes, columns: Sequence[Column]) -> frozenset[str]:
    """Which of these columns the file's header has, for telling one kind of sheet from another."""
    try:
        return frozenset(name for name, _ in _find_header(read_grids(data), columns).places)
    except MissingHeader:
        return frozenset()


def _find_header(grids: list[Grid], columns: Sequence[Column]) -> _Header:
    found: list[_Header] = []
    faults: list[Invalid] = []
    for grid in grids:
        try:
            for number, cells in islice(grid.lines(), HEADER_SEARCH_ROWS):
                found.append(_as_header(grid, number, cells, columns))
        except Invalid as fault:
            faults.append(fault)
    best = max(found, key=lambda header: header.fit, default=None)
    if best is None or best.missing or not best.places:
        if faults:
            raise faults[0]
        needed = [column for column in columns if column.required] or columns[:1]
        wanted = ", ".join(column.name for column in needed)
        if best is None or not best.places:
            raise MissingHeader("file", f"no header was found; the sheet needs a row of column names with {wanted}")
        raise MissingHeader(f"row {best.number}", f"the header lacks {', '.join(best.missing)}; it needs {wanted}")
    rivals = {header.grid.worksheet: None for header in found if header.fit == best.fit}
    if len(rivals) > 1:
        names = ", ".join(repr(shorten(name)) for name in rivals)
        raise Invalid("file", f"the worksheets {names} all have this header; keep only the one that is meant")
    return best


def _as_header(grid: Grid, number: int, cells: list[str], columns: Sequence[Column]) -> _Header:
    titles = [tidy(cell[:200]) for cell in cells]
    # A column's own name outranks its aliases, so that "player" can stand beside an unrelated "name".
    meanings = {fold(alias): (column.name, 1) for column in columns for alias in column.aliases}
    meanings |= {fold(column.name): (column.name, 0) for column in columns}
    matches = []
    for place, title in enumerate(titles):
        if exact := meanings.get(fold(title)):
            matches.append((*exact, place))
        elif (bare := meanings.get(fold(_REMARK.sub("", title)))) and not _is_unsplit(title, grid):
            matches.append((bare[0], 2, place))
    ranks = {name: rank for name, rank, _ in sorted(matches, reverse=True)}
    places = [(name, place) for name, rank, place in matches if rank == ranks[name]]
    missing = [column.name for column in columns if column.required and column.name not in ranks]
    return _Header(grid, number, titles, places, missing)


def _is_unsplit(title: str, grid: Grid) -> bool:
    """Whether this is a whole comma-separated header seen as one cell, rather than a title like "Base, mm"."""
    return bool(grid.delimiter) and "," in title and ", " not in title


def _rows(header: _Header, places: dict[str, int]) -> Iterator[Row]:
    delimiter = header.grid.delimiter
    for number, cells in header.grid.lines():
        if number <= header.number:
            continue
        if delimiter and "".join(cells[len(header.cells) :]).strip():
            raise Invalid(
                f"row {number}",
                f"the row has more cells than the header; put a value that holds {delimiter!r} in quotation marks",
            )
        written = {name: cells[place] for name, place in places.items() if place < len(cells)}
        if delimiter and any("\n" in cell and delimiter in cell for cell in written.values()):
            raise Invalid(f"row {number}", "a cell runs on over several rows; is a quotation mark left open?")
        values = {name: _GUARD.sub(r"\1", tidy(cell)) for name, cell in written.items()}
        is_header = all(values.get(name) == header.cells[place] for name, place in places.items())
        if any(values.values()) and not is_header:
            # Semicolons are the delimiter where the comma is the decimal mark, and there a dot groups thousands.
            yield Row(number, values, dot_may_group=delimiter == ";")
