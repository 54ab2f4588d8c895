"""Where things come to rest: the artifact after a melee drop (FA12), and an interceptor (X3)."""

import math
from collections.abc import Sequence
from itertools import combinations

from letopis.engine.geometry import Shape, clearance, rounded, toward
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


def nearest_room(line: tuple[Point, Point], wanted: Point, radius: float, bases: Sequence[Shape]) -> Point | None:
    """The point of a line nearest to `wanted` at which a base of this radius is clear of the others, if there is one.

    The wanted point is taken, so the nearest free one is where the base just touches another.
    """
    start, end = line
    if (length := math.dist(start, end)) == 0:
        return None
    stops = []
    for base in bases:
        (x, y), clear = base.centre, base.radius + radius + 0.001
        along = ((x - start[0]) * (end[0] - start[0]) + (y - start[1]) * (end[1] - start[1])) / length
        if (square := clear**2 - math.dist(base.centre, start) ** 2 + along**2) >= 0:
            stops += [along - math.sqrt(square), along + math.sqrt(square)]
    points = [toward(start, end, stop) for stop in stops if 0 <= stop <= length]
    free = [at for at in points if all(clearance(Shape(at, radius), base) >= 0 for base in bases)]
    return min(free, key=lambda at: math.dist(at, wanted), default=None)


def _crossings(a: Shape, b: Shape) -> list[Point]:
    apart = math.dist(a.centre, b.centre)
    if apart == 0 or not abs(a.radius - b.radius) <= apart <= a.radius + b.radius:
        return []
    along = (a.radius**2 - b.radius**2 + apart**2) / (2 * apart)
    across = math.sqrt(max(0.0, a.radius**2 - along**2))
    (x, y), (dx, dy) = a.centre, ((b.centre[0] - a.centre[0]) / apart, (b.centre[1] - a.centre[1]) / apart)
    return [(x + along * dx + side * dy, y + along * dy - side * dx) for side in (across, -across)]
