"""Plane geometry in inches. Round bases are measured by arithmetic: buffered circles miss every exact contact."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, final

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from letopis.engine.values import Point

MM_PER_INCH = 25.4


@final
class Shape(Struct, frozen=True, gc=False):
    """Everything within `radius` of the `outline`, or of the centre if there is none."""

    centre: Point
    radius: float = 0.0
    outline: BaseGeometry | None = None

    @property
    def core(self) -> BaseGeometry:
        return _point(*self.centre) if self.outline is None else self.outline


@final
class Span(Struct, frozen=True, order=True, gc=False):
    """A length, and where the tape lay."""

    length: float
    start: Point
    end: Point


class Interval(NamedTuple):
    """A length that nobody has measured, and the limits that the log puts on it."""

    least: float = 0.0
    most: float = math.inf


def thousandths(inches: float) -> float:
    """The same as `round(inches, 3)`, which goes by way of decimal digits and is needed only near a tie."""
    scaled = inches * 1000.0 + 0.5
    whole = scaled // 1.0
    # Adding zero turns -0.0 into 0.0, so that equal figures are stored as equal bytes.
    return whole / 1000.0 if whole < scaled else round(inches, 3) + 0.0


def rounded(point: Point) -> Point:
    return thousandths(point[0]), thousandths(point[1])


def shifted(point: Point, by: Point) -> Point:
    return rounded((point[0] + by[0], point[1] + by[1]))


def vector(bearing: float, length: float) -> Point:
    """The displacement of `length` on a bearing in degrees clockwise from north."""
    angle = math.radians(bearing)
    return length * math.sin(angle), length * math.cos(angle)


def toward(start: Point, target: Point, length: float) -> Point:
    """The point `length` from `start` in the direction of `target`, which it may pass."""
    whole = math.dist(start, target)
    if whole == 0:
        return start
    share = length / whole
    return start[0] + (target[0] - start[0]) * share, start[1] + (target[1] - start[1]) * share


def nearest_on_segment(point: Point, start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    if dx == dy == 0:
        return start
    share = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy)
    share = min(1.0, max(0.0, share))
    return start[0] + dx * share, start[1] + dy * share


def rectangle(centre: Point, width: float, length: float, facing: float) -> Shape:
    """A rectangle whose `length` runs along the bearing that it faces."""
    return Shape(centre, 0.0, _rectangle(*centre, width, length, facing))


# Making a geometry takes longer than measuring from it, and a piece that stands still is measured from again and again.
_point = lru_cache(maxsize=2048)(shapely.Point)


@lru_cache(maxsize=512)
def _rectangle(x: float, y: float, width: float, length: float, facing: float) -> BaseGeometry:
    (fx, fy), (rx, ry) = vector(facing, length / 2), vector(facing + 90, width / 2)
    corners = [(x + f * fx + r * rx, y + f * fy + r * ry) for f, r in ((1, -1), (1, 1), (-1, 1), (-1, -1))]
    return shapely.Polygon(corners)


def trail(points: Sequence[Point], radius: float = 0.0) -> Shape:
    """The ground that a round base covers along a path. With no radius it is the line itself."""
    if len(set(points)) == 1:
        return Shape(points[0], radius)
    return Shape(points[0], radius, shapely.LineString(points))


def along(points: Sequence[Point]) -> Span:
    """The length of a path."""
    return Span(sum(map(math.dist, points, points[1:])), points[0], points[-1])


def clearance(a: Shape, b: Shape) -> float:
    """The distance between two edges; negative where round bases overlap."""
    if a.outline is None and b.outline is None:
        return math.dist(a.centre, b.centre) - a.radius - b.radius
    return float(shapely.distance(a.core, b.core)) - a.radius - b.radius


def between(a: Shape, b: Shape) -> Span:
    """The shortest line between two edges. Shapes that overlap are no distance apart."""
    start, end = a.centre, b.centre
    if a.outline is not None or b.outline is not None:
        (x1, y1), (x2, y2) = shapely.get_coordinates(shapely.shortest_line(a.core, b.core)).tolist()
        start, end = (x1, y1), (x2, y2)
    length = math.dist(start, end) - a.radius - b.radius
    return Span(max(0.0, length), toward(start, end, a.radius), toward(end, start, b.radius))


def farthest(shape: Shape, origin: Point) -> Span:
    """From a point to the far edge of a shape: the radius of the circle that holds it whole."""
    corners = [shape.centre] if shape.outline is None else shapely.get_coordinates(shape.outline).tolist()
    x, y = max(corners, key=lambda corner: math.dist(corner, origin))
    length = math.dist((x, y), origin) + shape.radius
    return Span(length, origin, toward(origin, (x, y), length))


def bounds(shape: Shape) -> tuple[float, float, float, float]:
    """The shape's west, south, east and north extremes."""
    west, south, east, north = (*shape.centre, *shape.centre) if shape.outline is None else shape.outline.bounds
    return west - shape.radius, south - shape.radius, east + shape.radius, north + shape.radius


def overlap(a: Shape, b: Shape, tolerance: float) -> bool:
    """Whether two shapes cut into each other by more than the tolerance, rather than just touch."""
    gap = clearance(a, b)
    if gap > 0 or (a.outline is None and b.outline is None):
        return round(gap, 3) < -tolerance
    area, other = (a, b) if a.core.area >= b.core.area else (b, a)
    inner = area.core.buffer(area.radius - tolerance - 0.001)
    # Something thinner than the tolerance has no inside to cut into, yet a fence is still in the way.
    return inner.is_empty or bool(shapely.distance(inner, other.core) <= other.radius)
