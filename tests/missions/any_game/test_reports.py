import pytest

from tests.support.api import example
from tests.support.table import Game


def game_for(*seats, **setup):
    return Game({"mission": "any", "seats": [{"seat": seat} for seat in seats], **setup})


def report(seat, game_round=None, **score):
    return {"type": "report_score", "seat": seat, "score": score, "game_round": game_round}


def result(seat, winner=None, **score):
    return {"type": "report_result", "seat": seat, "score": score, "winner": winner}


@pytest.mark.clause("N02")
def test_the_worked_game_adds_up_its_rounds_and_a_round_reported_again_replaces_itself():
    file = example("any")
    game = Game(file["game"])
    game.play(*file["actions"])
    assert game.state.score == {"red": 10 + 15 + 8, "blue": 5 + 17 + 20}
    assert (game.state.outcome.winner, game.state.outcome.reason, game.state.turn) == ("blue", "points", 3)
    assert game.words(game.ruling("N02"), "ru") == "Очки синего за раунд 3: 20, всего 42. (Со слов игрока.)"


@pytest.mark.clause("N01")
def test_a_total_replaces_what_was_reported_and_leaves_a_judges_adjustment():
    game = game_for("red", "blue")
    game.play(report("red", 2, red=7))
    game.play({"type": "adjust_score", "seat": "red", "points": -5}, judged=True)
    game.play(report("blue", red=40), report("red", 2, red=9))
    assert game.state.score == {"red": 40 + (9 - 7) - 5, "blue": 0}
    assert game.view.rounds == ({}, {"red": 9})


@pytest.mark.clause("N03")
def test_a_game_ends_only_when_every_seat_still_in_it_has_a_score():
    game = game_for("red", "blue", "green", "violet")
    game.play(report("red", red=3, green=9), {"type": "concede", "seat": "green"})
    assert game.refuse(result("red"))["N03"].subjects == ("blue", "violet")
    assert game.refuse(result("red", "green", blue=3, violet=0))["N03"].code == "winner"
    game.play(result("red", blue=3, violet=0))
    assert game.state.outcome.placing == {"red": 1, "blue": 1, "violet": 3, "green": 4}
    assert game.refuse(report("red", red=4))["N03"].code == "game_over"


@pytest.mark.parametrize(("named", "after"), [("blue", "blue"), ("red", "blue"), (None, "blue")])
def test_an_adjustment_changes_a_result_that_the_points_decided(named, after):
    game = game_for("red", "blue")
    game.play(result("red", named, red=5, blue=4))
    assert game.state.outcome.winner == (named or "red")
    game.play({"type": "adjust_score", "seat": "red", "points": -2}, judged=True)
    assert game.state.outcome.winner == after


def test_a_named_winner_stays_whatever_the_points():
    game = game_for("red", "blue")
    game.play(result("red", "blue", red=5, blue=4))
    game.play({"type": "adjust_score", "seat": "red", "points": 9}, judged=True)
    assert game.state.outcome.winner == "blue"


@pytest.mark.parametrize("mode", ["enforce", "record"])
def test_a_stranger_and_a_total_past_the_limit_are_refused_whole(mode):
    game = game_for("red", "blue", mode=mode)
    assert game.refuse(report("red", red=1, green=2))["N01"].code == "stranger"
    game.play(report("red", 1, red=1_000_000))
    assert game.refuse(report("red", 2, blue=4, red=1))["N02"].code == "too_great"
    assert game.state.score == {"red": 1_000_000, "blue": 0}
