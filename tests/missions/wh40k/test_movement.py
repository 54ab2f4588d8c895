"""Moving and terrain, tried in games of Shards."""

import pytest

from tests.missions.shards.scenes import area, scene, squad, vehicle


@pytest.mark.clause("W03")
def test_a_unit_moves_once_and_no_farther_than_its_allowance_along_its_path():
    game = scene(at={"R1": (20, 20)})
    assert game.refusal("move_unit", unit="R1", by=(0, 6.1)) == {"W03"}
    assert game.refusal("move_unit", unit="R1", distance=6.1) == {"W03"}
    assert game.refusal("move_unit", unit="R1", to={"R1a": (20, 24)}, via={"R1a": [(16, 22)]}) == {"W03"}
    game.do("move_unit", unit="R1", to={"R1a": (20, 26)}).do("move_unit", unit="R1", to={"R1b": (21.5, 25)})
    assert (game.at("R1a"), game.at("R1b"), game.at("R1c")) == ((20, 26), (21.5, 25), (23, 20))
    assert game.refusal("move_unit", unit="R1", to={"R1a": (20, 27)}) == {"W03"}


def test_a_run_is_rolled_once_and_before_it_is_made():
    game = scene(phase="shooting")
    assert game.refusal("move_unit", unit="R1", by=(1, 0)) == {"W03"}
    game.do("roll_distance", unit="R1").throw(2)
    assert game.refusal("roll_distance", unit="R1") == {"W03"}
    assert game.refusal("move_unit", unit="R1", by=(0, -3)) == {"W03"}


@pytest.mark.clause("W04")
def test_a_move_keeps_to_the_table_off_impassable_terrain_and_an_inch_from_the_enemy():
    game = scene(table=area("impassable"), at={"R1": (3, 18), "B1": (3, 13), "R2": (20, 4)})
    assert game.refusal("move_unit", unit="R1", by=(-2.8, 0)) == {"W04"}
    assert game.refusal("move_unit", unit="R1", by=(0, 5)) == {"W04"}
    assert game.refusal("move_unit", unit="R1", by=(0, -3.5)) == {"W04"}


def test_jump_infantry_passes_over_impassable_terrain():
    flying = scene(table=area("impassable"), red=[squad(type="jump_infantry")], at={"R1": (3, 18)})
    assert flying.do("move_unit", unit="R1", by=(0, 5)).at("R1a") == (3, 23)


@pytest.mark.clause("W05")
def test_difficult_terrain_slows_a_unit_to_the_higher_of_two_dice():
    game = scene(table=area("difficult"), at={"R1": (3, 18)})
    assert game.refusal("move_unit", unit="R1", by=(0, 3)) == {"W05"}
    game.do("roll_distance", unit="R1", terrain="difficult").throw(23)
    assert game.refusal("move_unit", unit="R1", by=(0, 4)) == {"W03"}
    assert game.do("move_unit", unit="R1", by=(0, 3)).prompt is None


@pytest.mark.clause("W06")
def test_dangerous_terrain_wounds_the_model_that_rolls_a_one_and_immobilises_a_vehicle():
    game = scene(table=area("dangerous"), red=[squad(), vehicle()], at={"R1": (3, 18), "R2": (20, 17)})
    assert game.do("move_unit", unit="R1", by=(0, 6)).throw(612).unit("R1").models == ("R1a", "R1c")
    assert game.do("move_unit", unit="R2", by=(0, 6)).throw(1).state.play.models["R2"].immobilised
    assert not game.until(3, phase="shooting").cited("W13")


def test_a_path_keeps_to_the_table():
    game = scene(red=[squad(1)], at={"R1": (1, 10)})
    assert game.refusal("move_unit", unit="R1", to={"R1": (1, 12)}, via={"R1": [(-1, 11)]}) == {"W04"}


def test_a_vehicle_that_is_given_only_a_facing_turns_on_the_spot():
    game = scene(red=[vehicle()], at={"R1": (20, 20)}).do("move_unit", unit="R1", facing=90)
    assert (game.at("R1"), game.state.board["R1"].facing) == ((20, 20), 90)
