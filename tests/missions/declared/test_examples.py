"""Each example's worked game, against the result that was worked out on paper."""

import re

import pytest

from tests.support.file_missions import EXAMPLES, NAMES, example, worked
from tests.support.random_player import assert_worded

RESULTS = {
    "troops-on-the-markers": ((1, 2), "blue", 6, None),
    "hold-one-two-and-more": ((67, 56), "red", 5, None),
    "kill-more": ((45, 25), "red", 5, None),
    "claims-and-a-secret-bet": ((14, 14), None, 4, None),
    "moving-prize": ((31, 29), "red", 5, None),
    "quarters-and-consoles": ((4, 6), "blue", 3, None),
    "five-points-clear": ((4, 9), "blue", 4, None),
    "carry-the-loads": ((470, 400), None, 6, None),
    "breakthrough": ((10, 6), "red", 7, None),
    "three-armies": ((11, 4, 17), "green", 5, None),
    "race-to-sixteen": ((16, 17), "blue", 4, None),
    "hold-the-relays": ((3, 5), "blue", 5, "minor"),
    "tug-of-war": ((2, 1), "red", 8, None),
    "dig-it-up": ((7, 5), "red", 4, "minor"),
    "changing-orders": ((16, 14), "red", 3, None),
}
"""The score by seat, the winner, the last round and the grade."""
WITH_POSITIONS = sorted(path.stem for path in (EXAMPLES / "with-positions").glob("*.json"))


def played(path):
    game, actions = worked(path)
    for action in actions:
        game.play(action)
        assert_worded(game)
    return game


def result(game):
    return tuple(game.state.score.values()), game.state.outcome.winner, game.state.turn, game.view.grade


def test_every_example_is_named_for_its_id_and_has_a_known_result():
    assert [example(name).id for name in NAMES] == sorted(RESULTS)


@pytest.mark.parametrize("name", RESULTS)
def test_a_worked_game_reaches_its_result_with_no_positions(name):
    game = played(EXAMPLES / f"{name}.json")
    assert result(game) == RESULTS[name]
    assert re.findall(r"\b[a-z_]+\b", " ".join(game.words(each, "ru") for each in game.rulings)) == []
    assert "set_board" not in {action["type"] for action in game.actions}


@pytest.mark.parametrize("name", WITH_POSITIONS)
def test_with_positions_it_reaches_the_same_result_and_nobody_is_asked_where_anything_is(name):
    game = played(EXAMPLES / "with-positions" / f"{name}.json")
    assert result(game) == RESULTS[name]
    asked = [each for each in game.rulings if each.origin == "attested" and each.verdict in ("met", "not_met")]
    assert {each.code for each in asked} <= {"question", "so"}
    assert any(each.origin == "measured" for each in game.rulings)
