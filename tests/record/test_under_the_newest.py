"""What-if on the eight games that revision 1 misruled, as the first release exported them."""

import lzma
from functools import cache
from pathlib import Path

import pytest

from letopis.record.alternatives import what_if
from letopis.record.audit import audit
from letopis.record.exports import read_export
from tests.support.chronicle import WORKED_GAMES, Chronicle

MISRULED = Path(__file__).parents[1] / "released" / "corpus-1" / "misruled"


@cache
def decided_again(number):
    [path] = MISRULED.glob(f"{number}-*")
    _, history = audit(next(read_export(lzma.decompress(path.read_bytes()).splitlines())), None)
    assert what_if(history, {}, 1).differences == []
    return what_if(history, {}, 2)


def rulings(found, side, verdict):
    """(the type of action, the clause) of each ruling that only one side makes."""
    made = ((each.action.type, getattr(each, side)) for each in found.differences)
    return [(action, ruling.clause) for action, ruling in made if ruling and ruling.verdict == verdict]


@pytest.mark.parametrize(
    ("number", "action", "clause"),
    [
        (1, "embark_unit", "S39"),
        (2, "end_phase", "S34"),
        (3, "embark_unit", "S75"),
        (5, "embark_unit", "S67"),
        (6, "move_unit", "S68"),
        (8, "report_wounds", "S12"),
    ],
)
def test_the_first_refusal_is_of_what_wrongly_stood(number, action, clause):
    assert rulings(decided_again(number), "would_be", "violated")[0] == (action, clause)


def test_the_second_model_of_a_frenzied_charge_would_not_be_refused():
    found = decided_again(7)
    assert (rulings(found, "was", "violated"), rulings(found, "would_be", "violated")) == ([("move_unit", "W12")], [])


def test_the_winner_would_take_both_shards_though_the_log_ends_before_the_second_is_asked_about():
    found = decided_again(4)
    assert found.state.score == {"red": 0, "blue": 2, "green": 0}
    taken = [(each.was, each.would_be) for each in found.differences]
    [(was, would_be)] = [pair for pair in taken if any(ruling and ruling.clause == "S87" for ruling in pair)]
    assert (was, "east_shard" in would_be.subjects) == (None, True)


def test_a_question_that_only_the_newer_revision_asks_is_waived():
    """The Release now hits the unit that set it off, and the winner names a bearer for a second shard."""
    made = [each.would_be for each in decided_again(4).differences if each.would_be]
    assert [ruling.facts["asked"] for ruling in made if ruling.code == "unasked"][:2] == ["S103", "S87"]
    assert "judged" not in {ruling.origin for ruling in made}


def test_an_answer_that_the_newer_revision_does_not_ask_for_is_skipped_and_not_blamed():
    """At entry 17 the table said who was near the Release."""
    found = decided_again(4)
    assert (found.skipped, rulings(found, "would_be", "violated")) == ([(17, 0)], [])


@pytest.mark.parametrize("name", WORKED_GAMES)
def test_a_worked_game_ends_the_same_way_with_nothing_refused(name):
    log = Chronicle.of_example(name, rules_revision=1)
    found = what_if(log.history, {}, 2)
    assert (found.state.outcome, rulings(found, "would_be", "violated")) == (log.game.state.outcome, [])


def test_a_game_that_would_last_longer_is_not_played_on():
    log = Chronicle.opened(mission="shards", mode="record", options={"turns": 2})
    while (state := log.game.state).outcome is None:
        kind = "decline" if state.prompt else "end_player_turn" if state.turn else "deploy_army"
        log.play(kind, state.prompt.seat if state.prompt else state.active)
    found = what_if(log.history, {"turns": 3})
    assert (found.state.outcome, found.state.turn, found.state.prompt.clause) == (None, 3, "S30")
