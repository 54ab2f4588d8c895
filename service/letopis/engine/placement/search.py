"""Finding the nearest point that the rules accept, knowing none of them.

A ruling against a length says where its tape lay and by how much it missed, so the search follows the tape. Where
there is none to follow, as with a wall, it tries points in widening rings.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from letopis.engine.geometry import rounded, shifted, toward, vector
from letopis.engine.rulings import Ruling
from letopis.engine.values import Point

RINGS = (0.25, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48)
"""In inches from where the tapes led."""
_BEARINGS = 16
_MOST_PULLS = 8
_NEAR_ENOUGH = 0.05
_ROUNDING = 0.002


class Tape(NamedTuple):
    """A measurement that went against an action, and the inches by which its length must `change`."""

    key: tuple[str, str]
    line: tuple[Point, Point]
    change: float


def tapes(faults: Sequence[Ruling]) -> Iterator[Tape]:
    """Each aims at its limit, and leaves the tolerance to the players."""
    for fault in faults:
        for each in fault.measurements:
            if each.line is None or each.value is None or each.line[0] == each.line[1]:
                continue
            change = each.limit - each.value
            if each.holds:
                # A finding that was met, and should not be.
                change += math.copysign(each.tolerance + _ROUNDING, 1 if each.relation == "at_most" else -1)
            elif each.relation != "exactly" and each.tolerance < _ROUNDING:
                change += math.copysign(_ROUNDING, change)
            yield Tape((fault.clause, fault.code), each.line, change)


class Search:
    """`faults` asks the rules about a point. `has_room` is a cheap guess, which saves asking about hopeless ones."""

    def __init__(self, faults: Callable[[Point], Sequence[Ruling]], has_room: Callable[[Point], bool]) -> None:
        self.faults = cache(faults)
        self.has_room = has_room

    def follow(self, point: Point) -> Point:
        """Where the tapes lead from a point, the one that misses by most first. It may still be illegal."""
        point = rounded(point)
        for _ in range(_MOST_PULLS):
            tape = max(tapes(self.faults(point)), key=lambda tape: abs(tape.change), default=None)
            if tape is None or (pulled := self._pulled(point, tape)) is None:
                break
            point = pulled
        return point

    def spots(self, wish: Point, within: float = math.inf) -> Iterator[Point]:
        """Legal points, the nearest first, no farther than `within` from where the tapes lead."""
        anchor = self.follow(wish)
        if not self.faults(anchor):
            yield anchor
        for radius in (each for each in RINGS if each <= within):
            ring = (shifted(anchor, vector(360 * step / _BEARINGS, radius)) for step in range(_BEARINGS))
            for point in sorted(filter(self.has_room, ring), key=lambda point: round(math.dist(point, wish), 2)):
                if not self.faults(found := self.follow(point)) and self.has_room(found):
                    yield self._closed_up(found, anchor)

    def short_of(self, wish: Point, start: Point) -> Point | None:
        """How far along the straight way it may go, if it may stay where it is."""
        return None if self.faults(start) else self._closed_up(start, self.follow(wish))

    def _pulled(self, point: Point, tape: Tape) -> Point | None:
        """A ruling does not say which end of its tape is on the piece. The nearer one is tried first."""
        near, far = sorted(tape.line, key=lambda end: math.dist(end, point))
        for change in (tape.change, -tape.change):
            x, y = toward(near, far, -change)
            moved = shifted(point, (x - near[0], y - near[1]))
            if all(abs(each.change) < abs(tape.change) for each in tapes(self.faults(moved)) if each.key == tape.key):
                return moved
        return None

    def _closed_up(self, legal: Point, illegal: Point) -> Point:
        while math.dist(legal, illegal) > _NEAR_ENOUGH:
            middle = rounded(toward(legal, illegal, math.dist(legal, illegal) / 2))
            if self.has_room(middle) and not self.faults(middle):
                legal = middle
            else:
                illegal = middle
        return legal
