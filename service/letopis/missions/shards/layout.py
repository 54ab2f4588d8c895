"""The six squares of the table, and whose they are."""

from typing import Literal, get_args

from letopis.engine.table import Edge, Table
from letopis.engine.values import Point

Square = Literal["south_west", "south_middle", "south_east", "north_west", "north_middle", "north_east"]
Shard = Literal["central_shard", "west_shard", "east_shard"]

SQUARES: tuple[Square, ...] = get_args(Square)
PLAYER_SQUARES: tuple[Square, ...] = ("south_west", "north_middle", "south_east")

SHARDS: tuple[Shard, ...] = get_args(Shard)
CENTRAL: Shard = "central_shard"
DAUGHTERS: tuple[Shard, ...] = ("west_shard", "east_shard")
HOMES: dict[Shard, Square] = {CENTRAL: "south_middle", "west_shard": "north_west", "east_shard": "north_east"}


def centre(table: Table, square: Square) -> Point:
    row, column = divmod(SQUARES.index(square), 3)
    return (column + 0.5) * table.width / 3, (row + 0.5) * table.depth / 2


def home(table: Table, shard: Shard) -> Point:
    """Where a shard starts: the centre of its square."""
    return centre(table, HOMES[shard])


def corners(table: Table, square: Square) -> tuple[Point, ...]:
    (x, y), half = centre(table, square), table.depth / 4
    return (x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)


def adjacent(a: Square, b: Square) -> bool:
    """Whether two squares share a side."""
    (row_a, column_a), (row_b, column_b) = divmod(SQUARES.index(a), 3), divmod(SQUARES.index(b), 3)
    return abs(row_a - row_b) + abs(column_a - column_b) == 1


def long_edge(square: Square) -> Edge:
    return "south" if square.startswith("south") else "north"
