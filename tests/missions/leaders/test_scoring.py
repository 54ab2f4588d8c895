"""The three objectives. With the stock parties R1 and B2 lead."""

import pytest

from tests.support.anima_games import END_TURN, AnimaGame, act, blue, kill, leaders, leaders_at_deployment, red, walk

OUTSIDE = {"R1": (24, 15), "R2": (20, 3), "B1": (36, 31), "B2": (24, 35)}
RED_INSIDE = OUTSIDE | {"R1": (24, 20)}


@pytest.mark.clause("L10")
@pytest.mark.parametrize(
    ("y", "gap", "turns"), [(17.42, 5.989, 1), (17.409, 6, 1), (17.359, 6.05, 1), (17.358, 6.051, 0)]
)
def test_c14_a_turn_counts_with_any_part_of_the_base_within_six_inches(y, gap, turns):
    game = leaders(OUTSIDE | {"R1": (24, y)})
    game.play(*END_TURN)
    red_count = next(ruling for ruling in game.last.rulings if ruling.clause == "L10")
    assert (red_count.measurements[0].value, game.view.zone_turns["red"], game.score) == (gap, turns, (1 + turns, 1))


@pytest.mark.clause("L07")
@pytest.mark.parametrize(
    ("events", "score", "winner"),
    [
        ([], (1, 1), None),
        ([kill("B2", by="R1")], (2, 0), "red"),
        ([kill("B2", "other", by="B1")], (2, 0), "red"),
        ([kill("B2", stays=True)], (2, 0), "red"),
        ([kill("B2"), kill("R1")], (1, 1), None),
        ([kill("B2"), act("revive", "B2", at=(5, 40))], (1, 1), None),
        ([kill("B1")], (1, 1), None),
    ],
)
def test_only_how_the_leaders_stand_at_the_end_is_scored(events, score, winner):
    game = leaders(OUTSIDE, turns=2)
    game.play(*END_TURN, *events)
    assert game.score == (0, 0)
    game.play(*END_TURN)
    assert (game.score, game.state.outcome.winner) == (score, winner)


def test_a_dead_leader_keeps_the_turns_that_it_earned():
    game = leaders(RED_INSIDE, turns=2)
    game.play(act("hide", "R1"), *END_TURN, kill("R1"), *END_TURN)
    assert (game.view.zone_turns["red"], game.score) == (1, (1, 2))


@pytest.mark.parametrize(("points", "score"), [(1, (2, 1)), (0, (1, 1))])
def test_a_centre_worth_no_points_still_breaks_the_tie(points, score):
    game = leaders(RED_INSIDE, zone_points=points)
    game.play(*END_TURN)
    assert (game.score, game.state.outcome.winner) == (score, "red")


@pytest.mark.parametrize(("counted", "turns"), [("end_of_turn", 0), ("any_time", 1)])
@pytest.mark.parametrize(
    "events",
    [
        [act("move", "R1", kind="run", via=[(24, 18)], to=(24, 12))],
        [walk("R1", (24, 20)), kill("R1")],
        [blue("displace", model="R1", cause="enemy_effect", to=(24, 24)), walk("R1", (24, 16))],
    ],
)
def test_a_visit_during_the_turn_counts_only_under_any_time(events, counted, turns):
    game = leaders(OUTSIDE, zone_counted=counted, turns=3)
    game.play(*END_TURN)
    while game.prompt:
        game.answer("attest", holds=False)
    game.play(*events, *END_TURN)
    assert game.view.zone_turns == {"red": turns, "blue": 0}


def test_under_any_time_an_unwritten_move_is_asked_about_unless_the_board_has_already_said_yes():
    game = leaders(RED_INSIDE, zone_counted="any_time")
    game.play(walk("R1"), walk("B2"), *END_TURN)
    assert (game.view.zone_turns["red"], game.prompt.seat, game.prompt.code) == (1, "blue", "any_time")


def test_each_seat_speaks_for_its_own_leader_with_a_yes_or_a_distance():
    game = leaders({})
    game.play(*END_TURN, red("attest", holds=True), blue("attest", number=6.5))
    assert game.score == (2, 1)


def test_nobody_is_asked_once_the_centre_cannot_change_hands():
    game = leaders({}, turns=3)
    for _ in range(2):
        game.play(*END_TURN, red("attest", holds=True), blue("attest", holds=False))
    game.play(*END_TURN)
    assert game.score == (2, 1)


@pytest.mark.parametrize(("succession", "leader", "score"), [(False, "B2", (2, 0)), (True, "B1", (2, 2))])
def test_an_heir_leads_only_under_succession(succession, leader, score):
    game = leaders(OUTSIDE | {"B1": (24, 26)}, succession=succession)
    game.play(kill("B2"), *END_TURN)
    assert (game.view.leaders["blue"], game.score) == (leader, score)


def test_the_owner_chooses_between_equal_heirs():
    game = leaders({}, {"R1": {}, "B1": {"leader": True}, "B2": {}, "B3": {}}, succession=True)
    game.play(kill("B1"), blue("choose", choices=["B3"]))
    assert game.view.leaders["blue"] == "B3"


@pytest.mark.parametrize("counted", ["end_of_turn", "any_time"])
def test_an_heir_that_is_still_infiltrating_is_not_asked_where_it_stands(counted):
    cards = {"R1": {"leader": True}, "R2": {"deployment": "infiltrate"}, "B1": {}}
    game = leaders_at_deployment(cards, options={"turns": 1, "succession": True, "zone_counted": counted})
    game.play(act("deploy", "R1", at=(24, 13)), act("deploy", "B1", at=(24, 35)))
    game.play(act("infiltrate", "R2", counters=[None, None], real=1), kill("R1"), *END_TURN)
    assert (game.view.leaders["red"], game.score) == ("R2", (1, 2))


def test_calling_time_scores_the_game_as_it_stands():
    game = leaders(RED_INSIDE, turns=5)
    game.play(*END_TURN, red("call_time"))
    assert (game.score, game.state.outcome.reason) == ((2, 1), "time")


@pytest.mark.parametrize("ending", ["concede", "forfeit"])
def test_leaving_early_does_not_deny_the_opponent_its_points(ending):
    game = leaders(RED_INSIDE, turns=3)
    game.play(*END_TURN, kill("B2", by="R1"), blue(ending))
    assert (game.score, game.state.outcome.winner) == ((3, 0), "red")


def test_a_game_that_ends_before_its_first_turn_gives_no_points():
    game = AnimaGame("leaders", {"R1": {"leader": True}, "B1": {}, "B2": {}})
    game.play(red("call_time"))
    assert (game.score, game.state.outcome.winner) == ((0, 0), None)


def test_a_second_leader_succeeds_before_a_costlier_companion():
    cards = {"R1": {"leader": True}, "R2": {"level": 90}, "R3": {"leader": True}, "B1": {}}
    game = AnimaGame("leaders", cards, options={"succession": True})
    game.choose("R1")
    game.roll(9)
    game.roll(4)
    game.choose("south")
    game.stand({}).play(kill("R1"))
    assert game.view.leaders["red"] == "R3"
