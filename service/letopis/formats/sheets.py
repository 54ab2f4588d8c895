"""A table read by its header. Each row that holds anything is handed on, or is named as passed over."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.contacts import masked
from letopis.formats.headers import Header, corrected
from letopis.formats.rows import Row
from letopis.formats.source import ColumnReading, Source
from letopis.formats.text import at_row, shorten, tidy

TOTAL = re.compile(r"(grand|army|points|общая|общий)?(totals?|sum|итого?|всего|сумма)(points|pts|cost|очков|очки)?")
SUBTOTAL = re.compile(r"subtotal|подытог|промежуточныйитог|итогопоотряду")
"""The labels of rows that sum up others, once they are folded."""

_ROWS_SHOWN = 5
_GUARD = re.compile(r"(^|;)'(?= *[=+@-])")
_NOTHING = re.compile(r"[-–—=:_+*~|─━═\s]*|sep=.?|\[/?list(=1)?\]")
"""A rule drawn across a table, Excel's hint of the delimiter, or a forum's tag around a list."""
_SMALL_OR_THOUSANDS = re.compile(r"[+-]?[1-9]\d?\.\d{3}")
_HUNDREDS_OR_COMMA = re.compile(r"[+-]?([1-9]\d\d(\.\d\d?)?|\d+,\d\d?)")


class Sheet(Struct, frozen=True):
    """The rows under the header.

    `others` are those with nothing in the columns that were found, and those above it. A reader passes them over.
    """

    rows: Sequence[Row]
    others: Sequence[Row]


def read_sheet(source: Source, header: Header, is_enough: Callable[[Sequence[Row]], bool] = lambda _: False) -> Sheet:
    """The sheet under this header, once the sender's corrections are applied to it.

    It stops once the rows so far are enough for the caller to refuse the file, so that a refusal is quick.
    """
    if header.grid.delimiter:
        # Splitting text is quick, so a file past a limit is refused before any of its cells is looked at.
        deque(header.grid.lines(), maxlen=0)
    show_sheet(source, header)
    if source.how.columns:
        header = corrected(header, source.how.columns)
        show_sheet(source, header)
    places = _places(source, header)
    titles = {name: shorten(header.titles[place]) for name, place in places.items() if place < len(header.titles)}
    rows: list[Row] = []
    others: list[Row] = []
    used: set[int] = set()
    for number, cells, filled in _lines(header, places):
        values = _values(number, cells, header, places) if number > header.number else {}
        row = Row(number, values, False, titles, tidy(cells[filled[0]][:200]), len(filled))
        if any(values.values()):
            rows.append(row)
            used.update(filled)
            if is_enough(rows):
                break
        elif not (row.filled == 1 and row.first.removesuffix(".").isdecimal() and number > header.number):
            others.append(row)
    _warn_of_the_unread(source, header, used.difference(places.values(), header.unused))
    if _dot_may_group(header, rows):
        rows = [replace(row, dot_may_group=True) for row in rows]
    return Sheet(rows, others)


def holds_something(cells: Sequence[str]) -> bool:
    return not _NOTHING.fullmatch("".join(cells).strip())


def show_sheet(source: Source, header: Header) -> None:
    """Puts the columns and their first cells in the source's reading."""
    under = (cells for number, cells in header.grid.lines() if number > header.number and holds_something(cells))
    first = list(islice(under, _ROWS_SHOWN))
    meanings = {place: name for name, place in header.places}
    reading = source.reading
    reading.worksheet, reading.header_row = header.grid.worksheet or None, header.number
    reading.meanings = {name: column.label(source.language) for name, column in header.form.columns.items()}
    reading.columns = []
    for place in range(max([len(header.titles), *map(len, first), *(place + 1 for place in meanings)])):
        title, *values = (shorten(masked(tidy(_cell(cells, place)[:200]))) for cells in (header.titles, *first))
        if title or any(values) or place in meanings:
            reading.columns.append(ColumnReading(place + 1, title, meanings.get(place), values))


def _places(source: Source, header: Header) -> dict[str, int]:
    labels, where = source.reading.meanings, at_row(header.number) if header.number else "columns"
    if not header.is_whole:
        needed = [labels[group[0]] for group in header.form.needs] or list(labels.values())[:1]
        if not header.places:
            raise Invalid("file", Phrase("files.no_header", needed=needed))
        missing = [labels[name] for name in header.missing]
        raise Invalid(where, Phrase("files.header_lacks", missing=missing, needed=needed))
    places: dict[str, int] = {}
    for name, place in header.places:
        if places.setdefault(name, place) != place:
            one, other = (shorten(_cell(header.titles, each)) or str(each + 1) for each in (places[name], place))
            raise Invalid(where, Phrase("files.same_meaning", one=one, other=other, meaning=labels[name]))
    return places


def _lines(header: Header, places: Mapping[str, int]) -> Iterator[tuple[int, list[str], list[int]]]:
    """Each row with the places of its filled cells, but for the header and its repeats."""
    # One title alone may be somebody's name, so its repeat is the reader's to judge.
    titled = [place for place in (*places.values(), *header.unused) if _cell(header.titles, place)]
    for number, cells in header.grid.lines():
        repeats = len(titled) > 1 and all(tidy(_cell(cells, place)) == header.titles[place] for place in titled)
        if number != header.number and not repeats and holds_something(cells):
            yield number, cells, [place for place, cell in enumerate(cells) if cell.strip()]


def _values(number: int, cells: list[str], header: Header, places: Mapping[str, int]) -> dict[str, str]:
    delimiter = header.grid.delimiter
    if delimiter and header.number and "".join(cells[len(header.titles) :]).strip():
        raise Invalid(at_row(number), Phrase("files.more_cells", delimiter=repr(delimiter)))
    written = {name: _cell(cells, place) for name, place in places.items()}
    if delimiter and any("\n" in cell and delimiter in cell for cell in written.values()):
        raise Invalid(at_row(number), Phrase("files.cell_runs_on"))
    values = {name: _unguarded(tidy(cell)) for name, cell in written.items()}
    is_header = all(values[name] == _cell(header.titles, place) for name, place in places.items())
    return {} if is_header else values


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking text for a formula."""
    return _GUARD.sub(r"\1", cell) if "'" in cell else cell


def _warn_of_the_unread(source: Source, header: Header, unknown: set[int]) -> None:
    for place in sorted(unknown):
        title = masked(_cell(header.titles, place)) or Phrase("files.column", number=place + 1)
        source.warnings.add(Phrase("files.unknown_columns"), title)
    for grid in source.grids:
        if grid.worksheet != header.grid.worksheet and any(grid.lines()):
            source.warnings.note(Phrase("files.other_worksheets"), tidy(grid.worksheet))


def _dot_may_group(header: Header, rows: Sequence[Row]) -> bool:
    """Whether "1.250" could be 1250: where the comma is the decimal mark, or beside figures in the hundreds.

    Semicolons are the delimiter where the comma is the decimal mark. A workbook's own numbers never look so.
    """
    if header.grid.delimiter in ("", ";"):
        return True
    cells = [cell for row in rows for name, cell in row.cells.items() if name not in ("table", "base")]
    return any(map(_SMALL_OR_THOUSANDS.fullmatch, cells)) and any(map(_HUNDREDS_OR_COMMA.fullmatch, cells))


def _cell(cells: Sequence[str], place: int) -> str:
    return cells[place] if place < len(cells) else ""
