"""In a fair mission for two, a side's first places in n games stray from n / 2 by at most √n, 19 times in 20."""

import pytest

from tests.support.api import answer, new_game, play_example, signed_in
from tests.support.kept_missions import add, play_wells, wells
from tests.support.organiser import Organiser, end_game, ids


@pytest.fixture
def club(server):
    """With a mission of its own, which nobody else's games count in."""
    club = signed_in(server, "organiser")
    add(club, wells(players=(2, 3)))
    return club


def fairness(client, mission="wells"):
    return answer(client.get(f"/v1/missions/{mission}/statistics"), 200)["fairness"]


def test_a_seat_leans_only_from_thirty_games_and_beyond_two_standard_errors(club):
    def leanings():
        return {each["seat"]: each["leaning"] for each in fairness(club)["seats"]}

    cup = Organiser(club, 62)
    tables = cup.post("/rounds", mission="wells")["tables"]
    for table, scores in zip(tables, [(1, 0)] * 19 + [(0, 1)] * 8 + [(1, 1)] * 2, strict=False):
        end_game(club, table, *scores)
    assert leanings() == {"red": "too_few_games", "blue": "too_few_games"}
    end_game(club, tables[29], 0, 1)
    assert leanings() == {"red": "even", "blue": "even"}  # 20 − 15 is less than √30.
    end_game(club, tables[30], 1, 0)
    assert leanings() == {"red": "even", "blue": "even"}  # 21 − 15.5 is just less than √31.
    cup.post("/results", table=tables[27]["number"], scores=dict(zip(ids(tables[27]["players"]), (1, 0), strict=True)))
    assert leanings() == {"red": "ahead", "blue": "behind"}
    _, red = fairness(club)["seats"]
    assert (red["share"], red["fair_share"], red["margin"]) == pytest.approx((21.5 / 31, 0.5, 31**-0.5))


def test_order_of_play_is_read_from_the_log(club):
    for seats in (("red", "blue"), ("blue", "red"), ("green", "red", "blue")):
        _, game = new_game(club, "wells", seats=[{"seat": seat} for seat in seats])
        play_wells(club, game["id"], seats, A=seats[1])
    orders = fairness(club)["orders"]
    assert [(each["order"], each["games"], each["wins"]) for each in orders] == [(1, 3, 0), (2, 3, 3), (3, 1, 0)]
    assert orders[0]["fair_share"] == pytest.approx((1 / 2 + 1 / 2 + 1 / 3) / 3)


@pytest.mark.parametrize("mission", ["football", "leaders"])
def test_in_anima_the_first_to_move_plays_first(server, mission):
    """In both worked games red moves first, and wins."""
    club = signed_in(server, "organiser")

    def won():
        return {each["order"]: each["wins"] for each in fairness(club, mission)["orders"]}

    before = won()  # Other tests' public games count too.
    play_example(club, mission)
    assert [count - before.get(order, 0) for order, count in won().items()] == [1, 0]


def test_a_round_of_activations_has_the_order_that_the_file_gives(club):
    add(club, wells(id="shared").replace("rounds = 1", 'rounds = 1\nplay = "activations"'))
    [table] = Organiser(club, 2).post("/rounds", mission="shared")["tables"]
    end_game(club, table, 0, 1)
    assert [each["wins"] for each in fairness(club, "shared")["orders"]] == [0, 1]


def test_a_game_has_no_order_of_play_if_its_result_was_entered_before_the_order_was_settled(club):
    add(club, wells(id="rolled").replace("rounds = 1", 'rounds = 1\nturn_order = "roll once"'))
    [table] = Organiser(club, 2).post("/rounds", mission="rolled")["tables"]
    end_game(club, table, 1, 0)
    found = fairness(club, "rolled")
    assert ([each["games"] for each in found["seats"]], found["orders"]) == ([1, 1], [])
