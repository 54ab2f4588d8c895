"""Chosen byes, late arrivals, and which table in the hall a player goes to."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from letopis.engine.values import Invalid
from letopis.record.entries import Broken
from letopis.tournament import events
from letopis.tournament.pairing.numbers import numbered
from letopis.tournament.refusals import WrongStage
from letopis.tournament.registration import NewPlayer, PlayerChange, change_player, enter_players
from letopis.tournament.rounds import NewRound, publish_round
from letopis.tournament.scorekeeping import NewResult, enter_result
from letopis.tournament.seating import NewTable, add_table
from tests.support.club import Club


def publish(club, **request):
    return club.do(publish_round, NewRound(mission="any", **request))


def play(club, random, **request):
    published = publish(club, **request)
    for table in published.tables:
        club.do(enter_result, NewResult(table.number, scores={id: random.randrange(4) for id in table.players}))
    return published


def seat(club, *players):
    added = add_table(club.state, len(club.state.rounds), NewTable(players))
    club.apply(added)
    return added.table


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_chosen_players_have_byes_and_the_rest_are_drawn(system):
    club = Club(8, system=system)
    published = publish(club, byes=("p1", "p2", "p3"))
    chosen = [bye.player for bye in published.byes if bye.chosen]
    assert (chosen, len(published.byes), len(published.tables)) == (["p1", "p2", "p3"], 4, 2)
    assert (published.by_hand, club.points()["A"]) == (True, 3)
    assert not {id for each in published.relaxed for id in each.players} & set(chosen)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"byes": ("p1", "p1")}, "twice"),
        ({"byes": ("p9",)}, "not among"),
        ({"byes": ("p1", "p2", "p3", "p4")}, "nobody to pair"),
        ({"byes": ("p1",), "tables": (("p1", "p2"),)}, "chosen for a bye"),
        ({"byes": ("p1",), "swaps": (("p1", "p2"),)}, "chosen for a bye"),
        ({"byes": ("p1",), "tables": (("p2", "p3"),)}, "without a table: p4, p5"),
    ],
)
def test_byes_that_do_not_fit_are_refused(request_, cause):
    with pytest.raises(Invalid, match=cause):
        publish(Club(5), **request_)


def test_a_late_arrival_meets_whoever_drew_the_bye_and_not_who_earned_one():
    club = Club(4)
    publish(club, byes=("p1",), tables=(("p2", "p3"),))
    club.do(enter_players, [NewPlayer("Nina"), NewPlayer("Oleg")])
    table = seat(club, "p5")
    assert (table.number, table.players, club.state.players["p5"].first_round) == (2, ("p4", "p5"), 1)
    assert (club.points()["A"], club.points()["D"]) == (3, 0)
    for players, cause in ((("p6",), "nobody drew a bye"), (("p6", "p2"), "B is at table 1 already")):
        with pytest.raises(WrongStage, match=cause):
            seat(club, *players)
    assert (seat(club, "p6", "p1").number, club.state.round(1).byes) == (3, ())


def test_a_late_table_that_is_a_rematch_says_so():
    club = Club(4)
    club.play({"A": 1, "B": 0}, {"C": 1, "D": 0})
    publish(club, tables=(("p3", "p4"),))
    seat(club, "p1", "p2")
    assert {(each.rule, each.players) for each in club.state.round(2).relaxed} == {
        ("no_rematch", ("p1", "p2")),
        ("no_rematch", ("p3", "p4")),
    }


@pytest.mark.parametrize("table", [events.PairedTable(1, ("p3", "p4")), events.PairedTable(2, ("p2", "p3"))])
def test_an_entry_that_adds_a_table_or_a_player_twice_is_named(table):
    club = Club(4)
    club.seat([("p1", "p2")])
    with pytest.raises(Broken, match="twice"):
        club.apply(events.TableAdded(1, table))


def test_a_fixed_table_is_kept_in_every_round_and_the_others_close_up():
    club, random = Club(8, vary_tables=True), Random(1)
    club.do(change_player, "p5", PlayerChange(table=9))
    club.do(change_player, "p5", PlayerChange(name="Elena"))
    for _ in range(4):
        tables = play(club, random).tables
        assert ([table.number for table in tables], "p5" in tables[-1].players) == ([1, 2, 3, 9], True)


def test_two_players_with_fixed_tables_meet_at_the_lower_and_cannot_share_one():
    club = Club(4)
    club.do(change_player, "p1", PlayerChange(table=3))
    with pytest.raises(WrongStage, match="fixed for A already"):
        club.do(change_player, "p2", PlayerChange(table=3))
    club.do(change_player, "p2", PlayerChange(table=2))
    published = publish(club, tables=(("p1", "p2"), ("p3", "p4")))
    assert [(table.number, table.players) for table in published.tables] == [(1, ("p3", "p4")), (2, ("p1", "p2"))]
    assert published.relaxed == (events.Relaxation("fixed_table", ("p1", "p2")),)


@pytest.mark.parametrize(("players", "size"), [(8, 2), (10, 2), (15, 3)])
def test_no_order_of_the_tables_sends_fewer_players_back(players, size):
    club, random, visits = Club(players, vary_tables=True), Random(players), Counter()

    def returns(groups):
        return sum(visits[id, number] for number, group in enumerate(groups, 1) for id in group)

    for _ in range(6):
        before = club.state
        groups = [table.players for table in play(club, random, table_size=size).tables]
        assert returns(groups) == min(map(returns, permutations(groups)))
        assert list(numbered(before, groups).values()) == groups, "what was previewed is what is published"
        visits.update((id, number) for number, group in enumerate(groups, 1) for id in group)


@pytest.mark.parametrize("varied", [True, False])
def test_in_a_large_hall_nobody_returns_to_a_table_unless_the_leaders_keep_the_top_ones(varied):
    club, random = Club(120, vary_tables=varied), Random(1)
    visits = Counter(
        (id, table.number) for _ in range(4) for table in play(club, random).tables for id in table.players
    )
    assert (max(visits.values()) == 1) == varied
