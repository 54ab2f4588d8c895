"""The table: its size, its edges and its terrain."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Annotated, Literal, assert_never

import shapely
from msgspec import Meta

from letopis.engine.geometry import Shape, Span, along, bounds, overlap, rounded, toward, trail
from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Invalid, Point, Value

Edge = Literal["south", "north", "west", "east"]
OPPOSITE: dict[Edge, Edge] = {"south": "north", "north": "south", "west": "east", "east": "west"}

TerrainKind = Literal["blocking", "impassable", "difficult", "dangerous"]
STOPS_SIGHT: tuple[TerrainKind, ...] = ("blocking",)
STOPS_MOVEMENT: tuple[TerrainKind, ...] = ("blocking", "impassable")

Side = Annotated[float, Meta(ge=12, le=240, description="Inches.")]


class Terrain(Value, frozen=True):
    """An area of the table. `blocking` stops movement and sight; `impassable` stops movement only."""

    id: Id
    """How rulings name the area."""
    polygon: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=100)]
    """Its corners, in order."""
    kind: TerrainKind = "blocking"
    """What it does to movement and sight."""

    @property
    def shape(self) -> Shape:
        return _area(self.polygon)


class Table(Value, frozen=True):
    """The playing surface. The origin is its south-west corner; `width` runs east and `depth` north."""

    width: Side = 72.0
    depth: Side = 48.0
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=100)] = ()
    """The areas of terrain that the referee should know of."""

    @property
    def centre(self) -> Point:
        return self.width / 2, self.depth / 2

    def validate(self) -> None:
        for index, area in enumerate(self.terrain):
            if not area.shape.core.is_valid:
                raise Invalid(f"table.terrain[{index}].polygon", Phrase("setup.bad_outline"))

    def from_edge(self, edge: Edge, shape: Shape, *, whole: bool = False) -> Span:
        """From a table edge to the nearest part of a shape or, for the `whole` of it, to the farthest."""
        west, south, east, north = bounds(shape)
        x, y = shape.centre
        match edge:
            case "south":
                return Span(reach := north if whole else south, (x, 0.0), (x, reach))
            case "north":
                return Span(self.depth - (reach := south if whole else north), (x, self.depth), (x, reach))
            case "west":
                return Span(reach := east if whole else west, (0.0, y), (reach, y))
            case "east":
                return Span(self.width - (reach := west if whole else east), (self.width, y), (reach, y))
            case _:
                assert_never(edge)

    def overhang(self, shape: Shape) -> float:
        """How far a shape sticks out over the table's edge."""
        west, south, east, north = bounds(shape)
        return max(0.0, -west, -south, east - self.width, north - self.depth)

    def nearest_point(self, point: Point) -> Point:
        """The point itself if it is on the table, and otherwise the nearest one of the edge."""
        return rounded((min(max(point[0], 0.0), self.width), min(max(point[1], 0.0), self.depth)))

    def crossed(self, shape: Shape, kinds: Collection[TerrainKind], tolerance: float) -> tuple[str, ...]:
        """The terrain of these kinds that a base, a line or a `trail` cuts into."""
        if not self.terrain:
            return ()
        return tuple(area.id for area in self.terrain if area.kind in kinds and overlap(area.shape, shape, tolerance))

    def last_legal_point(self, start: Point, end: Point) -> Point:
        """Where a marker sent along a line lands: short of the table's edge and of impassable terrain."""
        ground: shapely.Geometry = shapely.box(0, 0, self.width, self.depth)
        for area in self.terrain:
            if area.kind in STOPS_MOVEMENT:
                ground = shapely.difference(ground, area.shape.core)
        legal: Sequence[Point] = shapely.get_coordinates(
            shapely.intersection(ground, trail([start, end]).core)
        ).tolist()
        return rounded(toward(start, end, max((along([start, point]).length for point in legal), default=0.0)))


@lru_cache(maxsize=1024)
def _area(polygon: tuple[Point, ...]) -> Shape:
    return Shape(polygon[0], 0.0, shapely.Polygon(polygon))
