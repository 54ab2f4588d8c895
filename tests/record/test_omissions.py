"""Record mode: a roll or an action that the table forgot."""

import pytest

from letopis.engine.pending import pending
from tests.support.chronicle import Chronicle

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


def test_a_question_about_the_table_is_answered_even_in_record_mode():
    log = Chronicle.of_example(FOOTBALL, until=6, mode="record")
    assert log.game.state.prompt.clause == "F05"
    assert log.refusal("decline", "red") == ("G04", "kind")
