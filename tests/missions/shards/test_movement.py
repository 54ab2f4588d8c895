"""Moves, terrain, the Weight of Ages, and the moves that the shards compel."""

import pytest

from tests.missions.shards.scenes import BASE, CENTRAL, EAST, WEST, area, scene, squad, vehicle


def desiring(unit="R1", **setup):
    return scene(asked="S34", **setup).do("name_desire", unit=unit, shard=WEST)


@pytest.mark.clause("S34")
def test_the_desiring_unit_is_infantry_without_a_shard_and_its_shard_is_free():
    game = scene(asked="S34", holds={EAST: "R2a"}, red=[squad(), squad(), squad(type="bike")])
    assert game.prompt.choices == {"unit": ("R1",), "shard": (CENTRAL, WEST)}
    assert game.refusal("name_desire", unit="R3", shard=WEST) == {"S34"}
    assert game.refusal("name_desire", unit="R2", shard=WEST) == {"S34"}
    assert game.refusal("name_desire", unit="R1", shard=EAST) == {"S34"}


def test_desire_lapses_when_no_shard_is_free():
    game = scene(3, asked="S30", holds={WEST: "B1a", EAST: "B2a", CENTRAL: "G1a"}).throw(6, 2, 1, 111, 111, 111)
    assert (game.state.active, game.prompt, game.pending.duties) == ("red", None, ())


def test_a_shortfall_stands_with_an_obstacle_that_is_recorded_as_attested():
    game = desiring()
    assert game.refusal("end_player_turn") == {"S34", "SA21"}
    ruling = game.do("end_phase", obstacle="terrain_in_the_way").ruling("S34")
    assert (ruling.origin, ruling.facts) == ("attested", {"obstacle": "terrain_in_the_way"})


def test_without_positions_the_forced_move_must_be_entered_and_a_stated_distance_is_checked():
    assert desiring(at={"R1": None}).refuse({"type": "end_phase", "seat": "red"})["S34"].origin == "attested"
    assert desiring().do("move_unit", unit="R1", distance=4).refusal("end_phase") == {"S34", "SA21"}
    assert desiring().do("move_unit", unit="R1").do("end_phase").ruling("S34").origin == "attested"


@pytest.mark.clause("S35")
def test_desire_drives_the_transport_at_full_speed_but_not_past_thirteen_inches():
    setup = {"red": [squad(), vehicle(speed=18)], "aboard": {"R1": "R2"}, "at": {"R2": (12, 10)}}
    assert desiring(**setup).do("move_unit", unit="R2", by=(0, 12)).refusal("end_phase") == {"S35", "SA21"}
    assert desiring(**setup).do("move_unit", unit="R2", by=(0, 13)).do("end_phase").state.phase == "shooting"


@pytest.mark.clause("S36", "S37")
def test_the_desiring_unit_is_not_slowed_by_difficult_terrain_but_finds_it_dangerous():
    game = desiring(table=area("difficult"), at={"R1": (12, 18)}).do("move_unit", unit="R1", by=(0, 6))
    assert game.throw(166).unit("R1").models == ("R1b", "R1c")
    assert game.do("end_phase").state.phase == "shooting"


@pytest.mark.clause("S38", "S39")
def test_passengers_that_can_reach_their_shard_must_get_out_and_take_it():
    def arrived():
        game = desiring(red=[squad(1), vehicle(speed=10)], aboard={"R1": "R2"}, at={"R2": (12, 21.5)})
        return game.do("move_unit", unit="R2", by=(0, 10))

    assert arrived().do("disembark_unit", unit="R1", at=(12, 34)).refusal("end_phase") == {"S39"}
    game = arrived()
    assert game.refusal("end_phase") == {"S38"}
    game.do("disembark_unit", unit="R1", at=(12, 36 - BASE))
    assert game.refusal("end_phase", obstacle="terrain_in_the_way") == {"S39"}
    assert game.do("take_shard", bearer="R1", shard=WEST).do("end_phase").state.phase == "shooting"


@pytest.mark.clause("S39")
def test_a_unit_that_is_said_to_touch_its_shard_must_take_it():
    assert desiring().do("move_unit", unit="R1", touching=[WEST]).refusal("end_phase") == {"S39"}


@pytest.mark.clause("S40")
@pytest.mark.parametrize(("cap", "refused"), [("per_turn", True), ("movement_phase", False)])
def test_a_jump_and_a_charge_break_the_cap_unless_it_covers_only_the_movement_phase(cap, refused):
    game = scene(red=[squad(move=14)], options={"movement_cap": cap}, at={"R1": (20, 10), "B1": (20, 26)})
    assert game.refusal("move_unit", unit="R1", by=(0, 14)) == {"S40", "SA22"}
    game.do("move_unit", unit="R1", by=(0, 12)).until(3, phase="assault")
    assert game.attempt(game.act("move_unit", unit="R1", target="B1", by=(0, 4 - BASE))).refused == refused


def test_stated_distances_add_up_against_the_cap():
    game = scene(red=[squad(move=12)]).do("move_unit", unit="R1", distance=12).until(3, phase="shooting")
    game.do("roll_distance", unit="R1").throw(6)
    assert game.refuse(game.act("move_unit", unit="R1", distance=2))["S40"].origin == "attested"


@pytest.mark.clause("S41", "S42")
def test_a_carrier_and_its_transport_are_free_of_the_cap():
    army = [squad(move=16), squad(), vehicle(speed=18)]
    game = scene(red=army, holds={WEST: "R1a", EAST: "R2a"}, aboard={"R2": "R3"}, at={"R3": (20, 10)})
    game.do("move_unit", unit="R1", by=(0, 16)).do("move_unit", unit="R3", by=(0, 18))
    assert (game.at(WEST), game.at(EAST)) == ((6, 24), (20, 28))


@pytest.mark.clause("S72")
def test_a_carrier_must_close_on_the_central_shard():
    def moved(by):
        return scene(holds={WEST: "R1a"}, red=[squad()], at={"R1": (36, 30), "G1": (60, 44)}).do(
            "move_unit", unit="R1", by=by
        )

    assert moved((0, -5)).refusal("end_phase") == {"S72"}
    assert moved((0, -6)).do("end_phase").state.phase == "shooting"


def test_a_carrier_owes_no_more_than_it_takes_to_come_an_inch_from_an_enemy_holder():
    game = scene(holds={WEST: "R1a", CENTRAL: "B1a"}, red=[squad()], at={"R1": (20, 24), "B1": (20, 20)})
    assert game.do("move_unit", unit="R1", by=(0, BASE - 3)).do("end_phase").state.phase == "shooting"


def test_a_pinned_carrier_is_excused():
    game = scene(2, "green", "shooting", holds={WEST: "R1a"}, red=[squad()])
    game.do("take_test", unit="R1", kind="pinning").throw(66, 666).until(3)
    assert game.refusal("move_unit", unit="R1", by=(1, 0)) == {"W02"}
    assert game.do("end_phase").until(4).view.units[0].hindrance is None


@pytest.mark.clause("S73")
@pytest.mark.parametrize(("option", "way"), [("each_turn", -1), ("fixed_at_pick_up", 1)])
def test_the_central_holder_makes_for_the_daughter_that_is_farther_now_or_was_at_pick_up(option, way):
    def moved(east):
        setup = {"holds": {CENTRAL: "R1"}, "red": [squad(1)], "options": {"farther_daughter": option}}
        game = scene(3, asked="S62", at={"R1": (48, 36)}, **setup).waive()
        return game.do("move_unit", unit="R1", by=(6 * east, 0)).throw(6)

    assert moved(-way).refusal("end_phase") == {"S73"}
    assert moved(way).do("end_phase").state.phase == "shooting"


@pytest.mark.parametrize("east", [6, -6])
def test_the_owner_breaks_a_tie_between_the_daughters(east):
    game = scene(
        3, asked="S62", holds={CENTRAL: "R1"}, red=[squad(1)], at={"R1": (36, 36), "G1": (36, 44), "G2": (36, 46)}
    )
    assert game.waive().do("move_unit", unit="R1", by=(east, 0)).throw(6).do("end_phase").state.phase == "shooting"


@pytest.mark.clause("S71")
def test_only_free_shards_drift_and_not_on_turn_one():
    assert not scene(1, "green", "assault").do("end_phase").cited("S71")
    game = scene(2, asked="S71", holds={CENTRAL: "R1a"}, at={WEST: (12, 24), EAST: (36, 44)}).throw(23, 66)
    assert (game.at(WEST), game.at(EAST), game.state.turn) == ((17, 24), (36, 32), 3)


def test_a_drifting_shard_stops_short_of_impassable_terrain():
    game = scene(2, asked="S71", table=area("impassable"), at={CENTRAL: (18, 15)}).throw(66)
    assert game.at(CENTRAL) == pytest.approx((28, 20), abs=0.002)


def test_a_shard_with_no_known_position_is_drifted_by_the_players():
    game = scene(2, asked="S71", at={CENTRAL: None}).throw(34)
    assert game.words(game.ruling("S71")).startswith("Move the central shard 7″ toward the centre of the table")
    game.do("attest", choices=[WEST])
    assert game.ruling("S102", "").subjects == (CENTRAL, WEST)


@pytest.mark.parametrize(("door", "owed"), [("front", True), ("rear", False)])
def test_passengers_must_get_out_only_if_a_door_is_near_enough_to_their_shard(door, owed):
    hull = vehicle(speed=6, hull={"length": 101.6, "width": 50.8}, access_points=[door])
    game = desiring(red=[squad(1), hull], aboard={"R1": "R2"}, at={"R2": (12, 26)})
    game.do("move_unit", unit="R2", by=(0, 6))
    assert [duty.clause for duty in game.pending.duties] == ["S38"] * owed


@pytest.mark.clause("S38")
def test_passengers_must_get_out_of_a_transport_that_is_said_to_touch_their_shard():
    game = desiring(red=[squad(), vehicle()], aboard={"R1": "R2"}).do("move_unit", unit="R2", touching=[WEST])
    assert game.refusal("end_phase") == {"S38"}
    assert game.do("disembark_unit", unit="R1").refusal("end_phase") == {"S39"}
    game.do("take_shard", bearer="R1a", shard=WEST).do("attest", choices=[])
    assert game.do("end_phase").state.phase == "shooting"


@pytest.mark.parametrize(("transport", "drive", "refused"), [((12, 6), 7.4, True), ((15, 14), 12, False)])
def test_a_desiring_unit_may_board_only_if_it_gets_as_far_as_it_would_on_foot(transport, drive, refused):
    game = desiring(red=[squad(1), vehicle(speed=drive)], at={"R1": (12, 16), "R2": transport})
    game.do("embark_unit", unit="R1", transport="R2").do("move_unit", unit="R2", by=(-drive / 8, drive * 0.992))
    assert game.attempt(game.act("end_phase")).refused == refused


def test_without_positions_getting_out_is_not_the_whole_of_a_forced_move():
    game = scene(red=[squad(), vehicle()], holds={WEST: "R1a"}, aboard={"R1": "R2"})
    assert game.do("disembark_unit", unit="R1", touching=[]).refusal("end_phase") == {"S72"}
    assert game.do("move_unit", unit="R1", touching=[]).do("end_phase").state.phase == "shooting"
