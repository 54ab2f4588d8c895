import pytest

TOO_FAR = {"type": "move", "seat": "red", "model": "R1", "kind": "walk", "to": [29, 20]}


def by(seat, kind, /, **fields):
    return {"type": kind, "seat": seat, **fields}


def ending(game):
    return game.state.outcome.winner, game.state.outcome.reason


@pytest.mark.clause("G06")
def test_setting_the_board_moves_and_forgets_positions_for_free(kick_off):
    game = kick_off()
    game.play(by("blue", "set_board", pieces={"R1": None, "B1": [50, 30]}))
    assert (game.state.board["R1"].at, game.state.board["B1"].at) == (None, (50, 30))
    assert game.ruling("G06").origin == "attested"
    assert {model.ap for model in game.view.models} == {4}


@pytest.mark.parametrize(("pieces", "code"), [({"R9": [1, 1]}, "absent"), ({"R1": [73, 1]}, "edge")])
def test_the_board_cannot_be_set_to_the_impossible(kick_off, pieces, code):
    assert kick_off(mode="record").refuse(by("red", "set_board", pieces=pieces))["G06"].code == code


@pytest.mark.clause("G07", "G08")
def test_a_seat_that_concedes_or_forfeits_loses_whatever_the_score(kick_off):
    for kind, reason in (("concede", "concession"), ("forfeit", "forfeit")):
        game = kick_off()
        game.play(by("red", "adjust_score", points=3), by("red", kind))
        assert ending(game) == ("blue", reason)


def test_a_seat_may_concede_while_a_prompt_waits(rolling_off):
    rolling_off.play(by("blue", "concede"))
    assert ending(rolling_off) == ("red", "concession")
    assert rolling_off.pending.prompt is None


@pytest.mark.clause("G09")
def test_time_scores_the_game_as_it_stands(kick_off):
    game = kick_off()
    game.play(by("blue", "adjust_score", points=1), by("red", "call_time"))
    assert ending(game) == ("blue", "time")


@pytest.mark.clause("G10")
def test_an_abandoned_game_has_no_winner(kick_off):
    game = kick_off()
    game.play(by("blue", "adjust_score", points=1), by("red", "abandon"))
    assert ending(game) == (None, "abandonment")
    assert game.refuse(TOO_FAR)["G10"].code == "game_over"


@pytest.mark.clause("G11")
@pytest.mark.parametrize(("named", "winner"), [(None, "blue"), ("red", "red")])
def test_a_result_can_be_entered_without_play(rolling_off, named, winner):
    rolling_off.play(by("red", "enter_result", score={"red": 1, "blue": 2}, winner=named))
    assert rolling_off.state.score == {"red": 1, "blue": 2}
    assert ending(rolling_off) == (winner, "result")


@pytest.mark.parametrize("fields", [{"score": {"red": 1}}, {"score": {"red": 1, "blue": 1}, "winner": "green"}])
def test_a_result_names_exactly_the_seats(rolling_off, fields):
    assert rolling_off.refuse(by("red", "enter_result", **fields))["G11"].code == "seats"


@pytest.mark.clause("G12")
def test_a_result_on_points_follows_a_judges_adjustment(kick_off):
    game = kick_off()
    game.play(by("red", "call_time"))
    assert ending(game) == (None, "time")
    game.play(by("blue", "adjust_score", points=1), judged=True)
    assert ending(game) == ("blue", "time")


@pytest.mark.parametrize(("named", "winner"), [(None, None), ("red", "red")])
def test_an_entered_result_follows_an_adjustment_unless_its_winner_was_named_against_the_score(
    rolling_off, named, winner
):
    rolling_off.play(by("red", "enter_result", score={"red": 1, "blue": 2}, winner=named))
    rolling_off.play(by("red", "adjust_score", points=1), judged=True)
    assert ending(rolling_off) == (winner, "result")


def test_a_concession_stands_whatever_is_done_to_the_score(kick_off):
    game = kick_off()
    game.play(by("red", "concede"))
    game.play(by("red", "adjust_score", points=5), judged=True)
    assert ending(game) == ("blue", "concession")


def test_record_mode_keeps_an_illegal_move_as_a_foul(kick_off):
    game = kick_off(mode="record")
    assert "foul" in [ruling.verdict for ruling in game.play(TOO_FAR).rulings]
    assert game.state.board["R1"].at == (29, 20)


@pytest.mark.clause("G13")
@pytest.mark.parametrize("once", [True, False])
def test_a_waiver_lets_a_seat_break_a_clause_once_or_for_good(kick_off, once):
    game = kick_off()
    for clause in game.refuse(TOO_FAR):
        game.play(by("red", "waive_clause", clause=clause, once=once))
    assert "waived" in [ruling.verdict for ruling in game.play(TOO_FAR).rulings]
    game.play(by("red", "end_turn"), by("blue", "end_turn"))
    assert game.attempt(TOO_FAR | {"to": [20, 20]}).refused is once


def test_one_seats_waiver_does_not_serve_the_other(kick_off):
    game = kick_off()
    for clause in game.refuse(TOO_FAR):
        game.play(by("blue", "waive_clause", clause=clause))
    assert game.attempt(TOO_FAR).refused


def test_only_a_clause_that_exists_can_be_waived(kick_off):
    assert kick_off().refuse(by("red", "waive_clause", clause="F99"))["G13"].code == "unknown"


@pytest.mark.clause("G14")
def test_a_waived_question_counts_as_no_and_says_that_it_was_judged(kick_off):
    game = kick_off()
    game.play(by("red", "pick_up", model="R2"), by("red", "move", model="R2", kind="run"))
    assert game.prompt.clause == "F18"
    game.play(by("red", "waive_prompt"))
    assert (game.ruling("F18").verdict, game.ruling("F18").origin) == ("not_met", "judged")
    assert (game.prompt, game.state.score) == (None, {"red": 0, "blue": 0})


def test_setting_the_board_cannot_answer_for_another_seat(kick_off):
    game = kick_off()
    game.play(by("red", "set_board", pieces={"R1": [36, 23], "R2": [40, 23], "B1": [38, 24]}))
    game.play(by("red", "pick_up", model="R1"), by("red", "pass", model="R1", receiver="R2"))
    away = {"B1": [2, 45], "B2": [5, 45], "B3": [8, 45]}
    assert game.refuse(by("red", "set_board", pieces=away))["G04"].code == "seat"
    game.play(by("red", "set_board", pieces={"R3": [2, 2]}))
    assert (game.prompt.seat, game.prompt.clause) == ("blue", "F49")
    game.play(by("blue", "set_board", pieces=away))
    assert (game.prompt, game.view.carrier) == (None, "R2")
