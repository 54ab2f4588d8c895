"""Record mode: a roll or an action that the table forgot."""

import random
from copy import copy

import pytest

from letopis.engine.pending import pending
from tests.missions.shards import player as shards
from tests.support import anima_player
from tests.support.api import example
from tests.support.chronicle import WORKED_GAMES, Chronicle
from tests.support.random_player import assert_worded, seeded_dice
from tests.support.table import Game

SHARDS, FOOTBALL = "shards-no-positions", "football-no-positions"
BEFORE_THE_FOG_ROLL = 21


def offered(log, seat):
    return [offer.type for offer in pending(log.game.mission, log.game.state).actions[seat]]


@pytest.mark.clause("G03")
def test_a_forgotten_roll_stands_as_a_foul_and_the_game_goes_on():
    log = Chronicle.of_example(SHARDS, until=BEFORE_THE_FOG_ROLL, mode="record")
    asked = log.game.state.prompt
    assert "decline" in offered(log, "green")
    assert log.refusal("decline", "red") == ("G04", "seat")
    assert log.refusal("decline", "green", prompt="another") == ("G04", "key")
    log.play("decline", "green")
    (foul,) = log.game.fouls
    assert (foul.clause, foul.seat, foul.facts["asked"]) == ("G03", "green", asked.clause)
    log.play("end_player_turn", "green")
    assert log.game.state.active == "blue"
    log.assert_sound()


def test_a_game_that_enforces_its_rules_leaves_nothing_out():
    log = Chronicle.of_example(SHARDS, until=BEFORE_THE_FOG_ROLL)
    assert "decline" not in offered(log, "green")
    assert log.refusal("decline", "green") == ("G04", "kind")


def test_a_question_that_the_table_cannot_answer_is_noted_and_play_goes_on():
    log = Chronicle.of_example(FOOTBALL, until=6, mode="record")
    asked = log.game.state.prompt
    assert (asked.clause, "decline" in offered(log, "red")) == ("F05", True)
    noted, taken, *_ = log.play("decline", "red").rulings
    assert (noted.clause, noted.code, noted.seat, noted.facts["asked"]) == ("G03", "unanswered", "red", "F05")
    assert taken.facts["found"] == asked.options[:1]
    assert log.game.fouls == ()
    assert log.game.state.prompt != asked
    log.assert_sound()


def test_under_the_first_revision_a_question_is_answered_even_in_record_mode():
    log = Chronicle.of_example(FOOTBALL, until=6, mode="record", rules_revision=1)
    assert log.game.state.prompt.clause == "F05"
    assert log.refusal("decline", "red") == ("G04", "kind")


@pytest.mark.parametrize("positions", [0, 1])
@pytest.mark.parametrize("mission", ["football", "leaders", "shards"])
def test_a_table_that_declines_every_prompt_still_finishes_its_game(mission, positions):
    rng = random.Random(positions)
    if mission == "shards":
        game = Game(shards.random_setup(rng, mode="record"), dice=seeded_dice(0), reload=False)
        propose = shards.Player(game, rng, vague=1 - positions).next_action
    else:
        game = Game(anima_player.random_setup(mission, 0, mode="record"), reload=False)

        def propose():
            return anima_player.propose(game, game.pending.actions, rng, positions=positions)

    declined = 0
    while game.state.outcome is None:
        assert game.seq < 3000, f"stuck on turn {game.state.turn}: {game.pending}"
        if game.prompt is None:
            game.attempt(propose())
        else:
            game.answer("decline")
            assert_worded(game)
            declined += 1
    assert declined


@pytest.mark.parametrize("name", WORKED_GAMES)
def test_from_any_prompt_of_a_worked_game_declining_leads_back_to_play(name):
    file = example(name)
    game = Game(file["game"] | {"mode": "record"}, reload=False)
    for action in file["actions"]:
        if game.prompt is not None:
            unanswered = copy(game)
            while unanswered.prompt is not None:
                assert unanswered.seq < game.seq + 100, f"{unanswered.prompt} is asked for ever"
                unanswered.answer("decline")
        game.attempt(action)
