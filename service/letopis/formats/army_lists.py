"""An army list of any game, as words to show an opponent and a total to check."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.grids import is_workbook
from letopis.formats.headers import Form, find_header
from letopis.formats.rosters.battlescribe import Selection, find_document, read_army
from letopis.formats.rosters.listing import COUNT, NAME, POINTS, UNIT, checked_total
from letopis.formats.rosters.sheet import list_sheet
from letopis.formats.rosters.text_list import list_text
from letopis.formats.source import Source
from letopis.formats.text import tidy

_XML = re.compile(r"<(\?xml|!doctype|roster|html)", re.IGNORECASE)
"""A typed list may begin with an angle bracket too, as in `<Chapter> Captain`."""
_PRICED_SHEET = Form((NAME, UNIT, COUNT, POINTS), [("name", "unit"), ("points",)])


def read_army_list(source: Source) -> tuple[str, float | None]:
    """The list's text, and its cost if it shows one: the stated total or the sum of its entries, whichever is more."""
    if (document := find_document(source)) is not None and _XML.match(document):
        army = read_army(document)
        currency = army.currency(source.warnings)
        lines = [line for top in army.selections for line in _selection_lines(top, currency, 0)]
        totals = [army.costs.get(currency), sum(top.cost(currency) for top in army.selections) or None]
    else:
        lines = _worksheet_lines(source) if is_workbook(source.data) else source.text.expandtabs(4).split("\n")
        totals = _totals(Source(source.data, source.how))
    text = "\n".join(" " * (len(line) - len(line.lstrip())) + tidy(line) if tidy(line) else "" for line in lines)
    if not text.strip():
        raise Invalid("file", Phrase("files.empty"))
    points = max((total for total in totals if total is not None), default=None)
    return text.strip("\n"), None if points is None else checked_total(float(points))


def roster_text(roster: Mapping[str, Any]) -> str:
    """A game's roster in outline: each unit, and beneath it its models."""
    lines = []
    for unit in roster.get("units", ()):
        title = unit.get("name") or unit.get("id") or "—"
        if isinstance(models := unit.get("models", ()), int):
            runs = [(models, None)]
        else:
            runs = [(len([*same]), name) for name, same in groupby(each.get("name") for each in models)]
        is_single = runs in ([], [(1, None)], [(1, title)])
        lines += [title, *(() if is_single else (f"  {count}× {name or title}" for count, name in runs))]
    return "\n".join(lines)


def _selection_lines(selection: Selection, currency: str, depth: int) -> Iterator[str]:
    count = f"{selection.number}× " if selection.number > 1 else ""
    cost = selection.cost(currency)
    yield "  " * depth + count + selection.title + (f" ({cost:g})" if cost and not depth else "")
    for child in selection.children:
        yield from _selection_lines(child, currency, depth + 1)


def _worksheet_lines(source: Source) -> list[str]:
    rows = (cells for grid in source.grids for _, cells in grid.lines())
    return [" · ".join(filter(str.strip, cells)) for cells in rows]


def _totals(source: Source) -> list[float | None]:
    """A list that cannot be added up is still a list."""
    with suppress(Invalid):
        header = find_header(source, _PRICED_SHEET)
        is_sheet = "points" in dict(header.places) and len(header.places) > 1
        if is_sheet or not is_workbook(source.data):
            listing = list_sheet(source, header) if is_sheet else list_text(source)
            return [listing.points, listing.stated_points]
    return []
