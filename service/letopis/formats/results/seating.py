"""Who sat with whom in one round, and who had a bye."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, pairwise

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.formats.people import look_of
from letopis.formats.results.seats import Entry, Seat
from letopis.formats.text import at_row, shorten
from letopis.formats.warnings import Warnings
from letopis.tournament.settings import MAX_SEATS


class Seating(Struct, frozen=True):
    """The seats of each table by its number, and the byes."""

    tables: dict[int, list[Seat]]
    byes: list[Seat]

    @property
    def seats(self) -> list[Seat]:
        everyone = [*(seat for seats in self.tables.values() for seat in seats), *self.byes]
        return sorted(everyone, key=lambda seat: seat.row.number)


def seat_round(entries: Sequence[Entry], warnings: Warnings) -> Seating:
    """A table of one player is a bye. Tables that have no number get the lowest ones that are free."""
    groups: defaultdict[int | frozenset[str], list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.seats and not entry.is_bye and (entry.table is not None or len(entry.seats) > 1):
            looks = (look_of(seat.player.name) for seat in entry.seats)
            groups[frozenset(looks) if entry.table is None else entry.table].append(entry)
    free = (number for number in count(1) if number not in groups)
    seated = {key if isinstance(key, int) else next(free): _seats(group, warnings) for key, group in groups.items()}
    tables = {number: seats for number, seats in seated.items() if len(seats) > 1}
    at_tables = {seat.row.number for key, group in groups.items() for entry in group for seat in entry.seats}
    at_tables -= {seats[0].row.number for seats in seated.values() if len(seats) == 1}
    alone = [entry for entry in entries if entry.seats and entry.row.number not in at_tables]
    chairs = {entry.table: entry for entry in entries if not entry.seats and entry.table is not None}
    _check_sizes(entries[0].round, tables, chairs, warnings)
    unexplained = [entry for entry in alone if not entry.is_bye and entry.table not in chairs]
    _check_the_unexplained(unexplained, warnings)
    byes = [entry.seats[0] for entry in alone if _has_a_bye(entry.seats[0], warnings)]
    unmarked = {entry.row.number for entry in unexplained}
    for seat in byes:
        if seat.row.number in unmarked and seat.score is None and "score" in seat.row.cells:
            warnings.note(Phrase("files.results.bye_without_score", row=seat.row.number))
    return Seating(tables, byes)


def _seats(group: Sequence[Entry], warnings: Warnings) -> list[Seat]:
    """One row may hold the whole table. Of several, each is its first player's, and the rest of it is checked."""
    if len(group) == 1:
        return group[0].seats
    seats = [entry.seats[0] for entry in group]
    if all(len(entry.seats) == 1 for entry in group):
        return seats
    by_name = {look_of(seat.player.name): seat for seat in seats[: MAX_SEATS + 1]}
    for entry in group:
        for named in entry.seats[1:]:
            name, look = shorten(named.player.name), look_of(named.player.name)
            if own := by_name.get(look):
                if named.score is not None and own.score not in (None, named.score):
                    raise entry.row.invalid(Phrase("files.results.two_scores", name=name, row=own.row.number))
                own.score = named.score if own.score is None else own.score
            elif named.score is not None:
                raise group[1].row.invalid(Phrase("files.results.two_games", row=group[0].row.number))
            elif not any(look in other or other in look for other in by_name):
                warnings.add(Phrase("files.results.stranger", row=entry.row.number, name=name))
    return seats


def _check_sizes(round: int, tables: dict[int, list[Seat]], chairs: dict[int, Entry], warnings: Warnings) -> None:
    large = sum(len(seats) > 2 for seats in tables.values())
    for number, seats in tables.items():
        if len(seats) > MAX_SEATS:
            crowded = Phrase("files.results.crowded", table=number, round=round, limit=MAX_SEATS)
            raise seats[MAX_SEATS].row.invalid(crowded)
        stands_out = len(seats) > 2 and large == 1 and len(tables) > 1
        if chair := chairs.get(number):
            if stands_out:
                raise chair.row.invalid(Phrase("files.results.whose_bye", table=number, count=len(seats)))
            warnings.add(Phrase("files.results.empty_chair", row=chair.row.number, table=number, count=len(seats)))
        elif stands_out and len(seats) == MAX_SEATS:
            warnings.add(Phrase("files.results.large_table", row=seats[0].row.number, table=number, count=len(seats)))


def _check_the_unexplained(alone: Sequence[Entry], warnings: Warnings) -> None:
    """One player left over is ordinary. Several are more likely a table whose number is missing or mistyped."""
    for above, entry in pairwise(alone):
        if above.table is not None and entry.row.number == above.row.number + 1 and not entry.row.text("table"):
            column = entry.row.title("table")
            raise entry.row.invalid(Phrase("files.results.merged_cell", column=column, table=above.table))
    unnumbered = [entry for entry in alone if entry.table is None]
    scores = {entry.seats[0].score for entry in unnumbered}
    if len(unnumbered) == len(scores) == 2 and all(scores):
        raise unnumbered[0].row.invalid(Phrase("files.results.no_table", row=unnumbered[1].row.number))
    if len(alone) > 1:
        warnings.add(Phrase("files.results.several_byes", round=alone[0].round), *(at_row(e.row.number) for e in alone))


def _has_a_bye(seat: Seat, warnings: Warnings) -> bool:
    """A player with no opponent has one, unless their row says that they lost or did not play."""
    row, name = seat.row, shorten(seat.player.name)
    if seat.kind in ("forfeit", "unplayed", "pending"):
        warnings.add(Phrase("files.results.absent", row=row.number, name=name))
        return False
    if seat.kind in ("loss", "draw", "place"):
        raise row.invalid(Phrase("files.results.no_opponent", name=name))
    if seat.against:
        warnings.add(Phrase("files.results.bye_with_opponent", row=row.number, name=name))
    return True
