"""The pass and its interception."""

import pytest

from tests.support.anima_games import END_TURN, act, blue, football, red, walk

PAIR = {"R1": (20, 24), "R2": (28, 24)}
PASS = act("pass", "R1", receiver="R2")
INTERCEPT = act("intercept", "B1")


@pytest.mark.clause("F45", "F46", "F47", "F48")
def test_a_pass_costs_both_models_an_ap_and_flies_between_their_bases():
    game = football(PAIR, carrier="R1")
    assert game.offered("red")["pass"] == {"model": ("R1",), "receiver": ("R2",)}
    game.play(PASS)
    assert game.ruling("F47").facts == {"start": (20.591, 24), "end": (27.409, 24)}
    assert (game.view.carrier, game.model("R1").ap, game.model("R2").ap, game.prompt) == ("R2", 3, 3, None)
    game.play(act("pass", "R2", receiver="R1"))
    assert game.view.carrier == "R1"


@pytest.mark.clause("F40", "F41")
def test_only_the_carrier_passes_and_only_to_another_friend():
    game = football(PAIR | {"B1": (20, 28)}, carrier="R1")
    assert set(game.refuse(act("pass", "R2", receiver="R1"))) == {"F40"}
    assert set(game.refuse(act("pass", "R1", receiver="B1"))) == {"F41"}
    assert set(game.refuse(act("pass", "R1", receiver="R1"))) == {"F41"}


@pytest.mark.clause("F42", "F45", "F46")
def test_a_refusal_lists_every_broken_clause():
    game = football(PAIR, {"R2": {"lp": None}}, carrier="R1")
    game.play(act("spend_ap", "R1", ap=4), act("spend_ap", "R2", ap=4))
    assert set(game.refuse(PASS)) == {"F42", "F45", "F46"}
    assert "pass" not in game.offered("red")


@pytest.mark.clause("F43")
@pytest.mark.parametrize(("kind", "blocked"), [("blocking", True), ("impassable", False)])
def test_sight_is_attested_unless_blocking_terrain_lies_across_the_line(kind, blocked):
    wall = {"id": "wall", "kind": kind, "polygon": [(23, 20), (25, 20), (25, 28), (23, 28)]}
    game = football(PAIR, carrier="R1", table={"terrain": [wall]})
    assert set(game.refuse(PASS | {"line_of_sight": False})) == {"F43"}
    assert game.attempt(PASS).refused == blocked
    assert game.ruling("F43").origin == ("measured" if blocked else "attested")


@pytest.mark.clause("F44")
@pytest.mark.parametrize(
    ("x", "gap", "legal"), [(29.565, 7.99, True), (29.575, 8, True), (29.625, 8.05, True), (29.626, 8.051, False)]
)
def test_c8_the_receiver_is_in_the_control_zone(x, gap, legal):
    game = football({"R1": (20, 24), "R2": (x, 24)}, {"R2": {"base": 50}}, carrier="R1")
    assert ("pass" in game.offered("red")) == legal
    assert game.outcome_of(PASS, "F44") == (legal, gap)


def test_the_zone_is_the_passers_own():
    game = football({"R1": (20, 24), "R2": (32, 24)}, {"R1": {"control_zone": 12}}, carrier="R1")
    game.play(PASS)
    assert set(game.refuse(act("pass", "R2", receiver="R1"))) == {"F44"}


def test_a_stated_distance_serves_only_where_the_board_does_not_know():
    game = football(PAIR | {"R3": None}, carrier="R1")
    assert game.refuse(act("pass", "R1", receiver="R3", distance=8.5))["F44"].origin == "attested"
    game.play(PASS | {"distance": 30})
    assert (game.value("F44"), game.ruling("F44").origin) == (6.819, "measured")


@pytest.mark.parametrize(
    ("at", "clause"),
    [
        pytest.param((20, 25.181), "F52", marks=pytest.mark.clause("F52")),
        pytest.param((28, 25.231), "F53", marks=pytest.mark.clause("F53")),
    ],
)
def test_there_is_no_pass_out_of_or_into_melee_wherever_other_enemies_are(at, clause):
    game = football(PAIR | {"B1": at, "B2": None}, carrier="R1")
    assert set(game.refuse(PASS)) == {clause}


@pytest.mark.clause("F50")
@pytest.mark.parametrize(
    ("y", "gap", "legal"), [(25.58, 0.989, True), (25.591, 1, True), (25.641, 1.05, True), (25.642, 1.051, False)]
)
def test_c9_an_interceptor_has_the_line_within_its_reach(y, gap, legal):
    game = football(PAIR | {"B1": (24, y)}, carrier="R1")
    game.play(PASS)
    assert (game.prompt is not None) == legal
    assert game.outcome_of(INTERCEPT, "F50") == (legal, gap)
    assert game.view.carrier == ("B1" if legal else "R2")


@pytest.mark.clause("F32", "F49", "F51")
def test_an_interceptor_pays_steps_onto_the_line_and_is_revealed_with_the_receiver():
    game = football(PAIR | {"B1": (24, 28)}, {"B1": {"interception_reach": 4}}, carrier="R1")
    game.play(act("hide", "R2"), act("hide", "B1"), PASS, INTERCEPT)
    assert (game.view.carrier, game.at("B1")) == ("B1", (24, 24))
    assert [(model.ap, model.hidden) for model in game.view.models] == [(3, False)] * 3


@pytest.mark.clause("F28", "F49", "F50", "FA23")
def test_an_interceptor_needs_lp_an_ap_and_no_enemy_in_contact():
    near = {"B1": (22, 25), "B2": (24, 25), "B3": (26, 25.5), "R3": (26, 26.681), "B4": (24, 23)}
    game = football(PAIR | near, {"B1": {"lp": None}}, carrier="R1")
    game.play(act("spend_ap", "B2", ap=4), PASS)
    assert game.prompt.choices == {"model": ("B4",)}
    refusals = [set(game.refuse(act("intercept", model))) for model in ("B1", "B2", "B3")]
    assert refusals == [{"F28"}, {"F49"}, {"F50", "FA23"}]


def test_a_declined_interception_cannot_be_taken_later():
    game = football(PAIR | {"B1": (24, 25)}, carrier="R1")
    assert set(game.refuse(INTERCEPT)) == {"F49"}
    game.play(PASS, blue("decline"))
    assert (game.view.carrier, set(game.refuse(INTERCEPT))) == ("R2", {"F49"})


def test_an_enemy_of_unknown_position_may_intercept_on_its_word():
    game = football(PAIR | {"B1": None, "B2": (50, 40)}, carrier="R1")
    game.play(PASS)
    assert game.prompt.choices == {"model": ("B1",)}
    assert set(game.refuse(INTERCEPT | {"distance": 2})) == {"F50", "FA23"}
    game.play(INTERCEPT)
    assert (game.view.carrier, game.ruling("F50").origin, game.ruling("F51").verdict) == (
        "B1",
        "attested",
        "instructed",
    )


def test_an_interception_out_of_reach_stands_as_a_foul_in_record_mode_until_play_moves_on():
    game, later = (football(PAIR | {"B1": (24, 28)}, carrier="R1", mode="record") for _ in range(2))
    game.play(PASS, INTERCEPT)
    assert (game.view.carrier, game.ruling("F50").verdict) == ("B1", "foul")
    later.play(PASS, walk("R2", (30, 24)))
    assert set(later.refuse(INTERCEPT)) == {"F49"}


def test_one_waiver_lets_an_interceptor_reach_too_far():
    game = football(PAIR | {"B1": (24, 28)}, carrier="R1")
    game.play(PASS, blue("waive_clause", clause="F50"), INTERCEPT)
    assert (game.view.carrier, game.state.waivers) == ("B1", ())


@pytest.mark.clause("F54")
def test_a_pass_to_the_altar_scores_once_the_window_has_closed():
    game = football({"R1": (36, 28), "R2": (36, 35), "B1": (37.5, 31)}, carrier="R1")
    game.play(PASS)
    assert game.score == (0, 0)
    game.play(blue("decline"))
    assert (game.score, game.view.artifact) == ((1, 0), "out_of_play")


def test_an_interceptor_that_lands_on_the_passers_altar_scores():
    game = football({"R1": (32, 13), "R2": (40, 13), "B1": (36, 14.5)}, carrier="R1")
    game.play(PASS, INTERCEPT)
    assert game.score == (0, 1)


def test_a_pass_with_no_ap_stands_as_a_foul_and_leaves_the_ledger_at_zero():
    game = football(PAIR, carrier="R1", mode="record")
    game.play(act("spend_ap", "R1", ap=4), PASS)
    assert (game.view.carrier, game.model("R1").ap, game.ruling("F45").verdict) == ("R2", 0, "foul")
    game.play(*END_TURN, red("slay", model="R1"))
    assert set(game.refuse(PASS)) == {"A01"}, "a dead model passing is impossible in any mode"


@pytest.mark.parametrize(("south", "flies", "able"), [(25, False, False), (25, True, True), (28, False, True)])
def test_an_interceptor_cannot_step_through_a_wall(south, flies, able):
    wall = {"id": "wall", "polygon": [(22, south), (26, south), (26, south + 1), (22, south + 1)]}
    cards = {"B1": {"interception_reach": 4, "flies": flies}}
    game = football(PAIR | {"B1": (24, 27)}, cards, carrier="R1", table={"terrain": [wall]})
    game.play(PASS)
    assert (game.prompt is not None) == able
    assert {each.clause for each in game.attempt(INTERCEPT).rulings if each.verdict == "violated"} == (
        set() if able else {"A07"}
    )
    assert game.view.carrier == ("B1" if able else "R2")
