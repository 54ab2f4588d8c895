"""The worked game, red 3 : blue 0. Every figure here was worked out apart from the service."""

import pytest

from tests.support.anima_games import example
from tests.support.random_player import assert_worded
from tests.support.table import Game


def played(name="leaders", **options):
    file = example(name)
    game = Game(file["game"] | {"options": file["game"]["options"] | options})
    for action in file["actions"]:
        game.attempt(action)
        assert_worded(game)
    return game


def measured(game, clause, verdict="upheld"):
    rulings = [ruling for ruling in game.rulings if (ruling.clause, ruling.verdict) == (clause, verdict)]
    return [each.value for ruling in rulings for each in ruling.measurements]


def test_four_steps_are_refused_each_for_its_own_clause():
    game = played()
    refusals = [(each.clause, each.measurements[0]) for each in game.rulings if each.verdict == "violated"]
    figures = [(clause, each.value, each.limit) for clause, each in refusals]
    assert figures == [("LA2", 16.409, 18), ("L04", 16.622, 18), ("L05", 5.591, 4), ("L06", 10.811, 12)]
    assert next(each for each in game.rulings if each.verdict == "violated").facts["from_altar"] == 4.409


def test_deployment_and_moves_are_measured():
    game = played()
    assert (measured(game, "L02"), measured(game, "L03")) == ([8.409, 10.213], [14.409, 12.213])
    assert (measured(game, "L04"), measured(game, "L06")) == ([18.622], [13.302])
    assert measured(game, "A05") == [5, 5, 3, 10.63, 11.622]
    paid = [(each.measurements[0].value, each.measurements[0].limit) for each in game.rulings if each.clause == "A04"]
    assert paid == [(4, 1), (4, 1), (4, 1), (4, 2), (4, 2)]


@pytest.mark.clause("L07", "L08", "L09", "L10")
def test_red_takes_all_three_objectives():
    game = played()
    assert measured(game, "L10", "met") == [3.409, 5.213, 5.213, 4.031, 4.031]
    assert measured(game, "L10", "not_met") == [6.409]
    assert (game.view.leaders, game.view.zone_turns) == ({"red": "R1", "blue": "B2"}, {"red": 3, "blue": 2})
    assert [each.clause for each in game.last.rulings if "points" in each.facts] == ["L08", "L09", "L10"]
    assert (game.state.score, game.state.outcome.winner) == ({"red": 3, "blue": 0}, "red")


@pytest.mark.parametrize(
    ("options", "score"),
    [({"zone_points": 0}, (2, 0)), ({"zone_counted": "any_time"}, (3, 0)), ({"succession": True}, (2, 2))],
)
def test_the_same_play_scores_as_each_option_says(options, score):
    assert tuple(played(**options).state.score.values()) == score


def test_the_same_game_without_coordinates_has_the_same_result():
    actions, game = example("leaders-no-positions")["actions"], played("leaders-no-positions")
    assert game.actions == actions
    assert len(actions) <= 25
    assert not [action for action in actions if action.keys() & {"at", "to", "via", "pieces"}]
    assert (game.state.score, game.state.outcome.winner) == ({"red": 3, "blue": 0}, "red")
    assert not [ruling for ruling in game.rulings if ruling.origin == "measured"]
