from fractions import Fraction

import pytest

from letopis.engine.values import Invalid
from letopis.tournament.explanation import Explainer
from letopis.tournament.registration import NewPlayer, drop_player, enter_players
from letopis.tournament.scorekeeping import NewPenalty, NewResult, enter_result, give_penalty, lift_penalty
from letopis.tournament.settings import Scoring
from tests.support.club import Club

ALL = ("sos", "esos", "buchholz", "sonneborn_berger", "victory_points", "victory_point_difference", "head_to_head")


@pytest.fixture
def five():
    """A has 6 points, E 4, B 3, C 1 and D 2."""
    club = Club(5, tiebreaks=ALL)
    club.play({"A": 3, "B": 1}, {"C": 2, "D": 2}, byes="E")
    club.play({"A": 1, "C": 0}, {"E": 0, "D": 0}, byes="B")
    return club


def explained(club, name, language="en"):
    standings = club.standings()
    return list(Explainer(club.state, language).place(standings[name], [*standings.values()], provisional=False))


def test_wins_draws_and_byes_earn_their_points(five):
    assert list(five.points().items()) == [("A", 6), ("E", 4), ("B", 3), ("D", 2), ("C", 1)]


def test_strength_of_schedule_counts_an_opponents_byes_and_not_ones_own(five):
    assert five.tiebreak("sos") == {"A": 1, "B": 3, "C": 2, "D": Fraction(5, 4), "E": 1}
    assert five.tiebreak("esos") == {"A": Fraction(5, 2), "B": 1, "C": Fraction(9, 8), "D": 1.5, "E": Fraction(5, 4)}


def test_buchholz_sums_opponents_and_sonneborn_berger_weighs_them_by_result(five):
    assert five.tiebreak("buchholz") == {"A": 4, "B": 6, "C": 8, "D": 5, "E": 2}
    assert five.tiebreak("sonneborn_berger") == {"A": 4, "B": 0, "C": 1, "D": 2.5, "E": 1}


def test_victory_points_and_their_difference_come_from_the_scores(five):
    assert five.tiebreak("victory_points") == {"A": 4, "B": 1, "C": 2, "D": 2, "E": 0}
    assert five.tiebreak("victory_point_difference") == {"A": 3, "B": -2, "C": -1, "D": 0, "E": 0}


@pytest.mark.parametrize(
    ("tiebreaks", "first"),
    [(("victory_points", "victory_point_difference"), "A"), (("victory_point_difference", "victory_points"), "C")],
)
def test_tiebreaks_apply_in_the_organisers_order(tiebreaks, first):
    club = Club(4, tiebreaks=tiebreaks)
    club.play({"A": 9, "B": 8}, {"C": 3, "D": 0})
    assert club.standings()[first].rank == 1


def test_head_to_head_parts_tied_players_who_have_met():
    club = Club(4, tiebreaks=("head_to_head",))
    club.play({"A": 0, "B": 1}, {"C": 1, "D": 0})
    club.play({"A": 1, "D": 0}, {"B": 0, "C": 1})
    assert list(club.standings()) == ["C", "B", "A", "D"]


def test_head_to_head_is_left_out_unless_all_the_tied_have_met():
    club = Club(4, tiebreaks=("head_to_head",))
    club.play({"A": 1, "B": 0}, {"C": 1, "D": 0})
    club.play({"A": 0, "C": 1}, {"B": 1, "D": 0})
    club.play({"A": 0, "B": 0}, byes="D")
    club.do(give_penalty, NewPenalty(club.id("D"), -1, "Best painted"))
    assert club.points() == {"C": 6, "A": 4, "B": 4, "D": 4}
    assert set(club.tiebreak("head_to_head").values()) == {0}


def test_lots_are_repeatable_and_follow_the_seed():
    assert list(Club(12, seed="a").standings()) == list(Club(12, seed="a").standings())
    assert list(Club(12, seed="a").standings()) != list(Club(12, seed="b").standings())


def test_decimal_points_that_are_equal_on_paper_are_a_tie():
    club = Club(2, scoring=Scoring(points="score"))
    club.play({"A": 0.1, "B": 0.3})
    club.play({"A": 0.2, "B": 0})
    assert club.points() == {"A": Fraction(3, 10), "B": Fraction(3, 10)}


def test_players_who_share_places_at_a_table_of_three_share_their_points():
    club = Club(9, scoring=Scoring(places=(5, 2, 1)))
    club.play({"A": 2, "B": 2, "C": 0}, {"D": 2, "E": 0, "F": 0}, {"G": 1, "H": 1, "I": 1})
    third = Fraction(8, 3)
    assert club.points() == {"A": 3.5, "B": 3.5, "C": 1, "D": 5, "E": 1.5, "F": 1.5, "G": third, "H": third, "I": third}


def test_a_named_winner_beats_a_higher_score():
    club = Club(3)
    club.seat([("p1", "p2", "p3")])
    club.do(enter_result, NewResult(1, scores={"p1": 0, "p2": 2, "p3": 1}, winner="p1"))
    assert club.points() == {"A": 3, "B": 1, "C": 0}


def test_a_forfeit_gives_a_win_but_no_opponent_and_an_unplayed_game_its_own_points():
    club = Club(4, scoring=Scoring(forfeit=-1, unplayed=0.5), tiebreaks=("buchholz",))
    club.seat([("p1", "p2"), ("p3", "p4")])
    club.do(enter_result, NewResult(1, forfeits=("p2",)))
    club.do(enter_result, NewResult(2, unplayed=True))
    assert club.points() == {"A": 3, "B": -1, "C": 0.5, "D": 0.5}
    assert set(club.tiebreak("buchholz").values()) == {0}


def test_two_play_on_when_the_third_forfeits_and_both_can_forfeit():
    club = Club(5)
    club.seat([("p1", "p2", "p3"), ("p4", "p5")])
    club.do(enter_result, NewResult(1, scores={"p2": 0, "p3": 1}, forfeits=("p1",)))
    club.do(enter_result, NewResult(2, forfeits=("p4", "p5")))
    assert club.points() == {"A": 0, "B": 1, "C": 3, "D": 0, "E": 0}


@pytest.mark.parametrize(
    ("said", "field"),
    [
        ({}, "scores"),
        ({"scores": {"p1": 1}}, "scores"),
        ({"scores": {"p1": 1, "p3": 0}}, "scores"),
        ({"winner": "p3"}, "winner"),
        ({"winner": "p1", "forfeits": ("p1",)}, "winner"),
        ({"winner": "p1", "places": {"p1": 1, "p2": 2}}, "winner"),
        ({"places": {"p1": 1}}, "places"),
        ({"unplayed": True, "winner": "p1"}, "unplayed"),
    ],
)
def test_a_result_that_does_not_fit_its_table_is_refused(said, field):
    club = Club(3)
    club.seat([("p1", "p2")], ["p3"])
    with pytest.raises(Invalid) as refusal:
        club.do(enter_result, NewResult(1, **said))
    assert refusal.value.field == field


def test_a_penalty_costs_its_player_alone_until_it_is_lifted(five):
    before = five.tiebreak("buchholz")
    given = five.do(give_penalty, NewPenalty(five.id("A"), 2.5, "Slow play"))
    assert (five.points()["A"], five.standings()["A"].rank, five.tiebreak("buchholz")) == (3.5, 2, before)
    assert five.standings(until=1)["A"].points == 3
    five.apply(lift_penalty(five.state, given.penalty))
    assert five.points()["A"] == 6


def test_standings_as_of_a_round_leave_out_later_rounds_and_later_players(five):
    five.do(enter_players, [NewPlayer("Late")])
    assert {name: row.points for name, row in five.standings(until=1).items()} == {
        "A": 3,
        "B": 0,
        "C": 1,
        "D": 1,
        "E": 3,
    }
    assert five.points()["Late"] == 0


def test_a_dropped_player_keeps_their_place_unless_they_never_played(five):
    five.do(enter_players, [NewPlayer("Absent")])
    for name in ("A", "Absent"):
        five.apply(drop_player(five.state, five.id(name)))
    assert list(five.standings()) == ["A", "E", "B", "D", "C"]


def test_why_am_i_fourth_gives_the_arithmetic(five):
    assert explained(five, "D")[:7] == [
        "D is in place 4 of 5. Points: 2.",
        "Below B on points: 2 against 3.",
        "Above C on points: 2 against 1.",
        "Round 1: drew with C, 2 : 2. Points: 1.",
        "Round 2: drew with E, 0 : 0. Points: 1.",
        "Points: 1 + 1 = 2.",
        "Strength of schedule (the mean of the opponents' points per round played): (0.5 [C] + 2 [E]) / 2 = 1.25.",
    ]


def test_the_explanation_names_the_deciding_tiebreak_in_russian_too():
    club = Club(4, tiebreaks=("victory_points",))
    club.play({"A": 2.5, "B": 0}, {"C": 1, "D": 0})
    assert "Ниже, чем A. Решает показатель «победные очки»: 1 против 2,5." in explained(club, "C", "ru")
    assert any("по жребию" in line for line in explained(club, "B", "ru"))


def test_a_value_that_no_decimal_holds_is_shown_as_a_fraction():
    club = Club(3)
    club.play({"A": 1, "B": 1, "C": 1})
    assert "Points: 4/3 (≈1.333)." in explained(club, "A")
