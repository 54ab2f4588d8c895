"""Shards in vehicles, and the Curse of the Machine."""

import pytest

from tests.missions.shards.scenes import CENTRAL, EAST, WEST, hero, riding, scene, squad, vehicle


def beside(**setup):
    """R1 bears the west shard, four inches north of the centre of its transport R2."""
    at = {"R1": (20, 24), "R2": (21.5, 20)} | setup.pop("at", {})
    return scene(**{"red": [squad(), vehicle()], "holds": {WEST: "R1a"}, "at": at} | setup)


@pytest.mark.clause("S74", "S76", "S77")
def test_a_carrier_may_walk_away_from_its_shard_to_embark_and_the_vehicle_takes_over_its_duty():
    game = beside(at={"R1": (34.5, 29), "R2": (36, 37), "G1": (60, 44), "G2": (60, 46)})
    game.do("embark_unit", unit="R1", transport="R2")
    assert (game.unit("R1").station, game.at(WEST)) == ("embarked", (36, 37))
    assert game.refusal("end_phase") == {"S72"}
    assert game.do("move_unit", unit="R2", by=(0, -12)).do("end_phase").at(WEST) == (36, 25)


@pytest.mark.clause("S75")
def test_a_carrier_embarks_only_in_a_vehicle_that_can_still_move():
    moved = beside().do("move_unit", unit="R2", by=(1, 0))
    stunned = beside().do("report_damage", unit="R2", result="stunned")
    for game in (moved, stunned):
        assert game.refusal("embark_unit", unit="R1", transport="R2") == {"S75"}


@pytest.mark.clause("S77")
def test_the_way_to_the_vehicle_is_measured_before_anyone_moves():
    game = beside(at={"R1": (20, 31)})
    assert game.refusal("embark_unit", unit="R1", transport="R2") == {"S77"}
    assert game.stand(R1=None).refusal("embark_unit", unit="R1", transport="R2", distance=8.1) == {"S77"}


@pytest.mark.clause("S78")
def test_shards_are_joined_on_foot_and_never_from_inside_a_vehicle():
    game = riding(seat="red", phase="movement", holds={WEST: "R1a", EAST: "R1b"}, at={"R2": (36, 20)})
    game.do("move_unit", unit="R2", by=(0, -5.6))
    assert (game.state.outcome, game.cited("S102")) == (None, [])
    game.do("disembark_unit", unit="R1", to={"R1a": (33.5, 13), "R1b": (38.5, 13), "R1c": (36, 11.5)})
    assert game.state.outcome.winner == "red"


@pytest.mark.clause("S78")
def test_charging_the_vehicle_that_holds_the_other_shards_joins_nothing():
    game = riding(phase="assault", holds={WEST: "R1a", EAST: "R1b", CENTRAL: "B1a"}).stand(B1=(20, 26))
    assert game.do("move_unit", unit="B1", target="R2", by=(0, -3.54)).waive().state.outcome is None


@pytest.mark.clause("S79")
@pytest.mark.parametrize("result", ["stunned", "immobilised"])
def test_carriers_leave_a_vehicle_that_cannot_move_in_their_next_turn(result):
    game = riding().do("report_damage", unit="R2", result=result).until(4)
    assert game.refusal("move_unit", unit="R2", by=(1, 0)) == {"W02"}
    assert game.refusal("end_phase", obstacle="terrain_in_the_way") == {"S79"}
    game.do("disembark_unit", unit="R1", touching=[]).do("move_unit", unit="R1", touching=[]).do("end_phase")
    assert game.state.board[WEST].bearer == "R1a"


@pytest.mark.clause("S80", "S81")
def test_a_vehicle_with_a_shard_inside_has_armour_ten_all_round_and_no_saves():
    game = riding()
    assert (game.profile("R2").front, game.profile("R2").side, game.profile("R2").rear) == (10, 10, 10)
    assert game.refusal("report_damage", unit="R2", armour=14) == {"S80"}
    assert game.refusal("report_damage", unit="R2", saves=[{"kind": "cover"}]) == {"S81"}
    game.until(4).do("disembark_unit", unit="R1", touching=[])
    assert (game.profile("R2").front, game.profile("R2").rear) == (14, 9)


@pytest.mark.clause("S80", "S81")
def test_the_missions_own_strike_offers_a_cursed_vehicle_no_cover():
    game = riding(holds={WEST: "R1a", EAST: "B1a"})
    game.do("call_strike", squares=["south_west", "north_west"], aims=[(20, 18), (5, 45)])
    game.do("scatter", arrow=0).throw(11, 13)
    assert (game.ruling("W16", "penetration").facts["armour"], game.asked) == (10, ("W16", "blue"))


@pytest.mark.clause("S82", "S83")
def test_carriers_come_out_of_an_explosion_unharmed_and_untested_while_bystanders_suffer():
    game = riding(at={"R2": (20, 20), "B2": (20, 24)}).do("report_damage", unit="R2", result="explodes").throw(3)
    assert game.prompt.subjects == ("B2",)
    game.throw(11)
    assert (game.prompt, len(game.unit("R1").models), game.at(WEST)) == (None, 3, (20, 20))
    assert game.refusal("report_wounds", unit="R1", models=["R1b"], kind="explosion") == {"S82"}
    assert game.refusal("take_test", unit="R1", kind="pinning") == game.refusal("take_test", unit="R1") == {"S83"}


def test_a_bearer_that_dies_in_its_transport_bursts_from_the_hull_and_spares_the_passengers():
    game = riding(3, asked="S62", at={"R2": (20, 20), "B1": (20, 24)}).throw(666, 166)
    game.choose("R1a")
    game.throw(1, 2)
    assert game.ruling("S110", "within").facts["found"] == ("B1",)
    assert (game.waive().at(WEST), game.bearer(WEST), game.profile("R2").front) == ((20, 20), None, 14)


def with_a_hero(holds):
    army, at = [squad(), vehicle(), hero()], {"R2": (36, 30), "R3": (36, 34), "G1": (60, 44), "G2": (60, 46)}
    return riding(seat="red", phase="movement", red=army, holds=holds, at=at)


def test_a_character_that_boards_joins_the_passengers_and_brings_its_shard_and_its_duty():
    game = with_a_hero({WEST: "R3"}).do("embark_unit", unit="R3", transport="R2")
    assert (game.state.play.holder(WEST).id, game.profile("R2").front) == ("R1", 10)
    assert game.refusal("end_phase") == {"S72"}
    assert game.do("move_unit", unit="R2", by=(0, -12)).do("end_phase").at(WEST) == (36, 18)


@pytest.mark.clause("S78")
def test_a_character_brings_no_second_shard_into_a_vehicle():
    assert with_a_hero({WEST: "R3", EAST: "R1a"}).refusal("embark_unit", unit="R3", transport="R2") == {"S78"}
