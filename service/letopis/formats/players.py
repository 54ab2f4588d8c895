"""A list of players: a sheet with a header, or lines pasted from a forum or a chat."""

import re
from collections.abc import Iterator

from letopis.engine.values import MAX_NAME_LENGTH, Invalid
from letopis.formats.grids import is_workbook, read_grids
from letopis.formats.sheets import Column, MissingHeader, Row, read_sheet
from letopis.formats.text import decode_text, shorten, tidy
from letopis.tournament.registration import NewPlayer
from letopis.tournament.state import name_key

PLAYER = Column(
    "player",
    ("name", "player name", "full name", "nickname", "игрок", "имя", "фио", "участник", "имя игрока", "ник"),
    required=True,
)
CLUB = Column("club", ("team", "клуб", "команда"))
_ARMY = Column("army", ("roster", "faction", "list", "армия", "ростер", "фракция"))
_COLUMNS = (PLAYER, CLUB, _ARMY)

_SAMPLE_LENGTH = 100_000
_BULLET = re.compile(r"^(\d{1,4}(\) ?|\.(?!\d) ?)|[-*•–—] )")
_NOT_A_PLAYER = re.compile(r"sep=.?|# .*|.*:")
"""Excel's hint of the delimiter, a comment, or a heading."""
_CLUB_IN_BRACKETS = re.compile(r"(.+) \(([^()]+)\)")


def read_players(data: bytes) -> list[NewPlayer]:
    """With no header, each line is `name`, `name (club)`, or name, club and army parted by tabs, `;` or `,`."""
    try:
        rows = list(read_sheet(data, _COLUMNS).rows)
    except MissingHeader:
        rows = list(_rows_without_header(data))
    if not rows:
        raise Invalid("file", "the list has no players")
    seen: dict[str, Row] = {}
    for row in rows:
        first = seen.setdefault(name_key(row.required("player")), row)
        if first is not row:
            raise row.invalid(f"{shorten(row.text('player'))!r} is in row {first.number} too; tell namesakes apart")
    return [read_player(row) for row in rows]


def read_player(row: Row) -> NewPlayer:
    for column in _COLUMNS:
        if len(row.text(column.name)) > MAX_NAME_LENGTH:
            raise row.invalid(f"{column.name} is longer than {MAX_NAME_LENGTH} characters")
    return NewPlayer(row.required("player"), row.text("club") or None, row.text("army") or None)


def _rows_without_header(data: bytes) -> Iterator[Row]:
    grids = read_grids(data)
    if not is_workbook(data):
        lines = decode_text(data)[:_SAMPLE_LENGTH].splitlines()
        delimiter = max("\t;|,", key=lambda mark: sum(mark in line for line in lines))
        grids = [grid for grid in grids if grid.delimiter == delimiter]
    for number, written in (line for grid in grids[:1] for line in grid.lines()):
        cells = [tidy(cell) for cell in written]
        while cells and not cells[-1]:
            cells.pop()
        if cells and _NOT_A_PLAYER.fullmatch(cells[0]):
            continue
        if len(cells) > 1 and cells[0].removesuffix(".").isdecimal():
            del cells[0]
        if len(cells) > len(_COLUMNS):
            raise Invalid(f"row {number}", "the row has more than a name, a club and an army; add a header row")
        if cells:
            cells[0] = _BULLET.sub("", cells[0])
            if len(cells) == 1 and (bracketed := _CLUB_IN_BRACKETS.fullmatch(cells[0])):
                cells = list(bracketed.groups())
            yield Row(number, {column.name: cell for column, cell in zip(_COLUMNS, cells, strict=False)})
