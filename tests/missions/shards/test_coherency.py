"""A unit that is strung out neither picks a shard up nor wins with one."""

import pytest

from tests.missions.shards.scenes import BASE, CENTRAL, EAST, WEST, hero, scene, squad


def strung_out(**setup):
    """R1 has two shards, and R1c stands 29 inches from its fellows and 3 from the third, at (36, 12)."""
    game = scene(holds={WEST: "R1a", EAST: "R1b"}, at={"R1": (4.5, 15 + BASE), "R1c": (36, 15 + BASE)}, **setup)
    return game.do("roll_distance", unit="R1").throw(456)


@pytest.mark.clause("W04")
@pytest.mark.parametrize("move", [{"to": {"R1c": (36, 12 + BASE)}}, {"by": (0, -3)}])
def test_a_model_far_from_its_unit_does_not_win_by_touching_the_third_shard(move):
    assert strung_out(red=[squad()], rules_revision=1).do("move_unit", unit="R1", **move).state.outcome.winner == "red"
    assert strung_out(red=[squad()]).refusal("move_unit", unit="R1", **move) == {"W04"}


def test_nor_does_it_pick_a_shard_up_where_it_stands():
    game = scene(at={"R1": (6, 14), "R1c": (36, 12 + BASE)})
    assert game.refusal("take_shard", bearer="R1c", shard=CENTRAL) == {"W04"}


def test_nor_does_a_character_win_by_bringing_a_shard_to_such_a_unit():
    at = {"R1": (6, 14), "R1c": (36, 12 + BASE), "R2": (6, 16)}
    game = scene(red=[squad(), hero()], holds={WEST: "R1a", EAST: "R2"}, at=at)
    assert game.refusal("join_unit", character="R2", unit="R1") == {"W04"}


def test_a_model_may_go_ahead_if_the_rest_follow_before_a_pick_up_or_the_end_of_the_phase():
    game = scene(red=[squad(2)], at={"R1": (12, 30)}).do("move_unit", unit="R1", to={"R1a": (12, 36 - BASE)})
    assert game.refusal("take_shard", bearer="R1a", shard=WEST) == game.refusal("end_phase") == {"W04"}
    assert game.refusal("move_unit", unit="R1", to={"R1b": (13.5, 31)}) == {"W04"}
    game.do("move_unit", unit="R1", to={"R1b": (13.5, 34)}).do("take_shard", bearer="R1a", shard=WEST).do("end_phase")
