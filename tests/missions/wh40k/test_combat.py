"""Close combat, tried in games of Shards."""

import pytest

from tests.missions.shards.scenes import BASE, melee, scene


@pytest.mark.clause("W12")
def test_a_charge_ends_in_contact_and_locks_both_sides():
    game = scene(phase="assault", at={"R1": (20, 20), "B1": (20, 25)})
    assert game.refusal("move_unit", unit="R1", target="B1", by=(0, 3)) == {"W12"}
    assert game.refusal("report_combat", caused={"R1": 1, "B1": 0}) == {"W12"}
    game.do("move_unit", unit="R1", target="B1", by=(0, 5 - BASE)).until(3, "blue")
    assert game.refusal("move_unit", unit="B1", by=(0, 3)) == {"W02"}


def test_an_ordinary_loser_tests_less_the_margin_and_may_be_swept():
    game = melee().do("report_combat", caused={"R1": 3, "B1": 1}).throw(44, 11)
    assert game.do("sweep_unit", unit="R1", target="B1").throw(3, 3).unit("B1").station == "destroyed"
    assert game.do("roll_distance", unit="R1").throw(2).do("move_unit", unit="R1", by=(2, 0)).prompt is None


def test_no_model_joins_a_charge_once_blows_have_been_struck():
    game = scene(phase="assault", at={"R1": (20, 20), "B1": (20, 24)})
    game.do("move_unit", unit="R1", target="B1", to={"R1a": (20, 24 - BASE)})
    game.do("report_wounds", unit="B1", models=["B1c"])
    assert game.refusal("move_unit", unit="R1", target="B1", to={"R1b": (21.5, 24 - BASE)}) == {"W02"}
