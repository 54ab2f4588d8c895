"""What the log can be trusted with: secrets, decks, an author's text, and an audit with no file at hand."""

import json

import msgspec
import pytest

from letopis.engine.commitments import commitment
from letopis.formats.mission_file import read_mission
from letopis.missions.declared.setup import set_up
from letopis.record.actions import GameAction
from letopis.record.play import post
from tests.missions.declared.scenes import Scene, blue, red, source
from tests.support.chronicle import Chronicle, derive, parsed, stamp
from tests.support.file_missions import EXAMPLES, NAMES, example, game_of

BET = 'choices.bet = { options = ["heads", "tails", "edge"], secret = true }'
BET_RULES = ('when = "start of round"; choose = "bet"', 'when = "end of round"; if = "bet.tails"; points = 1')
DECK = f"decks.orders.cards = {[f'c{number}' for number in range(40)]}\nreports = ['call']"


def opened(definition, **request):
    return Chronicle.opened(**msgspec.json.decode(msgspec.json.encode(set_up(definition, request))))


@pytest.mark.parametrize("name", NAMES)
def test_a_worked_games_export_audits_by_itself(name):
    file = json.loads((EXAMPLES / f"{name}.json").read_text(encoding="utf-8"))
    log = opened(example(name), **file["game"])
    for action in file["actions"]:
        log.play(**action)
    assert log.game.state.outcome is not None
    log.assert_sound()


@pytest.mark.clause("GF06")
def test_the_log_is_the_same_whatever_the_secret_until_it_is_shown():
    def lines(option):
        log = opened(read_mission(source(BET, *BET_RULES)))
        assert log.refusal("commit_choice", "red", options=[option, "nonsense"]) == ("GF06", "choice_fits")
        assert log.refusal("commit_choice", "blue", options=[option])[0] == "G04"
        sealed = log.play("commit_choice", "red", options=[option]).action.commitment
        assert log.refusal("reveal_choice", "red", options=[option])[0] == "G03"
        return [msgspec.json.decode(line.replace(sealed.encode(), b""))["body"] for line in log.lines]

    assert lines("bet.heads") == lines("bet.tails")


def test_a_secret_cannot_be_changed_and_need_not_be_remembered():
    log = opened(read_mission(source(BET, *BET_RULES)))
    first = log.play("commit_choice", "red", options=["bet.tails"]).action.commitment
    log.play("commit_choice", "blue", commitment=commitment("pepper", "bet.heads"))
    log.play("finish_turn", "red")
    log.play("finish_turn", "blue")
    assert log.refusal("reveal_choice", "red", options=["bet.edge"])[0] == "G15"
    log.play("reveal_choice", "red")
    assert log.refusal("reveal_choice", "blue", options=["bet.tails"], salt="pepper")[0] == "G15"
    log.play("reveal_choice", "blue", options=["bet.heads"], salt="pepper")
    assert log.score == (1, 0)
    assert log.play("commit_choice", "red", options=["bet.tails"]).action.commitment != first
    log.assert_sound()


def test_a_secret_that_a_judge_waives_is_no_choice():
    game = Scene(BET, *BET_RULES).play(*(seat.commit_choice(options=["bet.tails"]) for seat in (red, blue))).round()
    assert game.play(red.waive_prompt(), judged=True).play(blue.reveal_choice()).score == (0, 1)


def test_a_preview_shows_no_card_and_an_undo_draws_the_same_one_in_any_later_round():
    log = opened(read_mission(source(DECK, 'when = "call"; draw.orders = 3')))
    log.play("report_event", "red", event="call")
    preview = post(log.game, parsed(red.request_roll(all=True), GameAction), stamp(), derive, preview=True)
    assert preview.game.state.prompt == log.game.state.prompt and not preview.body.draws
    log.play("request_roll", "red", all=True)
    hand = log.game.state.play.hands["orders"]["red"].held
    log.play("grant_undo", "red", role="judge", to=1)
    for action in (red.finish_turn(), blue.finish_turn(), red.report_event(event="call"), red.request_roll(all=True)):
        log.play(**action)
    assert len(set(hand)) == 3 and log.game.state.play.hands["orders"]["red"].held == hand
    log.assert_sound()


def test_a_shared_deck_runs_out():
    game = Scene('decks.orders = { cards = ["a", "b", "c"], shared = true }', 'when = "start of game"; draw.orders = 2')
    game.play(red.roll(faces=[3]), red.roll(faces=[1]))
    assert [hand.held for hand in game.view.hands["orders"].values()] == [("orders.c", "orders.a"), ("orders.b",)]
    assert game.ruling("R1").code == "deck_empty"


def test_a_draw_lists_each_card_that_is_left_with_the_face_that_picks_it():
    game = Scene('decks.orders = { cards = ["a", "b", "c"] }', 'when = "start of game"; draw.orders = 2')
    game.play(red.roll(faces=[2]))
    question = game.mission.words("en", game.state.setup).prompt(game.prompt)
    assert question.lower().endswith("(1)\N{NO-BREAK SPACE}a, (2)\N{NO-BREAK SPACE}c.")


def test_a_correction_decides_the_rest_of_the_game_again():
    file = json.loads((EXAMPLES / "breakthrough.json").read_text(encoding="utf-8"))
    log = opened(example("breakthrough"), **file["game"])
    for action in file["actions"]:
        log.play(**action)
    log.correct({"type": "void", "seq": 3})
    assert log.score == (10, 4)
    log.assert_sound()


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_authors_text_stays_text(language):
    odd = "{seat} [x] {0} ]{ {points:in} <b>%s</b> \\1"
    body = f"counts.q = {{ ask = '{odd}', label = '{odd}' }}\nreports.concede.label = 'Win!'\nvictory.text = '{odd}'"
    game = game_of(read_mission(source(body, f"when = 'start of game'; if = 'q'; say = '{odd}'")))
    words = game.mission.words(language, game.state.setup)
    assert words.prompt(game.prompt).endswith(odd)
    game.play(red.attest(holds=True), blue.attest(holds=False))
    assert all(odd in words.ruling(game.ruling("R1", code)) for code in ("question", "so", "said"))
    assert words.clauses["M1"].text == odd and words.term("concede") != "Win!"
