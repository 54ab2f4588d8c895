from datetime import timedelta

import pytest
from msgspec.structs import replace

from letopis.engine.values import Invalid
from letopis.tournament import events, history
from letopis.tournament.day.clock import ClockOrder, order_clock
from letopis.tournament.refusals import WrongStage
from letopis.tournament.state import NotInTournament
from letopis.usecases.tournaments.day.clock import show_clock
from tests.support.club import STAMP, Club


class Hall:
    """Two tables, whose round of 60 minutes began at minute 0."""

    def __init__(self):
        club = Club(4)
        club.seat([["p1", "p2"], ["p3", "p4"]])
        self.state = club.state
        self.order(0, "start", 60)

    def order(self, minute, action, minutes=None, table=None):
        self.log(minute, order_clock(self.state, ClockOrder(action, minutes, table)))

    def log(self, minute, event):
        stamp = replace(STAMP, time=STAMP.time + timedelta(minutes=minute))
        self.state, _ = history.write(self.state, [event], stamp, ())

    def left(self, minute):
        """Each table's minutes, and whether they are running out."""
        clock = show_clock(self.state, STAMP.time + timedelta(minutes=minute))
        return [own and (own.seconds_left / 60, own.running) for own in map(clock.at, (1, 2))]


def test_a_pause_costs_nobody_any_time():
    hall = Hall()
    hall.order(10, "pause")
    assert hall.left(25) == [(50, False)] * 2
    hall.order(30, "resume")
    assert hall.left(35) == [(45, True)] * 2
    assert hall.left(83) == [(-3, True)] * 2


def test_one_table_is_extended_and_then_the_whole_hall():
    hall = Hall()
    hall.order(10, "extend", 15, table=2)
    assert hall.left(20) == [(40, True), (55, True)]
    hall.order(20, "extend", -5)
    assert hall.left(20) == [(35, True), (50, True)]


def test_a_table_that_is_paused_through_a_pause_of_the_hall_gains_that_time_once():
    hall = Hall()
    hall.order(10, "pause", table=1)
    hall.order(15, "pause")
    hall.order(20, "resume")
    assert hall.left(22) == [(50, False), (43, True)]
    hall.order(25, "resume", table=1)
    assert hall.left(30) == [(45, True), (35, True)]


@pytest.mark.parametrize(
    "event", [events.RoundCancelled(1), events.RoundPublished(2, None, (), ()), events.TournamentFinished()]
)
def test_the_clock_ends_with_its_round(event):
    hall = Hall()
    hall.log(5, event)
    assert hall.left(6) == [None, None]


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        (("start",), Invalid),
        (("start", -5), Invalid),
        (("start", 60, 1), Invalid),
        (("extend", 0), Invalid),
        (("pause", 5), Invalid),
        (("resume",), WrongStage),
        (("extend", 5, 3), NotInTournament),
    ],
)
def test_an_order_that_makes_no_sense_is_refused(order, refusal):
    with pytest.raises(refusal):
        Hall().order(1, *order)
