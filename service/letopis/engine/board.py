"""The pieces on the table. A piece's position may be unknown: people at a real table do not type coordinates."""

from typing import Literal

from letopis.engine.geometry import MM_PER_INCH, Shape, rectangle
from letopis.engine.values import Degrees, Millimetres, Point, Value


class Circle(Value, frozen=True):
    """Everywhere within `radius` inches of the `centre`."""

    centre: Point
    """Inches east and north of the table's south-west corner."""
    radius: float
    """In inches."""


class Piece(Value, frozen=True, omit_defaults=True):
    """A model or a marker on the table.

    `kind` is the mission's word for it. `base` is the diameter of a round base, or with `length` the width of a
    rectangular hull. `at` is absent while the position is unknown, and a marker with a `bearer` is wherever that is.
    `near` is a circle that holds an unknown position, for as long as the log can tell.
    """

    id: str
    """How actions and rulings name it."""
    kind: str
    """The mission's word for it."""
    base: Millimetres
    at: Point | None = None
    seat: str | None = None
    unit: str | None = None
    marker: bool = False
    """True for a marker, and false for a model."""
    length: Millimetres | None = None
    facing: Degrees = 0.0
    bearer: str | None = None
    """The id of the model that bears it."""
    near: Circle | None = None

    @property
    def radius(self) -> float:
        return self.base / MM_PER_INCH / 2

    def shape_at(self, at: Point, facing: float | None = None) -> Shape:
        if self.length is None:
            return Shape(at, self.radius)
        return rectangle(at, 2 * self.radius, self.length / MM_PER_INCH, self.facing if facing is None else facing)


class Zone(Value, frozen=True, omit_defaults=True):
    """An area worth drawing: a polygon, or a circle. An aura has one circle for each model that projects it."""

    kind: Literal["deployment", "exclusion", "scoring", "square", "aura"]
    """What the area is for."""
    seat: str | None = None
    polygon: tuple[Point, ...] = ()
    """Its corners, unless it is a circle."""
    centre: Point | None = None
    """A circle's centre."""
    radius: float = 0.0
    """A circle's radius, in inches."""
    name: str | None = None
    """The code by which questions and rulings name a polygon, if they do."""


Board = dict[str, Piece]
"""The pieces on the table by id. Never changed in place."""


def position(board: Board, piece: str) -> Point | None:
    """Where a piece's centre is, if it is on the table and that is known."""
    found = board.get(piece)
    if found is None:
        return None
    return found.at if found.bearer is None else position(board, found.bearer)
