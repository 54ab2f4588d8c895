"""A past event's sheet: a row for each seat, with its round, table, player and score."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec import Struct

from letopis.engine.values import Invalid
from letopis.formats.players import CLUB, PLAYER, read_player
from letopis.formats.sheets import Column, Row, read_sheet
from letopis.formats.text import DASHES, fold, shorten
from letopis.tournament.past import PastBye, PastEvent, PastRound, PastTable
from letopis.tournament.registration import NewPlayer
from letopis.tournament.settings import MAX_PLAYERS, MAX_POINTS, MAX_ROUNDS, MAX_SEATS, MAX_TABLE
from letopis.tournament.state import name_key

_COLUMNS = (
    Column(
        "round", ("round number", "round no", "rnd", "rd", "тур", "раунд", "номер тура", "№ тура", "номер раунда"), True
    ),
    Column(
        "table", ("table number", "table no", "tbl", "board", "match", "стол", "номер стола", "№ стола", "доска"), True
    ),
    PLAYER,
    Column(
        "score",
        (
            "points",
            "pts",
            "result",
            "vp",
            "victory points",
            "счёт",
            "счет",
            "очки",
            "баллы",
            "результат",
            "победные очки",
        ),
        True,
    ),
    CLUB,
)
_BYE_WORDS = frozenset({"bye", "бай", "свободен", "свободна", "пропуск"})
_LABELLED = re.compile(r"(?:round|table|r|t|тур|раунд|стол)?\s*[#№]?\s*(\d{1,7})(?:-?й)?(?: тур| раунд| стол)?", re.I)


class _Seat(Struct, frozen=True):
    row: Row
    round: int
    table: int | None
    player: NewPlayer
    score: float | None


def read_results(data: bytes) -> PastEvent:
    """Reads the whole sheet or refuses it, naming the row. A table of one row is a bye."""
    rows = read_sheet(data, _COLUMNS).rows
    # Some programs fill the empty chair of a bye with a player of that name.
    seats = [_read_seat(row) for row in rows if fold(row.text("player")) not in _BYE_WORDS]
    if not seats:
        raise Invalid("file", "the sheet has no results under its header")
    _refuse_merged_tables(seats)
    warnings: list[str] = []
    names = _one_spelling_each(seats, warnings)
    players: dict[str, NewPlayer] = {}
    rounds: defaultdict[int, list[_Seat]] = defaultdict(list)
    for seat in seats:
        name = names[seat.player.name]
        players[name] = NewPlayer(name, seat.player.club or (players[name].club if name in players else None))
        if len(players) > MAX_PLAYERS:
            raise seat.row.invalid(f"a tournament takes at most {MAX_PLAYERS:,} players")
        rounds[seat.round].append(seat)
    for expected, number in enumerate(sorted(rounds), 1):
        if number != expected:
            raise rounds[number][0].row.invalid(f"round is {number}, but no row has round {expected}")
    past = tuple(_read_round(rounds[number], names, warnings) for number in sorted(rounds))
    return PastEvent(tuple(players.values()), past, tuple(warnings))


def _read_seat(row: Row) -> _Seat:
    round = _read_number(row, "round", 1, MAX_ROUNDS)
    written = row.text("table")
    is_bye = not written or written in DASHES or fold(written) in _BYE_WORDS
    table = None if is_bye else _read_number(row, "table", 0, MAX_TABLE)
    score = row.decimal("score")
    if score is not None and abs(score) > MAX_POINTS:
        raise row.invalid(f"score is {row.text('score')}, which is beyond {MAX_POINTS:,}")
    return _Seat(row, round, table, read_player(row), score)


def _read_number(row: Row, column: str, least: int, most: int) -> int:
    labelled = _LABELLED.fullmatch(row.required(column))
    number = int(labelled[1]) if labelled else row.integer(column)
    if number is None or not least <= number <= most:
        raise row.invalid(f"{column} is {row.text(column)}; it must be from {least} to {most:,}")
    return number


def _refuse_merged_tables(seats: Sequence[_Seat]) -> None:
    """An empty table means a bye, except under a lone row: there the number was probably written once for both."""
    sizes: defaultdict[tuple[int, int | None], int] = defaultdict(int)
    for seat in seats:
        sizes[seat.round, seat.table] += 1
    for above, seat in pairwise(seats):
        is_lone = above.table is not None and sizes[above.round, above.table] == 1
        if is_lone and seat.round == above.round and not seat.row.text("table"):
            raise seat.row.invalid(f"table is empty; write {above.table} if it is the table above, or else 'bye'")


def _one_spelling_each(seats: Sequence[_Seat], warnings: list[str]) -> dict[str, str]:
    """Each written name with the name that it stands for. Spellings that share a round are different people."""
    rounds: defaultdict[str, defaultdict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for seat in seats:
        rounds[name_key(seat.player.name)][seat.player.name].add(seat.round)
    names: dict[str, str] = {}
    for spellings in rounds.values():
        first, *others = spellings
        is_one_person = sum(map(len, spellings.values())) == len(set().union(*spellings.values()))
        names |= {spelling: first if is_one_person else spelling for spelling in spellings}
        if is_one_person:
            warnings.extend(f"{shorten(other)!r} is taken to be {shorten(first)!r}" for other in others)
    return names


def _read_round(seats: Sequence[_Seat], names: Mapping[str, str], warnings: list[str]) -> PastRound:
    seen: dict[str, _Seat] = {}
    for seat in seats:
        first = seen.setdefault(names[seat.player.name], seat)
        if first is not seat:
            where = f"round {seat.round} already, in row {first.row.number}"
            raise seat.row.invalid(f"{shorten(seat.player.name)!r} is in {where}")
    tables, byes = [], []
    for number, group in _by_table(seats):
        players = tuple(names[seat.player.name] for seat in group)
        if number is None:
            byes.append(PastBye(players[0], group[0].score))
            if group[0].score is None:
                warnings.append(f"row {group[0].row.number}: the bye has no score, and gets the points for a bye")
        else:
            tables.append(PastTable(number, players, _read_scores(group, warnings)))
    return PastRound(tuple(sorted(tables, key=lambda table: table.number)), tuple(byes))


def _by_table(seats: Sequence[_Seat]) -> Iterator[tuple[int | None, list[_Seat]]]:
    """Each table's number with its seats, and each bye under None."""
    tables: defaultdict[int, list[_Seat]] = defaultdict(list)
    for seat in seats:
        if seat.table is None:
            yield None, [seat]
            continue
        if len(tables[seat.table]) == MAX_SEATS:
            raise seat.row.invalid(f"table {seat.table} of round {seat.round} has more than {MAX_SEATS} players")
        tables[seat.table].append(seat)
    yield from ((number if len(group) > 1 else None, group) for number, group in tables.items())


def _read_scores(group: Sequence[_Seat], warnings: list[str]) -> tuple[float, ...] | None:
    scores = tuple(seat.score for seat in group if seat.score is not None)
    if len(scores) == len(group):
        return scores
    blank = next(seat for seat in group if seat.score is None)
    if scores:
        raise blank.row.invalid("score is empty, but an opponent has one; write 0 if nothing was scored")
    warnings.append(f"row {blank.row.number}: table {blank.table} of round {blank.round} has no result yet")
    return None
