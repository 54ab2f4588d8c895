"""Activations, which are checked only in a game that asks for it."""

import pytest

from tests.support.anima_games import END_TURN, act, blue, football, football_at_deployment, kill, red, walk

CHECKED = {"check_activations": True}
APART = {"R1": (36, 23), "R2": (30, 23), "R3": (10, 10), "B1": (50, 40), "B2": (60, 40)}


def checked(positions=APART, **setup):
    return football(positions, base_game=CHECKED, **setup)


def activations(*models):
    return [act("activate", model) for model in models]


def test_the_order_is_free_unless_the_game_asks_for_the_check():
    game = football(APART)
    game.play(walk("R1", (36, 23.5)), walk("R2"), act("pick_up", "R1"))
    assert "activate" not in game.offered("red")
    assert game.refuse(act("activate", "R3"))["A17"].code == "unchecked"


@pytest.mark.clause("A17")
@pytest.mark.parametrize(("first", "same_side", "other_side"), [("R1", "R2", "B1"), ("B1", "B2", "R1")])
def test_either_seat_may_begin_and_then_they_alternate(first, same_side, other_side):
    game = checked()
    game.play(walk(first))
    assert game.refuse(walk(same_side))["A17"].code == "turn"
    game.play(act("activate", other_side), walk(same_side))


def test_a_model_acts_in_one_activation_and_has_another_next_turn():
    game = checked()
    game.play(walk("R1", (36, 23.5)), act("pick_up", "R1"), walk("B1"))
    assert "pass" not in game.offered("red")
    for late in (act("pass", "R1", receiver="R2"), act("displace", "R1", cause="own_special"), *activations("R1")):
        assert game.refuse(late)["A17"].code == "once"
    game.play(*END_TURN, act("pass", "R1", receiver="R2"))


def test_a_receiver_passes_on_only_if_its_activation_is_still_to_come():
    game = checked()
    game.play(act("pick_up", "R1"), act("pass", "R1", receiver="R2"), *activations("B1"))
    game.play(act("pass", "R2", receiver="R1"), *activations("B2"))
    assert game.view.carrier == "R1"
    assert set(game.refuse(act("pass", "R1", receiver="R2"))) == {"A17"}


def test_an_interception_and_a_killers_pick_up_need_no_activation():
    game = checked(APART | {"B1": (33, 24), "R3": (33, 21.819)})
    game.play(*activations("R3", "B1"), act("pick_up", "R1"), act("pass", "R1", receiver="R2"), act("intercept", "B1"))
    game.play(kill("B1", "melee", by="R3"), act("pick_up", "R3"))
    assert game.view.carrier == "R3"


@pytest.mark.parametrize("way_out", [[blue("end_turn")], [kill("B2")], [act("hypnotise", "B2", seat="red")]])
def test_a_seat_goes_on_alone_when_the_other_is_done(way_out):
    game = checked()
    game.play(*activations("R1", "B1", "R2"))
    assert game.offered("red")["move"]["model"] == ("R2",)
    assert game.offered("blue")["activate"]["model"] == ("B2",)
    game.play(*way_out, walk("R3"))


def test_ending_the_turn_gives_up_the_activations_that_are_left():
    game = checked()
    game.play(red("end_turn"), walk("B1"))
    assert "move" not in game.offered("red")
    assert game.refuse(walk("R1"))["A17"].code == "finished"


def test_an_infiltrator_can_spend_its_activation_unrevealed():
    game = football_at_deployment({"R1": {"deployment": "infiltrate"}, "B1": {}, "B2": {}}, base_game=CHECKED)
    game.play(act("infiltrate", "R1", counters=[None, None]), blue("end_deployment"), *activations("B1", "R1", "B2"))
    assert game.model("R1").status == "infiltrating"


def test_an_activation_out_of_turn_stands_as_a_foul_in_record_mode():
    game = checked(mode="record")
    game.play(walk("R1"), walk("R2", (30, 20)))
    assert (game.ruling("A17", "turn").verdict, game.at("R2")) == ("foul", (30, 20))
