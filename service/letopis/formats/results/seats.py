"""What one row of a results sheet says: its round, its table, and each of its players' scores and results."""

import re
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.formats import people
from letopis.formats.contacts import masked
from letopis.formats.results.columns import column_of
from letopis.formats.results.outcomes import (
    figure_of,
    forfeit_in,
    halves_of,
    is_empty_chair,
    kind_of,
    tells_of_a_forfeit,
)
from letopis.formats.rows import Row, is_number
from letopis.formats.text import DASHES, shorten
from letopis.formats.warnings import Warnings
from letopis.tournament.registration import NewPlayer
from letopis.tournament.results import OutingKind
from letopis.tournament.settings import MAX_POINTS, MAX_ROUNDS, MAX_SEATS, MAX_TABLE

_LABELLED = re.compile(r"(?:round|table|r|t|тур|раунд|стол)?\s*[#№]?\s*(\d{1,7})(?:-?й)?(?: тур| раунд| стол)?", re.I)
_ROUND_HEADING = re.compile(
    r"\W*(?:(?:round|тур|раунд) ?[#№]? ?(\d{1,3})\b|(\d{1,3})(?:-?[а-я]{1,2}|st|nd|rd|th)? (?:round|тур|раунд)\b)", re.I
)
_MARKED_AS_A_BYE = re.compile(r"(.*\w.*?) ?(?:\((?:bye|бай)\)|[-–—] (?:bye|бай))", re.IGNORECASE)
_ORDINAL = re.compile(r"(\d)(?:st|nd|rd|th|-?[ей])?(?: place| место)?", re.IGNORECASE)
_OF_LATER_SEATS = frozenset(column_of(seat, name) for seat in range(2, MAX_SEATS) for name in ("player", "score"))


class Seat(Struct):
    """One player's part of a row.

    `rank` is a figure in `result` beside a score, which should agree with it. `remark` is a winner's name, or any
    other text that only the whole table can explain. `against` is the score that the row gives an unnamed opponent.
    """

    row: Row
    player: NewPlayer
    score: float | None = None
    kind: OutingKind | None = None
    points: float | None = None
    place: int | None = None
    rank: float | None = None
    remark: str = ""
    against: float | None = None


class Entry(Struct, frozen=True):
    """A row. It has no seats if it stands for an empty chair, and no `table` if it names none."""

    row: Row
    round: int
    table: int | None
    seats: list[Seat]
    is_bye: bool = False


Known = dict[tuple[str, str], NewPlayer | None]
"""Whom each name and club of a sheet stands for, so that it is read once and not in every round."""


def round_in_heading(text: str) -> int | None:
    heading = _ROUND_HEADING.match(text)
    return int(heading[1] or heading[2]) if heading else None


def read_entry(row: Row, section: int | None, known: Known, warnings: Warnings) -> Entry:
    """`section` is the round of the heading above the row, if there is one."""
    round = section if section and not row.text("round") else _read_number(row, "round", 1, MAX_ROUNDS)
    if "loser" in row.cells and "opponent" not in row.cells:
        row = replace(row, cells={"player": row.text("winner"), "opponent": row.text("loser"), **row.cells})
    written = row.text("table")
    says_bye = not written.isdecimal() and kind_of(written) == "bye"
    has_table = written.isdecimal() or (written and not says_bye and not is_empty_chair(written))
    table = _read_number(row, "table", 0, MAX_TABLE) if has_table else None
    has_opponent = "opponent" in row.cells or "opponent_name" in row.cells
    count = 1 if not has_opponent else 2 if _OF_LATER_SEATS.isdisjoint(row.cells) else MAX_SEATS
    names = [people.read_name(row, partial(column_of, seat)) for seat in range(count)]
    if marked := _MARKED_AS_A_BYE.fullmatch(names[0][:300]):
        names[0], says_bye = marked[1], True
    if not any(names):
        row.required(next(column for column in people.NAMING if column in row.cells))
    seats = {
        seat: Seat(row, player)
        for seat, name in enumerate(names)
        if name and (player := _player(row, name, row.text(column_of(seat, "club")), known, warnings))
    }
    for index, seat in seats.items():
        _read_figures(row, index, seat)
    for index, name in enumerate(names):
        if not name and _has_scored(row, column_of(index, "score")):
            row.required(column_of(index, "player"))
    _read_both_sides(row, seats)
    _read_forfeit(list(seats.values()), warnings)
    if "notes" in row.cells and tells_of_a_forfeit(row.text("notes")) and not any(seat.kind for seat in seats.values()):
        warnings.add(Phrase("files.results.noted", row=row.number, note=shorten(masked(row.text("notes")))))
    is_alone = len(seats) == 1
    is_bye = is_alone and (says_bye or sum(map(bool, names)) > 1 or any(each.kind == "bye" for each in seats.values()))
    return Entry(row, round, table, list(seats.values()), is_bye)


def _player(row: Row, name: str, club: str, known: Known, warnings: Warnings) -> NewPlayer | None:
    """None stands for an empty chair."""
    if (name, club) not in known:
        is_nobody = is_empty_chair(name) or all(map(is_empty_chair, name.split()))
        known[name, club] = None if is_nobody else people.read_player(row, name, club, "", warnings)
    return known[name, club]


def _read_number(row: Row, column: str, least: int, most: int) -> int:
    labelled = _LABELLED.fullmatch(row.required(column))
    number = int(labelled[1]) if labelled else row.integer(column)
    if number is None or not least <= number <= most:
        raise row.invalid(Phrase("files.out_of_range", cell=row.quote(column), least=least, most=most))
    return number


def _read_figures(row: Row, index: int, seat: Seat) -> None:
    score, result, points = (column_of(index, name) for name in ("score", "result", "points"))
    if (written := row.text(score)) and not _is_of_both(written):
        seat.kind = kind_of(written)
        seat.score = None if seat.kind or written in DASHES else _score(row, score, figure_of(written))
    if (written := figure_of(row.text(result))) and written not in DASHES and not _is_of_both(written):
        if kind := kind_of(written):
            seat.kind = kind
        elif is_number(written) and score in row.cells:
            seat.rank = row.decimal(result, written)
        elif is_number(written):
            seat.score = _score(row, result, written)
        elif place := _ORDINAL.fullmatch(written):
            seat.kind, seat.place = "place", int(place[1])
        else:
            seat.remark = written
    if points in row.cells and is_number(row.text(points)):
        seat.points = row.decimal(points)
    if index == 0 and (place := _ORDINAL.fullmatch(row.text("place"))):
        seat.place = int(place[1])


def _read_both_sides(row: Row, seats: dict[int, Seat]) -> None:
    """A cell such as "15-5" speaks of the row's first player and of the opponent, whether or not the row names one."""
    first, second = seats.get(0), seats.get(1)
    for column in ("score", "result"):
        if not _is_of_both(written := row.text(column)):
            continue
        if halves := halves_of(written):
            own, other = (_score(row, column, half) for half in halves)
            if first and first.score is not None:
                first.kind = "win" if own > other else "loss" if own < other else "draw"
            elif first:
                first.score, first.against = own, None if second else other
            if second and second.score is None and (first is None or first.score == own):
                second.score = other
        for seat, kind in zip((first, second), forfeit_in(written) or (), strict=False):
            if seat:
                seat.kind = kind
    if first and not second and "opponent_score" in row.cells and is_number(row.text("opponent_score")):
        first.against = row.decimal("opponent_score")
    if seats and row.text("winner") not in ("", *DASHES):
        next(iter(seats.values())).remark = row.text("winner")


def _read_forfeit(seats: list[Seat], warnings: Warnings) -> None:
    """One word for two players does not say who stayed away. The scores may; otherwise it is about the first."""
    if len(seats) != 2 or seats[1].kind or seats[0].kind not in ("forfeit", "walkover", "bye"):
        return
    first, second = seats
    if (first.score or 0) != (second.score or 0):
        winner, absent = sorted(seats, key=lambda seat: -(seat.score or 0))
    elif first.remark:
        winner, absent = seats if people.look_of(first.remark) == people.look_of(first.player.name) else seats[::-1]
    else:
        winner, absent = (second, first) if first.kind == "forfeit" else (first, second)
        warnings.add(Phrase("files.results.who_forfeited", row=first.row.number, name=shorten(absent.player.name)))
    winner.kind, absent.kind = "walkover", "forfeit"


def _is_of_both(written: str) -> bool:
    return bool(written and not written.isdecimal() and (halves_of(written) or forfeit_in(written)))


def _has_scored(row: Row, column: str) -> bool:
    return is_number(row.text(column)) and bool(row.decimal(column))


def _score(row: Row, column: str, written: str) -> float:
    score = row.decimal(column, written) or 0.0
    if abs(score) > MAX_POINTS:
        raise row.invalid(Phrase("files.results.beyond", cell=row.quote(column), limit=MAX_POINTS))
    return score
