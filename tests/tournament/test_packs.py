"""Bands, extra scores and awards. Every expected figure is worked out from docs/event-packs.md."""

from fractions import Fraction

import msgspec
import pytest

from letopis.engine.values import Invalid
from letopis.tournament import events
from letopis.tournament.awards import contests
from letopis.tournament.explanation import Explainer
from letopis.tournament.extras import NewExtras, enter_extras
from letopis.tournament.history import replay
from letopis.tournament.opening import NewTournament, TournamentChange, change_settings
from letopis.tournament.pack import Award, Band, ExtraScore
from letopis.tournament.pack_events import ExtraMark
from letopis.tournament.pairing.draw import PairingDraw
from letopis.tournament.refusals import NotAllowed, WrongStage
from letopis.tournament.rounds import NewRound, cancel_round
from letopis.tournament.scorekeeping import NewPenalty, NewResult, enter_result, give_penalty
from letopis.tournament.settings import Scoring
from letopis.tournament.standings import rank_players
from tests.support.club import Club

PAINT = ExtraScore("paint", "Painting", most=10, weight=0.5)
SECONDARY = ExtraScore("secondary", "Secondaries", "game", "players", weight=1)
SPORT = ExtraScore("sport", "Sportsmanship", "game", "opponents", least=1, most=5)


def score(club, extra, by=None, round=None, **values):
    marks = tuple(ExtraMark(extra, club.id(name), value, round) for name, value in values.items())
    club.apply(enter_extras(club.state, NewExtras(marks), by and club.id(by)))


def sums(club, extra, until=None):
    return {name: placing.extras[extra] for name, placing in club.standings(until).items() if placing.extras[extra]}


def winners(club):
    found = contests(club.state, rank_players(club.state))
    return [contest.winner and club.state.players[contest.winner].name for contest in found]


@pytest.mark.parametrize(
    ("margin", "winner"),
    [(0, 10), (5, 10), (5.5, 10), (6, 11), (10, 11), (11, 12), (25, 14), (26, 15), (50, 19), (51, 20), (400, 20)],
)
def test_the_twenty_nil_scale_moves_a_point_for_each_five_of_margin(margin, winner):
    club = Club(2, preset="20-0")
    club.play({"A": 40.1, "B": 40.1 + margin})
    assert club.points() == {"B": winner, "A": 20 - winner}


def test_a_draw_splits_the_first_band_and_a_winner_with_the_lower_score_has_no_margin():
    club = Club(4, scoring=Scoring("margin", bands=(Band(0, 2, 1), Band(3, 5, 0))))
    club.play({"A": 4, "B": 4}, {"C": 0, "D": 9})
    assert club.points() == {"D": 5, "A": 1.5, "B": 1.5, "C": 0}
    club.do(enter_result, NewResult(2, scores={"p3": 0, "p4": 9}, winner="p3"))
    assert (club.points()["C"], club.points()["D"]) == (2, 1)


@pytest.mark.parametrize(("bye", "worth"), [(None, 20), (13, 13)])
def test_by_margin_a_bye_and_a_walkover_are_worth_the_last_band_unless_the_pack_says(bye, worth):
    club = Club(3, scoring=Scoring("margin", bye=bye))
    club.seat([("p1", "p2")], ["p3"])
    with pytest.raises(Invalid, match="scores"):
        club.do(enter_result, NewResult(1, winner="p1"))
    club.do(enter_result, NewResult(1, forfeits=("p2",)))
    assert club.points() == {"A": worth, "C": worth, "B": 0}


def test_at_a_table_of_three_the_bands_against_each_opponent_are_averaged():
    club = Club(3, preset="20-0")
    club.play({"A": 70, "B": 58, "C": 10})
    # A beats B by 12 (12–8) and C by 60 (20–0), and B beats C by 48 (19–1).
    assert club.points() == {"A": 16, "B": 13.5, "C": 0.5}


def test_an_extra_score_counts_by_its_weight_for_its_player_alone():
    club = Club(2, extras=(PAINT, SECONDARY))
    club.play({"A": 1, "B": 0})
    score(club, "secondary", B=2)
    club.play({"A": 1, "B": 0})
    score(club, "secondary", A=1, B=1)
    score(club, "paint", B=9)
    assert list(club.points().items()) == [("B", 7.5), ("A", 7)]
    assert club.tiebreak("sos") == {"A": 0, "B": 3}
    assert {name: each.points for name, each in club.standings(1).items()} == {"A": 3, "B": 6.5}


@pytest.mark.parametrize(("place", "order"), [(1, "BA"), (2, "AB"), (9, "AB")])
def test_an_extra_score_breaks_ties_in_its_place(place, order):
    club = Club(4, tiebreaks=("victory_points", "lots"), extras=(ExtraScore("paint", "Painting", tiebreak=place),))
    club.play({"A": 9, "C": 0}, {"B": 5, "D": 0})
    score(club, "paint", A=1, B=2, C=3, D=4)
    assert "".join(club.standings()) == order + "DC"


def test_painting_does_not_move_a_player_in_the_draw():
    club = Club(8, extras=(ExtraScore("paint", "Painting", weight=1),))
    club.play({"A": 1, "B": 0}, {"C": 1, "D": 0}, {"E": 1, "F": 0}, {"G": 1, "H": 0})
    score(club, "paint", A=50, D=50)
    won = {"p1", "p3", "p5", "p7"}
    assert {len(won.intersection(table)) for table in PairingDraw(club.state).seating(2).tables} == {0, 2}


def test_opponents_marks_are_averaged_until_an_official_sets_the_score():
    club = Club(3, extras=(SPORT,))
    club.play({"A": 1, "B": 0, "C": 0})
    score(club, "sport", by="B", A=5)
    score(club, "sport", by="C", A=1)
    score(club, "sport", by="C", A=2)
    assert sums(club, "sport") == {"A": 3.5}
    score(club, "sport", A=4)
    with pytest.raises(WrongStage, match="an official has set"):
        score(club, "sport", by="B", A=5)
    assert sums(club, "sport") == {"A": 4}
    score(club, "sport", A=None)
    assert sums(club, "sport") == {}
    assert replay(club.lines, club.texts) == club.state


@pytest.mark.parametrize(
    ("extra", "by", "given", "refusal", "cause"),
    [
        ("paint", "A", {"A": 1}, NotAllowed, "only officials"),
        ("secondary", "A", {"B": 1}, NotAllowed, "only their own"),
        ("secondary", "E", {"E": 1}, NotAllowed, "not for a bye"),
        ("sport", "A", {"A": 1}, NotAllowed, "only to an opponent"),
        ("sport", "A", {"C": 1}, NotAllowed, "only to an opponent"),
        ("paint", None, {"A": 1, "B": 11}, Invalid, r"scores\[1\].value: “Painting” for B must be from 0 to 10"),
        ("paint", None, {"A": 1, "round": 1}, Invalid, "has no round"),
        ("sport", None, {"A": 1, "round": 2}, Invalid, "round 2 has not been published"),
        ("sport", None, {"F": 1}, Invalid, "F is not in round 1"),
        ("singing", None, {"A": 1}, Invalid, "choose from paint, secondary, sport"),
    ],
)
def test_a_score_that_does_not_fit_is_refused(extra, by, given, refusal, cause):
    club = Club(6, extras=(PAINT, SECONDARY, SPORT))
    club.play({"A": 1, "B": 0}, {"C": 1, "D": 0}, byes="E")
    with pytest.raises(refusal, match=cause):
        score(club, extra, by, **given)


def test_a_cancelled_round_takes_its_extra_scores_with_it():
    club = Club(2, extras=(SECONDARY,))
    club.seat([("p1", "p2")])
    score(club, "secondary", A=5)
    club.apply(cancel_round(club.state, 1))
    club.seat([("p1", "p2")])
    assert sums(club, "secondary") == {}


def test_scores_wait_while_their_extra_is_out_of_the_settings_and_must_fit_when_it_is_back():
    club = Club(2, extras=(PAINT,))
    score(club, "paint", A=8)
    club.do(change_settings, TournamentChange(extras=()))
    assert club.points()["A"] == 0
    for changed, cause in (({"most": 5}, "A has 8"), ({"per": "game"}, "cannot change between")):
        with pytest.raises(WrongStage, match=cause):
            club.do(change_settings, TournamentChange(extras=(msgspec.structs.replace(PAINT, **changed),)))
    club.do(change_settings, TournamentChange(extras=(PAINT,)))
    assert club.points()["A"] == 4


@pytest.fixture
def judged():
    """From games A has 35, B 21, C 19 and D 5. Painting, at a half, makes that 39, 26, 24 and 5."""
    awards = (
        Award("overall", "Best overall", {"game_points": 70, "paint": 30}, scaled=True),
        Award("general", "Best general", {"wins": 1}, exclusive=True),
        Award("painted", "Best painted", {"paint": 1}),
        Award("spoon", "Wooden spoon", {"points": -1}),
    )
    club = Club(4, preset="20-0", extras=(PAINT,), awards=awards)
    assert winners(club) == [None] * 4
    club.play({"A": 83, "B": 52}, {"C": 95, "D": 50})  # 16–4 and 18–2
    club.play({"A": 60, "C": 11}, {"B": 64, "D": 28})  # 19–1 and 17–3
    score(club, "paint", A=8, B=10, C=10)
    return club


def test_awards_go_by_their_formulas(judged):
    assert judged.points() == {"A": 39, "B": 26, "C": 24, "D": 5}
    overall, *_ = contests(judged.state, rank_players(judged.state))
    assert overall.values == {"p1": 70 + 24, "p2": 42 + 30, "p3": 38 + 30, "p4": Fraction(10)}
    assert winners(judged) == ["A", "B", "B", "D"]


def test_a_place_is_explained_with_its_bands_extra_scores_bonus_and_awards(judged):
    judged.do(give_penalty, NewPenalty("p1", -2, "List on time"))
    standings = judged.standings()

    def lines(name, language):
        return list(Explainer(judged.state, language).place(standings[name], [*standings.values()], provisional=False))

    assert {
        "Round 1: won against B, 83 : 52. Points: 16. A margin of 31 gives 16–4.",
        "Painting: 8. Points: 0.5 × 8 = 4.",
        "Bonus in round 2: +2. List on time",
        "Points: 16 + 19 + 4 + 2 = 41.",
        "Award “Best overall”: 70 × 35 / 35 [points from games] + 30 × 8 / 10 [Painting] = 94. That takes it.",
        "Award “Best general”: 2 [wins] = 2. It passes to B, since this player has an award already.",
        "Award “Best painted”: 8 [Painting] = 8. It goes to B, with 10.",
    } <= set(lines("A", "en"))
    assert "Номинация «Best painted»: 10 [Painting] = 10. Побеждает B: сумма та же, а место в таблице выше." in lines(
        "C", "ru"
    )


def test_the_names_of_scores_and_awards_stay_beside_the_chain(judged):
    assert not any(name in line for line in judged.lines for name in (b"Painting", b"Best overall"))


def test_nothing_of_a_pack_is_encoded_unless_it_is_given():
    club = Club(3)
    club.seat([("p1", "p2")], ["p3"])
    unchanged = [NewTournament(name="Cup"), TournamentChange(), NewRound(), events.Registration("p1", "text:0")]
    encoded = b"".join([*club.lines, *map(msgspec.json.encode, unchanged)])
    added = (
        "extras",
        "awards",
        "cut",
        "vary_tables",
        "bands",
        "preset",
        "chosen",
        "third_place",
        "drawn_game",
        "table",
    )
    assert [name for name in added if f'"{name}"'.encode() in encoded] == []
