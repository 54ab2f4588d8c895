"""The cut. In `ladder` the standings are A, B, C and so on, so a letter's place in the alphabet is its seed."""

import pytest
from msgspec.structs import replace

from letopis.engine.values import Invalid
from letopis.record.entries import Broken
from letopis.tournament import events
from letopis.tournament.explanation import Explainer
from letopis.tournament.history import replay
from letopis.tournament.opening import finish
from letopis.tournament.pack import CutPlan
from letopis.tournament.refusals import WrongStage
from letopis.tournament.registration import drop_player
from letopis.tournament.rounds import NewRound, cancel_round, publish_round
from letopis.tournament.scorekeeping import NewResult, enter_result
from tests.support.club import Club


def ladder(players, **settings):
    club = Club(players, preset="score-as-points", **settings)
    points = {chr(ord("A") + index): 100 - index for index in range(players)}
    names = list(points)
    club.play(*({one: points[one], other: points[other]} for one, other in zip(names[::2], names[1::2], strict=True)))
    return club


def publish(club, mission="any", **request):
    """The tables, as in "AD BC"."""
    published = club.do(publish_round, NewRound(mission=mission, **request))
    return " ".join("".join(club.state.players[id].name for id in table.players) for table in published.tables)


def results(club, *scores, **more):
    round = club.state.rounds[-1]
    for table, scored in zip(round.tables.values(), scores, strict=False):
        club.do(enter_result, NewResult(table.number, scores=dict(zip(table.players, scored, strict=True)), **more))


def order(club, until=None):
    return "".join(club.standings(until))


@pytest.mark.parametrize(
    ("size", "tables"), [(2, "AB"), (4, "AD BC"), (8, "AH DE BG CF"), (16, "AP HI DM EL BO GJ CN FK")]
)
def test_the_top_seed_meets_the_lowest_and_is_kept_from_the_second_until_the_final(size, tables):
    assert publish(ladder(18), cut=size) == tables


def test_the_cut_decides_the_top_places_and_changes_no_points_or_tiebreaks():
    club = ladder(10)
    before = club.points(), club.tiebreak("sos"), club.tiebreak("victory_point_difference")
    publish(club, cut=8)
    results(club, (0, 9), (1, 0), (0, 9))
    assert order(club) == "DGHCFABEIJ"
    results(club, (0, 9), (1, 0), (0, 9), (1, 0))
    assert publish(club) == "DH CG"
    results(club, (0, 1), (0, 1))
    assert publish(club) == "GH"
    results(club, (0, 1))
    assert (order(club), order(club, 1)) == ("HGCDABEFIJ", "ABCDEFGHIJ")
    assert (club.points(), club.tiebreak("sos"), club.tiebreak("victory_point_difference")) == before
    assert replay(club.lines, club.texts) == club.state
    with pytest.raises(WrongStage, match="no more rounds"):
        publish(club)


def test_a_planned_cut_begins_by_itself_and_its_losers_play_for_third_place():
    club = ladder(6, cut=CutPlan(4, after=1, third_place=True))
    assert len(publish(club, cut=None).split()) == 3
    club.apply(cancel_round(club.state, 2))
    assert publish(club) == "AD BC"
    results(club, (0, 1), (2, 2))
    assert publish(club) == "BD AC"
    results(club, (0, 1), (0, 1))
    assert order(club) == "DBCAEF"
    standings = club.standings()
    assert {
        "Below D by the cut, which comes before points.",
        "Made the cut as seed 2 of 4. Its games earn no points.",
        "Semi-final: won against C, 2 : 2. A draw goes to the higher seed.",
        "Final: lost to D, 0 : 1.",
    } <= set(Explainer(club.state, "en").place(standings["B"], [*standings.values()], provisional=False))


def test_lots_settle_a_drawn_game_either_way_and_always_alike():
    first = set()
    for seed in "abcdefgh":
        club = ladder(2, seed=seed)
        publish(club, cut=2, drawn_game="lots")
        results(club, (1, 1))
        assert order(club) == order(club)
        first.add(order(club)[0])
    assert first == {"A", "B"}


def test_a_drawn_game_may_wait_for_an_official_to_name_its_winner():
    club = ladder(4)
    publish(club, cut=4, drawn_game="official")
    results(club, (1, 1), (1, 0))
    for going_on in (lambda: publish(club, round=3, override="Late"), lambda: finish(club.state)):
        with pytest.raises(WrongStage, match="table 1 is drawn"):
            going_on()
    results(club, (1, 1), winner=club.id("D"))
    assert publish(club) == "BD"


def test_a_player_who_drops_before_the_cut_gives_way_and_in_it_gives_a_bye():
    club = ladder(6)
    club.apply(drop_player(club.state, club.id("A")))
    assert publish(club, cut=4, third_place=True) == "BE CD"
    results(club, (1, 0), (1, 0))
    club.apply(drop_player(club.state, club.id("B")))
    assert publish(club) == "DE"
    results(club, (0, 1))
    assert (order(club), club.points()["C"]) == ("CBEDAF", 98)


def test_a_published_final_stands_when_a_semi_final_is_corrected():
    club = ladder(4)
    publish(club, cut=4)
    results(club, (1, 0), (1, 0))
    publish(club)
    club.do(enter_result, NewResult(1, 2, scores={"p1": 0, "p4": 1}))
    results(club, (0, 1))
    assert order(club) == "BADC"


def test_a_mission_for_three_ends_in_a_final_table():
    club = ladder(6)
    assert publish(club, "shards", cut=3) == "ABC"
    results(club, (1, 1, 4))
    assert order(club) == "CABDEF"


@pytest.mark.parametrize(
    ("request_", "refusal", "cause"),
    [
        ({"cut": 8}, WrongStage, "has 6 in play"),
        ({"cut": 3}, Invalid, "2, 4, 8 or 16"),
        ({"cut": 4, "mission": "shards"}, Invalid, "cut to 3"),
        ({"cut": 2, "third_place": True}, Invalid, "needs semi-finals"),
        ({"drawn_game": "lots"}, Invalid, "are for a cut"),
        ({"cut": 4, "swaps": (("p1", "p2"),)}, Invalid, "the bracket says"),
        ({"cut": 4, "byes": ("p1",)}, Invalid, "the bracket says"),
        ({"cut": 4, "tables": (("p1", "p2"), ("p3", "p4"))}, Invalid, "the bracket says"),
    ],
)
def test_a_cut_that_cannot_be_made_is_refused(request_, refusal, cause):
    with pytest.raises(refusal, match=cause):
        publish(ladder(6), **request_)


def test_the_rest_of_a_cut_takes_no_second_cut_and_no_mission_for_three():
    club = ladder(4)
    publish(club, cut=4)
    results(club, (1, 0), (1, 0))
    with pytest.raises(WrongStage, match="has begun already"):
        publish(club, cut=2)
    with pytest.raises(Invalid, match="a mission for two"):
        publish(club, "shards")


@pytest.mark.parametrize(
    ("change", "table", "cause"),
    [
        (None, ("p1", "p2"), "no part of the cut"),
        ({}, ("p1", "p4"), "not the next stage"),
        ({"matches": (("p1", "p5"),)}, ("p1", "p5"), "not of different seeds"),
        ({"matches": (("p1", "p2"),)}, ("p1", "p3"), "no match of the cut"),
    ],
)
def test_an_entry_that_does_not_carry_on_the_cut_is_named(change, table, cause):
    club = ladder(6)
    publish(club, cut=4)
    cut = {} if change is None else {"cut": replace(club.state.cut, **change)}
    with pytest.raises(Broken, match=cause):
        club.apply(events.RoundPublished(3, None, (events.PairedTable(1, table),), (), **cut))
