"""The roll-off, the altars and deployment."""

import pytest

from letopis.engine.values import Invalid
from tests.support.anima_games import AnimaGame, act, blue, football_at_altars, football_at_deployment, red


@pytest.mark.clause("F01", "F02", "FA1")
def test_a_tied_roll_off_is_rolled_again_and_the_higher_d10_wins():
    game = AnimaGame("football", None)
    assert (game.ruling("F01").facts["at"], game.prompt.sides) == ((36, 24), 10)
    for face in (6, 6, 2, 10):
        game.roll(face)
    assert game.view.high_roller == "blue"


@pytest.mark.clause("F03")
def test_the_high_roller_places_the_first_altar_and_only_once():
    game = football_at_altars()
    assert set(game.refuse(blue("place_altar", at=(36, 36)))) == {"F03"}
    game.play(red("place_altar", at=(36, 12)))
    assert set(game.refuse(red("place_altar", at=(36, 36)))) == {"F03"}


def test_altars_placed_out_of_order_in_record_mode_still_give_the_high_roller_its_edge():
    game = football_at_altars(mode="record")
    game.play(blue("place_altar", at=(36, 12)), red("place_altar", at=(36, 36)))
    assert game.ruling("F03").verdict == "foul"
    assert (game.view.edges, game.prompt.seat) == ({"red": "north", "blue": "south"}, "red")


@pytest.mark.clause("F04")
@pytest.mark.parametrize(
    ("y", "distance", "legal"),
    [(12.051, 11.949, False), (12.05, 11.95, True), (12, 12, True), (11.95, 12.05, True), (11.949, 12.051, False)],
)
def test_c1_the_first_altar_is_exactly_twelve_inches_out(y, distance, legal):
    assert football_at_altars().outcome_of(red("place_altar", at=(36, y)), "F04") == (legal, distance)


@pytest.mark.clause("F04", "F06")
@pytest.mark.parametrize(("option", "legal"), [("exactly", False), ("at_least", True)])
def test_altars_may_stand_farther_out_only_under_at_least(option, legal):
    game = football_at_altars(options={"altar_distance": option})
    assert game.outcome_of(red("place_altar", at=(36, 13)), "F04") == (False, 11)
    game.play(red("place_altar", at=(36, 12)))
    assert game.outcome_of(blue("place_altar", at=(36, 44)), "F06") == (legal, 20)
    assert game.ruling("F06").options == {"altar_distance": option}


@pytest.mark.clause("F07")
@pytest.mark.parametrize(
    ("at", "distance", "legal"),
    [
        ((46.45, 18.1), 12.1, True),
        ((46.392, 18), 12, True),
        ((46.369, 17.96), 11.96, True),
        ((46.358, 17.94), 11.94, False),
    ],
)
def test_c2_the_altars_are_twelve_inches_apart_even_on_one_half(at, distance, legal):
    game = football_at_altars()
    game.play(red("place_altar", at=(36, 12)))
    assert game.outcome_of(blue("place_altar", at=at), "F07") == (legal, distance)


@pytest.mark.clause("F05", "F08")
@pytest.mark.parametrize(
    ("setup", "at", "edges"),
    [
        ({}, (36, 36), ("north", "south")),
        ({"table": {"width": 36, "depth": 48}}, (30, 24), ("east", "west")),
        ({"table": {"width": 48, "depth": 48}, "long_edges": "west_east"}, (12, 24), ("west", "east")),
        ({"table": {"width": 36, "depth": 24}}, (18, 0), ("south", "north")),
    ],
)
def test_the_high_roller_takes_the_long_edge_nearer_its_altar(setup, at, edges):
    game = football_at_altars(**setup)
    game.play(red("place_altar", at=at))
    assert (game.view.edges["red"], game.view.edges["blue"]) == edges


def test_the_high_roller_chooses_between_equally_near_edges():
    game = football_at_altars()
    game.play(red("place_altar", at=(24, 24)))
    assert (game.prompt.clause, game.prompt.options) == ("FA3", ("south", "north"))
    game.choose("north")
    assert game.view.edges["red"] == "north"


def test_an_altar_without_a_position_is_held_to_its_stated_distance():
    game = football_at_altars()
    assert game.refuse(red("place_altar", from_centre=11))["F04"].origin == "attested"
    game.play(red("place_altar"), red("attest", choices=["north"]))
    assert set(game.refuse(blue("place_altar", from_altar=8))) == {"F07"}
    assert game.view.edges["red"] == "north"


def test_a_table_that_cannot_hold_the_mission_is_refused():
    assert AnimaGame("football", None, table={"width": 20, "depth": 20}).ruling("F04").verdict == "violated"
    with pytest.raises(Invalid, match="long_edges"):
        AnimaGame("football", None, long_edges="west_east")


@pytest.mark.clause("F09", "F10")
def test_the_chosen_seat_deploys_first_and_then_they_alternate():
    game = football_at_altars()
    game.play(red("place_altar", at=(36, 12)), blue("place_altar", at=(36, 36)), red("choose", choices=["blue"]))
    assert set(game.refuse(act("deploy", "R1", at=(33, 3)))) == {"F09"}
    game.play(act("deploy", "B1", at=(36, 45)))
    assert set(game.refuse(act("deploy", "B2", at=(40, 45)))) == {"F10"}
    assert game.offered("red")["deploy"] == {"model": ("R1", "R2", "R3")}


@pytest.mark.clause("F10")
@pytest.mark.parametrize(
    ("y", "depth", "legal"), [(3.4, 3.991, True), (3.409, 4, True), (3.459, 4.05, True), (3.46, 4.051, False)]
)
def test_c3_the_whole_base_is_in_the_zone(y, depth, legal):
    assert football_at_deployment().outcome_of(act("deploy", "R1", at=(20, y)), "F10") == (legal, depth)


@pytest.mark.clause("F11")
@pytest.mark.parametrize(
    ("y", "gap", "legal"), [(11.4, 12.009, True), (11.409, 12, True), (11.459, 11.95, True), (11.46, 11.949, False)]
)
def test_c4_advanced_deployment_stops_twelve_inches_from_the_spot(y, gap, legal):
    assert football_at_deployment().outcome_of(act("deploy", "R3", at=(36, y)), "F11") == (legal, gap)


def test_advanced_deployment_reaches_twenty_inches_from_the_edge():
    game = football_at_deployment()
    assert game.outcome_of(act("deploy", "R3", at=(10, 19.5)), "F10") == (False, 20.091)
    assert game.outcome_of(act("deploy", "R3", from_edge=21), "F10") == (False, 21)


@pytest.mark.clause("F12", "F13")
def test_no_counter_is_deployed_near_the_spot_but_one_may_be_laid_there_later():
    game = football_at_deployment({"R1": {"deployment": "infiltrate"}, "B1": {}})
    assert set(game.refuse(act("infiltrate", "R1", counters=[(5, 30), (36, 12)], real=1))) == {"F12", "F13"}
    assert game.outcome_of(red("place_counter", at=(36, 12)), "F12") == (False, 11.409)
    game.stand({}).play(red("place_counter", at=(36, 22)))
    assert game.at("counter.1") == (36, 22)
