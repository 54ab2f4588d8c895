"""The nearest legal placement for an action whose positions are only a wish.

Nothing here knows a rule. It proposes positions, and the mission's own rules judge each as they would the action.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from letopis.engine.actions import Action
from letopis.engine.board import Piece
from letopis.engine.geometry import Shape, clearance
from letopis.engine.mission import AnyMission
from letopis.engine.placement.fitting import Fitter, Spent
from letopis.engine.placement.intent import as_meant
from letopis.engine.placement.plans import UNKNOWN, Plan, centre, outline, plan_of
from letopis.engine.rulings import Ruling
from letopis.engine.state import AnyState
from letopis.engine.trial import rehearse

Fit = Literal["as_wished", "adjusted", "no_room", "barred"]

_ON_THE_EDGE = 0.01
_NO_MOVE, _A_MOVE = 0.5, 2.0
"""In inches. One who wishes for a move and is blocked at once would not spend it on next to none."""


class Placement(NamedTuple):
    """A legal `action` with its `pieces`, if one was found; and the `faults` of the wish, with the `culprits`."""

    fit: Fit
    faults: tuple[Ruling, ...]
    wished: tuple[Piece, ...] = ()
    culprits: tuple[str, ...] = ()
    action: Action | None = None
    pieces: tuple[Piece, ...] = ()
    touching: tuple[str, ...] = ()
    shift: float = 0.0


def nearest_placement(mission: AnyMission, state: AnyState, action: Action, slack: float = 0.0) -> Placement:
    """`slack` is how rough the wish is, in inches. Raises `Invalid` for an action that gives no position."""
    wish = plan_of(mission, state, action)
    if wish is None:
        return Placement("barred", rehearse(mission, state, action).faults)
    wish = _facing_inward(state, wish)
    faults = rehearse(mission, state, wish.action).faults
    wished = _known(wish.pieces)
    culprits = _culprits(faults, wished)
    broken = {(each.clause, each.code) for each in faults if each.verdict == "violated"}
    anywhere = rehearse(mission, state, wish.nowhere()).faults if broken else ()
    if bars := tuple(each for each in anywhere if (each.clause, each.code) in broken):
        return Placement("barred", bars, wished)

    # A wish that only risks a mishap stands, unless something better is found.
    fitter = Fitter(mission, state)
    found = (fitter.fit(wish) if faults else None) or (None if broken else wish)
    if found is None:
        return Placement("no_room", faults, wished, culprits)
    if broken and (blocks := Fitter(mission, state).obstacles(wish)):
        faults = tuple(sorted(faults, key=lambda each: (each.clause, each.code) not in blocks))
        if _longest(fitter, found) < _NO_MOVE and _longest(fitter, wish) > _A_MOVE:
            return Placement("no_room", faults, wished, culprits)
    with suppress(Spent):
        found = as_meant(fitter, found, slack) if slack else found
    ends = {piece.id: centre(piece) for piece in found.pieces}
    shift = round(max(math.dist(centre(piece), ends[piece.id]) for piece in wish.pieces), 3)
    fit: Fit = "as_wished" if found.action == wish.action else "adjusted"
    pieces = _known(found.pieces)
    return Placement(fit, faults, wished, culprits, found.action, pieces, _touched(state, pieces), shift)


def _longest(fitter: Fitter, plan: Plan) -> float:
    return max(math.dist(centre(each), fitter.start_of(each) or centre(each)) for each in plan.pieces)


def _facing_inward(state: AnyState, wish: Plan) -> Plan:
    """A hull that comes onto the table with no facing given turns its back on the nearer long edge."""
    first, table = wish.pieces[0], state.setup.table
    if not wish.may_turn or not first.length or first.id in state.board:
        return wish
    given = getattr(wish.action, "facing", None)
    return wish if given is not None else wish.turned(180.0 if wish.lead[1] > table.depth / 2 else 0.0)


def _known(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
    return tuple(piece for piece in pieces if piece.kind != UNKNOWN)


def _culprits(faults: Sequence[Ruling], pieces: Sequence[Piece]) -> tuple[str, ...]:
    """The pieces that a ruling names, or that its tape ends on: a ruling on a unit measures its worst model."""
    named = {subject for fault in faults for subject in fault.subjects}
    for end in (end for fault in faults for each in fault.measurements for end in each.line or ()):
        gap, nearest = min(((clearance(outline(piece), Shape(end)), piece.id) for piece in pieces), default=(1, ""))
        named |= {nearest} if gap < _ON_THE_EDGE else set()
    return tuple(piece.id for piece in pieces if piece.id in named)


def _touched(state: AnyState, pieces: Sequence[Piece]) -> tuple[str, ...]:
    own, outlines = {piece.id for piece in pieces}, [outline(piece) for piece in pieces]

    def is_touched(other: Piece) -> bool:
        limit = state.setup.options.tolerance if other.marker else state.contact
        return any(round(clearance(each, outline(other)), 3) <= limit for each in outlines)

    others = (each for each in state.board.values() if each.at and not each.bearer and each.id not in own)
    return tuple(other.id for other in others if is_touched(other))
