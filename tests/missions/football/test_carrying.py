"""Picking up, carrying and scoring."""

import pytest

from tests.support.anima_games import END_TURN, SPOT, act, blue, football, football_at_deployment, kill, red, walk

AT_THE_SPOT = {"R1": (36, 23)}


@pytest.mark.clause("F14", "FA5")
def test_the_artifact_appears_only_on_the_first_turn():
    game = football_at_deployment()
    assert set(game.refuse(act("pick_up", "R1"))) == {"FA5"}
    assert game.stand({}).at("artifact") == SPOT


@pytest.mark.clause("F15")
@pytest.mark.parametrize(("y", "gap", "legal"), [(22.819, 0, True), (22.769, 0.05, True), (22.768, 0.051, False)])
def test_c6_a_pick_up_needs_contact(y, gap, legal):
    game = football({"R1": (36, 16)})
    game.play(walk("R1", (36, y)))
    assert ("pick_up" in game.offered("red")) == legal
    assert game.outcome_of(act("pick_up", "R1"), "F15") == (legal, gap)


@pytest.mark.clause("F16", "F17")
def test_a_pick_up_costs_one_ap_and_makes_the_carrier():
    game = football(AT_THE_SPOT | {"R2": (36, 25)})
    game.play(act("spend_ap", "R2", ap=4))
    assert set(game.refuse(act("pick_up", "R2"))) == {"F16"}
    game.play(act("pick_up", "R1"))
    assert (game.view.carrier, game.model("R1").ap) == ("R1", 3)


@pytest.mark.parametrize(("option", "legal"), [("in_contact", True), ("after_move", False)])
def test_a_model_that_has_not_moved_picks_up_only_under_in_contact(option, legal):
    game = football(AT_THE_SPOT, options={"pick_up": option})
    assert game.attempt(act("pick_up", "R1")).refused != legal


def test_under_after_move_the_move_must_be_to_where_the_artifact_then_lies():
    game = football({"R1": (36, 20), "R2": (39, 24)}, options={"pick_up": "after_move"})
    game.play(walk("R2", (37.181, 23)), walk("R1", (36, 23)), act("pick_up", "R1"))
    game.play(act("displace", "R1", cause="friendly_effect", to=(20, 20)))
    assert game.refuse(act("pick_up", "R2"))["F15"].code == "moved"
    game.play(*END_TURN, walk("R2", (36, 22)), act("pick_up", "R2"))


@pytest.mark.clause("F28")
def test_a_model_without_lp_cannot_carry():
    game = football(AT_THE_SPOT | {"R2": (36, 25)}, {"R1": {"lp": None}})
    game.play(kill("R2", stays=True))
    assert set(game.refuse(act("pick_up", "R1"))) == set(game.refuse(act("pick_up", "R2"))) == {"F28"}


@pytest.mark.clause("F31")
def test_a_pick_up_reveals():
    game = football(AT_THE_SPOT)
    game.play(act("hide", "R1"), act("pick_up", "R1"))
    assert not game.model("R1").hidden


@pytest.mark.clause("F34", "F39")
def test_nobody_picks_the_artifact_out_of_a_carriers_hands():
    game = football({"R1": (20, 20), "R2": (21.181, 20), "B1": (20, 21.181)}, carrier="R1")
    assert set(game.refuse(act("pick_up", "R2"))) == {"F34"}
    assert set(game.refuse(act("pick_up", "B1"))) == {"F39"}


@pytest.mark.parametrize(("taker", "clause"), [("R2", "F34"), ("B1", "F39")])
def test_in_record_mode_taking_the_artifact_from_its_carrier_stands_as_a_foul(taker, clause):
    game = football({"R1": (20, 20), "R2": (21.181, 20), "B1": (20, 21.181)}, carrier="R1", mode="record")
    assert set(game.refuse(act("pick_up", "R1"))) == {"F34"}
    game.play(act("pick_up", taker))
    assert (game.ruling(clause).verdict, game.view.carrier) == ("foul", taker)


@pytest.mark.clause("F34")
@pytest.mark.parametrize(
    ("x", "length", "legal"), [(27.99, 7.99, True), (28, 8, True), (28.05, 8.05, True), (28.051, 8.051, False)]
)
def test_c5_the_artifact_goes_no_farther_than_a_basic_move(x, length, legal):
    game = football({"R1": (20, 20)}, carrier="R1")
    assert game.outcome_of(walk("R1", (x, 20)), "F34") == (legal, length)
    assert game.view.carrier == "R1"


@pytest.mark.clause("F18")
@pytest.mark.parametrize(("y", "gap", "goals"), [(34.819, 0, 1), (34.769, 0.05, 1), (34.768, 0.051, 0)])
def test_c7_a_carrier_touching_the_enemy_altar_scores(y, gap, goals):
    game = football({"R1": (36, 28)}, carrier="R1")
    game.play(walk("R1", (36, y)))
    assert (game.value("F18", "touching"), game.score) == (gap, (goals, 0))


def test_running_past_the_altar_is_no_goal():
    game = football({"R1": (36, 32)}, carrier="R1")
    game.play(walk("R1", (36, 40)))
    assert game.score == (0, 0)


def test_a_loose_artifact_at_the_altar_scores_only_once_it_is_picked_up():
    game = football({"R1": (36, 33.9), "R2": (37, 35.5)}, carrier="R1")
    game.play(kill("R1"), red("place_artifact", at=(36, 35)))
    assert game.score == (0, 0)
    game.play(act("pick_up", "R2"))
    assert game.score == (1, 0)


def test_setting_the_board_can_show_a_goal():
    game = football({"R1": (36, 28)}, carrier="R1")
    game.play(red("set_board", pieces={"R1": (36, 35)}))
    assert game.score == (1, 0)


def test_without_a_position_the_carriers_owner_is_asked_about_the_altar():
    game = football({"R1": None})
    game.play(act("pick_up", "R1"))
    assert game.prompt is None, "the centre is too far from an altar for the question to matter"
    game.play(act("move", "R1", kind="run"))
    assert (game.prompt.seat, game.prompt.clause) == ("red", "F18")
    game.answer("attest", holds=True)
    assert (game.score, game.ruling("F18", "touching").origin) == ((1, 0), "attested")


@pytest.mark.clause("F19", "FA9")
def test_after_a_goal_the_artifact_is_gone_until_the_next_turn():
    game = football({"R1": (36, 28), "B1": SPOT}, carrier="R1")
    game.play(walk("R1", (36, 35)))
    assert set(game.refuse(act("pick_up", "B1"))) == {"FA9"}
    game.play(*END_TURN, act("pick_up", "B1"))
    assert (game.view.carrier, game.score) == ("B1", (1, 0))


def test_a_dropped_artifact_does_not_return_to_the_centre():
    game = football({"R1": (20, 20)}, carrier="R1")
    game.play(act("displace", "R1", cause="own_special", to=(10, 10)), *END_TURN)
    assert game.at("artifact") == (20, 20)


@pytest.mark.clause("F55")
def test_there_are_no_own_goals():
    game = football({"R1": (36, 20)}, carrier="R1")
    game.play(walk("R1", (36, 13)))
    assert (game.score, game.view.carrier) == ((0, 0), "R1")


@pytest.mark.clause("F20")
@pytest.mark.parametrize(("to", "winner"), [((36, 35), "red"), ((36, 30), None)])
def test_goals_alone_decide_even_for_a_side_that_is_wiped_out(to, winner):
    game = football({"R1": (36, 28)}, carrier="R1", options={"turns": 2})
    game.play(walk("R1", to), act("displace", "R1", cause="own_special", to=(9, 9)), kill("R1"), *END_TURN)
    assert game.state.outcome is None
    game.play(*END_TURN)
    assert game.state.outcome.winner == winner
    assert set(game.refuse(blue("end_turn"))) == {"F20"}
