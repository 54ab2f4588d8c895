"""Rosters, casualties and damage."""

import pytest

from letopis.engine.values import Invalid
from tests.missions.declared.scenes import WELLS, Scene, blue, green, red, unit

ROSTER = """[roster]
tags = ["hero"]
numbers = { cost = {}, wounds = { each_model = true, default = 2 } }
health = "wounds"
"""
SQUADS = (
    [unit("R1", numbers={"cost": 10})],
    [
        unit("B1", models=4, numbers={"cost": 100}),
        unit("B2", "hero", numbers={"cost": 30, "wounds": 5}),
        unit("B3", numbers={"cost": 7}),
        unit("B4", numbers={"cost": 1}, reserve=True),
    ],
)


@pytest.mark.parametrize(
    ("count", "seat", "value"),
    [
        ('kills = "game"', "red", 3),
        ('kills = "game", adding_up = "units"', "red", 1),
        ('kills = "game", adding_up = "cost"', "red", 30),
        ('kills = "game", adding_up = "wounds", without = "hero"', "red", 4),
        ('damage = "game"', "red", 10),
        ('damage = "game", with = "hero"', "red", 5),
        ('losses = "game"', "blue", 3),
        ('exits = "game", adding_up = "cost"', "blue", 7),
        ('models = "at the start"', "blue", 7),
        ('models = "alive"', "blue", 4),
        ('units = "on the table"', "blue", 1),
        ('units = "in reserve"', "blue", 1),
        ('units = "left the table"', "blue", 1),
        ('units = "destroyed", adding_up = "cost"', "blue", 30),
        ('units = "damaged", adding_up = "cost"', "blue", 100),
        ('units = "at half strength", adding_up = "cost"', "blue", 100),
    ],
)
@pytest.mark.clause("GF02")
def test_the_log_counts_troops(count, seat, value):
    """B1 takes 5 wounds, and so loses two of its four models. The hero takes 9, of which it has 5. B3 leaves."""
    game = Scene(f"{ROSTER}[counts]\nn = {{ {count} }}", 'when = "end of round"; points = "n"', rosters=SQUADS)
    game.play(red.report_harm(unit="B1", damage=3), red.report_harm(unit="B1", damage=2))
    game.play(red.report_harm(unit="B2", damage=9), blue.leave_table(unit="B3"))
    assert game.round().state.score[seat] == value


def test_a_rule_on_a_kill_knows_what_was_killed_and_a_loss_may_be_nobodys_kill():
    body = ROSTER + '[counts]\nprize = { kills = "now", adding_up = "cost" }'
    game = Scene(body, 'when = "kill"; points = "prize"', 'when = "loss"; points = -1', rosters=SQUADS)
    assert game.play(
        red.report_kill(unit="B2"), blue.report_loss(unit="B3"), blue.report_loss(unit="B1", by="blue")
    ).score == (37, -3)


def test_a_report_on_a_roster_must_be_possible():
    game = Scene(ROSTER, 'when = "kill"; points = 1', rosters=SQUADS).play(red.report_kill(unit="B2"))
    assert game.refusal(red.report_kill(unit="B2")) == "not_there"
    assert game.refusal(red.report_kill(unit="B9")) == "unknown_unit"
    assert game.refusal(red.report_kill(unit="R1")) == "not_enemy"
    assert game.refusal(red.report_kill(unit="B1", models=5)) == "too_many"
    assert game.refusal(red.report_kill()) == "unnamed_unit"
    assert game.refusal(blue.leave_table(unit="B4")) == "not_there"


def test_without_a_roster_a_force_is_asked_for_once_and_the_log_knows_the_rest():
    game = Scene(ROSTER + '[counts]\nn = { units = "alive", adding_up = "cost" }', 'when = "end of turn"; points = "n"')
    assert game.refusal(blue.report_kill()) == "number_missing"
    assert game.refusal(blue.report_kill(tags=["villain"])) == "unknown_word"
    game.play(red.finish_turn(), red.attest(number=2500), blue.report_kill(numbers={"cost": 120}))
    game.play(blue.report_kill(survives=True), blue.finish_turn(), blue.attest(number=1), red.finish_turn())
    assert (game.prompt, game.score) == (None, (4880, 1))


def test_at_a_table_of_three_a_kill_says_whose_it_was():
    game = Scene("", 'when = "loss"; points = -1', top="rounds = 1\nplayers = 3")
    assert game.refusal(red.report_kill()) == "unknown_owner"
    assert game.play(red.report_kill(owner="green"), green.report_loss()).score == (0, 0, -2)


def test_a_mission_that_has_no_use_for_casualties_offers_none():
    assert set(Scene(WELLS, 'when = "end of turn"; points = 1').offered("red")) == {
        "finish_turn",
        "set_board",
        "concede",
    }


def test_reserves_arrive_by_report_or_by_rule():
    rosters = ([unit("R1", reserve=True), unit("R2", reserve=True)], None)
    game = Scene("", 'when = "arrival"; points = 1', 'when = "end of turn"; arrive = true', rosters=rosters)
    assert list(game.play(red.bring_on(unit="R2")).state.board) == ["R2"]
    assert (set(game.play(red.finish_turn()).state.board), game.score) == ({"R1", "R2"}, (1, 0))


@pytest.mark.parametrize(
    ("request_", "said"),
    [
        (
            {"rosters": ([unit("R1", "heor")], None)},
            "units[0].tags: the mission’s roster has no tag or status “heor”; did you mean “hero”?",
        ),
        ({"rosters": ([unit("R1")], None)}, "units[0].numbers: the mission needs each unit’s “cost”"),
        ({"rosters": ([unit("A", numbers={"cost": 1})], None)}, "two things on the table are called A"),
        ({"rosters": ([{"models": 100}] * 7, None)}, "at most 600 models"),
        ({"rosters": (None, None, None)}, "can be 2, not 3"),
        ({"options": {"targt": 3}}, "options.targt: this mission has no option “targt”; did you mean “target”?"),
        ({"options": {"target": 21}}, "options.target: this must be a whole number from 0 to 20"),
        ({"options": {"night": 1}}, "options.night: this must be true or false"),
        ({"table": {"width": 30}}, "“C” is off the table"),
    ],
)
def test_a_set_up_that_does_not_fit_the_mission_is_refused(request_, said):
    body = "numbers.target = { default = 5, to = 20 }\noptions.night = false\n" + ROSTER + WELLS
    with pytest.raises(Invalid) as refusal:
        Scene(body, 'when = "kill"; points = 1', **request_)
    assert said in str(refusal.value)


def test_a_games_numbers_reach_its_rules_and_its_texts():
    body = 'numbers.prize = 5\noptions.night = false\nvictory.text = "Up to {prize}."'
    game = Scene(body, 'when = "start of game"; if = "night"; points = "prize"', options={"prize": 8, "night": True})
    assert (game.score, game.mission.words("ru", game.state.setup).clauses["M1"].text) == ((8, 8), "Up to 8.")


def test_revenge_is_for_what_was_lost_to_the_player_who_is_now_hit():
    counts = '[counts]\nhit = { losses = "now" }\nowed = { losses = "game", against = "hit" }'
    game = Scene(counts, 'when = "kill"; points = "owed"', top="rounds = 3\nplayers = 3")
    game.play(blue.report_kill(owner="red", models=2), red.report_kill(owner="green"))
    assert game.score == (0, 0, 0)
    assert game.play(red.report_kill(owner="blue")).score == (2, 0, 0)


def test_kills_against_a_player_still_count_once_that_player_has_left():
    counts = '[counts]\nregicide = { kills = "game", against = ["king", "order >= 0"] }'
    top = 'rounds = 1\nplayers = 3\nroles = ["king", "rebel"]'
    game = Scene(counts, 'when = "end of game"; points = "regicide"', top=top)
    game.play(blue.report_kill(owner="red", models=2), blue.report_kill(owner="green"), red.concede())
    assert game.play(blue.call_time()).score == (0, 2, 0)


def test_only_the_units_that_the_exit_names_may_leave():
    body = '[roster]\ntags = ["cart"]\n[exit]\nwith = "cart"'
    game = Scene(body, 'when = "exit"; points = 1', rosters=([unit("R1", "cart"), unit("R2")], None))
    assert game.offered("red")["leave_table"]["unit"] == ("R1",)
    assert game.refusal(red.leave_table(unit="R2")) == game.refusal(blue.leave_table()) == "may_leave"
    assert game.play(red.leave_table(unit="R1"), blue.leave_table(tags=["cart"])).score == (1, 1)
