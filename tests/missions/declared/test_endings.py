"""How a game ends, and who has won it."""

import pytest

from tests.missions.declared.scenes import HELD, WELLS, Scene, blue, green, red

FINAL = 'when = "end of game"; points = "held"'
GIFT = 'when = "gift"; points = "given"'
GIFTS = 'reports.gift.up_to = 20\ncounts.given = { reported = "now" }\n'


def gift(seat, number):
    return seat.report_event(event="gift", number=number)


def test_the_moments_other_rules_still_pay_once_the_end_is_called():
    game = Scene(
        "", 'when = "end of turn"; end = true', 'when = "end of turn"; points = 1', 'when = "end of game"; points = 10'
    )
    assert (game.play(red.finish_turn()).score, game.state.outcome.clause) == ((11, 10), "R1")


@pytest.mark.parametrize(("more", "score"), [("", (0, 0)), ("; end = true", (0, 10))])
def test_a_win_on_the_spot_beats_the_score_and_is_scored_only_if_it_says_so(more, score):
    game = Scene("", f'when = "end of turn"; win = true{more}', 'when = "end of game"; if = "order = 2"; points = 10')
    assert (game.play(red.finish_turn()).score, game.state.outcome.winner) == (score, "red")


def test_at_a_table_of_three_the_others_play_on_without_the_loser():
    game = Scene(GIFTS, GIFT, 'when = "gift"; if = "score > 9"; lose = true', top="rounds = 1\nplayers = 3")
    game.play(gift(red, 10), gift(green, 1), blue.finish_turn(), blue.finish_turn(), green.finish_turn())
    assert game.state.outcome.placing == {"green": 1, "blue": 2, "red": 3}


@pytest.mark.parametrize(("lead", "winner", "grade"), [(1, None, None), (2, "red", "minor"), (5, "red", "major")])
@pytest.mark.clause("GF08")
def test_a_win_needs_its_margin_and_has_the_highest_grade_earned(lead, winner, grade):
    victory = "[victory]\nmargin = 2\n"
    victory += 'grades = { major = { from = 5, label = "Major" }, minor = { from = 1, label = "Minor" } }'
    game = Scene(GIFTS + victory, GIFT, top="rounds = 1").play(gift(red, lead)).round()
    assert (game.state.outcome.winner, game.view.grade) == (winner, grade)


def test_a_tiebreak_is_asked_only_of_those_who_are_level():
    body = GIFTS + 'counts.flags = { ask = "Flags?", up_to = 9 }\nvictory.order = ["score", "flags"]'
    game = Scene(body, GIFT, top="rounds = 1\nplayers = 3").play(gift(red, 3), gift(green, 3)).round()
    game.play(red.attest(number=1), green.attest(number=2))
    assert game.state.outcome.placing == {"green": 1, "red": 2, "blue": 3}


def test_a_judges_points_are_weighed_by_the_missions_margin():
    game = Scene(GIFTS + "victory.margin = 3", GIFT, top="rounds = 1").play(gift(red, 3)).round()
    assert game.play(blue.adjust_score(points=1), judged=True).state.outcome.winner is None


def test_when_time_is_called_the_table_is_still_asked_for_the_final_score():
    game = Scene(WELLS + HELD, FINAL).play(red.call_time())
    assert game.state.outcome is None
    assert (game.holders(B="blue").state.outcome.winner, game.state.outcome.reason) == ("blue", "time")


@pytest.mark.parametrize("actions", [[red.call_time(), red.call_time()], [blue.concede()], [blue.forfeit()]])
def test_an_end_that_cannot_wait_scores_once_what_needs_no_question(actions):
    game = Scene(WELLS + HELD, 'when = "end of game"; points = 2', FINAL, 'when = "end of game"; points = 1').play(
        *actions
    )
    assert game.state.outcome is not None and game.score == (3, 3)
    assert game.ruling("R2").code == "passed_over"


def test_a_waived_question_of_holders_is_not_put_again():
    game = Scene(WELLS + HELD, FINAL, 'when = "end of game"; points = "held + 1"', top="rounds = 1").round()
    assert game.play(blue.waive_prompt(), judged=True).score == (1, 1)


def test_no_game_goes_past_round_200():
    game = Scene('play = "activations"', 'when = "end of round"; if = "score < 0"; end = true', top="")
    game.game.reload = False
    assert game.play(*[red.finish_round()] * 200).state.outcome.reason == "points"
