"""A unit is offered an action only while the rule of that action would let it."""

import pytest

from tests.missions.shards.scenes import WEST, hero, scene, squad, subjugated, vehicle
from tests.support.table import Game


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


def ways(game):
    [duty] = game.pending.duties
    found = game.mission.ways_to_meet(game.state, duty, game.pending.actions["red"])
    return [(offer.type, offer.choices["unit"]) for offer in found if "unit" in offer.choices]


def test_a_duty_is_met_by_its_own_unit_and_by_a_roll_first_where_one_is_needed():
    owing = {"red": [squad(), vehicle()], "holds": {WEST: "R1a"}}
    assert ways(scene(2, asked="S45", **owing).throw(4).until(3)) == [("move_unit", ("R1",))]
    assert ways(scene(2, asked="S45", **owing).throw(2).until(3)) == [("roll_distance", ("R1",))]


@pytest.mark.parametrize(("speed", "way"), [(12, ("move_unit", ("R2",))), (0, ("disembark_unit", ("R1",)))])
def test_a_passengers_duty_is_met_by_its_transport_or_else_by_getting_out(speed, way):
    game = scene(2, red=[squad(), vehicle(speed=speed)], aboard={"R1": "R2"}, seat="green", phase="assault")
    game.stand(**{WEST: None}).until(3, asked="S34").do("name_desire", unit="R1", shard=WEST)
    assert ways(game) == [way]


def test_models_are_alike_unless_their_cards_or_their_wounds_differ():
    game = scene(phase="shooting", blue=[{"models": [{"ld": 10}, *[{"w": 2}] * 3]}])
    game.do("report_wounds", unit="B1", models=["B1c"])
    models = [model for model in game.mission.display(game.state).models if model.unit == "B1"]
    assert [(model.like, model.wounds) for model in models] == [(None, 1), (None, 2), (None, 1), ("B1b", 2)]


def test_a_transport_suits_only_infantry_that_it_has_room_for():
    rhino = {"type": "vehicle", "models": [{"vehicle": {"capacity": 10}}]}
    units = [{"models": [{}] * 10}, {"models": [{}] * 11}, {"type": "jump_infantry", "models": [{}]}, rhino]
    seats = [{"seat": "red", "roster": {"units": units}}, {"seat": "blue"}, {"seat": "green"}]
    game = Game({"mission": "shards", "seats": seats})
    candidates = game.mission.display(game.state).candidates
    assert [candidates[f"aboard.R{n}"] for n in (1, 2, 3, 4)] == [("R4",), (), (), ()]
