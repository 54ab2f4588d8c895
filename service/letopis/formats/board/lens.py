"""Which part of the table is shown, and where its inches fall in the picture."""

from msgspec import Struct

from letopis.engine.board import position
from letopis.engine.rulings import Ruling
from letopis.engine.table import Table
from letopis.engine.values import Point
from letopis.formats.board.scene import Scene, point_of
from letopis.formats.board.svg import INNER_WIDTH, WIDTH, Spot

RULER = 26
"""The room for the figures along the west and south edges."""

_WIDEST = INNER_WIDTH - RULER + 8
_TALLEST = 660
_CLOSE_SHAPE = 3 / 2
_CLOSE_BORDER = 3.0
_CLOSEST = 12.0


class Lens(Struct, frozen=True):
    """The inches from `west` to `east` and from `south` to `north`, drawn below `top` with north up."""

    west: float
    south: float
    east: float
    north: float
    top: float

    @property
    def scale(self) -> float:
        """Picture units to the inch."""
        return min(_WIDEST / (self.east - self.west), _TALLEST / (self.north - self.south))

    @property
    def size(self) -> Spot:
        return (self.east - self.west) * self.scale, (self.north - self.south) * self.scale

    @property
    def left(self) -> float:
        return (WIDTH - self.size[0] + RULER - 8) / 2

    def spot(self, point: Point) -> Spot:
        """Where a point falls, from the corner of the part that is shown."""
        return (point[0] - self.west) * self.scale, (self.north - point[1]) * self.scale


def whole_table(table: Table, top: float) -> Lens:
    return Lens(0, 0, table.width, table.depth, top)


def close_up(scene: Scene, top: float) -> Lens:
    """Around what the ruling concerns, or without one around all the pieces."""
    board, table = scene.state.board, scene.table
    named, ends = (set(), []) if scene.ruling is None else (_names_in(scene.ruling), _places_in(scene.ruling))
    concerned = [piece.id for piece in board.values() if piece.id in named or piece.unit in named]
    ends += scene.attempts.values()
    shown = ends + [at for piece in (concerned if concerned or ends else board) if (at := position(board, piece))]
    if not shown:
        return whole_table(table, top)
    xs, ys = zip(*shown, strict=True)
    width, depth = (max(each) - min(each) + 2 * _CLOSE_BORDER for each in (xs, ys))
    width = max(width, depth * _CLOSE_SHAPE, _CLOSEST)
    west, east = _span((min(xs) + max(xs)) / 2, width, table.width)
    south, north = _span((min(ys) + max(ys)) / 2, width / _CLOSE_SHAPE, table.depth)
    return Lens(west, south, east, north, top)


def _names_in(ruling: Ruling) -> set[str]:
    """Its subjects, and what its facts name, such as the marker that a unit had to seek."""
    facts = [each for fact in ruling.facts.values() for each in (fact if isinstance(fact, tuple | list) else [fact])]
    return {*ruling.subjects, *(each for each in facts if isinstance(each, str))}


def _places_in(ruling: Ruling) -> list[Point]:
    """The ends of its tapes and of its pass, and the whole of its blast."""
    places = [end for each in ruling.measurements for end in each.line or ()]
    places += filter(None, (point_of(ruling.facts.get(name)) for name in ("at", "start", "end")))
    centre, radius = point_of(ruling.facts.get("at")), ruling.facts.get("radius")
    if centre is not None and isinstance(radius, int | float):
        places += [(centre[0] + reach, centre[1] + reach) for reach in (-radius, radius)]
    return places


def _span(middle: float, length: float, whole: float) -> tuple[float, float]:
    length = min(length, whole)
    start = min(max(middle - length / 2, 0), whole - length)
    return start, start + length
