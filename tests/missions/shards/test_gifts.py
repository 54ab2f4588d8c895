"""The six Gifts, the Great Gift and Gratitude for Loyalty."""

import pytest

from tests.missions.shards.scenes import (
    BASE,
    CENTRAL,
    EAST,
    WEST,
    gifted,
    hero,
    melee,
    scene,
    squad,
    subjugated,
    vehicle,
)


@pytest.mark.clause("S45")
def test_each_held_shard_rolls_its_own_gift_from_central_to_east():
    game = gifted(4, holds={WEST: "B1a", EAST: "B1b", CENTRAL: "G1a"}).throw(1, 2)
    assert [ruling.subjects for ruling in game.cited("S45")] == [("G1", CENTRAL), ("B1", WEST), ("B1", EAST)]
    assert game.state.play.gifts == {"G1": ("reroll",), "B1": ("aura", "haste")}


def test_a_gift_lasts_through_the_next_turn_and_stays_with_the_unit():
    game = gifted(2).until(3).do("report_fall_back", unit="R1").throw(11)
    assert "haste" in game.until(3, "green", "assault").profile("R1a").rules
    assert "haste" not in game.until(4, asked="S30").profile("R1a").rules


@pytest.mark.clause("S46")
def test_gift_one_makes_every_path_within_eighteen_inches_dangerous():
    game = gifted(1).until(3).stand(R1=(20, 20), B1=(41.5, 17), B2=(60, 20))
    assert game.do("move_unit", unit="R1", by=(0, 0.1)).throw(616).unit("R1").models == ("R1a", "R1c")
    game.until(3, "blue").do("move_unit", unit="B1", by=(0, 6))
    assert game.prompt.facts["models"] == ("B1a",)
    assert game.throw(6).do("move_unit", unit="B2", by=(0, 6)).prompt is None


def test_jump_infantry_tests_for_gift_one_only_where_it_starts_and_ends():
    game = gifted(1, blue=[squad(1, type="jump_infantry", move=12)]).until(3, "blue").stand(R1=(20, 20), B1=(41.5, 14))
    assert game.do("move_unit", unit="B1", by=(0, 12)).prompt is None


def test_without_positions_the_mover_is_asked_which_models_came_near_gift_one():
    game = gifted(1).until(3, "blue").do("move_unit", unit="B1").do("attest", choices=["B1b"])
    assert game.throw(1).unit("B1").models == ("B1a", "B1c")


@pytest.mark.clause("S47")
def test_gift_two_adds_a_die_to_each_move_and_must_be_rolled():
    game = gifted(2, red=[squad()]).until(3)
    assert game.refusal("move_unit", unit="R1", by=(6, 0)) == {"W03"}
    assert game.refusal("end_phase") == {"S72"}
    game.do("roll_distance", unit="R1").throw(4).do("move_unit", unit="R1", by=(10, 0)).until(3, phase="shooting")
    assert game.do("roll_distance", unit="R1").throw(2, 3).view.units[0].rolled == {"move": 10, "run": 5}


@pytest.mark.clause("S48")
def test_a_one_on_gift_twos_die_still_adds_its_inch_and_costs_a_model():
    game = gifted(2).until(3).do("roll_distance", unit="R1").throw(1)
    assert game.refusal("choose", choices=["R2a"]) == {"G04"}
    game.choose("R1b")
    assert (game.unit("R1").models, game.view.units[0].rolled) == (("R1a", "R1c"), {"move": 7})


@pytest.mark.clause("S49")
def test_gift_three_throws_the_unit_in_formation_over_whatever_lies_between():
    game = gifted(3, at={"R1": (20, 20), "B1": (20, 25)}).do("scatter", arrow=0).throw(334)
    assert (game.at("R1a"), game.at("R1c"), game.bearer(WEST)) == ((20, 30), (23, 30), "R1a")


def test_gift_three_pulls_a_unit_out_of_close_combat():
    game = melee(holds={WEST: "R1a"}).until(3, asked="S45").throw(3).do("scatter", arrow=180).throw(222)
    assert game.view.combats == ()


@pytest.mark.clause("S50")
def test_gift_three_throws_passengers_out_measuring_from_the_hull():
    game = gifted(3, red=[squad(), vehicle()], aboard={"R1": "R2"}, at={"R2": (20, 20)})
    game.do("scatter", arrow=90).throw(222)
    assert game.at("R1a") == pytest.approx((20 + 50 / 25.4 + 6 + BASE / 2, 20), abs=0.002)
    assert (game.unit("R1").station, game.at("R2"), game.at(WEST)) == ("table", (20, 20), game.at("R1a"))


@pytest.mark.clause("S51")
def test_on_a_hit_the_unit_goes_to_the_central_shard_and_stops_on_touching_it():
    game = gifted(3, at={"R1": (36, 20)}).do("scatter", hit=True).throw(666)
    assert (game.at("R1a"), game.ruling("S102", "").subjects) == ((36, 12.984), (CENTRAL, WEST))


@pytest.mark.clause("S51")
def test_on_a_hit_the_central_holder_goes_toward_the_farther_daughter():
    game = gifted(3, holds={CENTRAL: "R1a"}, at={"R1": (16, 36)}).do("scatter", hit=True).throw(222)
    assert game.at("R1a") == (22, 36)


@pytest.mark.clause("S52", "S53", "S54")
@pytest.mark.parametrize("obstacle", [{"B1": (20, 43.9)}, {"R2": (20, 42.5)}], ids=["enemy", "friend"])
def test_a_mishap_keeps_the_unit_in_place_and_sends_the_shard_the_same_distance(obstacle):
    game = gifted(3, at={"R1": (20, 36)} | obstacle).do("scatter", arrow=0).throw(123, 11)
    assert (game.at("R1a"), game.at(WEST), game.bearer(WEST)) == ((20, 36), (26, 36), None)
    assert game.until(3).do("move_unit", unit="R1", by=(0, -6)).at("R1a") == (20, 30)


def test_after_a_mishap_passengers_stay_aboard_and_do_not_fall_back():
    game = gifted(3, red=[squad(), vehicle()], aboard={"R1": "R2"}, at={"R2": (4, 36)})
    game.do("scatter", arrow=270).throw(222, 66)
    assert (game.unit("R1").station, game.unit("R1").falling_back, game.at(WEST)) == ("embarked", False, (10, 36))


@pytest.mark.clause("S55")
def test_gift_four_pauses_a_roll_for_one_reroll():
    game = gifted(4).until(3, asked="S62").throw(643)
    assert game.prompt.options == ("1:6", "2:4", "3:3")
    game.choose("1:6")
    assert game.throw(2).ruling("S62").verdict == "met"
    assert game.waive().refusal("spend_reroll", unit="R1") == {"S55"}


def test_a_reroll_that_is_declined_is_kept_and_no_die_is_rerolled_twice():
    game = gifted(4, 4, holds={WEST: "R1a", EAST: "R1b"}).do("decline").until(3, asked="S62").throw(661)
    game.choose("1:6")
    assert game.throw(1).prompt.options == ("2:6", "3:1")
    assert game.do("decline").state.play.gifts == {"R1": ("reroll",)}


@pytest.mark.clause("S56")
@pytest.mark.parametrize(
    ("holds", "start", "end"),
    [
        ({WEST: "R1a"}, (20, 36), (26, 36)),
        ({CENTRAL: "R1a"}, (50, 36), (44, 36)),
        ({WEST: "R1a", EAST: "R1c"}, (36, 30), (36, 24)),
    ],
)
def test_gift_five_sends_the_shard_toward_the_farther_daughter_or_failing_that_the_central_one(holds, start, end):
    game = gifted(5, 123, holds=holds, at={"R1": start})
    assert game.at(next(iter(holds))) == end


@pytest.mark.clause("S57", "S27")
def test_failing_gift_fives_test_drops_the_other_shard_too_and_wounds_nobody():
    game = gifted(5, 123, 64, 11, holds={WEST: "R1a", EAST: "R1c"}, at={"R1": (36, 30)})
    assert (game.at(EAST), game.at("R1c"), len(game.unit("R1").models)) == ((39, 30), (39, 28), 3)
    assert game.prompt.key == "S71:2:central_shard"


def test_a_fearless_unit_passes_gift_fives_test():
    assert gifted(5, 123, red=[squad(rules=["fearless"])]).prompt.clause == "S71"


@pytest.mark.clause("S58")
def test_gift_six_is_a_choice_and_a_second_one_picks_another():
    game = gifted(6, holds={WEST: "R1a", EAST: "R1b"})
    game.choose("bs")
    assert game.throw(6).prompt.options == ("furious_charge", "counter_attack")
    game.choose("counter_attack")
    assert (game.profile("R1c").bs, "counter_attack" in game.profile("R1c").rules) == (5, True)


@pytest.mark.clause("S90", "S91", "S92")
def test_the_last_player_of_turn_two_scatters_the_central_shard():
    assert scene(2, asked="S92").do("scatter", hit=True).at(CENTRAL) == (36, 12)
    game = scene(2, asked="S30").throw(4, 1, 6)
    assert (game.asked, CENTRAL in game.state.board) == (("S92", "blue"), False)
    assert game.do("scatter", arrow=90).throw(23).at(CENTRAL) == (41, 12)


@pytest.mark.clause("S93", "S94")
@pytest.mark.parametrize(("roll", "y"), [(23, 7), (66, 0.492)])
def test_a_unit_under_the_central_shard_gives_way_as_far_as_its_edge_and_then_acts_normally(roll, y):
    game = scene(2, asked="S92", red=[squad(rules=["fearless"])], at={"R1": (36, 12)}).do("scatter", hit=True)
    assert game.throw(roll).at("R1a") == (36, y)
    assert game.waive().do("move_unit", unit="R1", by=(0, 1)).unit("R1").falling_back is False


def with_the_great_gift(*boons, **setup):
    game = scene(at={"R1": (36, 12)}, **setup).waive().do("take_shard", bearer="R1a", shard=CENTRAL)
    return game.do("choose_boons", characteristics=boons) if boons else game


@pytest.mark.clause("S95", "S98")
def test_the_central_shard_gives_three_characteristics_and_a_five_up_save_while_it_is_held():
    game = with_the_great_gift("ws", "i", "ld", red=[squad(ld=10)])
    now = game.profile("R1b")
    assert (now.ws, now.i, now.ld, now.bs, now.invulnerable) == (5, 5, 10, 4, 5)
    assert game.do("report_fall_back", unit="R1").profile("R1b").changes == ()


@pytest.mark.clause("S95", "S96")
@pytest.mark.parametrize("forbidden", ["t", "w"])
def test_the_boons_are_three_different_ones_and_not_wounds_or_toughness(forbidden):
    game = with_the_great_gift()
    assert game.refusal("choose_boons", characteristics=["ws", "s", forbidden]) == {"S96"}
    assert game.refusal("choose_boons", characteristics=["ws", "ws", "s"]) == {"S95"}


@pytest.mark.clause("S97")
@pytest.mark.parametrize(("printed", "present"), [(None, 6), (4, 3), (3, 3), (2, 2)])
def test_the_save_improves_no_further_than_three_up(printed, present):
    assert with_the_great_gift("save", "s", "a", red=[squad(save=printed)]).profile("R1a").save == present


@pytest.mark.clause("S99", "S60")
def test_the_central_holder_tests_for_dangerous_terrain_once_a_phase_with_its_five_up_save():
    game = gifted(1, holds={CENTRAL: "R1a"}).until(3).do("move_unit", unit="R1", by=(1, 0)).throw(611, 5, 4)
    assert (game.unit("R1").models, game.prompt) == (("R1a", "R1b"), None)
    game.until(3, phase="shooting").do("roll_distance", unit="R1").throw(1).do("move_unit", unit="R1", by=(1, 0))
    assert game.asked == ("W06", "red")


@pytest.mark.clause("S100")
def test_the_strength_test_is_on_the_unboosted_value_and_the_leadership_test_on_the_boosted_one():
    game = with_the_great_gift("s", "ld", "a", holds={WEST: "R1a"}).until(4, asked="S62")
    assert game.throw(442).ruling("S62").verdict == "met"
    assert game.throw(5).ruling("S23").verdict == "not_met"


@pytest.mark.clause("S106", "S107")
@pytest.mark.parametrize(("reward", "bs", "fleet"), [("bs", 5, False), ("fleet", 4, True)])
def test_two_shards_give_fleet_or_marksmanship_and_a_better_save(reward, bs, fleet):
    game = scene(holds={WEST: "R1a"}, red=[squad(save=5)], at={"R1": (57, 36)}).waive()
    game.do("take_shard", bearer="R1c", shard=EAST).choose(reward)
    now = game.profile("R1b")
    assert (now.bs, "fleet" in now.rules, now.save) == (bs, fleet, 4)


def test_the_two_save_bonuses_stack():
    assert with_the_great_gift("save", "s", "a", holds={WEST: "R1c"}, red=[squad(save=5)]).profile("R1a").save == 3


@pytest.mark.clause("S108")
def test_a_unit_with_two_shards_moves_three_dice_before_gift_twos():
    game = gifted(2, holds={WEST: "R1a", EAST: "R1b"}).until(3).do("roll_distance", unit="R1").throw(456, 2)
    game.stand(R2=(20, 4))
    assert game.refusal("move_unit", unit="R1", by=(0, 17.1)) == {"W03"}
    assert game.do("move_unit", unit="R1", by=(0, 17)).at("R1a") == (6, 25)


@pytest.mark.clause("S109", "S110")
@pytest.mark.parametrize("roll", [252, 444])
def test_a_double_or_a_triple_removes_one_model_and_that_counts_as_a_death(roll):
    game = scene(holds={WEST: "R1a", EAST: "R1b"}).do("roll_distance", unit="R1").throw(roll)
    game.choose("R1b")
    assert (game.unit("R1").models, game.asked) == (("R1a", "R1c"), ("S110", "red"))
    game.throw(1)


def test_a_shard_that_flies_out_of_a_vehicle_parts_from_the_one_left_inside():
    game = gifted(5, 123, holds={WEST: "R1a", EAST: "R1b"}, red=[squad(), vehicle()], aboard={"R1": "R2"})
    assert (game.bearer(WEST), game.bearer(EAST), game.state.play.together) == (None, "R1b", ())


def test_gift_six_and_gratitude_take_only_their_own_options_and_only_from_the_owner():
    gratitude = scene(holds={WEST: "R1a"}, at={"R1": (57, 36)}).do("take_shard", bearer="R1c", shard=EAST)
    for game, foreign in ((gifted(6), "fleet"), (gratitude, "furious_charge")):
        assert game.refusal("choose", choices=[foreign]) == {"G04"}
        assert game.refusal("choose", "blue", choices=["bs"]) == {"G04"}


def test_the_owner_says_which_of_two_equally_far_daughters_the_central_shard_flies_to():
    game = gifted(5, 123, holds={CENTRAL: "R1a"}, at={"R1": (36, 36), "G1": (36, 44), "G2": (36, 46)})
    game.choose(EAST)
    assert game.at(CENTRAL) == (42, 36)


def joined_by_a_gifted_character(*gift):
    game = gifted(*gift, red=[squad(), hero()], holds={WEST: "R2"}, at={"R1": (20, 20), "R2": (20, 22)})
    game = game.do("choose", choices=["bs"]) if gift == (6,) else game
    return game.until(3).do("join_unit", character="R2", unit="R1")


def test_a_character_brings_its_gifts_to_the_unit_that_it_joins():
    assert joined_by_a_gifted_character(6).profile("R2").bs == 5
    assert joined_by_a_gifted_character(2).refusal("move_unit", unit="R1", by=(1, 0)) == {"W03"}
    assert joined_by_a_gifted_character(4).do("spend_reroll", unit="R1").refusal("spend_reroll", unit="R1") == {"S55"}


@pytest.mark.clause("S51")
def test_on_a_hit_the_unit_stops_at_the_hull_that_the_central_shard_rides_in():
    red = [squad(1), squad(), vehicle(hull={"length": 127, "width": 76.2})]
    game = scene(2, asked="S45", red=red, holds={CENTRAL: "R2a", WEST: "R1"}, aboard={"R2": "R3"})
    game.stand(R1=(20, 20), R3=(30, 20)).throw(2, 3).do("scatter", hit=True).throw(666)
    assert (game.at("R1"), game.bearer(WEST)) == (pytest.approx((28.5 - BASE / 2, 20), abs=0.002), "R1")


@pytest.mark.clause("S100")
def test_a_sweeping_advance_is_on_the_unboosted_initiative():
    game = with_the_great_gift("i", "ws", "a").until(3, phase="assault").stand(B1=(36, 15 + BASE))
    game.do("move_unit", unit="R1", target="B1", by=(0, 3)).throw(666).do("report_combat", caused={"R1": 1})
    game.throw(66, 11).do("sweep_unit", unit="R1", target="B1").throw(3, 4)
    assert game.unit("B1").station == "table"


def test_what_a_unit_touched_after_gift_three_is_forgotten_by_the_next_turn():
    game = gifted(3, at={"R1": None}).do("scatter").throw(111).do("attest", holds=False).do("attest", choices=[EAST])
    game.do("attest", holds=False).until(3).do("take_shard", bearer="R1a", shard=CENTRAL)
    assert (game.state.outcome, game.prompt.code) == (None, "touching")


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        (lambda: gifted(1), {"S46": ["aura"]}),
        (lambda: gifted(2), {"S47": ["haste"]}),
        (lambda: gifted(4), {"S55": ["reroll"]}),
        (lambda: gifted(6).do("choose", choices=["furious_charge"]), {"S58": ["furious_charge"]}),
        (lambda: subjugated(1), {"S64": ["ld"], "S65": ["unmodified_leadership"]}),
        (lambda: subjugated(3), {"S66": ["fleet", "furious_charge", "rage", "a"]}),
        (lambda: subjugated(5), {"S69": ["broken_will"]}),
        (
            lambda: with_the_great_gift("ws", "s", "save", red=[squad(save=5, invulnerable=4)]),
            {
                "S59": ["invulnerable"],
                "S95": ["ws", "s"],
                "S97": ["save"],
                "S98": ["invulnerable"],
                "S99": ["perilous"],
            },
        ),
        (
            lambda: (
                scene(holds={WEST: "R1a"}, red=[squad(save=5)], at={"R1": (57, 36)})
                .do("take_shard", bearer="R1c", shard=EAST)
                .do("choose", choices=["bs"])
            ),
            {"S106": ["bs"], "S107": ["save"], "S108": ["moves_3d6"]},
        ),
    ],
)
def test_the_view_names_the_clause_behind_each_change_to_a_carrier(game, changes):
    shown = {}
    for change in game().view.units[0].models[1].profile.changes:
        shown.setdefault(change.clause, []).append(change.of)
    assert shown == {"S41": ["unburdened"], "S43": ["stands_fast"]} | changes


@pytest.mark.clause("S92", "S102")
def test_the_central_shard_sets_off_a_release_if_it_appears_against_a_daughter():
    game = scene(2, asked="S92", at={WEST: (36, 12 + BASE)}).do("scatter", hit=True)
    assert game.ruling("S102", "").subjects == (CENTRAL, WEST)


@pytest.mark.parametrize(("revision", "asked"), [(1, "S58"), (2, "S71")])
def test_gift_six_asks_nothing_after_the_last_turn(revision, asked):
    assert gifted(6, options={"turns": 2}, rules_revision=revision).prompt.clause == asked


def test_the_order_of_play_says_who_rolled_what():
    game = scene(1, asked="S30").throw(4, 1, 6)
    assert game.words(game.ruling("S30")).endswith("(Red: 4; Blue: 1; Green: 6).")
