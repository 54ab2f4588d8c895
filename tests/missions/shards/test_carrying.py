"""Picking up, dropping and joining the shards."""

import pytest

from tests.missions.shards.scenes import BASE, CENTRAL, EAST, WEST, hero, melee, scene, squad, vehicle

AT_THE_WEST_SHARD = (12, 36 - BASE)


@pytest.mark.clause("S16", "S17")
def test_a_shard_that_is_picked_up_travels_with_its_bearer():
    game = scene(at={"R1": AT_THE_WEST_SHARD}).do("take_shard", bearer="R1a", shard=WEST)
    assert game.state.score["red"] == 1
    assert game.refusal("move_unit", unit="R1", by=(0, -1)) == {"W03"}
    game.until(3, phase="shooting").do("roll_distance", unit="R1").throw(4).do("move_unit", unit="R1", by=(4, 0))
    assert game.at(WEST) == game.at("R1a") == (16, 35.016)


def test_a_shard_is_picked_up_only_at_the_end_of_a_move_and_only_once_it_is_there():
    game = scene(1, phase="shooting", at={"R1": AT_THE_WEST_SHARD, "R2": (36, 12)})
    assert game.refusal("take_shard", bearer="R1a", shard=WEST) == {"S16"}
    assert game.refusal("take_shard", bearer="R2a", shard=CENTRAL) == {"S16"}


@pytest.mark.clause("S20", "S21")
@pytest.mark.parametrize("kind", ["vehicle", "walker"])
def test_monsters_and_vehicles_carry_nothing(kind):
    game = scene(red=[squad(1, type="monster"), vehicle(type=kind)], at={"R1": (12, 36), "R2": (60, 36)})
    assert game.refusal("take_shard", bearer="R1", shard=WEST) == {"S20"}
    assert game.refusal("take_shard", bearer="R2", shard=EAST) == {"S21"}


@pytest.mark.clause("S22")
def test_a_unit_carries_two_shards_and_no_more():
    game = scene(holds={WEST: "R1a"}, at={"R1": (57, 36 - BASE)}).do("take_shard", bearer="R1c", shard=EAST).waive()
    assert game.state.score["red"] == 2
    assert game.stand(**{CENTRAL: game.at("R1b")}).refusal("take_shard", bearer="R1b", shard=CENTRAL) == {"S22"}


@pytest.mark.clause("S25")
@pytest.mark.parametrize("taker", ["R1b", "R2a"])
def test_a_shard_is_not_handed_on(taker):
    game = scene(holds={WEST: "R1a"}, at={"R1": (20, 20), "R2": (20, 20 + BASE)})
    assert game.refusal("take_shard", bearer=taker, shard=WEST) == {"S25"}


@pytest.mark.clause("S23", "S24")
@pytest.mark.parametrize(("strength", "face", "wounds"), [(4, 4, 2), (4, 5, 1), (3, 4, 1), (7, 5, 2), (7, 6, 1)])
def test_a_model_with_two_shards_tests_its_strength_or_takes_a_wound_with_no_save(strength, face, wounds):
    game = scene(3, asked="S23", holds={WEST: "R1a", EAST: "R1a"}, red=[squad(s=strength, w=2, save=2)])
    assert game.throw(face).state.play.models["R1a"].wounds == wounds
    assert game.until(4, asked="S23").throw(6).state.play.models["R1a"].wounds == wounds - 1


def test_two_bearers_take_no_strength_test():
    assert scene(3, asked="S62", holds={WEST: "R1a", EAST: "R1b"}).throw(111).prompt is None


@pytest.mark.clause("S26", "S28")
def test_a_dead_bearers_shard_stays_on_its_spot_for_another_unit():
    game = scene(phase="shooting", holds={WEST: "B1"}, blue=[squad(1), squad()], at={"B1": (20, 20), "R2": (20, 17)})
    game.do("report_wounds", unit="B1", models=["B1"], by="R1").throw(1)
    assert (game.at(WEST), game.state.score["blue"]) == ((20, 20), 0)
    game.do("roll_distance", unit="R2").throw(3).do("move_unit", unit="R2", by=(0, 3 - BASE))
    assert game.do("take_shard", bearer="R2a", shard=WEST).bearer(WEST) == "R2a"


@pytest.mark.parametrize(("option", "bearer"), [("drops_shard", None), ("unit_keeps_shard", "B1c")])
def test_when_the_bearer_dies_and_its_unit_lives_the_club_decides(option, bearer):
    game = scene(phase="shooting", holds={WEST: "B1a"}, options={"dead_bearer": option})
    game.do("report_wounds", unit="B1", models=["B1a"]).throw(1, 11, 11)
    if game.prompt:
        game.choose("B1c")
    assert game.bearer(WEST) == bearer


@pytest.mark.clause("S27")
def test_a_unit_that_is_forced_to_fall_back_leaves_its_shard():
    game = scene(holds={WEST: "R1a"}, at={"R1": (20, 20)}).do("report_fall_back", unit="R1").throw(23)
    assert (game.at(WEST), game.at("R1a")) == ((20, 20), (20, 15))
    assert game.stand(R1=(20, 20)).refusal("take_shard", bearer="R1a", shard=WEST) == {"S16"}


@pytest.mark.clause("S18", "S19")
@pytest.mark.parametrize("seat", ["red", "blue"])
def test_the_charger_wins_whether_it_brings_one_shard_or_two(seat):
    game = melee(seat, holds={WEST: "R1a", EAST: "R1b", CENTRAL: "B1c"})
    assert (game.state.outcome.winner, game.state.score[seat]) == (seat, 3)
    assert not game.cited("S102")
    assert game.refusal("end_phase", seat) == {"S18"}


@pytest.mark.clause("S18")
def test_a_unit_with_two_shards_wins_by_touching_the_free_third():
    game = scene(holds={WEST: "R1a", EAST: "R1b"}, at={"R1": (33, 8)}).do("roll_distance", unit="R1").throw(123)
    assert game.do("move_unit", unit="R1", by=(0, 4 - BASE)).state.outcome.winner == "red"


@pytest.mark.clause("S18")
def test_two_friendly_carriers_win_by_touching():
    game = scene(holds={WEST: "R1a", EAST: "R1b", CENTRAL: "R2b"}, at={"R1": (20, 24), "R2": (20, 20)})
    assert game.do("move_unit", unit="R2", by=(0, 4 - BASE)).state.outcome.winner == "red"


def test_a_charge_wins_through_an_enemy_that_touches_the_third_shard():
    game = scene(phase="assault", holds={WEST: "R1a", EAST: "B1a"}, at={"R1": (33, 7), "B1": (33, 12 - BASE)})
    assert game.do("move_unit", unit="R1", target="B1", by=(0, 5 - 2 * BASE)).state.outcome.winner == "red"


def test_a_unit_with_no_shard_wins_nothing_by_touching_those_who_hold_them():
    game = melee(holds={WEST: "B1a", EAST: "B1b"}, at={CENTRAL: (33, 30 + BASE)})
    assert game.state.outcome is None


@pytest.mark.clause("S71", "S102", "S18")
def test_shards_that_drift_together_win_for_nobody_until_someone_picks_one_up():
    game = scene(3, asked="S71", at={CENTRAL: (36, 20), WEST: (30, 24), EAST: (42, 24), "G1": (36, 28), "G2": (36, 46)})
    game.throw(66, 66).until(3, asked="S71").throw(66).until(4, "green")
    assert (game.at(WEST), game.at(CENTRAL), game.at(EAST)) == ((35.016, 24), (36, 24), (36.984, 24))
    assert (len(game.cited("S102", "")), len(game.cited("SA16")), game.state.outcome) == (2, 1, None)
    game.do("move_unit", unit="G1", by=(-0.984, BASE - 4))
    assert game.state.outcome is None
    assert game.do("take_shard", bearer="G1a", shard=WEST).state.outcome.winner == "green"


def test_without_positions_a_carrier_is_asked_only_about_shards_that_it_could_be_touching():
    game = scene(holds={WEST: "R1a", EAST: "B1a"}).do("move_unit", unit="R1")
    assert game.prompt.options == (CENTRAL,)
    assert game.do("attest", choices=[]).ruling("S18", "touching").origin == "attested"
    assert game.do("move_unit", unit="R2").prompt is None


def test_without_positions_a_charge_at_the_other_two_shards_wins_with_no_question():
    game = scene(phase="assault", holds={WEST: "R1a", EAST: "B1a", CENTRAL: "B1b"})
    assert game.do("move_unit", unit="R1", target="B1").state.outcome.winner == "red"


@pytest.mark.clause("W08")
def test_a_character_brings_its_shard_into_a_unit_and_takes_it_away_again():
    game = scene(red=[squad(invulnerable=4), hero()], holds={WEST: "R2"}, at={"R1": (20, 20), "R2": (20, 24)})
    assert game.refusal("join_unit", character="R2", unit="R1") == {"W08"}
    assert game.refusal("join_unit", character="R1", unit="R2") == {"W08"}
    game.do("move_unit", unit="R2", by=(0, -2)).do("join_unit", character="R2", unit="R1")
    assert (game.unit("R1").models[-1], game.profile("R1a").invulnerable) == ("R2", None)
    game.until(4).do("leave_unit", character="R2")
    assert (game.state.play.holder(WEST).id, game.profile("R1a").invulnerable) == ("R2", 4)
    assert [(duty.clause, duty.subjects) for duty in game.pending.duties] == [("S72", ("R2",))]


def test_a_character_that_brings_a_second_shard_sets_off_a_release():
    game = scene(red=[squad(), hero()], holds={WEST: "R2", EAST: "R1c"}, at={"R1": (20, 20), "R2": (20, 22)})
    game.do("join_unit", character="R2", unit="R1").choose("fleet")
    assert game.asked == ("S103", "red")


def test_in_record_mode_a_shard_that_was_handed_over_stays_handed_over():
    game = scene(mode="record", holds={WEST: "R1a"}).do("take_shard", bearer="R2a", shard=WEST)
    assert (game.bearer(WEST), game.state.score["red"], game.cited("S25")[0].verdict) == ("R2a", 1, "foul")


@pytest.mark.parametrize("touched", ["B1", EAST])
def test_without_positions_only_a_charge_can_be_said_to_touch_the_enemy(touched):
    game = scene(holds={WEST: "R1a", EAST: "B1a", CENTRAL: "B1b"})
    assert game.refusal("move_unit", unit="R1", touching=[touched]) == {"W04"}


def test_picking_up_a_shard_that_touches_any_model_of_those_who_hold_the_rest_wins():
    at = {"B1": (20, 20), CENTRAL: (23, 20 + BASE), "R1": (23, 25)}
    game = scene(holds={WEST: "B1a", EAST: "B1a"}, at=at).do("move_unit", unit="R1", by=(0, 2 * BASE - 5))
    assert game.do("take_shard", bearer="R1a", shard=CENTRAL).state.outcome.winner == "red"


def test_a_character_wins_by_bringing_its_shard_to_a_carrier_that_touches_the_third():
    at = {"R1": (20, 20), "R2": (20, 22), CENTRAL: (21.5, 20 - BASE)}
    game = scene(red=[squad(), hero()], holds={WEST: "R2", EAST: "R1c"}, at=at)
    assert game.do("join_unit", character="R2", unit="R1").state.outcome.winner == "red"


def test_a_charge_made_model_by_model_can_win_with_its_last_model():
    at = {"R1": (33, 7), "B1": (30, 10), CENTRAL: (36, 10)}
    game = scene(phase="assault", holds={WEST: "R1a", EAST: "B1a"}, at=at)
    game.do("move_unit", unit="R1", target="B1", to={"R1b": (33, 10 - BASE)})
    assert game.state.outcome is None
    assert game.do("move_unit", unit="R1", target="B1", to={"R1c": (36, 10 - BASE)}).state.outcome.winner == "red"


@pytest.mark.parametrize(("revision", "character"), [(1, (20, 22)), (2, (26, 22))])
def test_a_unit_that_a_character_has_joined_still_makes_its_own_move(revision, character):
    at = {"R1": (20, 20), "R2": (20, 22)}
    game = scene(red=[squad(), hero()], holds={WEST: "R2", EAST: "R1c"}, at=at, rules_revision=revision)
    game.do("join_unit", character="R2", unit="R1").waive().do("roll_distance", unit="R1").throw(123)
    game.do("move_unit", unit="R1", by=(6, 0))
    assert (game.at("R1a"), game.at("R2")) == ((26, 20), character)
    assert game.refusal("move_unit", unit="R1", by=(1, 0)) == {"W03"}
