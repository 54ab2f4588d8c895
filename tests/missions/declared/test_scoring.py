"""Conditions, points, limits, memory and the clock."""

import pytest

from tests.missions.declared.scenes import HELD, WELLS, Scene, blue, green, red

AT_ROUND, AT_TURN, AT_START = 'when = "end of round"', 'when = "end of turn"', 'when = "start of game"'


@pytest.mark.parametrize(
    ("count", "value"),
    [
        ('"2 x seven - 3 + round"', 11),
        ('{ value = "seven", divided_by = 2, rounded = "down" }', 3),
        ('{ value = "seven", divided_by = 3, rounded = "up" }', 3),
        ('{ value = "seven", divided_by = 2, rounded = "nearest" }', 4),
        ('{ value = "seven", divided_by = 3, rounded = "nearest" }', 2),
        ('{ value = "-seven", divided_by = 2, rounded = "down" }', -4),
        ('{ value = "seven", divided_by = "score", rounded = "up" }', 0),
        ('{ value = "seven", times = 100, divided_by = "seven + 1", rounded = "down" }', 87),
        ('{ value = "seven", steps = [2, 7, 8] }', 2),
        ('{ value = "seven", at_most = 5 }', 5),
        ('{ value = "-seven", at_least = 0 }', 0),
        ('{ value = "seven", if = "seven < 7" }', 0),
        ('"total seven"', 14),
        ("{ value = 1000000, times = 1000000 }", 1_000_000),
    ],
)
def test_a_count_is_worked_out_as_written(count, value):
    assert Scene(f"numbers.seven = 7\ncounts.n = {count}", f'{AT_START}; points = "n"').score == (value, value)


def test_each_comparison_is_one_finding_with_its_two_numbers():
    game = Scene(WELLS + HELD, f'{AT_ROUND}; if = ["round < 3", "held > rival held"]; points = 2')
    game.round().holders(A="red", B="red", C="blue")
    found = [each for each in game.rulings if each.clause == "R1" and each.code == "compared"]
    evidence = [
        (each.seat, each.verdict, each.origin, each.measurements[0].value, each.measurements[0].limit) for each in found
    ]
    assert evidence == [
        ("red", "met", "computed", 3, 1),
        ("red", "met", "attested", 2, 1),
        ("blue", "met", "computed", 3, 1),
        ("blue", "not_met", "attested", 1, 2),
    ]
    assert game.words(found[1]) == "Red, held: 2. More than 1 (held, rival’s)? Yes. (Attested.)"
    assert game.score == (2, 0)


def test_a_rule_sees_the_table_as_it_was_before_it_paid_anybody():
    assert Scene("", f'{AT_START}; if = "score = rival score"; points = 1').score == (1, 1)


def test_rival_is_the_best_of_the_others_and_weakest_the_worst():
    rules = (f'{AT_START}; points = "order"', f'{AT_START}; points = "100 x rival score + 10 x weakest score"')
    assert Scene("", *rules, top="rounds = 1\nplayers = 3").score == (321, 312, 213)


def test_a_role_narrows_a_rule_and_can_be_counted_by_name():
    rules = (f'{AT_START}; for = "raider"; points = 2', f'{AT_START}; if = "lord"; points = "raider score"')
    assert Scene('roles = ["lord", "raider"]', *rules, top="rounds = 1\nplayers = 3").score == (4, 2, 2)


def test_the_table_may_say_who_has_which_role():
    game = Scene('roles = ["lord", "raider"]\nroles_given = "at the table"', f'{AT_START}; for = "lord"; points = 1')
    assert game.play(red.attest(choices=["blue"])).score == (0, 1)


@pytest.mark.parametrize(
    ("whom", "score"), [("player", (1, 0, 0)), ("rivals", (0, 1, 1)), ("everyone", (1, 1, 1)), ("table", (1, 1, 1))]
)
def test_for_whom_a_turns_rule_fires(whom, score):
    game = Scene("", f'{AT_TURN}; for = "{whom}"; points = 1', top="rounds = 1\nplayers = 3")
    assert game.play(red.finish_turn()).score == score


def test_only_the_best_tier_pays_in_whatever_order_they_are_written():
    tiers = '[{ if = "held >= 2", points = 5 }, { if = "held >= 1", points = 2 }, { if = "held >= 3", points = 9 }]'
    assert Scene(WELLS + HELD, f"{AT_ROUND}; tiers = {tiers}").round().holders(A="red", B="red", C="blue").score == (
        5,
        2,
    )


@pytest.mark.parametrize(("once", "points"), [("game", 1), ("round", 2), ("turn", 3)])
def test_once(once, points):
    game = Scene('reports = ["shout"]', f'when = "shout"; once = "{once}"; points = 1')
    shout = red.report_event(event="shout")
    game.play(shout, shout, red.finish_turn(), shout, shout, blue.finish_turn(), shout)
    assert game.score == (points, 0)


@pytest.mark.clause("GF07")
def test_the_tightest_limit_cuts_the_points_and_is_cited():
    cap = "[[cap]]\nat_most = { round = 5, game = 8 }"
    game = Scene(cap, f"{AT_TURN}; points = 9; at_most = 4", f"{AT_TURN}; points = 2")
    assert game.round().score == (5, 5)
    assert game.words(game.ruling("GF07")) == "Blue would score 2, which is cut to 1: the most is 5 in a round."
    assert game.round().score == (8, 8)


def test_a_player_at_the_limit_is_asked_nothing_but_may_still_lose_points():
    body = 'counts.good = { ask = "Good?" }\n[[cap]]\nat_most.game = 1'
    game = Scene(body, f'{AT_TURN}; if = "good"; points = 1', f'{AT_TURN}; if = "round = 2"; points = -3')
    game.play(
        red.finish_turn(), red.attest(holds=True), blue.finish_turn(), blue.attest(holds=False), red.finish_turn()
    )
    assert (game.prompt, game.score) == (None, (-2, 0))


def test_nothing_is_asked_that_the_log_has_ruled_out_or_that_was_just_answered():
    body = 'counts.good = { ask = "Good?" }'
    game = Scene(
        body,
        f'{AT_TURN}; if = ["good", "round >= 2"]; points = 1',
        f'{AT_TURN}; if = ["good", "round >= 2"]; points = 2',
    )
    game.round().play(red.finish_turn(), red.attest(holds=True))
    assert (game.prompt, game.score) == (None, (3, 0))


def test_a_shared_question_is_put_once():
    game = Scene('counts.rain = { ask = "How wet?", up_to = 3, shared = true }', f'{AT_START}; points = "rain"')
    assert game.play(red.attest(number=2)).score == (2, 2)


@pytest.mark.parametrize(
    ("period", "value"),
    [("game", 15), ("round", 12), ("turn", 12), ("now", 8), ("last round", 3), ("last turn", 2), ("my last turn", 1)],
)
@pytest.mark.clause("GF05")
def test_a_count_over_time(period, value):
    body = f'reports.shout.up_to = 8\ncounts.n = {{ reported = "{period}" }}\ntallies = ["seen"]'
    game = Scene(body, 'when = "shout"; set.seen = "n"')
    one, two, four, eight = (red.report_event(event="shout", number=number) for number in (1, 2, 4, 8))
    game.play(one, red.finish_turn(), two, blue.finish_turn(), four, eight)
    assert game.view.tallies["seen"]["red"] == value


def test_a_shared_tally_is_one_for_the_table_and_can_be_reset():
    body = "tallies.doom = { start = 5, shared = true }"
    game = Scene(body, f"{AT_TURN}; add.doom = 2", f'{AT_ROUND}; for = "table"; points = "doom"; reset = "doom"')
    assert (game.round().score, game.view.tallies["doom"]) == ((9, 9), {"red": 5, "blue": 5})


def test_a_report_is_offered_and_allowed_only_on_its_conditions():
    body = 'reports.rite = { if = "rites < 1" }\ncounts.rites = { reported = "turn", of = "rite" }'
    game = Scene(body, 'when = "rite"; points = 1').play(red.report_event(event="rite"))
    assert "report_event" not in game.offered("red") and "report_event" in game.offered("blue")
    assert game.refusal(red.report_event(event="rite")) == "allowed"
    assert game.refusal(red.report_event(event="rit")) == "no_such_report"
    assert game.refusal(blue.report_event(event="rite", number=2)) == "too_great"


def test_ending_a_turn_passes_through_its_phases_and_looks_afresh_at_each():
    rules = ('when = "end of move"; points = "held"', 'when = "end of fight"; points = "10 x held"')
    game = Scene('phases = ["move", "fight"]\n' + WELLS + HELD, *rules)
    assert game.play(red.finish_turn()).holders(A="red").holders(A="red", B="red").score == (21, 0)
    assert (game.state.active, game.state.phase) == ("blue", "move")


@pytest.mark.clause("GF01")
def test_a_turn_is_ended_by_its_own_player():
    game = Scene("", f"{AT_TURN}; points = 1")
    assert game.refusal(blue.finish_turn()) == "not_your_turn"
    assert game.refusal(red.finish_round()) == "no_such_period"
    assert game.refusal(red.name_holders()) == "unasked"


def test_an_activation_is_a_turn_of_its_own():
    body = 'play = "activations"\ncounts.kills = { kills = "turn" }'
    game = Scene(body, 'when = "end of activation"; if = "kills >= 2"; points = 1')
    kill, done = red.report_kill(), red.finish_activation()
    assert game.play(kill, done, blue.finish_activation(), kill, done, kill, kill, done).score == (1, 0)


def test_only_those_who_tie_for_order_roll_again():
    game = Scene('turn_order = "roll once"', f"{AT_TURN}; points = 1", top="rounds = 1\nplayers = 3")
    game.play(
        red.roll(faces=[2]), blue.roll(faces=[5]), green.roll(faces=[2]), red.roll(faces=[1]), green.roll(faces=[6])
    )
    assert (game.view.order, game.state.active) == (("blue", "green", "red"), "blue")


def test_a_dice_table_instructs_and_a_total_with_no_row_does_nothing():
    results = '[{ on = "10+", say = "Storm!", points = "roll" }, { on = 2, points = -1 }]'
    game = Scene("", f'{AT_START}; roll = "2D6"; results = {results}').play(
        red.roll(faces=[5, 6]), blue.roll(faces=[1, 2])
    )
    assert game.score == (11, 0)
    assert game.words(game.ruling("R1", "said")) == "Red: Storm!"


def test_six_may_play():
    game = Scene("", f'{AT_TURN}; points = "order"', top="rounds = 1\nplayers = 6").round()
    assert (game.score, game.state.outcome.winner) == ((1, 2, 3, 4, 5, 6), "cyan")


def test_amounts_differ_whichever_is_the_greater():
    game = Scene("", 'when = "end of round"; if = "round != 2"; points = "round"')
    assert game.round().round().round().score == (1 + 3, 1 + 3)


@pytest.mark.parametrize(
    ("condition", "code", "english", "russian"),
    [
        ("score >= 5", "compared", "Red, score: 0. At least 5? No.", "Красный, счёт: 0. Не меньше 5? Нет."),
        ("score < round", "compared", "Red, score: 0. Less than 1 (round)? Yes.", "Меньше 1 (раунд)? Да."),
        ("fog", "so", "Red: playing with “fog”? No.", "действует правило «fog»? Нет."),
        ("not fog", "so", "Red: playing with “fog”? No.", "действует правило «fog»? Нет."),
        ("not active", "so", "Red: own turn? Yes.", "? Да."),
    ],
)
def test_a_condition_reads_as_a_question_with_a_true_answer(condition, code, english, russian):
    game = Scene('[options]\nfog = { label = "fog" }', f'when = "end of turn"; if = "{condition}"; points = 1')
    game.play(red.finish_turn())
    found = next(each for each in game.rulings if each.code == code)
    assert game.words(found) == english
    assert game.words(found, "ru").endswith(russian)
