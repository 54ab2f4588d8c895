"""Models are in each other's way, and measuring leeway is not reach. Bases are 1.181″ across unless a test says."""

import pytest

from tests.support.anima_games import act, blue, football, football_at_deployment, red, walk

PASS = act("pass", "R1", receiver="R2")
WIDE_LEEWAY = {"tolerance": 1}


@pytest.mark.parametrize("other", ["B1", "R2"])
@pytest.mark.parametrize(("aside", "legal"), [(0, False), (1.1, False), (1.14, True)])
def test_a_move_may_brush_a_base_but_not_go_through_it(other, aside, legal):
    decision = football({"R1": (10, 10), other: (13, 10 + aside)}).attempt(walk("R1", (16, 10)))
    assert [ruling.code for ruling in decision.rulings if decision.refused] == ([] if legal else ["models"])


def test_a_model_goes_around_or_flies_over_and_under_revision_1_went_through():
    row, through = {"R1": (10, 10), "B1": (13, 10)}, walk("R1", (16, 10))
    football(row).play(through | {"via": [(13, 12)]})
    football(row, {"R1": {"flies": True}}).play(through)
    football(row, rules_revision=1).play(through)


def test_a_charge_cannot_reach_its_target_through_a_screen():
    game = football({"R1": (10, 10), "B1": (13, 10), "B2": (18, 10)})
    assert set(game.refuse(act("move", "R1", kind="charge", to=(16.819, 10)))) == {"A07"}


def test_a_model_can_leave_a_base_that_it_was_set_on():
    football({"R1": (10, 10), "B1": (10.5, 10)}).play(walk("R1", (16, 10)))


@pytest.mark.clause("A15")
def test_an_infiltrator_does_not_appear_on_top_of_a_model():
    game = football_at_deployment({"R1": {"deployment": "infiltrate"}, "B1": {}})
    game.play(act("infiltrate", "R1", counters=[(5, 40)]), act("deploy", "B1", at=(5, 45)), walk("B1", (5, 40.5)))
    game.play(act("reveal", "R1", counter=1))
    assert (game.at("R1"), game.ruling("A15", "crowded").verdict) == (None, "instructed")


@pytest.mark.clause("F51")
@pytest.mark.parametrize(("revision", "x"), [(1, 10.8), (2, 11.182)])
def test_an_interceptor_takes_the_nearest_point_of_the_line_that_has_room(revision, x):
    game = football({"R1": (10, 10), "R2": (17, 10), "B1": (10.8, 11.3)}, carrier="R1", rules_revision=revision)
    game.play(PASS, act("intercept", "B1"))
    assert game.at("B1") == (x, 10)


def test_its_reach_is_measured_to_that_point():
    # The line is 0.989″ from its base, and the first point with room 1.094″.
    game = football({"R1": (10, 10), "R2": (17, 10), "B1": (10.6, 11.58)}, carrier="R1")
    game.play(PASS)
    assert (game.prompt, game.view.carrier) == (None, "R2")


def test_a_pass_across_a_gap_narrower_than_a_base_cannot_be_intercepted():
    game = football({"R1": (10, 10), "R2": (12, 10), "B1": (11, 11.2)}, carrier="R1", mode="record")
    game.play(PASS)
    assert (game.prompt, game.view.carrier) == (None, "R2")
    game.play(act("intercept", "B1"))
    assert game.ruling("F51", "room").verdict == "foul"


def test_an_interceptor_cannot_step_through_another_model():
    positions = {"R1": (10, 10), "R2": (17, 10), "B1": (13.5, 14), "B2": (13.5, 12.4)}
    game = football(positions, {"B1": {"interception_reach": 4}}, carrier="R1")
    game.play(PASS)
    assert (game.prompt, game.view.carrier) == (None, "R2")


@pytest.mark.parametrize(
    ("setup", "in_melee"),
    [
        ({"options": WIDE_LEEWAY}, False),
        ({"options": WIDE_LEEWAY, "rules_revision": 1}, True),
        ({"options": {"contact": 0.5}}, True),
    ],
)
def test_the_range_of_melee_is_contact_and_not_the_tolerance(setup, in_melee):
    def scene():
        return football({"R1": (10, 10), "R2": (10, 15), "B1": (11.6, 10), "B2": (10, 5)}, carrier="R1", **setup)

    assert scene().attempt(PASS).refused == in_melee
    assert scene().attempt(act("lose_lp", "R1", lp=1, source="melee", by="B1")).refused != in_melee
    assert scene().attempt(act("move", "B2", kind="charge", to=(10, 8.4))).refused != in_melee


def test_a_pass_through_a_wall_is_not_offered_and_one_that_a_judge_allows_is():
    wall = {"terrain": [{"id": "wall", "polygon": [(12, 5), (13, 5), (13, 15), (12, 15)]}]}
    game = football({"R1": (10, 10), "R2": (15, 10)}, carrier="R1", table=wall)
    assert "pass" not in game.offered("red")
    game.play(red("waive_clause", clause="F43"), blue("end_turn"))
    assert game.offered("red")["pass"] == {"model": ("R1",), "receiver": ("R2",)}
