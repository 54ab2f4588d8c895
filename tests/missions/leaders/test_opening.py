"""Who leads, and where everybody starts."""

import pytest

from tests.support.anima_games import AnimaGame, act, blue, leaders_at_deployment, red


def with_leaders_placed(cards=None, **setup):
    game = leaders_at_deployment(cards, **setup)
    game.play(act("deploy", "R1", at=(24, 15)), act("deploy", game.view.leaders["blue"], at=(24, 35)))
    return game


@pytest.mark.clause("L01", "L11")
def test_the_keyword_makes_the_leader_and_failing_that_the_highest_level():
    cards = {"R1": {"leader": True}, "R2": {"level": 60}, "B1": {}, "B2": {"level": 55}}
    game = AnimaGame("leaders", cards | {"B3": {"level": 90, "summon": True}})
    assert (game.at("altar"), game.view.leaders) == ((24, 24), {"red": "R1", "blue": "B2"})


def test_the_owner_chooses_between_two_leaders_or_two_equal_costs():
    cards = {"R1": {"leader": True}, "R2": {"leader": True, "level": 20}, "B1": {}, "B2": {}, "B3": {"level": 5}}
    game = AnimaGame("leaders", cards)
    game.choose("R2")
    assert (game.prompt.seat, game.prompt.options) == ("blue", ("B1", "B2"))
    game.choose("B1")
    assert game.view.leaders == {"red": "R2", "blue": "B1"}


@pytest.mark.clause("LA2")
def test_the_roll_off_winner_places_first_and_leaders_come_before_companions():
    game = leaders_at_deployment()
    assert game.offered("red")["deploy"] == {"model": ("R1",)}
    assert set(game.refuse(act("deploy", "B2", at=(24, 35)))) == {"LA2"}
    assert set(game.refuse(act("deploy", "R2", at=(20, 3)))) == {"LA2"}


@pytest.mark.clause("L02")
@pytest.mark.parametrize(
    ("y", "gap", "legal"), [(11.42, 11.989, True), (11.409, 12, True), (11.359, 12.05, True), (11.358, 12.051, False)]
)
def test_c10_a_leader_starts_within_twelve_inches_of_the_altar(y, gap, legal):
    assert leaders_at_deployment().outcome_of(act("deploy", "R1", at=(24, y)), "L02") == (legal, gap)


@pytest.mark.clause("L03")
@pytest.mark.parametrize(
    ("y", "gap", "legal"), [(24.58, 23.989, True), (24.591, 24, True), (24.641, 24.05, True), (24.642, 24.051, False)]
)
def test_c11_a_leader_starts_within_twenty_four_inches_of_its_edge(y, gap, legal):
    assert leaders_at_deployment().outcome_of(act("deploy", "R1", at=(34, y)), "L03") == (legal, gap)


@pytest.mark.clause("LA2")
@pytest.mark.parametrize(
    ("y", "gap", "legal"),
    [(17.4, 6.009, True), (17.409, 6, True), (17.459, 5.95, True), (17.509, 5.9, True), (17.51, 5.899, False)],
)
def test_c12_the_first_leader_leaves_the_second_a_legal_point(y, gap, legal):
    game = leaders_at_deployment()
    assert game.outcome_of(act("deploy", "R1", at=(24, y)), "LA2") == (legal, pytest.approx(gap + 12))
    if legal:
        game.play(act("deploy", "B2", at=(24, 36.837)))


def test_a_shallow_table_can_take_away_the_second_leaders_room():
    # Blue can stand no farther north than y = 15.213, where its best point is 16.3 from this leader.
    game = leaders_at_deployment(table={"width": 48, "depth": 16})
    assert set(game.refuse(act("deploy", "R1", at=(24, 1)))) == {"LA2"}
    game.play(act("deploy", "R1", at=(17, 8)))


def test_a_stated_distance_from_the_altar_is_held_to_both_limits():
    game = leaders_at_deployment()
    assert set(game.refuse(act("deploy", "R1", from_centre=13))) == {"L02"}
    assert set(game.refuse(act("deploy", "R1", from_centre=5))) == {"LA2"}


@pytest.mark.clause("L04")
@pytest.mark.parametrize(
    ("y", "gap", "legal"), [(34.19, 18.009, True), (34.181, 18, True), (34.131, 17.95, True), (34.13, 17.949, False)]
)
def test_c13_the_leaders_start_eighteen_inches_apart(y, gap, legal):
    game = leaders_at_deployment({"R1": {}, "B1": {}})
    game.play(act("deploy", "R1", at=(24, 15)))
    assert game.outcome_of(act("deploy", "B1", at=(24, y)), "L04") == (legal, gap)


@pytest.mark.clause("L05", "L06")
def test_companions_start_in_the_zone_or_at_least_twelve_inches_from_the_altar():
    game = with_leaders_placed()
    assert set(game.refuse(act("deploy", "B1", at=(10, 46)))) == {"L05"}, "it is red's turn"
    assert game.outcome_of(act("deploy", "R2", at=(20, 5)), "L05") == (False, 5.591)
    game.play(act("deploy", "R2", at=(20, 3)))
    assert game.outcome_of(act("deploy", "B1", at=(33, 31)), "L06") == (False, 10.811)


def test_the_ordinary_zone_is_open_even_where_it_is_near_the_altar():
    game = leaders_at_deployment(table={"width": 48, "depth": 28})
    game.play(red("end_deployment"), act("deploy", "B2"), act("deploy", "B1", at=(24, 25)))
    assert game.state.turn == 1


@pytest.mark.clause("L06", "LA5")
def test_infiltration_keeps_its_distance_too_and_is_no_help_to_a_leader():
    sneak = {"deployment": "infiltrate"}
    cards = {"R1": sneak | {"leader": True}, "R2": sneak, "B1": {}}
    assert set(leaders_at_deployment(cards).refuse(act("infiltrate", "R1", counters=[None]))) == {"LA5"}
    assert set(with_leaders_placed(cards).refuse(act("infiltrate", "R2", counters=[(30, 24)]))) == {"L06"}


def test_two_actions_deploy_both_parties_without_a_coordinate():
    game = leaders_at_deployment()
    game.play(blue("end_deployment"), red("end_deployment"))
    assert game.state.turn == 1
    assert {game.ruling(clause).origin for clause in ("L02", "L03", "L04", "L05", "L06")} == {"attested"}


def test_only_edges_from_which_the_altar_can_be_reached_are_offered():
    game = AnimaGame("leaders", None, table={"width": 96, "depth": 48})
    game.roll(1)
    game.roll(2)
    assert (game.prompt.seat, game.prompt.options) == ("blue", ("south", "north"))
    assert AnimaGame("leaders", None, table={"width": 96, "depth": 96}).ruling("L03").verdict == "violated"


def test_the_gap_between_the_leaders_may_be_stated():
    game = leaders_at_deployment()
    game.play(act("deploy", "R1"))
    assert game.outcome_of(act("deploy", "B2", from_enemy=17.9), "L04") == (False, 17.9)
    assert game.outcome_of(act("deploy", "B2", from_enemy=18), "L04") == (True, 18)


@pytest.mark.parametrize(("first", "second"), [({}, {"at": (24, 27)}), ({"at": (24, 15)}, {"from_centre": 2})])
def test_a_second_leader_by_the_altar_is_too_near_the_first_wherever_that_is(first, second):
    game = leaders_at_deployment()
    game.play(act("deploy", "R1", **first))
    assert set(game.refuse(act("deploy", "B2", **second))) == {"L04", "LA2"}


@pytest.mark.parametrize(("y", "legal"), [(15, False), (13, True)])
def test_terrain_can_take_away_the_second_leaders_room(y, legal):
    # The lake keeps B2's centre south of y = 30.213. Its best point is then (35.177, 30.213): with the bases
    # that is 17.5 from a leader at y = 15, and 19.146 from one at y = 13.
    lake = {"id": "lake", "kind": "impassable", "polygon": [(0, 31), (48, 31), (48, 40), (0, 40)]}
    game = leaders_at_deployment(table={"width": 48, "depth": 48, "terrain": [lake]})
    accepted, room = game.outcome_of(act("deploy", "R1", at=(24, y)), "LA2", "")
    assert (accepted, room) == (legal, pytest.approx(19.146 if legal else 17.5, abs=0.002))
