import pytest

from tests.support.random_player import seeded_dice
from tests.support.table import Game


def roll(seat, *faces, **fields):
    return {"type": "roll", "seat": seat, "faces": faces, **fields}


@pytest.mark.clause("G01")
def test_a_stranger_to_the_table_cannot_act(rolling_off):
    assert "G01" in rolling_off.refuse(roll("green", 5))


@pytest.mark.clause("G02")
def test_an_action_of_another_mission_is_refused():
    assert "G02" in Game({"mission": "leaders"}).refuse({"type": "pick_up", "seat": "red", "model": "R1"})


@pytest.mark.clause("G03")
def test_a_prompt_blocks_play_and_the_refusal_says_what_is_awaited(rolling_off):
    refusal = rolling_off.refuse({"type": "place_altar", "seat": "red"})["G03"]
    assert rolling_off.words(refusal) == "Play is waiting for red under F02. Expected: roll, request_roll."


@pytest.mark.clause("G04")
@pytest.mark.parametrize(
    ("action", "code"),
    [
        (roll("blue", 5), "seat"),
        (roll("red", 5, prompt="F02:0:blue"), "key"),
        ({"type": "decline", "seat": "red"}, "kind"),
    ],
)
def test_an_answer_must_be_its_owners_and_to_the_question(rolling_off, action, code):
    assert rolling_off.refuse(action)["G04"].code == code
    assert rolling_off.prompt.seat == "red"


@pytest.mark.clause("G04")
def test_nothing_can_be_answered_when_nothing_is_asked(kick_off):
    assert kick_off().refuse(roll("red", 5))["G04"].code == "unasked"


@pytest.mark.clause("G04")
@pytest.mark.parametrize("choices", [[], ["green"], ["red", "red"], ["red", "blue"]])
def test_a_choice_keeps_to_its_options(rolling_off, choices):
    rolling_off.play(roll("red", 8), roll("blue", 3))
    rolling_off.play({"type": "place_altar", "seat": "red", "at": [36, 12]})
    rolling_off.play({"type": "place_altar", "seat": "blue", "at": [36, 36]})
    assert rolling_off.refuse({"type": "choose", "seat": "red", "choices": choices})["G04"].code == "options"


@pytest.mark.clause("G05")
@pytest.mark.parametrize("faces", [[11], [0], [], [3, 4]])
def test_dice_must_be_those_asked_for(rolling_off, faces):
    refusal = rolling_off.refuse(roll("red", *faces))["G05"]
    assert (refusal.facts["count"], refusal.facts["sides"]) == (1, 10)


@pytest.mark.clause("G05")
@pytest.mark.parametrize(
    ("dice", "barred"), [("table", {"type": "request_roll", "seat": "red"}), ("service", roll("red", 5))]
)
def test_a_game_may_allow_one_kind_of_dice(dice, barred):
    game = Game({"mission": "football", "dice": dice}, dice=seeded_dice(1))
    assert game.refuse(barred)["G05"].code == dice
    assert barred["type"] not in [offer.type for offer in game.pending.actions["red"]]


def test_each_roll_says_who_rolled_it():
    game = Game({"mission": "football"}, dice=lambda key, index, sides: 9)
    game.answer("request_roll")
    game.roll(2)
    rolls = [(roll.seat, roll.source, roll.faces) for ruling in game.rulings for roll in ruling.dice]
    assert rolls == [("red", "service", (9,)), ("blue", "table", (2,))]


def test_the_service_rolls_all_that_is_due_and_no_two_rolls_share_a_key():
    faces, keys = iter([6, 6, 3, 8]), []
    game = Game({"mission": "football"}, dice=lambda key, index, sides: keys.append(key) or next(faces))
    game.answer("request_roll", all=True)
    assert game.view.high_roller == "blue"
    assert len(set(keys)) == 4


def test_a_preview_stops_at_chance(rolling_off):
    asked = rolling_off.prompt
    assert rolling_off.answer("request_roll", all=True).events == ()
    assert rolling_off.prompt == asked


def test_a_step_that_waits_publishes_each_ruling_once(rolling_off):
    for face in (6, 6, 5, 5, 8, 3):
        rolling_off.roll(face)
    shown = [face for ruling in rolling_off.rulings for roll in ruling.dice for face in roll.faces]
    assert shown == [6, 6, 5, 5, 8, 3]
    assert len({ruling.id for ruling in rolling_off.rulings}) == len(rolling_off.rulings)
