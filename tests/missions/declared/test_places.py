"""Holding, claiming, marking and carrying, with positions and without."""

import pytest

from tests.missions.declared.scenes import HELD, WELLS, Scene, blue, red, unit

PAYS = 'when = "end of round"; points = "held"'
PAIRS = ([unit("R1"), unit("R2")], [unit("B1"), unit("B2")])
INCH = 25.4
"""A base of this diameter reaches half an inch from its centre."""


@pytest.mark.clause("GF03")
def test_an_ordinary_round_is_scored_by_one_question_in_at_most_eight_taps():
    wells = '[places.wells]\nmarkers = ["A", "B", "C", "D", "E"]\n'
    game = Scene(wells + HELD, PAYS, 'when = "end of round"; if = "held > rival held"; points = 5').round()
    assert game.prompt.choices == {"holders": ("A", "B", "C", "D", "E"), "holders.value": ("red", "blue")}
    game.holders(A="red", B="red", C="red", D="blue", E="blue")
    assert (game.score, game.state.turn) == ((8, 2), 2)
    # A tap for each action, and one for each place that is named in it.
    assert sum(1 + len(action.get("holders", ())) for action in game.actions) <= 8


def test_an_answer_must_keep_to_the_places_and_seats_asked():
    game = Scene(WELLS + HELD, PAYS).round()
    assert game.refusal(blue.name_holders(holders={"Z": "red"})) == "holders"
    assert game.refusal(blue.name_holders(holders={"A": "green"})) == "holders"


def test_a_place_is_measured_from_the_edge_of_a_base_with_the_tolerance():
    rosters = ([unit("R1", base=INCH)], [unit("B1", base=INCH)])
    game = Scene(WELLS + HELD, PAYS, rosters=rosters).play(red.stands(R1=[12, 27.55], B1=[36, 27.56])).round()
    assert game.score == (1, 0)
    [held] = [each for each in game.rulings if each.code == "held" and each.verdict == "met"]
    assert [(each.value, each.limit, each.subject) for each in held.measurements] == [(1, 0, None), (3.05, 3, "R1")]


def test_one_unknown_position_makes_it_a_question_which_setting_the_board_answers():
    game = Scene(WELLS + HELD, PAYS, rosters=PAIRS).play(red.stands(R1=[12, 24], R2=[24, 24], B1=[24, 25])).round()
    assert game.prompt.action == "name_holders"
    assert game.play(blue.stands(B2=[24, 23])).score == (1, 1)


def test_nobody_is_asked_when_no_unit_could_hold_anything():
    game = Scene('roster.tags = ["troops"]\n' + WELLS + 'with = "troops"\n' + HELD, PAYS, rosters=PAIRS).round()
    assert (game.prompt, game.state.turn) == (None, 2)


def test_a_units_number_counts_once_and_a_models_for_each():
    rosters = ([unit("R1", models=2, numbers={"n": 3})], [unit("B1", numbers={"n": 5})])
    for each_model, score in (("true", (1, 0)), ("false", (0, 1))):
        body = f"roster.numbers.n.each_model = {each_model}\n" + WELLS + 'adding_up = "n"\n' + HELD
        game = Scene(body, PAYS, rosters=rosters).play(red.stands(R1_1=[12, 23], R1_2=[12, 25], B1=[11, 24]))
        assert game.round().score == score


def test_a_model_astride_two_areas_counts_in_the_one_with_its_centre():
    areas = "[places.wells]\nareas = { W = [0, 0, 24, 48], E = [24, 0, 48, 48] }\n"
    for one_each, score in (("true", (1, 1)), ("false", (1, 0))):
        game = Scene(f"{areas}one_place_each = {one_each}\n{HELD}", PAYS, rosters=([unit("R1")], [unit("B1")]))
        assert game.play(red.stands(R1=[23.9, 10], B1=[40, 10])).round().score == score


@pytest.mark.parametrize(("y", "units"), [(36.5, 1), (36.4, 0)])
def test_a_unit_is_wholly_in_an_area_only_with_every_base(y, units):
    body = "places.zones.areas.north = { box = [0, 36, 48, 48], owner = 2 }\n"
    body += 'counts.n = { units = "on the table", at = "enemy zones", wholly = true }'
    game = Scene(body, 'when = "end of turn"; points = "n"', rosters=([unit("R1", models=2, base=INCH)], [unit("B1")]))
    assert game.play(red.stands(R1_1=[10, 40], R1_2=[12, y]), red.finish_turn()).score == (units, 0)


def test_presence_is_counted_whoever_holds_the_place():
    body = WELLS + '[counts]\nreached = { present = "wells" }'
    rule = 'when = "end of turn"; points = "reached"'
    assert Scene(body, rule).play(red.finish_turn(), red.attest(choices=["A", "C"])).score == (2, 0)
    assert Scene(body, rule, rosters=PAIRS).play(red.stands(R1=[12, 24], R2=[13, 24]), red.finish_turn()).score == (
        1,
        0,
    )


def test_a_kept_place_changes_hands_every_turn_though_it_is_counted_only_at_the_end():
    game = Scene(WELLS + "kept = true\n" + HELD, 'when = "end of game"; points = "held"', top="rounds = 1")
    game.play(red.finish_turn()).holders(A="red", B="red").play(blue.finish_turn()).holders(B="blue")
    assert game.score == (1, 1)


@pytest.mark.parametrize(("in_a_row", "score"), [("true", 0), ("false", 1)])
def test_a_lost_round_breaks_a_run(in_a_row, score):
    body = WELLS + f'[counts]\nheld = {{ held = "wells", for_rounds = 2, in_a_row = {in_a_row} }}'
    assert Scene(body, PAYS).round().holders(A="red").round().holders().round().holders(A="red").score == (score, 0)


@pytest.mark.clause("GF04")
def test_a_claim_needs_the_right_unit_near_enough():
    body = 'roster.tags = ["sapper"]\n' + WELLS + 'held_by = "last claim"\nclaim = { with = "sapper", within = 1 }\n'
    game = Scene(
        body, 'when = "claim"; points = 3; remove = "this"', rosters=([unit("R1", "sapper"), unit("R2")], [unit("B1")])
    )
    assert game.offered("red")["claim_place"]["unit"] == ("R1",) and "claim_place" not in game.offered("blue")
    assert game.refusal(red.claim_place(place="A", unit="R2")) == "able"
    assert game.refusal(red.claim_place(place="A", unit="B1")) == "not_yours"
    assert game.refusal(red.claim_place(place="A", distance=2)) == "reach"
    assert game.play(red.stands(R1=[12, 25])).refusal(red.claim_place(place="B")) == "reach"
    assert game.play(red.claim_place(place="A")).score == (3, 0)
    assert "A" not in game.state.board and game.refusal(red.claim_place(place="A")) == "no_such_place"


def test_each_player_may_mark_places_of_their_own():
    body = (
        "marks.target.shared = false\n"
        + WELLS
        + '[counts]\nmine = { held = "target" }\ntheirs = { held = "enemy target" }'
    )
    pick = 'when = "start of game"; single_out.target = { from = "wells", by = "choice" }'
    game = Scene(body, pick, 'when = "end of round"; points = "10 x mine + theirs"')
    assert game.play(red.choose(choices=["A"]), blue.choose(choices=["C"])).round().holders(A="red", C="red").score == (
        11,
        0,
    )


def test_dice_pick_among_the_places_that_are_left():
    game = Scene(WELLS, 'when = "start of round"; for = "table"; remove = { from = "wells", by = "dice" }')
    game.play(red.roll(faces=[2])).round()
    assert game.prompt.sides == 2
    assert list(game.play(blue.roll(faces=[2])).state.board) == ["A"]


RELICS = (
    'roster.statuses = ["down"]\n'
    + WELLS
    + 'carry = { at_most = 1, without = "down" }\n[counts]\nheld = { carried = "wells" }'
)


def test_a_carrier_drops_its_marker_where_its_last_model_dies():
    game = Scene(RELICS, 'when = "drop"; points = -1', rosters=([unit("R1", models=2)], [unit("B1")]))
    game.play(
        red.take_marker(place="A", unit="R1"), red.stands(R1_1=[5, 5], R1_2=[7, 5]), blue.report_kill(unit="R1.1")
    )
    assert (game.state.board["A"].bearer, game.score) == ("R1.2", (0, 0))
    game.play(blue.report_kill(unit="R1"))
    assert (game.state.board["A"].at, game.view.places["A"].carried_by, game.score) == ((7, 5), None, (-1, 0))


def test_what_may_be_picked_up():
    game = Scene(RELICS, PAYS, rosters=PAIRS).play(red.take_marker(place="A", unit="R1"))
    assert game.refusal(red.take_marker(place="B", unit="R1")) == "load"
    assert game.refusal(red.take_marker(place="B")) == "unnamed_unit"
    assert game.refusal(blue.take_marker(place="A", unit="B1")) == "no_such_place"
    game.play(red.take_marker(place="A", unit="R2"), blue.set_status(unit="R2", status="down"))
    assert game.view.places["A"].carried_by is None
    assert game.refusal(red.take_marker(place="A", unit="R2")) == "able"


def test_a_marker_leaves_the_table_with_its_carrier_and_still_counts():
    game = Scene(RELICS, PAYS, rosters=PAIRS).play(red.take_marker(place="A", unit="R1"), red.leave_table(unit="R1"))
    assert ("A" in game.state.board, game.round().score) == (False, (1, 0))


def test_a_seat_with_no_roster_carries_markers_itself():
    game = Scene(RELICS, PAYS).play(red.take_marker(place="A"), red.take_marker(place="B"), red.drop_marker(place="A"))
    assert game.round().score == (1, 0)
