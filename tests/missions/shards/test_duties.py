"""No change to a unit sheds its compulsory move. The games in `faults/` are those that revision 1 ruled wrongly."""

import json
from pathlib import Path

import pytest

from tests.missions.shards.scenes import BASE, CENTRAL, EAST, WEST, Table, hero, scene, squad, subjugated, vehicle

CLEAR = {"G1": (60, 44), "G2": (60, 46)}
"""Green is out of the way of the central shard, which lies at (36, 12)."""


def first_refusal(number, revision):
    """The type of the first action that is refused, how many follow it, and the clauses that it breaks."""
    [path] = (Path(__file__).parent / "faults").glob(f"{number}-*.json")
    script = json.loads(path.read_text(encoding="utf-8"))
    game = Table(script["game"] | {"rules_revision": revision})
    for place, action in enumerate(script["actions"], 1):
        if (decision := game.attempt(action)).refused:
            return action["type"], len(script["actions"]) - place, {each.clause for each in decision.rulings}
    return None


@pytest.mark.parametrize(
    ("number", "released", "mended"),
    [
        (1, None, ("embark_unit", 1, {"S39"})),
        (2, None, ("end_phase", 0, {"S72", "S34", "SA21"})),
        (3, None, ("embark_unit", 12, {"S75"})),
        (5, None, ("embark_unit", 2, {"S67"})),
        (6, None, ("move_unit", 1, {"S68"})),
        (7, ("move_unit", 0, {"W12"}), None),
    ],
)
def test_a_fault_game_is_ruled_by_the_post_in_revision_two_and_as_released_in_one(number, released, mended):
    assert (first_refusal(number, 1), first_refusal(number, 2)) == (released, mended)


def desiring(unit="R1", shard=WEST, at=None, **setup):
    """The west shard lies at (12, 36)."""
    return scene(asked="S34", at=CLEAR | (at or {}), **setup).do("name_desire", unit=unit, shard=shard)


def ends(game):
    return not game.attempt(game.act("end_phase")).refused


@pytest.mark.clause("S39")
@pytest.mark.parametrize("steps", [0, 1])
def test_a_unit_within_walking_reach_of_its_shard_may_not_board_and_drive_up_to_it(steps):
    game = desiring(red=[squad(1), vehicle()], at={"R1": (16, 32), "R2": (12, 29)})
    if steps:
        game.do("move_unit", unit="R1", by=(-1, 0))
    game.do("embark_unit", unit="R1", transport="R2").do("move_unit", unit="R2", by=(0, 4.54))
    assert game.refusal("end_phase") == {"S39"}
    assert game.do("end_phase", obstacle="terrain_in_the_way").ruling("S39").origin == "attested"


def test_a_unit_that_is_said_to_touch_its_shard_may_board_only_with_it():
    game = desiring(red=[squad(), vehicle()]).do("move_unit", unit="R1", touching=[WEST])
    assert game.refusal("embark_unit", unit="R1", transport="R2") == {"S39"}
    game.do("take_shard", bearer="R1a", shard=WEST).do("embark_unit", unit="R1", transport="R2")
    assert ends(game)


def test_with_no_positions_boarding_is_the_owners_word_that_the_shard_is_out_of_reach():
    game = desiring(red=[squad(), vehicle()], at={"R1": None}).do("embark_unit", unit="R1", transport="R2")
    assert (game.ruling("S39").verdict, game.ruling("S39").origin) == ("upheld", "attested")


@pytest.mark.clause("S38")
def test_passengers_that_could_walk_to_their_shard_may_not_turn_their_door_away_from_it():
    hull = vehicle(hull={"length": 152.4, "width": 50.8}, access_points=["front"])
    game = desiring(red=[squad(1), hull], aboard={"R1": "R2"}, at={"R2": (12, 28)})
    assert game.do("move_unit", unit="R2", by=(0, 4.508), facing=180).refusal("end_phase") == {"S38"}


def test_boarding_a_transport_that_has_reached_the_shard_is_not_reaching_it():
    game = desiring(red=[squad(), vehicle()]).do("move_unit", unit="R2", touching=[WEST])
    assert game.do("embark_unit", unit="R1", transport="R2").refusal("end_phase") == {"S35", "SA21"}


@pytest.mark.parametrize(("walk", "drive", "enough"), [(0, 6, False), (0, 12, True), (6, 0, True)])
def test_a_desiring_unit_that_boards_short_of_its_move_is_driven_at_full_speed(walk, drive, enough):
    game = desiring(red=[squad(1), vehicle()]).do("move_unit", unit="R1", distance=walk)
    game.do("embark_unit", unit="R1", transport="R2").do("move_unit", unit="R2", distance=drive)
    assert ends(game) == enough


@pytest.mark.parametrize(("drive", "enough"), [(1, False), (10, True)])
@pytest.mark.parametrize("measured", [False, True])
def test_getting_out_with_no_distance_does_not_hide_a_short_drive(measured, drive, enough):
    game = desiring(red=[squad(), vehicle()], aboard={"R1": "R2"}, at={"R2": (12, 10)})
    game.do("move_unit", unit="R2", **{"to": {"R2": (12, 10 + drive)}} if measured else {"distance": drive})
    assert ends(game.do("disembark_unit", unit="R1")) == enough


@pytest.mark.clause("S75")
@pytest.mark.parametrize("carrier", ["R1", "R3"])
def test_no_carrier_boards_a_vehicle_with_no_speed(carrier):
    game = scene(red=[squad(1), vehicle(speed=0), hero()], holds={WEST: carrier}, at={"R2": None})
    assert game.refusal("embark_unit", unit=carrier, transport="R2") == {"S75"}


@pytest.mark.clause("S79")
def test_a_carrier_that_a_judge_let_into_such_a_vehicle_gets_out_in_its_next_turn():
    game = scene(red=[squad(), vehicle(speed=0)], holds={WEST: "R1a"}, at={"R2": None})
    game.play(game.act("embark_unit", unit="R1", transport="R2"), waived=frozenset({"S75"}))
    assert game.until(4).refusal("end_phase", obstacle="models_in_the_way") == {"S79"}


def test_a_desiring_unit_in_a_vehicle_with_no_speed_owes_its_move_on_foot():
    game = desiring(red=[squad(1), vehicle(speed=0)], aboard={"R1": "R2"}, at={"R2": (12, 10)})
    assert game.refusal("end_phase") == {"S34", "SA21"}
    assert ends(game.do("disembark_unit", unit="R1", at=(12, 13)).do("move_unit", unit="R1", by=(0, 6)))


def abreast(holds, host=None, character=None, **setup):
    """R1 and the character R2 stand side by side north of the central shard, and nobody is named for Desire."""
    army, at = [host or squad(1), character or hero()], {"R1": (36, 30), "R2": (38, 30)}
    return scene(red=army, holds=holds, at=CLEAR | at, **setup)


@pytest.mark.clause("S73")
@pytest.mark.parametrize(("central", "west"), [("R1", "R2"), ("R2", "R1")])
def test_two_carriers_that_join_make_for_the_shard_that_they_lack(central, west):
    game = abreast({CENTRAL: central, WEST: west}).stand(**{EAST: (60, 30)})
    game.do("join_unit", character="R2", unit="R1").waive()
    assert game.refusal("end_phase") == {"S73"}
    game.do("roll_distance", unit="R1").throw(124).do("move_unit", unit="R1", by=(7, 0)).waive()
    assert ends(game)


@pytest.mark.clause("S34")
@pytest.mark.parametrize(("named", "carrier"), [("R1", "R2"), ("R2", "R1")])
def test_joining_a_carrier_does_not_end_desire(named, carrier):
    at = {"R1": (36, 30), "R2": (38, 30)}
    game = desiring(named, red=[squad(1), hero()], holds={EAST: carrier}, at=at)
    game.do("join_unit", character="R2", unit="R1").do("move_unit", unit="R1", by=(0, -6))
    assert game.refusal("end_phase") == {"S34", "SA21"}


def test_each_may_make_its_own_move_and_then_join():
    game = desiring(red=[squad(1), hero()], holds={EAST: "R2"}, at={"R1": (12, 10), "R2": (8, 18)})
    game.do("move_unit", unit="R1", by=(0, 6)).do("move_unit", unit="R2", by=(5.867, -1.257))
    assert ends(game.do("join_unit", character="R2", unit="R1"))


@pytest.mark.clause("S72")
@pytest.mark.parametrize("host_moves_first", [False, True])
def test_the_move_of_a_unit_does_not_count_for_a_character_that_stayed_behind(host_moves_first):
    game = abreast({WEST: "R2"}).stand(R1=None).do("move_unit", unit="R2", distance=1, touching=[])
    steps = [game.act("join_unit", character="R2", unit="R1"), game.act("move_unit", unit="R1", touching=[CENTRAL])]
    for step in reversed(steps) if host_moves_first else steps:
        game.play(step)
        game.waive()
    assert game.refusal("end_phase") == {"S72"}


def test_a_slow_character_does_not_slow_a_compulsory_move():
    game = abreast({WEST: "R1"}, host=squad(1, type="jump_infantry")).do("join_unit", character="R2", unit="R1")
    assert game.do("move_unit", unit="R1", by=(0, -6)).refuse(game.act("end_phase"))["S72"].facts["inches"] == 12


def test_a_desiring_character_is_not_slowed_by_the_terrain_roll_of_its_unit():
    game = desiring("R2", red=[squad(1), hero()], at={"R2": None}).do("join_unit", character="R2", unit="R1")
    game.do("roll_distance", unit="R1", terrain="difficult").throw(11).do("move_unit", unit="R1", distance=1)
    assert game.refusal("end_phase") == {"S34", "SA21"}


def joined(holds=None, host=None):
    """R2 joined R1 in turn 3, which is ending."""
    game = abreast(holds, host).do("join_unit", character="R2", unit="R1").waive()
    return game.until(3, "green", "assault")


def test_the_last_model_of_a_desiring_unit_cannot_leave_its_desire_behind():
    game = joined().do("report_wounds", unit="R1", models=["R1"], kind="other").until(4, asked="S34")
    game.do("name_desire", unit="R1", shard=WEST).do("leave_unit", character="R2")
    assert game.refusal("end_phase") == {"S34", "SA21"}
    assert ends(game.do("move_unit", unit="R2", distance=6))


def test_a_unit_that_loses_a_shard_to_a_leaving_character_gets_the_target_of_the_one_that_it_keeps():
    game = joined({CENTRAL: "R2", WEST: "R1"}).until(4).do("leave_unit", character="R2")
    assert {duty.subjects: duty.clause for duty in game.pending.duties} == {("R1",): "S72", ("R2",): "S73"}


@pytest.mark.clause("W08")
def test_a_bearer_does_not_leave_once_the_move_is_rolled_or_in_the_phase_of_joining():
    rolled = joined({EAST: "R2", WEST: "R1"}).until(4).do("roll_distance", unit="R1").throw(456)
    for game in (rolled, abreast({}).do("join_unit", character="R2", unit="R1")):
        assert game.refusal("leave_unit", character="R2") == {"W08"}


def frenzied(army, holds, at=None, **setup):
    at = CLEAR | {"R1": (20, 20), "B1": (20, 30)} | (at or {})
    return subjugated(3, red=army, holds=holds, at=at, **setup)


@pytest.mark.clause("S67")
def test_a_frenzied_unit_may_not_board_even_after_its_whole_move():
    game = frenzied([squad(1), vehicle()], {WEST: "R1"}, {"R2": (24, 26)}).do("move_unit", unit="R1", by=(0, 6))
    assert game.refusal("embark_unit", unit="R1", transport="R2") == {"S67"}


def test_if_it_boards_as_a_foul_its_transport_owes_the_pull():
    game = frenzied([squad(1), vehicle()], {WEST: "R1"}, {"R2": (16, 20)}, mode="record")
    game.do("embark_unit", unit="R1", transport="R2")
    assert [(duty.clause, duty.facts["inches"]) for duty in game.pending.duties] == [("S72", 12)]


def test_a_frenzied_character_may_not_join_a_unit_that_cannot_charge():
    game = frenzied([hero(), squad(), vehicle()], {WEST: "R1"}, aboard={"R2": "R3"}).waive()
    game.do("move_unit", unit="R3").do("disembark_unit", unit="R2")
    assert game.refusal("join_unit", character="R1", unit="R2") == {"S67"}


def test_a_frenzied_character_may_not_trade_its_frenzy_for_another_carriers_result():
    game = frenzied([hero(), squad()], {WEST: "R1", EAST: "R2a"}, {"R2": (22, 20)}).throw(666, 1)
    assert game.refusal("join_unit", character="R1", unit="R2") == {"S67"}


def charging(enemy=(20, 30), size=1):
    game = frenzied([squad(size)], {WEST: "R1" if size == 1 else "R1a"}, {"B1": enemy}, blue=[squad(1)])
    return game.until(3, phase="assault")


@pytest.mark.clause("S68")
@pytest.mark.parametrize(("distance", "touching", "stands"), [(4.9, [], False), (5.1, [], True), (0.5, ["B1"], True)])
def test_a_stated_charge_that_does_not_arrive_is_within_an_inch_of_its_full_length(distance, touching, stands):
    game = charging(None)
    charge = game.act("move_unit", unit="R1", target="B1", distance=distance, touching=touching)
    assert game.attempt(charge).refused != stands


def test_a_short_charge_cannot_be_said_afterwards_to_have_fallen_short():
    game = charging(None).do("move_unit", unit="R1", target="B1", by=(0, 2))
    assert game.refusal("attest", holds=False) == {"S68"}
    assert game.do("attest", holds=True).view.combats == (("R1", "B1"),)


@pytest.mark.parametrize("order", [("R1a", "R1b"), ("R1b", "R1a")])
@pytest.mark.parametrize(("enemy", "way", "combats"), [(30, 6, 0), (27.5, 6.5 - BASE, 0), (25, 5 - BASE, 1)])
def test_a_frenzied_charge_may_be_entered_model_by_model_in_any_order(order, enemy, way, combats):
    game, file = charging((20, enemy), 2), {"R1a": 20, "R1b": 21.5}
    for model in order:
        game.do("move_unit", unit="R1", target="B1", to={model: (file[model], 20 + way)})
    assert len(game.view.combats) == combats
    assert [duty.clause for duty in game.pending.duties] == ["S84"] * combats


def test_a_charge_entered_model_by_model_is_still_made_in_full():
    game = charging(size=2).stand(R1b=(20, 18))
    assert game.refusal("move_unit", unit="R1", target="B1", to={"R1a": (20, 22)}) == {"S68"}
    assert game.do("move_unit", unit="R1", target="B1", to={"R1b": (21.5, 20)}).refusal("end_phase") == {"S68"}
    assert game.refusal("move_unit", unit="R1", target="B1", to={"R1a": (20, 22)}) == {"S68"}
