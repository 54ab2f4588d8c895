import os
import random

import pytest

from letopis.engine.values import Invalid
from letopis.record.disputes import OutOfOrder
from letopis.record.hearings import InConflict, withdraw
from tests.support.api import example
from tests.support.chronicle import WORKED_GAMES, Chronicle, seq_of, stamp
from tests.support.table import CITED

PASS = seq_of("pass")
PICK_UP = seq_of("pick_up")
VOID_THE_PASS = {"type": "void", "seq": PASS}


@pytest.fixture
def log():
    log = Chronicle.of_example()
    yield log
    log.assert_sound()


def effects(amendment):
    return {change.place[0]: change.effect for change in amendment.changes}


def test_voiding_the_scoring_pass_makes_a_draw_and_both_histories_stay(log):
    played = log.game.state
    log.verdict(log.dispute(f"{PASS}.1"), "overturned", VOID_THE_PASS)
    assert (log.score, log.game.state.outcome.winner) == ((1, 1), None)
    assert log.game.state_at(log.game.last_played) == played
    assert log.game.state_at(PASS).score == {"red": 2, "blue": 1}
    assert log.game.state_as_ruled(PASS).score == {"red": 1, "blue": 1}


def test_a_preview_marks_every_later_action(log):
    assert effects(log.preview(VOID_THE_PASS)) == {PASS: "voided", PASS + 1: "unchanged", PASS + 2: "changed"}


def test_an_action_that_depended_on_a_voided_one_is_in_conflict_and_never_skipped(log):
    void = {"type": "void", "seq": PICK_UP}
    assert [change.place for change in log.preview(void).conflicts] == [(PASS, 0)]
    with pytest.raises(InConflict):
        log.correct(void)
    log.correct(void, VOID_THE_PASS)
    assert log.score == (1, 1)


def test_a_judge_cuts_the_game_at_a_conflict_and_play_goes_on(log):
    remedies = [{"type": "void", "seq": PICK_UP}, {"type": "rewind", "to": PASS - 1}]
    assert effects(log.preview(*remedies)) == {PICK_UP: "voided", PASS: "cut", PASS + 1: "cut", PASS + 2: "cut"}
    assert log.correct(*remedies).commitment
    assert (log.game.status, log.score) == ("playing", (1, 1))
    log.play("pick_up", "red", model="R1")


def test_a_judge_lets_an_action_in_conflict_stand_as_a_foul(log):
    """One inch short of the artifact, R1 could not have picked it up."""
    short = {"type": "move", "seat": "red", "model": "R1", "kind": "walk", "to": [38.362, 27.362]}
    replace = {"type": "replace", "seq": PICK_UP - 1, "action": short}
    assert effects(log.preview(replace))[PICK_UP] == "conflict"
    log.correct(replace, {"type": "allow", "seq": PICK_UP})
    assert [foul.clause for foul in log.game.fouls] == ["F15"]
    assert log.score == (2, 1)


def test_a_refusal_is_overturned_by_allowing_its_action():
    log = Chronicle.of_example(until=6)
    log.verdict(log.dispute("6.1", "red"), "overturned", {"type": "allow", "seq": 6})
    assert (36, 13) in [piece.at for piece in log.game.state.board.values()]
    assert [foul.clause for foul in log.game.fouls] == ["F04"]
    log.assert_sound()


def test_an_inserted_action_can_be_voided_by_a_later_correction(log):
    log.correct(VOID_THE_PASS)
    log.correct({"type": "insert", "after": PASS, "action": example("football")["actions"][PASS - 2]})
    assert log.score == (2, 1)
    log.correct({"type": "void", "seq": PASS, "part": 1})
    assert log.score == (1, 1)


@pytest.mark.parametrize(
    ("remedy", "score", "winner"),
    [
        ({"type": "let_stand"}, (2, 1), "red"),
        ({"type": "adjust_score", "seat": "blue", "points": 2}, (2, 3), "blue"),
        ({"type": "forfeit", "seat": "red"}, (2, 1), "blue"),
        ({"type": "enter_result", "seat": "red", "score": {"red": 0, "blue": 4}}, (0, 4), "blue"),
        ({"type": "set_board", "seat": "red", "pieces": {"R1": [1, 1]}}, (2, 1), "red"),
    ],
)
def test_a_remedy_changes_a_finished_game(log, remedy, score, winner):
    log.correct(remedy)
    assert (log.score, log.game.state.outcome.winner) == (score, winner)


def test_a_verdict_waives_a_clause_or_a_prompt():
    log = Chronicle.of_example(until=6)
    log.verdict(log.dispute("6.1", "red"), "overturned", {"type": "waive_clause", "seat": "red", "clause": "F04"})
    assert "waived" in [ruling.verdict for ruling in log.play("place_altar", "red", at=[36, 13]).rulings]
    log = Chronicle.of_example(until=seq_of("pass", receiver="B2"))
    log.correct({"type": "waive_prompt", "seat": "red"})
    assert log.game.state.prompt is None
    log.assert_sound()


@pytest.mark.parametrize(
    ("remedy", "field"),
    [
        ({"type": "void", "seq": 6}, "seq"),
        ({"type": "void", "seq": 1}, "seq"),
        ({"type": "allow", "seq": 999}, "seq"),
        ({"type": "rewind", "to": 999}, "to"),
        ({"type": "warn", "seat": "green"}, "seat"),
    ],
)
def test_a_remedy_that_points_at_nothing_is_named(log, remedy, field):
    with pytest.raises(Invalid) as caught:
        log.correct({"type": "let_stand"}, remedy)
    assert caught.value.field == f"remedies[1].{field}"


def test_a_reported_roll_is_not_reused_for_another_question():
    """Without the tied first roll-off, the dice of the second must not slip into its place."""
    log = Chronicle.of_example(until=5)
    amendment = log.preview({"type": "void", "seq": 2}, {"type": "void", "seq": 3})
    assert effects(amendment) == {2: "voided", 3: "voided", 4: "conflict", 5: "conflict"}


@pytest.mark.clause("G18")
def test_an_amendment_rolls_no_dice():
    amendment = Chronicle.opened().preview(
        {"type": "insert", "after": 1, "action": {"type": "request_roll", "seat": "red"}}
    )
    [conflict] = amendment.conflicts
    CITED.update(ruling.clause for ruling in conflict.now)
    assert [ruling.clause for ruling in conflict.now] == ["G18"]


def test_the_services_dice_keep_their_faces_when_decided_again():
    log = Chronicle.opened()
    rolled = log.play("request_roll", "red", all=True)
    corrected = log.correct(
        {"type": "insert", "after": 1, "action": {"type": "set_board", "seat": "red", "pieces": {}}}
    )
    dice = [[roll for ruling in body.rulings for roll in ruling.dice] for body in (rolled, corrected.actions[1])]
    assert dice[0] == dice[1] != []
    log.assert_sound()


def test_an_open_dispute_keeps_the_result_provisional(log):
    log.play("confirm", "red")
    log.play("confirm", "blue")
    dispute = log.dispute(f"{PASS}.1")
    assert (log.game.provisional, log.game.status) == (True, "finished")
    log.keep(withdraw(log.game, dispute, "blue", stamp()))
    assert (log.game.provisional, log.game.status) == (False, "confirmed")


def test_an_appeal_supersedes_the_verdict_and_lifts_its_remedies(log):
    played, dispute = log.game.state, log.dispute(f"{PASS}.1")
    log.verdict(dispute, "overturned", VOID_THE_PASS, {"type": "warn", "seat": "red"})
    assert [warning.seat for warning in log.game.warnings] == ["red"]
    log.appeal(dispute)
    assert (log.score, log.game.provisional) == ((1, 1), True)
    with pytest.raises(OutOfOrder, match="another judge"):
        log.verdict(dispute, "upheld")
    log.verdict(dispute, "upheld", judge="second")
    assert (log.game.state.board, log.game.state.outcome, log.game.warnings) == (played.board, played.outcome, ())
    assert [verdict.finding for verdict in log.game.disputes[dispute].verdicts] == ["overturned", "upheld"]
    with pytest.raises(OutOfOrder, match="one appeal"):
        log.appeal(dispute, "blue")


def test_an_appeal_that_finds_the_same_leaves_the_remedy(log):
    dispute = log.dispute(f"{PASS}.1")
    log.verdict(dispute, "overturned", VOID_THE_PASS)
    log.appeal(dispute)
    log.verdict(dispute, "overturned", judge="second")
    assert log.score == (1, 1)


def test_lifting_one_verdict_keeps_what_another_ordered_since(log):
    dispute = log.dispute(f"{PASS}.1")
    log.verdict(dispute, "overturned", VOID_THE_PASS, {"type": "adjust_score", "seat": "red", "points": -1})
    log.correct({"type": "adjust_score", "seat": "blue", "points": 5})
    log.appeal(dispute)
    log.verdict(dispute, "upheld", judge="second")
    assert log.score == (2, 6)


def test_only_the_claimant_withdraws_and_nothing_follows_a_withdrawal(log):
    dispute = log.dispute(f"{PASS}.1")
    with pytest.raises(OutOfOrder, match="Only blue"):
        withdraw(log.game, dispute, "red", stamp())
    log.keep(withdraw(log.game, dispute, "blue", stamp()))
    with pytest.raises(OutOfOrder, match="withdrawn"):
        log.verdict(dispute, "upheld")


@pytest.mark.parametrize("name", WORKED_GAMES)
def test_an_empty_amendment_changes_nothing(name):
    log = Chronicle.of_example(name)
    before = log.game
    log.correct()
    assert (log.game.state, log.game.revision) == (before.state, before.revision)

    first = log.history.moves()[0]
    same = {"type": "replace", "seq": first.seq, "action": example(name)["actions"][first.seq - 2]}
    assert {change.effect for change in log.preview(same).changes[1:]} == {"unchanged"}
    log.correct(same)
    for part in ("score", "board", "outcome", "turn"):
        assert getattr(log.game.state, part) == getattr(before.state, part)


@pytest.mark.parametrize("name", WORKED_GAMES)
@pytest.mark.parametrize("seed", range(int(os.environ.get("LETOPIS_TEST_CORRECTIONS", "3"))))
def test_after_any_corrections_the_live_game_equals_a_rebuild_from_zero(name, seed):
    rng, log, actions = random.Random(seed), Chronicle.of_example(name), example(name)["actions"]
    for _ in range(3):
        moves = log.history.moves()
        move = rng.choice(moves[len(moves) // 2 :])
        place = {"seq": move.seq, "part": move.part}
        remedy = rng.choice(
            [
                {"type": "void", **place},
                {"type": "replace", **place, "action": rng.choice(actions)},
                {"type": "insert", "after": move.seq, "action": rng.choice(actions)},
                {"type": "rewind", "to": move.seq},
                {"type": "adjust_score", "seat": "red", "points": 1},
            ]
        )
        rulings = (ruling.id for each in moves for ruling in log.history.decided(each).rulings)
        disputed = {dispute.ruling for dispute in log.game.disputes.values()}
        dispute = log.dispute(next(ruling for ruling in rulings if ruling not in disputed))
        log.verdict(dispute, "overturned", *settled(log, [remedy], rng))
        if rng.random() < 0.3:
            before = log.game.state_at(log.game.seq - 1)
            log.appeal(dispute)
            log.verdict(dispute, "upheld", judge="second")
            assert (log.game.state.score, log.game.state.board) == (before.score, before.board)
        log.post(**rng.choice([*actions, *[{"type": "undo", "seat": "red"}] * 20]))
    log.assert_sound()


def settled(log, remedies, rng):
    """The remedies, with a judge's answer to each conflict that they cause."""
    for attempt in range(100):
        conflicts = log.preview(*remedies).conflicts
        if not conflicts:
            return remedies
        seq, part = conflicts[0].place
        answers = [{"type": kind, "seq": seq, "part": part} for kind in ("void", "allow")]
        remedies.append(rng.choice(answers) if attempt < 4 else {"type": "rewind", "to": seq - 1})
    raise AssertionError("cutting the game did not end the conflicts")


def test_cutting_the_game_keeps_the_penalty_that_the_same_verdict_orders(log):
    log.correct({"type": "adjust_score", "seat": "blue", "points": 2}, {"type": "rewind", "to": PASS - 1})
    assert (log.game.status, log.score) == ("playing", (1, 3))


def test_an_action_that_is_put_in_and_then_cut_is_reported(log):
    insert = {"type": "insert", "after": PASS, "action": {"type": "end_turn", "seat": "red"}}
    changes = log.preview(insert, {"type": "rewind", "to": PASS - 1}).changes
    assert [change.effect for change in changes if change.place == (PASS, 1)] == ["cut"]


def test_disputing_a_ruling_anew_is_no_way_around_the_one_appeal(log):
    withdrawn = log.dispute(f"{PASS}.1")
    log.keep(withdraw(log.game, withdrawn, "blue", stamp()))
    dispute = log.dispute(f"{PASS}.1")
    log.verdict(dispute, "upheld")
    with pytest.raises(OutOfOrder, match="Appeal"):
        log.dispute(f"{PASS}.1")
    log.appeal(dispute, "blue")
    log.verdict(dispute, "upheld", judge="second")
    with pytest.raises(OutOfOrder, match="final"):
        log.dispute(f"{PASS}.1")


def test_a_judges_notes_are_the_judges_to_erase(log):
    noted = {"seat": "red", "note": "I measured it."}
    log.correct({"type": "replace", "seq": PASS + 1, "action": {"type": "end_turn", **noted}})
    log.correct({"type": "adjust_score", "points": 1, **noted})
    log.play("adjust_score", points=1, **noted)
    assert [text.person for text in log.texts if text.text == noted["note"]] == ["table"] * 3
