"""Where a leader may start, and how far from the first the second can then get (LA2)."""

import math

import shapely

from letopis.engine.geometry import Shape, toward
from letopis.engine.table import STOPS_MOVEMENT, Edge
from letopis.engine.values import Point
from letopis.missions.leaders.setup import LeadersSetup

_EPSILON = 1e-9
_ARC_STEPS = 128
"""To a quarter circle, which keeps a 12" arc true to less than 0.001."""


def farthest_start(setup: LeadersSetup, edge: Edge, radius: float, origin: Point, slack: float = 0.0) -> Point | None:
    """The legal centre farthest from `origin` for a leader's base, with L02 and L03 eased by `slack`.

    The legal centres are a disc cut by a box, so the farthest is straight across the disc, or else at a corner.
    Only if terrain takes that point is the region drawn out, with the terrain cut from it.
    """
    table, options = setup.table, setup.options
    (cx, cy), reach = table.centre, options.leader_radius + slack + radius
    depth = options.leader_depth + slack + radius
    west = max(radius, table.width - depth if edge == "east" else 0)
    east = min(table.width - radius, depth if edge == "west" else table.width)
    south = max(radius, table.depth - depth if edge == "north" else 0)
    north = min(table.depth - radius, depth if edge == "south" else table.depth)

    points = [
        toward(table.centre, origin, -reach),
        (cx - reach, cy),
        (cx + reach, cy),
        (cx, cy - reach),
        (cx, cy + reach),
    ]
    points += [(x, y) for x in (west, east) for y in (south, north)]
    points += [(x, cy + rise) for x in (west, east) for rise in _half_chords(reach, x - cx)]
    points += [(cx + run, y) for y in (south, north) for run in _half_chords(reach, y - cy)]
    legal = [
        (x, y)
        for x, y in points
        if max(west - x, x - east, south - y, y - north, math.dist((x, y), table.centre) - reach) <= _EPSILON
    ]
    best = max(legal, key=lambda point: math.dist(point, origin), default=None)
    if best is None or not table.crossed(Shape(best, radius), STOPS_MOVEMENT, slack):
        return best
    ground = shapely.box(west, south, east, north) & shapely.Point(cx, cy).buffer(reach, _ARC_STEPS)
    for area in table.terrain:
        if area.kind in STOPS_MOVEMENT:
            ground -= area.shape.core.buffer(radius - slack, _ARC_STEPS)
    corners = [(x, y) for x, y in shapely.get_coordinates(ground).tolist()]
    return max(corners, key=lambda point: math.dist(point, origin), default=None)


def _half_chords(radius: float, offset: float) -> tuple[float, ...]:
    if abs(offset) > radius:
        return ()
    half = math.sqrt(radius**2 - offset**2)
    return half, -half
