"""The seats correct their own game."""

import pytest
from msgspec.structs import replace

from letopis.engine.values import Invalid
from letopis.record import proposals
from letopis.record.disputes import OutOfOrder
from letopis.record.hearings import InConflict
from letopis.record.play import write
from letopis.record.remedies import Remedies
from tests.support.chronicle import Chronicle, audited, derive, parsed, stamp

REDS_ROLL, RUN, PICK_UP, ENDS_TURN = 4, 12, 13, 18
"""Entries of football-no-positions. Blue's goal follows, in entry 21."""


@pytest.fixture
def log():
    log = Chronicle.of_example("football-no-positions", until=23)
    yield log
    log.assert_sound()


def spending(after, seat="red"):
    return {"type": "insert", "after": after, "action": {"type": "spend_ap", "seat": seat, "model": "R1", "ap": 1}}


def rerolled(seq, seat, face):
    return {"type": "replace", "seq": seq, "action": {"type": "roll", "seat": seat, "faces": [face]}}


def places(log):
    return [(move.seq, move.part) for move in log.history.moves()]


def test_nothing_changes_until_the_other_seat_agrees_and_then_later_play_is_kept(log):
    before = places(log)
    proposal = log.propose("red", spending(RUN))
    with pytest.raises(OutOfOrder):
        log.answer(proposal, "red")
    assert (places(log), log.game.proposal.awaiting) == (before, ("blue",))
    assert log.answer(proposal, "blue").proposal == proposal
    assert (places(log), log.score, log.game.proposal) == (sorted([*before, (RUN, 1)]), (0, 1), None)


def test_a_second_correction_may_reach_behind_the_first(log):
    log.answer(log.propose("red", spending(RUN)), "blue")
    log.answer(log.propose("blue", rerolled(REDS_ROLL, "red", 9)), "red")
    assert log.history.decided(log.history.moves()[REDS_ROLL - 2]).action.faces == (9,)
    assert (RUN, 1) in places(log)


def test_with_three_seats_both_others_must_agree():
    log = Chronicle.of_example("shards-no-positions", until=9)
    proposal = log.propose("red", rerolled(2, "red", 5))
    log.answer(proposal, "green")
    assert (log.game.proposal.awaiting, log.game.corrections) == (("blue",), ())
    log.answer(proposal, "blue")
    assert log.game.corrections == (log.game.seq,)
    log.assert_sound()


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda log, proposal: log.answer(proposal, "blue", granted=False),
        lambda log, proposal: log.answer(proposal, "red", granted=False),
        lambda log, proposal: log.play("end_turn", "red"),
        lambda log, proposal: log.propose("red", spending(PICK_UP)),
    ],
    ids=["refused", "withdrawn", "played on", "replaced"],
)
def test_a_proposal_that_has_lapsed_cannot_be_agreed_to(log, meanwhile):
    proposal = log.propose("red", spending(RUN))
    meanwhile(log, proposal)
    with pytest.raises(OutOfOrder):
        log.answer(proposal, "blue")


def test_remedies_that_leave_a_conflict_or_change_nothing_are_not_proposed(log):
    with pytest.raises(InConflict):
        log.propose("red", {"type": "void", "seq": PICK_UP})
    with pytest.raises(Invalid):
        log.propose("red")


@pytest.mark.parametrize(
    "remedy",
    [
        {"type": "adjust_score", "seat": "red", "points": 1},
        {"type": "allow", "seq": RUN},
        {"type": "insert", "after": RUN, "action": {"type": "adjust_score", "seat": "red", "points": 1}},
    ],
)
def test_the_seats_have_no_judges_powers(log, remedy):
    with pytest.raises(Invalid, match="takes a judge"):
        log.propose("red", remedy)


@pytest.mark.parametrize(
    "step_in",
    [lambda log: log.correct(spending(PICK_UP)), lambda log: log.play("adjust_score", "red", role="judge", points=1)],
    ids=["a correction", "an action"],
)
def test_the_seats_may_mend_only_what_came_after_a_judge(log, step_in):
    step_in(log)
    log.play("end_turn", "red")
    with pytest.raises(OutOfOrder, match="only a judge"):
        log.propose("red", spending(RUN))
    log.answer(log.propose("red", {"type": "void", "seq": log.game.seq}), "blue")


def test_a_result_that_is_confirmed_meanwhile_stands():
    log = Chronicle.of_example("football-no-positions")
    proposal = log.propose("red", spending(RUN))
    log.play("confirm", "red"), log.play("confirm", "blue")
    with pytest.raises(OutOfOrder, match="confirmed"):
        log.answer(proposal, "blue")


def test_a_seat_that_conceded_by_a_slip_is_let_back_in_under_a_new_seed(log):
    log.play("concede", "red")
    assert log.answer(log.propose("red", {"type": "void", "seq": log.game.seq}), "blue").commitment
    assert log.game.status == "playing"


def test_a_preview_cannot_be_used_to_guess_another_seats_secret():
    roster = {"units": [{"models": [{"id": "R1", "deployment": "infiltrate"}]}]}
    log = Chronicle.of_example(
        "football-no-positions", until=9, seats=[{"seat": "red", "roster": roster}, {"seat": "blue"}]
    )
    log.play("infiltrate", "red", model="R1", counters=[None, None, None], real=2)
    log.play("end_deployment", "blue")
    reveal = {"type": "reveal", "seat": "red", "model": "R1", "counter": 2}
    guess = parsed([{"type": "insert", "after": log.game.seq, "action": reveal}], Remedies)
    assert proposals.preview(log.history, "red", guess, stamp(), derive).conflicts == []
    with pytest.raises(Invalid, match="secret"):
        proposals.preview(log.history, "blue", guess, stamp(), derive)


@pytest.mark.parametrize("forgery", ["its own consent", "nobody asked", "other remedies"])
def test_an_audit_finds_a_correction_that_was_not_agreed(forgery):
    log = Chronicle.of_example("football-no-positions", until=ENDS_TURN)
    other = Chronicle.of_example("football-no-positions", until=ENDS_TURN)
    proposal = log.propose("red", spending(RUN))
    other.propose("red", spending(PICK_UP if forgery == "other remedies" else RUN))
    body, state = proposals.answered(other.history, proposal, "blue", True)
    body = replace(body, proposal=RUN) if forgery == "nobody asked" else body
    log.keep(write(log.game, stamp(), "red" if forgery == "its own consent" else "blue", body, state))
    assert [fault.seq for fault in audited(log.export()).rules.faults] == [log.game.seq]
