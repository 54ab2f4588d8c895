"""The geometry of a melee drop (FA12)."""

import math
from collections.abc import Sequence
from itertools import combinations

from letopis.engine.geometry import Shape, rounded, toward
from letopis.engine.rulings import compare
from letopis.engine.values import Point


def nearest_touching(centre: Point, radius: float, bases: Sequence[Shape], tolerance: float) -> Point | None:
    """The point nearest `centre` at which a marker of this radius touches every base, if there is one.

    Each base allows a disc, so the point is the centre itself, on one disc's rim, or where two rims cross.
    The tolerance widens the discs only if no true contact can be had.
    """

    def touches_all(at: Point) -> bool:
        gaps = (round(math.dist(at, base.centre) - base.radius - radius, 3) for base in bases)
        return all(compare(gap, "at_most", 0, tolerance) for gap in gaps)

    if touches_all(centre):
        return centre
    # The last two keep a point inside its discs once it has been rounded.
    for slack in (0.0, -0.001, tolerance - 0.001):
        discs = [Shape(base.centre, base.radius + radius + slack) for base in bases]
        points = [toward(disc.centre, centre, disc.radius) for disc in discs]
        points += [point for a, b in combinations(discs, 2) for point in _crossings(a, b)]
        if legal := [at for at in map(rounded, points) if touches_all(at)]:
            return min(legal, key=lambda at: math.dist(at, centre))
    return None


def _crossings(a: Shape, b: Shape) -> list[Point]:
    apart = math.dist(a.centre, b.centre)
    if apart == 0 or not abs(a.radius - b.radius) <= apart <= a.radius + b.radius:
        return []
    along = (a.radius**2 - b.radius**2 + apart**2) / (2 * apart)
    across = math.sqrt(max(0.0, a.radius**2 - along**2))
    (x, y), (dx, dy) = a.centre, ((b.centre[0] - a.centre[0]) / apart, (b.centre[1] - a.centre[1]) / apart)
    return [(x + along * dx + side * dy, y + along * dy - side * dx) for side in (across, -across)]
