"""What the log knows of a piece that has no position: how near the table's centre it can be, and how far (A18).

Both missions lay everything out around the centre, so these two numbers and the triangle inequality bound every
distance that they rule on. A model may move without an entry, so its bounds are relied on only while it is followed.
"""

import math
from collections.abc import Sequence

from letopis.engine.geometry import Interval
from letopis.engine.referee import Length, judge
from letopis.engine.rulings import Clause, Fact, Relation
from letopis.missions.anima.events import BoundsChanged
from letopis.missions.anima.mends import DISTANCES_ARE_FOLLOWED
from letopis.missions.anima.play import AnimaReferee, AnimaState


def last_known(state: AnimaState, piece: str) -> Interval:
    """From the table's centre to the piece's, when the log last heard of it."""
    found = state.board[piece]
    if found.bearer is not None:
        return last_known(state, found.bearer)
    if found.at is not None:
        return exactly(math.dist(found.at, state.setup.table.centre))
    return Interval(*state.play.from_centre.get(piece) or _anywhere(state))


def from_centre(state: AnimaState, piece: str) -> Interval:
    """The same, as things stand now."""
    is_stale = piece in state.play.from_centre and not state.board[piece].at and not _is_followed(state, piece)
    return _anywhere(state) if is_stale else last_known(state, piece)


def exactly(length: float) -> Interval:
    return Interval(length, length)


def across(one: Interval, other: Interval) -> Interval:
    """The third side of a triangle."""
    return Interval(max(0.0, one.least - other.most, other.least - one.most), one.most + other.most)


def plus(length: Interval, inches: float) -> Interval:
    return Interval(max(0.0, length.least + inches), max(0.0, length.most + inches))


def gap(referee: AnimaReferee, piece: str, others: str | Sequence[str]) -> Length:
    """From base to base, to the nearest of the others: measured if it can be, and otherwise bounded."""
    state, measured = referee.state, referee.gap(piece, others)
    if measured is not None or not referee.has(DISTANCES_ARE_FOLLOWED):
        return measured
    own, radius = from_centre(state, piece), state.board[piece].radius
    gaps = [
        plus(across(own, from_centre(state, other)), -radius - state.board[other].radius)
        for other in ([others] if isinstance(others, str) else others)
    ]
    return Interval(min(each.least for each in gaps), min(each.most for each in gaps))


def or_bounded(referee: AnimaReferee, measured: Length, bounds: Interval) -> Length:
    """The measured length or, where there is none, its bounds."""
    return bounds if measured is None and referee.has(DISTANCES_ARE_FOLLOWED) else measured


def require(
    referee: AnimaReferee,
    clause: Clause,
    length: Length,
    relation: Relation,
    limit: float,
    /,
    *subjects: str,
    stated: float | None,
    **facts: Fact,
) -> bool:
    """Like `require_length`. Where the log leaves no legal length, it blames the clause, not the stated figure."""
    if isinstance(length, Interval) and judge(length, relation, limit, referee.tolerance) is False:
        is_confessed = judge(stated, relation, limit, referee.tolerance) is False
        length, stated = (None, stated) if is_confessed else (length, None)
    return referee.require_length(clause, length, relation, limit, *subjects, stated=stated, leeway=0.0, **facts)


def told(referee: AnimaReferee, holds: bool, relation: Relation, limit: float, stated: float | None) -> Interval:
    """What an action has told of a length: the figure that it states, or else that the limit `holds`."""
    if stated is not None or not holds:
        return Interval() if stated is None else exactly(stated)
    least, most = max(0.0, limit - referee.tolerance), limit + referee.tolerance
    return Interval(0.0 if relation == "at_most" else least, math.inf if relation == "at_least" else most)


def require_from_centre(
    referee: AnimaReferee,
    clause: Clause,
    piece: str,
    relation: Relation,
    limit: float,
    stated: float | None,
    /,
    *,
    whole: bool = False,
    **facts: Fact,
) -> bool:
    """Rule on how far from the centre a piece is put down. A marker counts from its own centre, unless `whole`."""
    found, centre = referee.state.board[piece], referee.setup.table.centre
    radius = found.radius if whole or not found.marker else 0.0
    measured = referee.gap(piece, centre) if whole else referee.distance(piece, centre)
    length = or_bounded(referee, measured, plus(from_centre(referee.state, piece), -radius))
    holds = require(referee, clause, length, relation, limit, piece, stated=stated, **facts)
    narrow(referee, piece, to_centre_of(told(referee, holds, relation, limit, stated), radius))
    return holds


def to_centre_of(length: Interval, radius: float) -> Interval:
    """A length to the edge of a base, taken on to its centre. No length at all may mean that the base is on top."""
    return Interval(length.least + radius if length.least > 0 else 0.0, length.most + radius)


def stand_by(referee: AnimaReferee, piece: str, other: str, apart: Interval) -> None:
    """Note that a piece's base is this far from another's."""
    board = referee.state.board
    centres = to_centre_of(apart, board[piece].radius + board[other].radius)
    narrow(referee, piece, across(from_centre(referee.state, other), centres))


def narrow(referee: AnimaReferee, piece: str, learnt: Interval) -> None:
    """Add to what is known. After a foul the two may not agree, and then nothing is."""
    if referee.state.board[piece].at is None:
        known = from_centre(referee.state, piece)
        least, most = max(known.least, learnt.least), min(known.most, learnt.most)
        note(referee, piece, Interval(least, most) if least <= most else Interval())


def note(referee: AnimaReferee, piece: str, bounds: Interval) -> None:
    """Put this in place of what was known."""
    if not referee.has(DISTANCES_ARE_FOLLOWED):
        return
    corner = _anywhere(referee.state).most
    if bounds.least <= 0 and bounds.most >= corner:
        forget(referee, piece)
    elif (kept := (round(bounds.least, 4), round(min(bounds.most, corner), 4))) != referee.play.from_centre.get(piece):
        referee.emit(BoundsChanged({piece: kept}))


def forget(referee: AnimaReferee, *pieces: str) -> None:
    if known := [piece for piece in pieces if piece in referee.play.from_centre]:
        referee.emit(BoundsChanged(dict.fromkeys(known)))


def forget_the_unfollowed(referee: AnimaReferee) -> None:
    """A turn ends, in which they may have gone anywhere."""
    state = referee.state
    forget(
        referee, *(each for each in state.play.from_centre if each not in state.board or not _is_followed(state, each))
    )


def _is_followed(state: AnimaState, piece: str) -> bool:
    """Whether it cannot have moved without an entry."""
    return state.turn == 0 or state.board[piece].marker or piece in state.play.moved or is_bearer(state, piece)


def is_bearer(state: AnimaState, model: str) -> bool:
    return any(piece.bearer == model for piece in state.board.values())


def _anywhere(state: AnimaState) -> Interval:
    return Interval(0.0, math.hypot(*state.setup.table.centre))
