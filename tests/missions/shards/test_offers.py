"""A unit is offered an action only while the rule of that action would let it."""

import pytest

from tests.missions.shards.scenes import WEST, hero, scene, squad, subjugated, vehicle


def offered(game, kind, field="unit"):
    return [name for offer in game.pending.actions["red"] if offer.type == kind for name in offer.choices[field]]


@pytest.mark.parametrize("mode", ["enforce", "record"])
def test_a_unit_that_has_rolled_its_run_is_offered_neither_a_target_nor_another_roll(mode):
    game = scene(phase="shooting", mode=mode)
    assert offered(game, "declare_target") == offered(game, "roll_distance") == ["R1", "R2"]
    game.do("roll_distance", unit="R1").throw(3)
    assert offered(game, "declare_target") == offered(game, "roll_distance") == ["R2"]


@pytest.mark.parametrize(("revision", "boarders"), [(1, ["R1", "R2"]), (2, ["R2"])])
def test_offers_follow_the_games_revision(revision, boarders):
    game = subjugated(3, red=[squad(), squad(), vehicle()], holds={WEST: "R1a"}, rules_revision=revision).waive()
    assert offered(game, "embark_unit") == boarders


def test_a_character_is_offered_leave_until_its_unit_moves():
    game = scene(red=[squad(), hero()], at={"R2": None}).do("join_unit", character="R2", unit="R1").until(4)
    assert offered(game, "leave_unit", "character") == ["R2"]
    assert offered(game.do("move_unit", unit="R1"), "leave_unit", "character") == []
