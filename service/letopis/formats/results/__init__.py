"""A past event's sheet: a row for each seat or for each table, with its round, players, scores and result."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.headers import HEADER_SEARCH_ROWS, find_header
from letopis.formats.people import gist_of, look_of, read_name
from letopis.formats.results.columns import FORM, FORM_WITH_HEADINGS
from letopis.formats.results.outcomes import may_be_nobody
from letopis.formats.results.seating import Seating, seat_round
from letopis.formats.results.seats import Entry, Known, Seat, read_entry, round_in_heading
from letopis.formats.results.tables import read_table
from letopis.formats.rows import Row
from letopis.formats.sheets import SUBTOTAL, TOTAL, read_sheet
from letopis.formats.source import Source
from letopis.formats.text import fold, shorten
from letopis.formats.warnings import Warnings
from letopis.tournament.past import PastBye, PastEvent, PastRound, outings, scoring_for
from letopis.tournament.registration import NewPlayer
from letopis.tournament.results import exact
from letopis.tournament.settings import MAX_PLAYERS, MAX_ROUNDS, Scoring

_REMARK = re.compile(r"(?<=\S) ?[(\[].*[)\]]$")
"""What is added to a name in one round only: "Anna (dropped)"."""


def read_results(source: Source, scoring: Scoring | None = None) -> PastEvent:
    """Reads the whole sheet or refuses it, naming the row. Tournament points in it are checked against `scoring`."""
    warnings, scoring = source.warnings, scoring or Scoring()
    entries: defaultdict[int, list[Entry]] = defaultdict(list)
    people: set[str] = set()
    spellings: set[str] = set()
    for entry in _entries(source):
        entries[entry.round].append(entry)
        if entry.seats and (name := entry.seats[0].player.name) not in spellings:
            spellings.add(name)
            people.add(look_of(name))
            if len(people) > MAX_PLAYERS:
                raise entry.row.invalid(Phrase("files.players.too_many", limit=MAX_PLAYERS))
    seatings = {number: seat_round(entries[number], warnings) for number in sorted(entries)}
    seatings = {number: seating for number, seating in seatings.items() if seating.tables or seating.byes}
    if not seatings:
        raise Invalid("file", Phrase("files.results.none"))
    if not any(each.tables for each in seatings.values()) and any(len(each.byes) > 1 for each in seatings.values()):
        raise Invalid("file", Phrase("files.results.only_byes"))
    players = _one_spelling_each(seatings, warnings)
    if skipped := [number for number in range(1, max(seatings)) if number not in seatings]:
        after = seatings[min(number for number in seatings if number > skipped[0])].seats[0].row
        warnings.add(Phrase("files.results.skipped", row=after.number, rounds=skipped))
    rounds = (_round(number, seatings.get(number), scoring, warnings) for number in range(1, max(seatings) + 1))
    event = PastEvent(tuple(players), tuple(rounds))
    _check_points(event, seatings, scoring_for(event, scoring), warnings)
    return event


def _entries(source: Source) -> Iterator[Entry]:
    header = find_header(source, FORM)
    top = islice(header.grid.lines(), HEADER_SEARCH_ROWS)
    if "round" in header.missing and any(round_in_heading("".join(cells).strip()) for _, cells in top):
        header = replace(header, form=FORM_WITH_HEADINGS)
    sheet = read_sheet(source, header, _refuse_a_crowd)
    section = None
    known: Known = {}
    for row in sorted((*sheet.rows, *sheet.others), key=lambda row: row.number):
        is_data = any(row.cells.values()) and row.filled > 1
        if not is_data and (heading := round_in_heading(row.first)) and heading <= MAX_ROUNDS:
            section = heading
        elif not is_data:
            source.pass_over(row.number, row.first)
        elif label := _label_of_a_total(row):
            source.pass_over(row.number, label)
        else:
            yield read_entry(row, section, known, source.warnings)


def _refuse_a_crowd(rows: Sequence[Row]) -> bool:
    """Spares reading the rest of a sheet whose first rows already name far more players than a tournament takes."""
    if len(rows) == 3 * MAX_PLAYERS and len({look_of(read_name(row)) for row in rows}) > 2 * MAX_PLAYERS:
        raise rows[-1].invalid(Phrase("files.players.too_many", limit=MAX_PLAYERS))
    return False


def _label_of_a_total(row: Row) -> str | None:
    """What shows that a row sums up others. One that has a round and a table is a player's, whatever the name."""
    if any(map(str.isdecimal, row.text("round"))) and any(map(str.isdecimal, row.text("table"))):
        return None
    labels = (row.first, *map(row.text, ("round", "table", "player", "name")))
    return next((label for label in labels if label and not label.isdecimal() and _sums_up(label)), None)


def _sums_up(label: str) -> bool:
    words = map(fold, {label[:100], *label[:100].split()})
    return any(TOTAL.fullmatch(word) or SUBTOTAL.fullmatch(word) or word in ("average", "среднее") for word in words)


def _one_spelling_each(seatings: Mapping[int, Seating], warnings: Warnings) -> list[NewPlayer]:
    """Gives each seat the first spelling of its player's name. Spellings that share a round are different people."""
    rounds: defaultdict[str, set[int]] = defaultdict(set)
    seats: defaultdict[str, list[Seat]] = defaultdict(list)
    for number, seating in seatings.items():
        for seat in seating.seats:
            name = seat.player.name
            if number in rounds[name]:
                again = Phrase("files.results.twice", name=shorten(name), round=number, row=seats[name][-1].row.number)
                raise seat.row.invalid(again)
            rounds[name].add(number)
            seats[name].append(seat)
    looks: defaultdict[str, list[str]] = defaultdict(list)
    for name in sorted(seats, key=lambda name: seats[name][0].row.number):
        looks[look_of(name)].append(name)
    for first, *others in looks.values():
        played = [number for name in (first, *others) for number in rounds[name]]
        is_one_person = len(played) == len(set(played))
        for other in others:
            said = {"row": seats[other][0].row.number, "name": shorten(other), "other": shorten(first)}
            warnings.add(Phrase("files.results.same_player" if is_one_person else "files.alike", **said))
            if is_one_person:
                seats[first] += seats.pop(other)
                rounds[first] |= rounds[other]
    gists: dict[str, str] = {}
    for name, own in seats.items():
        other = gists.setdefault(gist_of(_REMARK.sub("", name)), name)
        if look_of(other) != look_of(name) and rounds[name].isdisjoint(rounds[other]):
            warnings.add(Phrase("files.alike", row=own[0].row.number, name=shorten(name), other=shorten(other)))
    if len(seats) > MAX_PLAYERS:
        raise list(seats.values())[MAX_PLAYERS][0].row.invalid(Phrase("files.players.too_many", limit=MAX_PLAYERS))
    return [_player(name, own, warnings) for name, own in seats.items()]


def _player(name: str, seats: Sequence[Seat], warnings: Warnings) -> NewPlayer:
    """The player of these seats, with the last club that they give."""
    club = None
    for seat in sorted(seats, key=lambda seat: seat.row.number):
        if club and seat.player.club and club != seat.player.club and look_of(club) != look_of(seat.player.club):
            warnings.add(Phrase("files.results.two_clubs", row=seat.row.number, name=shorten(name)))
        club = seat.player.club or club
        if seat.player.name != name:
            seat.player = NewPlayer(name)
    if _sums_up(name) or (may_be_nobody(name) and not any(seat.score for seat in seats)):
        warnings.add(Phrase("files.results.perhaps_nobody", row=seats[0].row.number, name=shorten(name)))
    return NewPlayer(name, club)


def _round(number: int, seating: Seating | None, scoring: Scoring, warnings: Warnings) -> PastRound:
    if seating is None:
        return PastRound((), ())
    tables = (read_table(table, number, seating.tables[table], warnings) for table in sorted(seating.tables))
    return PastRound(tuple(tables), tuple(_bye(seat, scoring) for seat in seating.byes))


def _bye(seat: Seat, scoring: Scoring) -> PastBye:
    if scoring.points == "score" and seat.points and not seat.score:
        return PastBye(seat.player.name, None, seat.points)
    return PastBye(seat.player.name, seat.score)


def _check_points(event: PastEvent, seatings: Mapping[int, Seating], scoring: Scoring, warnings: Warnings) -> None:
    """A sheet that was scored by other rules would come back with other standings."""
    seats = [(number, seat) for number, seating in seatings.items() for seat in seating.seats]
    if scoring.points != "result" and all(seat.score is None for _, seat in seats):
        warnings.add(Phrase("files.results.no_scores"))
    if any(seat.points is not None for _, seat in seats):
        earned = {(outing.round, name): outing.points for name, outing in outings(event, scoring)}
        for number, seat in seats:
            ours = earned.get((number, seat.player.name))
            if seat.points is not None and ours is not None and abs(exact(seat.points) - ours) > 0.01:
                row = seat.row.number
                warnings.add(Phrase("files.results.other_points", row=row, stated=seat.points, earned=float(ours)))
                return
