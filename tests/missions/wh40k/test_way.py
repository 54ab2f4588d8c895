"""Models in the way of a move whose path nobody gives. A row's bases stand 1.5″ apart, too close to pass between."""

import pytest

from tests.missions.shards.scenes import scene, squad, vehicle


def walking(row, west, **setup):
    """R1 stands 8″ south of its transport's centre, and R3 in a row between them."""
    spots = {"R1": (20, 14), "R2": (20, 22), "R3": (west, 16)}
    return scene(red=[squad(1), vehicle(), squad(row)], at=spots, **setup)


def arriving(row, west, **setup):
    """R2 has passed its reserve roll, and R1 stands in a row along the edge of red's square."""
    game = scene(1, red=[squad(row), squad(1) | {"reserve": "reserve"}], at={"R1": (west, 3)}, **setup)
    return game.until(2, asked="W09").throw(6)


@pytest.mark.clause("W04")
def test_a_unit_walks_to_its_transport_round_one_model_but_not_through_a_row():
    assert walking(1, 20).do("embark_unit", unit="R1", transport="R2").unit("R1").station == "embarked"
    assert walking(9, 14).refusal("embark_unit", unit="R1", transport="R2") == {"W04"}


def test_a_reserve_comes_on_round_one_model_but_not_through_a_row():
    assert arriving(1, 12).do("arrive_unit", unit="R2", at=(12, 5)).at("R2") == (12, 5)
    assert arriving(9, 6).refusal("arrive_unit", unit="R2", at=(12, 5)) == {"W04"}


def test_a_unit_that_falls_back_into_another_is_told_to_go_round():
    def told(west):
        game = scene(at={"R1": (20, 20), "R2": (west, 16)}).do("report_fall_back", unit="R1").throw(33)
        return [(each.verdict, each.subjects) for each in game.cited("W04", "round")]

    assert told(20) == [("instructed", ("R1", "R2"))]
    assert told(26) == []


def test_the_first_revision_lets_them_through():
    assert walking(9, 14, rules_revision=1).do("embark_unit", unit="R1", transport="R2").unit("R1").station != "table"
    assert arriving(9, 6, rules_revision=1).do("arrive_unit", unit="R2", at=(12, 5)).at("R2") == (12, 5)
