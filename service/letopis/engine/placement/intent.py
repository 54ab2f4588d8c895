"""What a rough wish most likely meant. A finger covers inches of the table, and contact is judged to a twentieth."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from letopis.engine.board import Piece, position
from letopis.engine.geometry import between, clearance, shifted, toward
from letopis.engine.placement.fitting import Fitter
from letopis.engine.placement.plans import Plan, centre, outline
from letopis.engine.values import Point

_PULL_OF_AN_ENEMY = 0.375
"""As a share of the slack. Stopping just short of an enemy is common, and stopping just short of a prize is not."""
_MOST_TARGETS = 4


def as_meant(fitter: Fitter, plan: Plan, slack: float) -> Plan:
    """A legal plan, shifted by about the `slack` at most if it then touches a prize or an enemy, or meets a duty."""
    search, duties = fitter.whole(plan), fitter.mission.duties
    starts = [replace(piece, at=at) for piece in plan.pieces if (at := fitter.start_of(piece))]
    is_a_move = len(starts) == len(plan.pieces)
    owed = len(duties(fitter.rehearse(plan).state)) if is_a_move and duties(fitter.state) else 0
    for target in _targets(fitter, plan, starts):
        gap = min(clearance(outline(piece), outline(target)) for piece in plan.pieces)
        if gap < slack * (1 if target.marker else _PULL_OF_AN_ENEMY) and not target.bearer:
            # What is let go on top of a thing has stopped at its near side.
            lead = _touching(plan, starts if gap < 0 and is_a_move else plan.pieces, target)
            if math.dist(lead, plan.lead) < slack + 2 * target.radius and not search.faults(lead):
                return plan.led_to(lead)
        if owed:
            lead = search.follow(_touching(plan, starts, target))
            if math.dist(lead, plan.lead) < slack:
                faults, after = fitter.rehearse(straight := plan.led_to(lead))
                if not faults and len(duties(after)) < owed:
                    return straight
    return plan


def _targets(fitter: Fitter, plan: Plan, starts: Sequence[Piece]) -> Iterator[Piece]:
    """The nearest markers that are worth touching and, for pieces that move, the enemy nearest to either end."""
    board, mover, signs = fitter.state.board, plan.pieces[0], fitter.mission.display(fitter.state).signs
    others = [
        replace(each, at=at) for each in board.values() if each.seat != mover.seat and (at := position(board, each.id))
    ]

    def nearest_first(some: Sequence[Piece], to: Sequence[Piece]) -> list[Piece]:
        return sorted(some, key=lambda other: min(math.dist(centre(other), centre(piece)) for piece in to))

    if not mover.marker:
        prizes = [each for each in others if each.marker and each.kind in signs and signs[each.kind].sought]
        yield from nearest_first(prizes, plan.pieces)[:_MOST_TARGETS]
        enemies = [each for each in others if starts and not each.marker]
        yield from dict.fromkeys(nearest_first(enemies, plan.pieces)[:1] + nearest_first(enemies, starts)[:1])


def _touching(plan: Plan, pieces: Sequence[Piece], target: Piece) -> Point:
    """Where the plan's lead stands once the nearest of these, its pieces at some place, has gone up to the target."""
    nearest = min(pieces, key=lambda piece: clearance(outline(piece), outline(target)))
    gap = between(outline(nearest), outline(target))
    (x, y), (from_x, from_y) = toward(gap.start, gap.end, gap.length), gap.start
    planned = next(centre(piece) for piece in plan.pieces if piece.id == nearest.id)
    there = centre(nearest)[0] + x - from_x, centre(nearest)[1] + y - from_y
    return shifted(plan.lead, (there[0] - planned[0], there[1] - planned[1]))
