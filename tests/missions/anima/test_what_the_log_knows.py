"""Without positions, the table's word is held against the log. Bases are 30 mm, 1.181″ across, unless a test says."""

import pytest

from tests.support.anima_games import (
    END_TURN,
    act,
    blue,
    football,
    football_at_altars,
    football_at_deployment,
    kill,
    leaders_at_deployment,
    red,
    walk,
)

PASS = act("pass", "R1", receiver="R2")
NOWHERE = {"R1": None, "R2": None, "B1": None, "B2": None}


def run(model, **fields):
    return act("move", model, kind="run", **fields)


def blow(model, by):
    return act("lose_lp", model, lp=2, source="melee", by=by)


def carrying(**setup):
    """R1 has just picked the artifact up at the centre, and nobody has a position."""
    game = football(NOWHERE, **setup)
    game.play(act("pick_up", "R1"))
    return game


def leaders_at(first, second, **setup):
    game = leaders_at_deployment(**setup)
    game.play(act("deploy", "R1", from_centre=first), act("deploy", "B2", from_centre=second))
    game.play(red("end_deployment"), blue("end_deployment"))
    return game


@pytest.mark.parametrize(
    ("first", "second", "refusal"),
    [
        ({"from_centre": 7}, {"from_centre": 8}, {"L04"}),
        ({"from_centre": 7}, {"from_centre": 8, "from_enemy": 18}, {"L04"}),
        ({"from_centre": 7}, {"at": (24, 32.787)}, {"L04"}),
        ({"at": (24, 16.409)}, {"from_centre": 8}, {"L04"}),
        ({"from_centre": 9}, {"from_centre": 8.9}, {"L04"}),
        ({"from_centre": 9}, {"from_centre": 8.95}, set()),
        ({"from_centre": 9}, {"from_centre": 10, "from_enemy": 19}, set()),
        ({"from_centre": 9}, {"from_centre": 10, "from_enemy": 20}, {"G04"}),
    ],
)
def test_leaders_are_no_farther_apart_than_the_sum_of_their_distances_from_the_altar(first, second, refusal):
    game = leaders_at_deployment()
    game.play(act("deploy", "R1", **first))
    decision = game.attempt(act("deploy", "B2", **second))
    assert {ruling.clause for ruling in decision.rulings if decision.refused} == refusal


def test_a_refusal_by_the_log_tells_the_bound_that_settled_it():
    """7 and 8 inches to either side of the altar make 15."""
    game = leaders_at_deployment()
    game.play(act("deploy", "R1", from_centre=7))
    refusal = game.refuse(act("deploy", "B2", from_centre=8))["L04"]
    assert game.words(refusal).endswith("at most 15″.")
    assert game.words(refusal, "ru").endswith("не больше 15″.")


def test_revision_1_takes_each_figure_alone():
    assert leaders_at(7, 8, rules_revision=1).state.turn == 1


def test_in_record_mode_figures_that_disagree_stand_as_a_foul():
    assert leaders_at(7, 8, mode="record").ruling("L04").verdict == "foul"


def test_a_leader_near_its_edge_cannot_be_near_the_altar():
    # Its far side is 6.181″ from the edge, and so 17.819″ from the centre of a 48″ table.
    assert set(leaders_at_deployment().refuse(act("deploy", "R1", from_edge=5))) == {"L02"}


def test_a_model_in_the_ordinary_zone_is_twenty_inches_from_the_spot():
    game = football_at_deployment()
    assert set(game.refuse(act("deploy", "R1", from_centre=15))) == {"G04"}
    game.play(act("deploy", "R3", from_centre=15), act("deploy", "B1", from_centre=20))


def test_altars_on_one_circle_are_no_farther_apart_than_its_diameter():
    game = football_at_altars()
    game.play(red("place_altar"), red("attest", choices=["south"]))
    assert set(game.refuse(blue("place_altar", from_altar=25))) == {"G04"}
    game.play(blue("place_altar", from_altar=24))


@pytest.mark.clause("L10")
def test_nobody_is_asked_about_the_centre_when_the_leaders_moves_settle_it():
    game = leaders_at(9, 12)
    game.play(walk("R1", distance=2), walk("B2", distance=8), *END_TURN)
    assert (game.ruling("L10").verdict, game.ruling("L10").origin) == ("not_met", "computed")
    assert (game.prompt.seat, set(game.refuse(blue("attest", number=3)))) == ("blue", {"G04"})
    game.play(blue("attest", number=4), walk("R1", distance=0.5), walk("B2", distance=1), *END_TURN)
    assert (game.prompt, game.view.zone_turns) == (None, {"red": 0, "blue": 2})


def test_a_leader_whose_move_was_not_entered_may_be_anywhere():
    game = leaders_at(12, 12)
    game.play(*END_TURN, red("attest", number=0), blue("attest", holds=False))
    assert game.view.zone_turns == {"red": 1, "blue": 0}


def test_one_move_from_the_zone_does_not_reach_the_artifact_and_two_do():
    game = football(NOWHERE)
    game.play(run("R1", distance=12))
    assert set(game.refuse(act("pick_up", "R1"))) == {"F15"}
    assert game.offered("red")["pick_up"] == {"model": ("R2",)}
    game.play(*END_TURN, walk("R1", distance=8), act("pick_up", "R1"))


@pytest.mark.parametrize(
    "doubt", [act("displace", "R1", cause="neutral"), red("set_board", pieces={"R1": None})], ids=lambda a: a["type"]
)
def test_a_displacement_or_setting_the_board_clears_what_the_log_knew(doubt):
    game = football(NOWHERE)
    game.play(walk("R1", distance=1), doubt, act("pick_up", "R1"))
    assert game.view.carrier == "R1"


def test_a_move_to_a_known_point_is_held_against_where_the_model_was():
    assert set(football(NOWHERE).refuse(walk("R1", (36, 22)))) == {"A05"}


@pytest.mark.parametrize(("distance", "asked"), [(9.5, False), (9.6, True)])
def test_a_carrier_is_asked_about_the_altar_only_if_its_move_could_reach(distance, asked):
    # It starts up to 1.231″ from the centre, and touches an altar from 12 - 1.231″.
    game = carrying()
    game.play(run("R1", distance=distance))
    assert (game.prompt is not None) == asked


def test_a_short_pass_from_the_centre_cannot_score():
    game = carrying()
    game.play(PASS | {"distance": 5}, blue("decline"))
    assert (game.prompt, game.view.carrier, game.ruling("F18").origin) == (None, "R2", "computed")


@pytest.mark.clause("A18")
def test_the_killer_of_a_carrier_at_the_centre_is_not_believed_to_touch_an_altar():
    game = carrying()
    game.play(kill("R1", "melee", by="B1"), act("pick_up", "B1"))
    assert set(game.refuse(blue("attest", holds=True))) == {"A18"}
    game.play(blue("attest", holds=False))


def test_a_model_still_by_its_zone_can_neither_receive_from_the_centre_nor_strike_there_nor_intercept():
    game = carrying()
    game.play(walk("R2", distance=1), walk("B1", distance=1))
    assert set(game.refuse(PASS)) == {"F44"}
    assert set(game.refuse(blow("R1", "B1"))) == {"A10"}
    game.play(act("displace", "R2", cause="neutral"), PASS | {"distance": 3})
    assert game.offered("blue")["intercept"] == {"model": ("B2",)}


@pytest.mark.clause("F52")
@pytest.mark.parametrize("fight", [blow("R1", "B1"), blow("B1", "R1"), act("move", "R1", kind="charge", distance=3)])
def test_a_carrier_cannot_pass_straight_after_a_blow_or_its_charge(fight):
    game = carrying()
    game.play(fight)
    ruling = game.refuse(PASS)["F52"]
    assert (ruling.origin, "pass" in game.offered("red")) == ("computed", False)
    assert "a blow or a charge in turn 1" in game.words(ruling)


def test_under_revision_1_it_could():
    carrying(rules_revision=1).play(blow("R1", "B1"), PASS)


@pytest.mark.parametrize(
    "parting",
    [walk("B1"), walk("R1", distance=2), kill("B1"), act("displace", "B1", cause="neutral")],
    ids=lambda action: f"{action['type']} {action['model']}",
)
def test_a_melee_ends_when_either_model_moves_or_dies(parting):
    game = carrying()
    game.play(blow("R1", "B1"), walk("B2"))
    assert set(game.refuse(PASS)) == {"F52"}
    game.play(parting, PASS)


def test_only_the_carriers_melee_outlasts_the_turn():
    game = carrying()
    game.play(blow("R1", "B1"), blow("R2", "B2"))
    assert set(game.refuse(PASS)) == {"F52", "F53"}
    game.play(*END_TURN)
    assert set(game.refuse(PASS)) == {"F52"}
    game.play(red("set_board", pieces={"B1": None}), PASS)


def test_a_model_in_a_logged_melee_cannot_intercept():
    game = football(NOWHERE | {"R3": None})
    game.play(act("pick_up", "R1"), blow("B1", "R3"), PASS)
    assert game.offered("blue")["intercept"] == {"model": ("B2",)}
    assert "F50" in game.refuse(act("intercept", "B1"))
