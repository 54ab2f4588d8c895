import pytest

from letopis.engine.values import Invalid
from letopis.record.alternatives import what_if
from tests.support.api import example
from tests.support.chronicle import WORKED_GAMES, Chronicle, seq_of


@pytest.mark.parametrize("name", WORKED_GAMES)
def test_the_same_options_make_no_difference(name):
    log = Chronicle.of_example(name)
    found = what_if(log.history, {})
    assert (found.differences, found.skipped, found.state.outcome) == ([], [], log.game.state.outcome)


def test_another_reading_lists_the_pick_ups_that_it_would_refuse():
    """FA7: B1 twice picks up without moving, at the start of turns 3 and 4."""
    found = what_if(Chronicle.of_example().history, {"pick_up": "after_move"})
    refused = [each for each in found.differences if each.would_be and each.would_be.verdict == "violated"]
    unmoved = [seq_of("pass", receiver="B2") - 1, seq_of("pass", receiver="B3") - 1]
    assert set(unmoved) <= {each.place[0] for each in refused}
    assert {each.action.type for each in found.differences} == {"pick_up"}


def test_a_refusal_that_another_option_would_allow_is_listed():
    """The altar at (36, 11) is 13 inches from the centre."""
    log = Chronicle.of_example(until=5)
    log.refusal("place_altar", "red", at=[36, 11])
    [found] = what_if(log.history, {"altar_distance": "at_least"}).differences
    assert (found.was.clause, found.was.verdict, found.would_be.verdict) == ("F04", "violated", "upheld")


@pytest.mark.parametrize("options", [{"pick_up": "sideways"}, {"fog": True}, {"tolerance": 5}])
def test_an_option_that_the_mission_does_not_have_is_named(options):
    with pytest.raises(Invalid, match=next(iter(options))):
        what_if(Chronicle.opened().history, options)


@pytest.mark.parametrize("at", [1, 6, 20, seq_of("pass", receiver="B2"), seq_of("end_turn")])
def test_a_fork_from_any_entry_plays_on_to_the_same_end(at):
    source = Chronicle.of_example()
    fork = source.fork(at)
    assert fork.game.state.board == source.game.state_at(at).board
    for action in example("football")["actions"][at - 1 :]:
        fork.post(**action)
    assert fork.game.state.outcome == source.game.state.outcome
    fork.assert_sound()


def test_a_fork_carries_no_name_or_note():
    assert b"text:" not in Chronicle.of_example().fork().lines[0]


def test_a_fork_can_be_corrected_but_not_before_its_start():
    fork = Chronicle.of_example().fork(seq_of("pick_up"))
    fork.play("pass", "red", model="R1", receiver="R2")
    fork.correct({"type": "rewind", "to": 1})
    assert fork.score == (1, 1)
    with pytest.raises(Invalid, match="fork earlier"):
        fork.correct({"type": "void", "seq": 1, "part": 1})
    fork.fork(stream=3).assert_sound()
    fork.assert_sound()
