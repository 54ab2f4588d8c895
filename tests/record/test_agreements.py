import pytest

from letopis.record.agreements import agreements_due
from letopis.record.game import replay
from tests.support.chronicle import Chronicle, seq_of

DEPLOYED = seq_of("deploy")


@pytest.fixture
def log():
    log = Chronicle.of_example(until=DEPLOYED)
    yield log
    log.assert_sound()


def walk(log, seat, model, to):
    log.play("move", seat, model=model, kind="walk", to=to)


@pytest.mark.clause("G16")
def test_a_player_undoes_their_own_last_action_and_it_stays_readable(log):
    before = log.game.state
    walk(log, "red", "R1", [33, 8])
    assert log.play("undo", "red").base == DEPLOYED
    assert log.game.state == before
    assert log.game.revision == DEPLOYED + 2
    assert log.game.state_at(DEPLOYED + 1).board["R1"].at == (33, 8)


def test_a_second_undo_goes_further_back(log):
    before = log.game.state
    walk(log, "red", "R1", [33, 8])
    walk(log, "red", "R2", [40, 8])
    log.play("undo", "red")
    log.play("undo", "red")
    assert log.game.state == before


def test_undoing_past_another_seats_action_waits_for_that_seat(log):
    before = log.game.state
    walk(log, "red", "R1", [33, 8])
    walk(log, "blue", "B1", [36, 40])
    assert log.play("undo", "red").awaiting == ("blue",)
    assert log.game.state != before
    assert [offer.type for offer in agreements_due(log.game, "blue")] == ["consent", "undo"]
    assert log.refusal("consent", "red") == ("G16", "unasked")
    log.play("consent", "blue")
    assert (log.game.state, log.game.undo_request) == (before, None)


def test_consent_to_one_undo_is_not_consent_to_a_deeper_one_asked_meanwhile(log):
    seen = log.play("undo", "red", to=DEPLOYED - 1).base
    log.play("undo", "red", to=1)
    assert log.refusal("consent", "blue", to=seen) == ("G16", "changed")
    assert log.play("consent", "blue", to=1).base == 1


def test_undoing_ones_own_roll_needs_consent():
    log = Chronicle.of_example(until=2)
    assert log.play("undo", "red").awaiting == ("blue",)


@pytest.mark.parametrize("answer", [{"type": "consent", "granted": False}, {"type": "end_turn"}])
def test_an_undo_lapses_when_it_is_turned_down_or_play_goes_on(log, answer):
    log.play("undo", "red", to=DEPLOYED - 1)
    log.play(seat="blue", **answer)
    assert log.refusal("consent", "blue") == ("G16", "unasked")
    assert "B3" in log.game.state.board


def test_a_judge_grants_the_undo_that_was_asked_for(log):
    log.play("undo", "red", to=DEPLOYED - 1)
    assert log.play("grant_undo", "red").rulings[0].origin == "judged"
    assert "B3" not in log.game.state.board


def test_there_is_nothing_to_undo_in_a_new_game():
    assert Chronicle.opened().refusal("undo", "red") == ("G16", "nothing")


def test_a_seat_cannot_undo_its_forfeit_or_a_judges_correction(log):
    log.correct({"type": "adjust_score", "seat": "red", "points": -1})
    assert log.refusal("undo", "red") == ("G16", "official")
    log.play("forfeit", "red", role="judge")
    assert log.refusal("undo", "red") == ("G16", "official")


@pytest.mark.parametrize(
    "ending", [{"type": "call_time"}, {"type": "abandon"}, {"type": "enter_result", "score": {"red": 1, "blue": 3}}]
)
def test_the_seats_together_take_back_an_ending_that_their_scorekeeper_entered(log, ending):
    before = log.game.state
    log.play(seat="red", **ending)
    assert log.play("undo", "red").awaiting == ("blue",)
    assert log.game.status == "finished"
    log.play("consent", "blue")
    assert log.game.state == before


def test_a_scorekeepers_forfeit_at_a_table_of_three_can_be_taken_back_after_a_replay():
    log = Chronicle.opened(mission="shards")
    log.play("forfeit", "red")
    log.game = replay(log.lines)
    assert log.play("undo", "red").awaiting == ("blue", "green")


@pytest.mark.clause("G17")
def test_a_game_is_finished_and_then_confirmed():
    log = Chronicle.of_example()
    log.play("confirm", "red")
    assert log.game.status == "finished"
    assert log.refusal("confirm", "red") == ("G17", "again")
    log.play("confirm", "blue")
    assert log.game.status == "confirmed"
    assert log.refusal("undo", "blue") == ("G16", "confirmed")
    log.assert_sound()


def test_a_game_in_play_cannot_be_confirmed(log):
    assert log.refusal("confirm", "red") == ("G17", "playing")


def test_a_result_that_the_opponent_has_confirmed_is_not_undone_without_them(log):
    log.play("concede", "red")
    log.play("confirm", "blue")
    assert log.game.status == "confirmed"
    assert log.refusal("undo", "red") == ("G16", "confirmed")
    ended = Chronicle.of_example()
    ended.play("confirm", "red")
    assert ended.play("undo", "blue").awaiting == ("red",)


def test_a_correction_asks_for_confirmation_again():
    log = Chronicle.of_example()
    log.play("confirm", "red")
    log.play("confirm", "blue")
    log.correct({"type": "adjust_score", "seat": "blue", "points": 1})
    assert (log.game.status, log.game.confirmed_by) == ("finished", ())
