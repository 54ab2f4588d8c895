"""Reading and setting the round's clock."""

from datetime import datetime
from uuid import UUID

from msgspec import Struct

from letopis.tournament.day.clock import ClockOrder, order_clock, wound_to
from letopis.tournament.state import Tournament
from letopis.usecases.access import Caller, require_judge
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import change, glance


class Countdown(Struct, frozen=True):
    """Time left at the moment of the answer. Count down from it, and never compare a device's own time of day."""

    seconds_left: float
    """Negative once the time is up."""
    running: bool
    """False while it is paused."""


class TableCountdown(Countdown, frozen=True):
    """The time of a table that has been paused or extended."""

    table: int
    paused: bool
    """Whether this table is paused by itself, whatever the hall does."""


class RoundClock(Struct, frozen=True):
    """The clock of the latest round."""

    hall: Countdown | None
    """Null if no clock has been started for this round, or the tournament is finished."""
    tables: list[TableCountdown]
    """The tables whose time is not the hall's."""

    def at(self, table: int | None) -> Countdown | None:
        own = next((each for each in self.tables if each.table == table), None)
        return Countdown(own.seconds_left, own.running) if own else self.hall


async def get_clock(service: Service, caller: Caller, id: UUID) -> RoundClock:
    return show_clock((await glance(service, caller, id)).state, service.now())


async def set_clock(service: Service, caller: Caller, id: UUID, order: ClockOrder) -> RoundClock:
    loaded = await change(service, caller, id, lambda state, _: order_clock(state, order), authority=require_judge)
    clock = loaded.state.day.clock
    return show_clock(loaded.state, clock.at if clock else service.now())


def show_clock(tournament: Tournament, now: datetime) -> RoundClock:
    if tournament.day.clock is None or tournament.finished:
        return RoundClock(None, [])
    clock = wound_to(tournament.day.clock, now)
    tables = [
        TableCountdown(round(clock.left + extra, 1), clock.running and not paused, table, paused)
        for table, extra in sorted(clock.extra.items())
        if (paused := table in clock.paused) or extra
    ]
    return RoundClock(Countdown(round(clock.left, 1), clock.running), tables)
