"""A club sets the missions' own numbers, and the clauses tell those in force."""

import pytest

from letopis.engine.values import Invalid
from tests.support.anima_games import (
    END_TURN,
    SPOT,
    AnimaGame,
    act,
    blue,
    football,
    football_at_altars,
    football_at_deployment,
    kill,
    leaders,
    leaders_at_deployment,
    red,
)


def test_altars_stand_at_the_clubs_distances():
    game = football_at_altars(options={"altar_radius": 10, "altar_gap": 15})
    assert set(game.refuse(red("place_altar", at=(36, 12)))) == {"F04"}
    game.play(red("place_altar", at=(36, 14)))
    assert set(game.refuse(blue("place_altar", at=(46, 24)))) == {"F07"}
    game.play(blue("place_altar", at=(36, 34)))


def test_the_circle_closed_to_deployment_is_the_clubs():
    game = football_at_deployment(options={"exclusion_radius": 6})
    assert "F11" in game.refuse(act("deploy", "R3", at=(36, 18)))
    game.play(act("deploy", "R3", at=(36, 17)))
    assert [zone.radius for zone in game.mission.zones(game.state) if zone.kind == "exclusion"] == [6]


def test_each_cost_is_the_clubs():
    costs = {"pick_up_cost": 0, "pass_cost": 2, "receive_cost": 3, "intercept_cost": 4}
    game = football({"R1": SPOT, "R2": (42, 24), "B1": (39, 25), "B2": (39, 23)}, options=costs)
    game.play(act("spend_ap", "B2", ap=1), act("pick_up", "R1"), act("pass", "R1", receiver="R2"))
    assert game.offered("blue")["intercept"] == {"model": ("B1",)}
    game.play(act("intercept", "B1"))
    assert [game.model(model).ap for model in ("R1", "R2", "B1")] == [2, 1, 0]


def test_leaders_start_at_the_clubs_distances():
    options = {"leader_radius": 8, "leader_depth": 17, "leader_gap": 15, "exclusion_radius": 4}
    game = leaders_at_deployment(options=options)
    assert set(game.refuse(act("deploy", "R1", at=(24, 15)))) == {"L02"}
    assert set(game.refuse(act("deploy", "R1", at=(16, 24)))) >= {"L03"}
    game.play(act("deploy", "R1", at=(24, 16)))
    assert set(game.refuse(act("deploy", "B2", at=(24, 32)))) == {"L04"}
    game.play(act("deploy", "B2", at=(24, 32.5)), act("deploy", "R2", at=(5, 3)), act("deploy", "B1", at=(28, 29)))


def test_leaders_score_the_clubs_points_in_the_clubs_centre():
    game = leaders({"R1": (24, 15), "B2": (24, 40)}, kill_points=3, survival_points=2, zone_radius=9)
    game.play(kill("B2"), *END_TURN)
    assert game.score == (3 + 2 + 1, 0)
    assert "3 очка" in game.words(game.ruling("L08"), "ru")


@pytest.mark.parametrize(("mission", "option"), [("football", "altar_gap"), ("leaders", "leader_gap")])
def test_numbers_that_leave_no_legal_set_up_are_refused(mission, option):
    with pytest.raises(Invalid) as caught:
        AnimaGame(mission, None, options={option: 25})
    assert (caught.value.field, "24″" in str(caught.value)) == (f"options.{option}", True)


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("mission", "setup", "clause", "shown"),
    [
        ("football", {}, "F07", "12″"),
        ("football", {"options": {"altar_gap": 15}}, "F07", "15″"),
        ("football", {"options": {"pass_cost": 2}}, "F45", "2 AP"),
        ("football", {"base_game": {"zone_depth": 7}}, "F10", "7″"),
        ("leaders", {"options": {"zone_radius": 9}}, "L10", "9″"),
        ("leaders", {"base_game": {"costs": {"charge": 3}}}, "A05", "3 AP"),
    ],
)
def test_a_clause_shows_the_number_in_force(mission, setup, clause, shown, language):
    game = AnimaGame(mission, None, **setup)
    words = game.mission.words(language, game.state.setup)
    assert shown in words.clauses[clause].text
    assert [each for each in (*words.clauses.values(), *words.readings.values()) if "{" in each.title + each.text] == []
