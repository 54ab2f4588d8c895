"""Morale, and what bearing a shard does to a unit's mind."""

import pytest

from tests.missions.shards.scenes import BASE, CENTRAL, WEST, hero, scene, squad, subjugated, vehicle


def carrier(**setup):
    return scene(3, "blue", "shooting", **{"holds": {WEST: "R1a"}, "at": {"R1": (20, 20)}} | setup)


@pytest.mark.clause("W13", "W14")
def test_losing_a_quarter_calls_for_a_test_and_a_failure_falls_back_until_it_regroups():
    game = (
        carrier(holds={}, red=[squad(4)]).do("report_wounds", unit="R1", models=["R1d"]).do("end_phase").throw(55, 12)
    )
    assert game.at("R1a") == (20, 17)
    assert game.until(4, asked="W14").throw(66, 11).at("R1a") == (20, 15)
    assert game.until(5, asked="W14").throw(45).unit("R1").falling_back is False


def test_less_than_a_quarter_calls_for_no_test():
    assert carrier(red=[squad(5)]).do("report_wounds", unit="R1", models=["R1d"]).do("end_phase").prompt is None


@pytest.mark.parametrize(
    ("army", "enemy", "regroups"),
    [
        (squad(), (60, 30), False),
        (squad(rules=["always_regroups"]), (60, 30), True),
        (squad(rules=["always_regroups"]), (20, 24), False),
    ],
)
def test_regrouping_needs_half_the_unit_unless_it_always_regroups_and_no_enemy_near(army, enemy, regroups):
    game = carrier(holds={}, red=[army]).do("report_wounds", unit="R1", models=["R1b", "R1c"]).do("end_phase")
    game.throw(66, 11).stand(B1=enemy).until(4, asked="S30").throw(6, 2, 1)
    assert game.unit("R1").falling_back != regroups
    assert regroups or game.prompt.key == "W14:4:R1"


def test_a_unit_that_falls_back_to_the_edge_is_gone():
    assert (
        carrier(holds={}, at={"R1": (20, 5)}).do("take_test", unit="R1").throw(66, 23).unit("R1").station == "destroyed"
    )


@pytest.mark.clause("S43", "S44", "S61")
def test_a_carrier_that_fails_a_test_stands_and_each_model_saves_against_a_wound():
    game = carrier().do("take_test", unit="R1").throw(55, 326)
    game.choose("R1b")
    assert (game.unit("R1").models, game.at("R1a"), game.bearer(WEST)) == (("R1a", "R1c"), (20, 20), "R1a")
    assert game.do("end_phase").prompt is None


def test_models_that_save_differently_roll_apart_and_the_best_leadership_counts():
    game = scene(red=[squad(2, save=5), hero(save=2, ld=10)], holds={WEST: "R1a"}, at={"R1": (20, 20), "R2": (20, 22)})
    game.do("join_unit", character="R2", unit="R1").do("take_test", unit="R1").throw(55)
    assert game.prompt is None
    game.do("take_test", unit="R1").throw(56, 55, 1)
    assert (game.unit("R1").models, game.unit("R2").station) == (("R1a", "R1b"), "destroyed")


@pytest.mark.clause("S62")
def test_a_fearless_carrier_passes_morale_but_still_faces_subjugation():
    game = carrier(red=[squad(rules=["fearless"])]).do("take_test", unit="R1")
    assert game.prompt is None
    assert game.until(4, asked="S62").throw(443).ruling("S62").verdict == "not_met"


@pytest.mark.clause("S59", "S60")
def test_a_carrier_has_no_invulnerable_save_but_the_great_gifts():
    def wounded(needing):
        return {"unit": "R1", "saves": [{"kind": "invulnerable", "needing": needing}]}

    army = [squad(invulnerable=4)]
    assert not carrier(red=army, holds={}).do("report_wounds", **wounded(4)).last.refused
    assert carrier(red=army).refusal("report_wounds", **wounded(5)) == {"S59"}
    game = carrier(red=army, holds={CENTRAL: "R1a"})
    assert game.refusal("report_wounds", **wounded(4)) == {"S59"}
    game.do("report_wounds", **wounded(5))


@pytest.mark.clause("S62")
@pytest.mark.parametrize(("wounds", "asked"), [(True, "W15"), (False, "S63")])
def test_failing_subjugation_wounds_the_unit_unless_the_club_reads_it_gently(wounds, asked):
    game = scene(3, asked="S62", holds={WEST: "R1a"}, options={"subjugation_wounds": wounds})
    assert game.throw(442).prompt.clause == asked


@pytest.mark.clause("S63")
@pytest.mark.parametrize(
    ("die", "results"),
    [
        ("d6", "leadership_7 leadership_7 frenzy frenzy broken_will broken_will"),
        ("d3", "leadership_7 " * 4 + "frenzy frenzy"),
    ],
)
def test_the_table_is_read_off_a_d6_or_a_literal_d3(die, results):
    rolled = [subjugated(face, options={"subjugation_die": die}).view.units[0].subjugation for face in range(1, 7)]
    assert rolled == results.split()


@pytest.mark.clause("S64", "S65")
@pytest.mark.parametrize("printed", [5, 10])
def test_leadership_becomes_an_unmodified_seven_until_the_turn_ends(printed):
    game = subjugated(1, red=[squad(ld=printed)]).waive().do("take_test", unit="R1", modifier=-3)
    assert game.throw(34).ruling("W13").verdict == "met"
    assert game.until(4, asked="S62").prompt.facts["needing"] == printed


def frenzied(enemy=(20, 30), **setup):
    return subjugated(3, red=[squad(1)], holds={WEST: "R1"}, at={"R1": (20, 20), "B1": enemy}, **setup)


@pytest.mark.clause("S66")
def test_frenzy_gives_three_rules_and_an_attack_and_rage_overrides_the_pull():
    game = frenzied()
    assert ({"fleet", "furious_charge", "rage"} <= set(game.profile("R1").rules), game.profile("R1").a) == (True, 2)
    assert frenzied().do("move_unit", unit="R1", by=(5.367, -2.683)).refusal("end_phase") == {"S66"}
    game.do("move_unit", unit="R1", by=(0, 6)).do("end_phase").do("roll_distance", unit="R1").throw(1)
    assert game.refusal("move_unit", unit="R1", by=(0, -1)) == {"S66"}
    game.do("move_unit", unit="R1", by=(0, 1)).do("end_phase").do("move_unit", unit="R1", target="B1", by=(0, 3 - BASE))
    assert game.view.combats == (("R1", "B1"),)


def test_rage_is_ignored_inside_a_vehicle():
    game = subjugated(3, red=[squad(), vehicle()], aboard={"R1": "R2"})
    assert [duty.clause for duty in game.pending.duties] == ["S72"]


@pytest.mark.clause("S67")
def test_a_frenzied_unit_must_charge_the_nearest_enemy_of_either_opponent():
    game = frenzied((20, 25)).until(3, phase="assault").stand(G1=(20, 16))
    assert game.refusal("end_phase") == {"S67"}
    assert game.refusal("move_unit", unit="R1", target="B1", by=(0, 5 - BASE)) == {"S67"}
    game.do("move_unit", unit="R1", target="B1", by=(0, 5 - BASE), obstacle="enemy_out_of_sight")


@pytest.mark.clause("S68")
def test_it_makes_the_whole_charge_move_even_when_it_cannot_reach():
    game = frenzied().until(3, phase="assault")
    assert game.refusal("move_unit", unit="R1", target="B1", by=(0, 5)) == {"S68"}
    game.do("move_unit", unit="R1", target="B1", by=(0, 6))
    assert (game.view.combats, game.do("end_phase").state.active) == ((), "blue")


def test_without_positions_a_frenzied_charge_is_asked_whether_it_arrived():
    game = frenzied().until(3, phase="assault").do("move_unit", unit="R1", target="B1").do("attest", holds=False)
    assert game.view.combats == ()


def shaken(**setup):
    return subjugated(5, **setup).until(3, phase="shooting")


@pytest.mark.clause("S69")
def test_with_a_broken_will_each_model_needs_a_four_to_attack():
    game = shaken()
    assert game.refusal("report_wounds", unit="B1", models=["B1a"], by="R1") == {"S69"}
    game.do("declare_target", unit="R1", target="B1").throw(436).do("report_wounds", unit="B1", models=["B1a"], by="R1")
    assert game.ruling("S69", "roll").facts["willing"] == ("R1a", "R1c")
    cowed = shaken().do("declare_target", unit="R1", target="B1").throw(123)
    assert cowed.refusal("report_wounds", unit="B1", models=["B1a"], by="R1") == {"S69"}


@pytest.mark.clause("S70")
def test_a_bearer_that_fails_attacks_itself_in_every_own_assault_phase_and_nobody_else():
    game = shaken(red=[squad(1, a=2, w=2)], holds={WEST: "R1"}).do("declare_target", unit="R1", target="B1").throw(3)
    game.do("end_player_turn").throw(43, 4, 2)
    assert game.state.play.models["R1"].wounds == 1
    assert game.until(4, phase="shooting").refusal("report_wounds", unit="B1", by="R1") == {"S70"}
    assert game.do("end_player_turn").asked == ("S70", "red")


@pytest.mark.parametrize(("shot", "tests"), [(["R1a"], False), (["R1a", "R1h"], True)])
def test_the_quarter_is_of_the_models_that_began_the_phase_whatever_the_bearers_blast_kills(shot, tests):
    game = carrier(red=[squad(8)]).do("report_wounds", unit="R1", models=shot).throw(1, 22, 6666, 1111)
    game.choose("R1b", "R1c", "R1d", "R1e")
    assert (game.do("end_phase").prompt is not None) == tests


@pytest.mark.clause("S44", "S61")
def test_a_failed_test_wounds_each_model_once_so_a_tough_one_cannot_take_them_all():
    game = scene(red=[squad(), hero(w=3)], holds={WEST: "R1a"}, at={"R1": (20, 20), "R2": (20, 22)})
    game.do("join_unit", character="R2", unit="R1").do("take_test", unit="R1").throw(66, 1166)
    assert game.refusal("choose", choices=["R2", "R2"]) == {"G04"}
    game.choose("R2", "R1c")
    assert (game.unit("R1").models, game.state.play.models["R2"].wounds) == (("R1a", "R1b", "R2"), 2)


def test_a_leadership_of_nought_is_tested_as_it_is():
    assert scene(3, asked="S62", red=[squad(ld=0)], holds={WEST: "R1a"}).prompt.facts["needing"] == 0


def test_a_short_charge_stops_an_inch_from_every_enemy_and_not_only_from_its_target():
    game = frenzied((20, 27.484), green=[squad(1)]).until(3, phase="assault").stand(G1=(17.5, 27.1))
    assert game.refusal("move_unit", unit="R1", target="B1", by=(-1.17, 5.885)) == {"W04"}
    assert game.do("move_unit", unit="R1", target="B1", by=(0, 5.5)).view.combats == ()


@pytest.mark.clause("S69", "S70")
def test_causing_no_wounds_in_a_combat_does_not_spare_the_bearer_its_roll():
    game = shaken(at={"R1": (20, 20), "B1": (20, 23 + BASE)}).until(3, phase="assault")
    game.do("move_unit", unit="R1", target="B1", by=(0, 3)).do("report_combat", caused={"R1": 0, "B1": 0})
    assert "attacks_itself" in game.throw(366).profile("R1a").rules


@pytest.mark.clause("S66")
def test_rage_takes_hold_of_a_unit_that_gets_out_before_its_transport_moves():
    army, at = [squad(1), vehicle()], {"R2": (20, 20), "B1": (20, 35)}
    game = subjugated(3, red=army, holds={WEST: "R1"}, aboard={"R1": "R2"}, at=at)
    assert game.do("disembark_unit", unit="R1", at=(20, 23)).refusal("end_phase") == {"S66"}
    assert game.do("move_unit", unit="R1", by=(0, 6)).do("end_phase").state.phase == "shooting"
