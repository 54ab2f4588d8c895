"""A roster typed into a spreadsheet: one row for each model, or for several identical ones."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import MAX_NAME_LENGTH
from letopis.formats.headers import Header
from letopis.formats.rosters.listing import MAX_MODELS, Line, Listing, Squad, check_model_count
from letopis.formats.rows import Row
from letopis.formats.sheets import SUBTOTAL, TOTAL, read_sheet
from letopis.formats.source import Source
from letopis.formats.text import DASHES, fold
from letopis.formats.warnings import Warnings

_MOST_ROWS = 4 * MAX_MODELS
"""More than any roster has, with a heading and a subtotal for each model."""
_OF_A_WHOLE_UNIT = frozenset({"unit", "points", "type", "rules", "reserve", "move", "charge"})


def list_sheet(source: Source, header: Header) -> Listing:
    """A row joins the squad above it when its unit is the same or is left empty, as in merged cells."""
    sheet = read_sheet(source, header, lambda rows: len(rows) == _MOST_ROWS)
    if len(sheet.rows) == _MOST_ROWS:
        check_model_count(_MOST_ROWS)
    warnings = source.warnings
    for row in sheet.others:
        source.pass_over(row.number, row.first)
    squads: list[tuple[str, list[Line]]] = []
    stated = None
    has_figures = any(len(_filled(row)) > 1 for row in sheet.rows)
    for row, is_heading in _with_headings(sheet.rows):
        unit = row.text("unit")
        label = fold(row.text("name") or unit)
        if SUBTOTAL.fullmatch(label):
            source.pass_over(row.number, row.first, routine=True)
            continue
        if TOTAL.fullmatch(label) or TOTAL.fullmatch(fold(unit)):
            stated = row.decimal("points" if "points" in row.cells else "level")
            continue
        line = _line(row, warnings)
        if is_heading:
            squads.append((unit, [replace(line, count=0)]))
            continue
        if has_figures and len(_filled(row)) == 1:
            warnings.add(Phrase("rosters.warning.only_a_name", row=row.number), line.name)
        if squads and "unit" in row.cells and unit in ("", squads[-1][0]):
            squads[-1][1].append(line)
        else:
            squads.append((unit or line.name, [line]))
    costs = [line.points for _, lines in squads for line in lines if line.points is not None]
    total = sum(costs) if costs else None
    return Listing(tuple(Squad(name, tuple(lines)) for name, lines in squads), total, stated, warnings)


def _with_headings(rows: Sequence[Row]) -> Iterator[tuple[Row, bool]]:
    """A row that speaks only of a unit, above rows that name its models, is no model itself."""
    for row, below in zip(rows, (*rows[1:], None), strict=False):
        label = "" if below is None else fold(below.text("name"))
        is_model = bool(label) and not TOTAL.fullmatch(label) and not SUBTOTAL.fullmatch(label)
        has_members = below is not None and is_model and below.text("unit") in ("", row.text("unit"))
        yield row, has_members and "unit" in _filled(row) and _filled(row) <= _OF_A_WHOLE_UNIT


def _filled(row: Row) -> set[str]:
    return {column for column, text in row.cells.items() if text and text not in DASHES}


def _line(row: Row, warnings: Warnings) -> Line:
    name = row.text("name") or row.text("unit")
    if not name:
        raise row.invalid(Phrase("rosters.nameless"))
    if max(len(name), len(row.text("unit"))) > MAX_NAME_LENGTH:
        raise row.invalid(Phrase("files.long_name", name=name[:20], limit=MAX_NAME_LENGTH))
    filled = _filled(row)
    count = row.integer("count") if "count" in filled else None
    if count is not None and not 1 <= count <= MAX_MODELS:
        raise row.invalid(Phrase("files.out_of_range", cell=row.quote("count"), least=1, most=MAX_MODELS))
    count = count or 1
    points = row.decimal("points") if "points" in filled else None
    if points is None and "level" in filled and (level := row.decimal("level")) is not None:
        points = level * count
    keywords = frozenset(filter(None, map(fold, re.split(r"[,;/]", row.text("rules")))))
    return Line(name, count, row, warnings, keywords, points)
