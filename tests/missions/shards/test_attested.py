"""What the table says is held against the log, and the table is not asked what the log can answer."""

import json
from pathlib import Path

import pytest

from tests.missions.shards.scenes import (
    BASE,
    CENTRAL,
    EAST,
    WEST,
    Table,
    gifted,
    hero,
    melee,
    scene,
    seated,
    squad,
    vehicle,
)


def fault(number, revision):
    [path] = (Path(__file__).parent / "faults").glob(f"{number}-*.json")
    script = json.loads(path.read_text(encoding="utf-8"))
    return Table(script["game"] | {"rules_revision": revision}), script["actions"]


def unplaced(game):
    """Every position is forgotten."""
    loose = [name for name, piece in game.state.board.items() if piece.bearer is None]
    return game.do("set_board", "red", pieces=dict.fromkeys(loose)).set()


def opening(aboard=None, **setup):
    """Red's first Movement phase, with no positions. Its zone ends 18 inches from the west shard's centre."""
    game = seated(**setup).do("deploy_army", aboard=aboard or {})
    return game.do("deploy_army").do("deploy_army").until(1).set()


def onward(game, phase="shooting"):
    return game.until(game.state.turn, phase=phase)


def codes(game):
    return {(ruling.clause, ruling.code) for ruling in game.last.rulings}


# Victory to the Strong


@pytest.mark.clause("S87")
@pytest.mark.parametrize(("revision", "score"), [(1, 1), (2, 2)])
def test_the_winner_takes_the_shard_whose_bearer_fell_to_the_others_blast(revision, score):
    game, actions = fault(4, revision)
    for action in actions:
        if game.asked == ("S103", "red"):
            # Here the game says that the Release hits nobody. Revision 2 does not ask, and hits R1: once, unhurt.
            game.throw(1, 1)
        else:
            game.play(action)
    assert game.waive().state.score == {"red": 0, "blue": score, "green": 0}


def test_it_takes_a_shard_whose_bearer_fell_to_the_blast_of_its_own():
    game = melee(holds={WEST: "R1a", EAST: "B1a"}).do("report_wounds", unit="B1", models=["B1a"])
    game.throw(1, 11, 61, 1).do("choose", choices=["R1a"]).waive().do("report_wounds", unit="R1", models=["R1b", "R1c"])
    game.do("report_combat", caused={"R1": 1, "B1": 2}).waive()
    assert (game.state.play.holder(WEST).id, game.bearer(EAST)) == ("B1", None)


def test_it_takes_a_shard_whose_bearer_died_of_something_else_amid_the_blows():
    game = melee(holds={WEST: "B1a"}).do("report_wounds", unit="B1", models=["B1c"])
    game.do("report_wounds", unit="B1", models=["B1a"], kind="other").waive()
    assert game.do("report_combat", caused={"R1": 1}).waive().state.play.holder(WEST).id == "R1"


def test_a_shard_that_was_shot_loose_before_the_charge_is_not_at_stake():
    game = scene(phase="shooting", holds={WEST: "B1a"}).do("report_wounds", unit="B1", models=["B1a"]).waive()
    onward(game, "assault").do("move_unit", unit="R1", target="B1").do("report_combat", caused={"R1": 1})
    assert game.waive().bearer(WEST) is None


# The result of a combat


def bloodied(**setup):
    """B1 bears the west shard and has lost two wounds to R1, which has lost one."""
    game = melee(holds={WEST: "B1a"}, **setup).do("report_wounds", unit="B1", models=["B1b", "B1c"])
    return game.do("report_wounds", unit="R1", models=["R1c"], by="B1")


@pytest.mark.clause("W12")
@pytest.mark.parametrize(
    ("caused", "code"),
    [
        ({"R1": 1, "B1": 1}, "too_few"),
        ({"R1": 2, "B1": 2}, "too_many"),
        ({"R1": 0}, "too_few"),
        ({"B1": 3}, "too_many"),
    ],
)
def test_a_beaten_carrier_cannot_keep_its_shard_by_a_result_that_the_losses_contradict(caused, code):
    game = bloodied()
    assert (game.refusal("report_combat", "blue", caused=caused), codes(game)) == ({"W12"}, {("W12", code)})
    assert bloodied(rules_revision=1).do("report_combat", "blue", caused=caused).bearer(WEST) == "B1a"


@pytest.mark.parametrize("caused", [{"R1": 2, "B1": 1}, {"B1": 1}])
def test_a_unit_that_is_left_out_of_the_result_is_credited_with_its_wounds(caused):
    assert bloodied().do("report_combat", "blue", caused=caused).waive().state.play.holder(WEST).id == "R1"


def test_wounds_cannot_be_moved_to_another_winner_but_unclaimed_ones_may_be_shared():
    game = melee(holds={WEST: "B1a"}, blue=[squad(5)]).do("move_unit", unit="R2", target="B1")
    game.do("report_wounds", unit="B1", models=["B1b"], by="R1").do("report_wounds", unit="B1", models=["B1c", "B1d"])
    for caused in ({"R1": 0, "R2": 3}, {"R1": 1, "R2": 1}, {"R1": 2, "R2": 2}):
        assert game.refusal("report_combat", caused=caused) == {"W12"}
    assert game.do("report_combat", caused={"R1": 1, "R2": 2}).waive().state.play.holder(WEST).id == "R2"


def test_with_no_losses_reported_the_result_stands_up_to_the_wounds_that_there_are():
    game = melee()
    assert game.refusal("report_combat", caused={"R1": 4}) == {"W12"}
    assert game.do("report_combat", caused={"R1": 3}).asked == ("W13", "blue")


def test_hits_on_a_walker_count_though_they_are_no_wounds():
    game = melee(red=[vehicle(type="walker")], holds={WEST: "B1a"}).do("report_wounds", unit="B1", models=["B1c"])
    assert game.do("report_combat", caused={"R1": 1, "B1": 1}).bearer(WEST) == "B1a"


@pytest.mark.clause("S84")
def test_losses_that_come_after_a_drawn_result_must_fit_it():
    game = melee(holds={WEST: "B1a"}).do("report_combat", caused={"R1": 1, "B1": 1})
    game.do("report_wounds", unit="B1", models=["B1c"])
    assert game.refusal("report_wounds", unit="B1", models=["B1b"]) == {"S84"}


def test_in_record_mode_a_contradicted_result_stands_as_a_foul():
    game = bloodied(mode="record").do("report_combat", caused={"R1": 1, "B1": 1})
    assert (game.ruling("W12", "too_few").verdict, game.bearer(WEST)) == ("foul", "B1a")


# Targets


@pytest.mark.clause("S12")
@pytest.mark.parametrize(("revision", "refused"), [(1, False), (2, True)])
def test_a_fog_roll_does_not_cover_a_victim_far_from_its_target(revision, refused):
    game, (*before, last) = fault(8, revision)
    game.play(*before)
    assert (game.attempt(last).refused, ("S12", "stray") in codes(game)) == (refused, refused)


def aiming(turn=1, **at):
    """R1 has declared G1, one model 9 inches away, and seen it."""
    game = scene(turn, phase="shooting", green=[squad(1), squad()], at={"R1": (20, 15), "G1": (20, 25)} | at)
    game.do("declare_target", unit="R1", target="G1")
    return game.throw(66) if turn == 1 else game


@pytest.mark.parametrize(("turn", "clause"), [(1, "S12"), (3, "W11")])
@pytest.mark.parametrize(("gap", "verdict"), [(14.5, "upheld"), (14.6, "violated")])
def test_a_stray_shot_falls_within_a_blasts_scatter_of_where_the_target_stood(turn, clause, gap, verdict):
    game = aiming(turn, B1=(20 + BASE + gap, 25)).do("report_wounds", unit="G1", models=["G1"], by="R1")
    game.attempt(game.act("report_wounds", unit="B1", models=["B1a"], by="R1"))
    assert game.ruling(clause, "stray").verdict == verdict


def test_leaving_the_shooter_unnamed_or_shooting_a_vehicle_changes_nothing():
    assert aiming().refusal("report_wounds", unit="B1", models=["B1a"]) == {"S12"}
    game = scene(1, phase="shooting", blue=[vehicle()], at={"R1": (20, 15), "G1": (20, 25)})
    game.do("declare_target", unit="R1", target="G1").throw(66)
    assert game.refusal("report_damage", unit="B1", result="wrecked", by="R1") == {"S12"}


def test_the_target_and_the_shooter_itself_need_no_ruling():
    game = aiming().do("report_wounds", unit="R1", models=["R1a"], by="R1")
    assert not game.do("report_wounds", unit="G1", models=["G1"]).cited("S12", "stray")


def test_without_positions_a_stray_loss_is_attested_unless_the_log_rules_it_out():
    game = unplaced(scene(1, phase="shooting")).do("declare_target", unit="R1", target="G1").throw(66)
    game.do("attest", holds=True).do("report_wounds", unit="B1", models=["B1a"], by="R1")
    assert game.ruling("S12", "stray").origin == "attested"

    game = onward(opening()).do("declare_target", unit="R1", target="G1").throw(66).do("attest", holds=True)
    assert game.refusal("report_wounds", unit="B1", models=["B1a"], by="R1") == {"S12"}


@pytest.mark.parametrize(("revision", "blamed"), [(1, ("R1",)), (2, ("B1",))])
def test_losses_in_the_fog_with_no_shooter_are_refused_without_blaming_one(revision, blamed):
    game = scene(1, phase="shooting", rules_revision=revision)
    assert game.refuse(game.act("report_wounds", unit="B1", models=["B1a"]))["S12"].subjects == blamed
    assert game.do("report_wounds", unit="B1", models=["B1a"], kind="other").unit("B1").models == ("B1b", "B1c")


def test_the_unit_that_did_aim_at_the_victim_and_lost_it_in_the_fog_is_named():
    game = scene(1, phase="shooting").do("declare_target", unit="R2", target="B1").throw(11)
    assert game.refuse(game.act("report_wounds", unit="B1", models=["B1a"]))["S13"].subjects == ("R2",)


def test_a_unit_that_is_in_reserve_or_has_run_shot_nobody():
    game = scene(2, phase="shooting", red=[squad(), squad(reserve="reserve")])
    game.do("roll_distance", unit="R1").throw(3).do("move_unit", unit="R1", by=(0, 3))
    for by in ({"by": "R1"}, {"by": "R2"}, {}):
        assert game.refusal("report_wounds", unit="B1", models=["B1a"], **by) == {"W11"}


# How far a unit can be


@pytest.mark.clause("S16")
@pytest.mark.parametrize("move", [{"distance": 6}, {}, {"by": (0, 6)}])
def test_one_move_does_not_take_a_unit_from_its_zone_to_a_shard(move):
    game = opening().do("move_unit", unit="R1", **move)
    assert game.refuse(game.act("take_shard", bearer="R1a", shard=WEST))["S16"].facts["short"] == pytest.approx(
        18 - 6 - BASE / 2, abs=0.11
    )
    assert opening(rules_revision=1).do("move_unit", unit="R1", **move).do("take_shard", bearer="R1a", shard=WEST)


@pytest.mark.parametrize("said", [WEST, "R2"])
def test_nor_can_it_be_said_to_touch_what_is_out_of_its_reach(said):
    game = opening().stand(R2=(12, 40))
    assert game.refusal("move_unit", unit="R1", distance=6, touching=[said]) == {"W03"}


def test_nor_charge_an_army_that_has_not_left_its_zone():
    game = onward(opening().do("move_unit", unit="R1", distance=6), "assault")
    assert game.refusal("move_unit", unit="R1", target="G1") == {"W03"}


def test_nor_board_or_join_what_it_cannot_have_reached():
    game = opening(red=[squad(), vehicle(), hero()]).stand(R2=(12, 40)).do("move_unit", unit="R1", distance=6)
    assert game.refusal("embark_unit", unit="R1", transport="R2") == {"W07"}
    game.do("move_unit", unit="R3", distance=6).stand(R1=(40, 20))
    assert game.refusal("join_unit", character="R3", unit="R1") == {"W08"}


@pytest.mark.parametrize(("last", "stands"), [(5.3, False), (5.6, True)])
def test_moves_add_up_and_the_shard_is_reached_after_seventeen_and_a_half_inches(last, stands):
    game = opening(red=[squad(type="bike")]).do("move_unit", unit="R1", distance=6)
    onward(game).do("declare_target", unit="R1", target="G1").throw(11)
    game.until(2).do("move_unit", unit="R1", distance=last)
    # The charge that it might have made with no entry counts as 6 inches.
    assert game.attempt(game.act("take_shard", bearer="R1a", shard=WEST)).refused is not stands


def test_passengers_are_followed_with_their_transport():
    game = opening({"R1": "R2"}, red=[squad(), vehicle()]).do("move_unit", unit="R2", distance=8)
    assert game.refusal("disembark_unit", unit="R1", touching=[WEST]) == {"W03"}


def test_a_last_known_position_counts_until_a_movement_phase_passes_with_no_entry():
    game = scene(at={"R1": (12, 20)})
    assert game.refusal("move_unit", unit="R1", touching=[WEST]) == {"W03"}
    game.until(4).do("move_unit", unit="R1", touching=[WEST]).do("take_shard", bearer="R1a", shard=WEST)


def test_a_unit_whose_moves_are_not_entered_or_whose_place_is_wiped_may_be_anywhere():
    opening().until(2).do("move_unit", unit="R1", distance=1).do("take_shard", bearer="R1a", shard=EAST)
    opening().do("move_unit", unit="R1").stand(R1=None).do("take_shard", bearer="R1a", shard=EAST)


def test_a_carrier_is_not_asked_about_shards_that_are_too_far_from_the_one_that_it_took():
    game = scene(at={"R1": (12, 30)}).do("move_unit", unit="R1").do("take_shard", bearer="R1a", shard=WEST)
    assert (game.prompt, game.ruling("S18", "touching").origin) == (None, "computed")


def test_the_fog_is_not_asked_about_a_target_that_is_certainly_out_of_sight():
    """The zones of red and green are 21.9 inches apart, and R1 has come 6 nearer at most."""
    game = onward(opening().do("move_unit", unit="R1").do("move_unit", unit="R2"))
    assert game.do("declare_target", unit="R1", target="G1").throw(23).ruling("S12").verdict == "not_met"
    game.do("declare_target", unit="R2", target="G1").throw(33)
    assert game.refusal("attest", number=10) == {"G04"}
    assert game.do("attest", number=17).ruling("S12").verdict == "met"


def test_a_short_fall_back_from_the_zone_cannot_reach_the_edge():
    assert opening().do("report_fall_back", "blue", unit="B1").throw(23).prompt is None
    assert opening().do("report_fall_back", "blue", unit="B1").throw(33).asked == ("W14", "blue")


# Who is near


def second_shard(**setup):
    game = unplaced(scene(holds={WEST: "R1a"}, **setup)).do("move_unit", unit="R1", touching=[EAST])
    return game.do("take_shard", bearer="R1b", shard=EAST).do("choose", choices=["fleet"])


@pytest.mark.clause("S102")
@pytest.mark.parametrize("named", [[], ["R1"]])
def test_the_release_hits_the_carrier_whether_or_not_the_table_names_it(named):
    game = second_shard()
    assert ("R1" in game.prompt.options, game.prompt.known) == (False, ("R1",))
    assert "Counted already: R1." in game.mission.words("en").prompt(game.prompt)
    assert (game.do("attest", choices=named).asked, game.prompt.subjects) == (("S103", "red"), ("R1",))


def test_in_the_first_revision_it_could_hit_nobody():
    assert second_shard(rules_revision=1).do("attest", choices=[]).prompt is None


def test_two_lone_bearers_that_meet_touch_and_are_both_hit():
    game = unplaced(scene(holds={WEST: "R1", EAST: "R2"}, red=[squad(1), squad(1), squad()]))
    game.do("move_unit", unit="R1", touching=["R2"]).do("attest", holds=False)
    assert (game.prompt.code, game.prompt.known) == ("within", ("R1", "R2"))


def test_a_unit_that_was_said_to_touch_nothing_does_not_pick_a_shard_up():
    game = unplaced(scene()).do("move_unit", unit="R1", touching=[])
    assert game.refusal("take_shard", bearer="R1a", shard=WEST) == {"S16"}


def test_two_enemy_carriers_that_are_not_fighting_are_not_linked():
    game = unplaced(scene(phase="assault", holds={WEST: "R1a", EAST: "B1a", CENTRAL: "G1a"}))
    game.do("move_unit", unit="R1", target="B1", touching=["B1"])
    assert (game.ruling("S18", "linked").verdict, game.state.outcome) == ("not_met", None)


@pytest.mark.parametrize(("radius", "known"), [(1, ()), (2, ("B1",))])
def test_a_bearers_blast_of_two_inches_reaches_its_own_unit(radius, known):
    game = unplaced(scene(phase="shooting", holds={WEST: "B1a"})).do("report_wounds", unit="B1", models=["B1a"])
    assert game.throw(radius).prompt.known == known


def test_the_blast_of_a_lone_bearer_reaches_the_unit_that_was_fighting_it():
    game = unplaced(melee(holds={WEST: "B1"}, blue=[squad(1), squad()])).do("report_wounds", unit="B1", models=["B1"])
    assert game.throw(1).prompt.known == ("R1",)


def test_an_explosion_reaches_some_model_of_the_unit_that_was_fighting_the_vehicle():
    game = unplaced(melee(blue=[vehicle()])).do("report_damage", unit="B1", result="explodes").throw(1)
    assert game.do("attest", choices=[]).asked == ("W17", "red")
    assert game.refusal("attest", number=0) == {"G04"}


def charging_the_aura(size, **setup):
    game = unplaced(gifted(1, blue=[squad(size), squad()], **setup).until(3, "blue", "assault"))
    return game.do("move_unit", unit="B1", target="R1")


@pytest.mark.clause("S46")
def test_a_unit_that_charges_the_holder_of_gift_one_has_come_within_its_reach():
    game = charging_the_aura(3)
    assert (game.asked, game.prompt.count) == (("W06", "blue"), 3)
    assert charging_the_aura(3, rules_revision=1).do("attest", choices=[]).prompt is None


def test_one_that_can_stretch_beyond_that_reach_names_at_least_one_model():
    game = charging_the_aura(10)
    assert game.refusal("attest", choices=[]) == {"G04"}
    assert game.do("attest", choices=["B1a", "B1b"]).prompt.count == 2


def test_so_has_a_friend_that_ends_its_move_touching_the_holder():
    game = unplaced(gifted(1).until(3)).do("move_unit", unit="R2", touching=[WEST])
    assert game.asked == ("W06", "red")
