"""How a table ended, from its scores and from whatever else its rows say."""

from collections.abc import Sequence
from itertools import permutations

from letopis.engine.phrases import Phrase
from letopis.formats.people import look_of
from letopis.formats.results.outcomes import kind_of
from letopis.formats.results.seats import Seat
from letopis.formats.rows import NO, YES
from letopis.formats.text import fold, shorten
from letopis.formats.warnings import Warnings
from letopis.tournament.past import PastTable

_BY_POSITION = {word + str(mark): index for index, marks in enumerate(("1aа", "2bб", "3c", "4d")) for mark in marks
    for word in ("", "p", "player", "игрок")}  # fmt: skip


def read_table(number: int, round: int, seats: Sequence[Seat], warnings: Warnings) -> PastTable:
    """A result in words outranks the scores, with a warning where they disagree."""
    names, row = tuple(seat.player.name for seat in seats), seats[0].row
    for seat in seats:
        _read_remark(seat, seats, warnings)
        if len(seats) == 2 and seat.against is not None:
            _check_against(seat, seats[seat is seats[0]])
    kinds = {seat.kind for seat in seats}
    scored = [seat for seat in seats if seat.score is not None]
    scores = tuple(seat.score or 0.0 for seat in seats)
    if "unplayed" in kinds:
        return PastTable(number, names, scores, unplayed=True)
    if "pending" in kinds or not (scored or any(kinds) or _are_places(seats)):
        if "pending" not in kinds or any(scores):
            warnings.add(Phrase("files.results.no_result", row=row.number, table=number, round=round))
        return PastTable(number, names, None)
    absent = [seat.kind == "forfeit" or ("walkover" in kinds and seat.kind in (None, "loss")) for seat in seats]
    present = [seat for seat, is_absent in zip(seats, absent, strict=True) if not is_absent]
    blank = next((seat for seat in present if seat.score is None), None)
    if blank and any(seat.score is not None for seat in present):
        raise blank.row.invalid(Phrase("files.results.no_score", name=shorten(blank.player.name)))
    ranked = dict(zip((seat.player.name for seat in present), _places(present, warnings), strict=True))
    forfeits = tuple(name for name in names if name not in ranked)
    places = tuple(ranked.get(name, len(present) + 1) for name in names)
    return PastTable(number, names, scores, None if places == _ranking([-s for s in scores]) else places, forfeits)


def _read_remark(seat: Seat, seats: Sequence[Seat], warnings: Warnings) -> None:
    if not (said := seat.remark):
        return
    look, is_one_row = look_of(said), seats[0].row is seats[1].row
    named = [each for each in seats if look == look_of(each.player.name)]
    named = named or [each for each in seats if kind_of(said[len(each.player.name) :]) == "win"
        and look.startswith(look_of(each.player.name))]  # fmt: skip
    if not named and is_one_row and _BY_POSITION.get(fold(said), len(seats)) < len(seats):
        named = [seats[_BY_POSITION[fold(said)]]]
    if named:
        if named[0].kind in ("loss", "draw", "forfeit"):
            raise seat.row.invalid(Phrase("files.results.contradiction"))
        named[0].kind = named[0].kind or "win"
    elif kind := kind_of(said) or ("win" if said.casefold() in YES else None):
        seat.kind = seat.kind or kind
    elif said.casefold() not in NO:
        if seat.score is None:
            raise seat.row.invalid(Phrase("files.results.unknown_result", written=shorten(said)))
        warnings.add(Phrase("files.results.result_ignored", row=seat.row.number, written=shorten(said)))


def _check_against(seat: Seat, opponent: Seat) -> None:
    if opponent.score is None:
        opponent.score = seat.against
    elif opponent.score != seat.against:
        name = shorten(opponent.player.name)
        raise seat.row.invalid(Phrase("files.results.two_scores", name=name, row=opponent.row.number))


def _places(seats: Sequence[Seat], warnings: Warnings) -> tuple[int, ...]:
    """The places of those who played."""
    by_score = _ranking([-(seat.score or 0) for seat in seats])
    if len(seats) < 2:
        return by_score
    kinds, row = [seat.kind for seat in seats], seats[0].row
    has_points = all(seat.points is not None for seat in seats)
    if _are_places(seats) and ("place" in kinds or seats[0].score is None):
        places = tuple(seat.place or 0 for seat in seats)
    elif "place" in kinds and has_points:
        places = _ranking([-(seat.points or 0) for seat in seats])
    elif {"win", "draw", "loss"}.intersection(kinds):
        places = _by_words(seats)
    else:
        if _by_figures(seats) not in (None, by_score):
            warnings.add(Phrase("files.results.scores_decide", row=row.number))
        return by_score
    # Tournament points beside a result vouch for it, and are themselves checked later.
    overturned = any(
        by_score[a] < by_score[b] and places[a] >= places[b] for a, b in permutations(range(len(seats)), 2)
    )
    if overturned and not has_points:
        warnings.add(Phrase("files.results.result_decides", row=row.number))
    return places


def _by_words(seats: Sequence[Seat]) -> tuple[int, ...]:
    """Whoever has no word gets the one that the others leave. Among several losers the scores decide."""
    said = {seat.kind for seat in seats}
    implied = "loss" if "win" in said else "draw" if "draw" in said else "win"
    kinds = [seat.kind if seat.kind in ("win", "draw", "loss") else implied for seat in seats]
    if len(seats) == 2 and sorted(kinds) not in (["loss", "win"], ["draw", "draw"]):
        raise seats[1].row.invalid(Phrase("files.results.contradiction"))
    order = [("win", "draw", "loss").index(kind) for kind in kinds]
    return _ranking([(at, 0 if at == 1 else -(seat.score or 0)) for at, seat in zip(order, seats, strict=True)])


def _by_figures(seats: Sequence[Seat]) -> tuple[int, ...] | None:
    """The places that `place` gives, or a figure in `result`: 1 and 2 are places, and 1 and 0 are points."""
    ranks = [seat.rank for seat in seats if seat.rank is not None]
    if len(ranks) == len(seats):
        return _ranking(ranks) if tuple(ranks) == _ranking(ranks) else _ranking([-rank for rank in ranks])
    return tuple(seat.place or 0 for seat in seats) if _are_places(seats) else None


def _are_places(seats: Sequence[Seat]) -> bool:
    """Whether the `place` column ranks this table, and not the whole event."""
    places = [seat.place or 0 for seat in seats]
    return tuple(places) == _ranking(places)


def _ranking(keys: Sequence[float] | Sequence[tuple[int, float]]) -> tuple[int, ...]:
    """Places by key, lowest first. Equal keys share the higher place: 1, 1, 3."""
    ordered = sorted(keys)
    return tuple(ordered.index(key) + 1 for key in keys)
