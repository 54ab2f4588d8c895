import math

import pytest

from letopis.engine.board import Piece
from letopis.engine.geometry import Shape, Span, between, farthest, overlap, rectangle, thousandths, trail, vector
from letopis.engine.rulings import compare
from letopis.engine.table import STOPS_MOVEMENT, STOPS_SIGHT, Table, Terrain
from letopis.engine.values import Invalid

WALL = Terrain("wall", ((10, 10), (12, 10), (12, 20), (10, 20)))
POND = Terrain("pond", ((30, 10), (34, 10), (34, 20), (30, 20)), "impassable")
TABLE = Table(72, 48, (WALL, POND))


def test_thousandths_are_those_of_round_even_beside_a_tie():
    ties = [(whole + 0.5) / 1000 for whole in (*range(-3000, 3000), 72_000, 10**9, 10**15)]
    beside = [math.nextafter(tie, way) for tie in ties for way in (-math.inf, math.inf)]
    others = [0, -0.0, -0.0001, 7, 1e300, math.inf, *(math.sqrt(each) for each in range(3000))]
    for inches in (*ties, *beside, *others):
        assert repr(thousandths(inches)) == repr(round(inches, 3) + 0.0)


def test_round_bases_are_measured_edge_to_edge():
    assert between(Shape((0, 0), 1), Shape((10, 0), 2)) == Span(7, (1, 0), (8, 0))


def test_overlapping_bases_are_no_distance_apart():
    assert between(Shape((0, 0), 1), Shape((1, 0), 1)).length == 0


@pytest.mark.parametrize(("facing", "gap"), [(0, 8.5), (90, 7.5), (180, 8.5)])
def test_a_hull_is_measured_from_the_side_that_it_turns(facing, gap):
    hull = Piece("rhino", "vehicle", base=50.8, length=101.6).shape_at((0, 0), facing)
    assert between(hull, Shape((10, 0), 0.5)).length == pytest.approx(gap)


def test_the_far_edge_of_a_hull_is_its_far_corner():
    assert farthest(rectangle((0, 0), 6, 8, 0), (0, 0)).length == pytest.approx(5)


@pytest.mark.parametrize(("bearing", "step"), [(0, (0, 2)), (90, (2, 0)), (270, (-2, 0))])
def test_bearings_run_clockwise_from_north(bearing, step):
    assert vector(bearing, 2) == pytest.approx(step)


@pytest.mark.parametrize(
    ("value", "relation", "holds"),
    [
        (12.05, "at_most", True),
        (12.051, "at_most", False),
        (11.95, "at_least", True),
        (11.949, "at_least", False),
        (11.95, "exactly", True),
        (12.051, "exactly", False),
        (11.951, "more_than", True),
        (11.95, "more_than", False),
    ],
)
def test_the_tolerance_is_in_the_players_favour(value, relation, holds):
    assert compare(value, relation, 12, 0.05) is holds


@pytest.mark.parametrize(("x", "cuts"), [(2.5, False), (1.5, False), (1.46, False), (1.4, True), (0, True)])
def test_touching_a_hull_is_not_overlapping_it(x, cuts):
    assert overlap(rectangle((0, 0), 2, 4, 0), Shape((x, 0), 0.5), 0.05) is cuts


def test_a_line_is_stopped_by_blocking_terrain_but_crosses_a_pond():
    line = trail([(0, 15), (40, 15)])
    assert TABLE.crossed(line, STOPS_SIGHT, 0.05) == ("wall",)
    assert TABLE.crossed(line, STOPS_MOVEMENT, 0.05) == ("wall", "pond")


def test_a_base_clips_a_corner_that_its_centre_would_clear():
    path = [(0, 20.3), (20, 20.3)]
    assert TABLE.crossed(trail(path), STOPS_MOVEMENT, 0.05) == ()
    assert TABLE.crossed(trail(path, radius=0.5), STOPS_MOVEMENT, 0.05) == ("wall",)


def test_a_line_crosses_a_wall_thinner_than_the_tolerance():
    fence = Table(terrain=(Terrain("fence", ((10, 10), (10.04, 10), (10.04, 20), (10, 20))),))
    assert fence.crossed(trail([(0, 15), (20, 15)]), STOPS_SIGHT, 0.05) == ("fence",)


@pytest.mark.parametrize(
    ("start", "end", "lands"),
    [((5, 15), (11, 15), (10, 15)), ((5, 15), (15, 15), (15, 15)), ((5, 30), (-7, 30), (0, 30))],
)
def test_a_marker_stops_short_of_terrain_and_the_edge_but_flies_over_terrain(start, end, lands):
    assert TABLE.last_legal_point(start, end) == lands


def test_terrain_that_crosses_itself_is_malformed():
    with pytest.raises(Invalid, match=r"terrain\[0\]"):
        Table(terrain=(Terrain("knot", ((0, 0), (2, 2), (2, 0), (0, 2))),)).validate()
