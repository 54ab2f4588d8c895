"""Transports and their passengers, tried in games of Shards."""

import pytest

from tests.missions.shards.scenes import BASE, riding, scene, seated, squad, vehicle


@pytest.mark.clause("W07")
def test_a_hull_is_left_by_its_access_points_and_not_on_the_turn_of_boarding():
    hull = vehicle(hull={"length": 101.6, "width": 50.8}, access_points=["rear"])
    game = riding(seat="red", phase="movement", red=[squad(1), hull], holds={})
    game.do("set_board", pieces={}, facing={"R2": 90})
    assert game.refusal("disembark_unit", unit="R1", at=(23, 20)) == {"W07"}
    assert game.do("disembark_unit", unit="R1", at=(16, 20)).refusal("embark_unit", unit="R1", transport="R2") == {
        "W07"
    }


def test_a_transport_takes_one_infantry_unit_that_fits():
    game = scene(red=[squad(), squad(1, type="bike"), vehicle(capacity=2)], at={"R1": None, "R2": None})
    assert game.refusal("embark_unit", unit="R1", transport="R3") == {"W07"}
    assert game.refusal("embark_unit", unit="R2", transport="R3") == {"W07"}


@pytest.mark.parametrize("open_topped", [False, True])
def test_after_leaving_a_vehicle_that_moved_a_unit_charges_only_if_it_is_open_topped(open_topped):
    game = riding(seat="red", phase="movement", red=[squad(1), vehicle(open_topped=open_topped)], holds={})
    game.stand(B1=(20, 28)).do("move_unit", unit="R2", by=(0, 1)).do("disembark_unit", unit="R1", at=(20, 24))
    assert game.refusal("move_unit", unit="R1", by=(0, 1)) == {"W03"}
    game.until(3, phase="assault")
    assert game.attempt(game.act("move_unit", unit="R1", target="B1", by=(0, 4 - BASE))).refused != open_topped


@pytest.mark.clause("W16")
def test_passengers_without_a_shard_take_the_explosion_and_test_for_pinning():
    game = riding(holds={}).do("report_damage", unit="R2", result="explodes").throw(1, 431, 1)
    game.choose("R1c")
    game.throw(66)
    assert (game.unit("R1").models, game.view.units[0].hindrance) == (("R1a", "R1b"), "pinned")


def test_passengers_take_no_orders_before_their_transport_is_deployed():
    game = seated(red=[squad(rules=["scout"]), vehicle(), squad()], mode="record")
    game.do("deploy_unit", unit="R1", aboard="R2")
    for kind in ("deploy_unit", "disembark_unit", "report_wounds", "take_test"):
        assert game.refusal(kind, unit="R1") == {"W02"}
