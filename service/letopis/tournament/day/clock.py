"""The round's clock. It only tells the time: no game ends, and no result is refused, because it has run out."""

from datetime import datetime
from typing import Annotated, Literal, assert_never

from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.tournament.day import events
from letopis.tournament.day.events import MAX_MINUTES
from letopis.tournament.day.state import Clock
from letopis.tournament.refusals import WrongStage, require_open
from letopis.tournament.settings import TableNumber
from letopis.tournament.state import Tournament


class ClockOrder(Value, frozen=True):
    """What to do to the clock of the latest round. A table that is paused stays so when the whole hall resumes."""

    action: Literal["start", "pause", "resume", "extend", "clear"]
    """`start` begins anew, and `clear` takes the clock away."""
    minutes: Annotated[int, Meta(ge=-MAX_MINUTES, le=MAX_MINUTES)] | None = None
    """For `start`, the length of the round. For `extend`, what to add; a negative number takes time away."""
    table: TableNumber | None = None
    """For `pause`, `resume` and `extend`: only this table."""


def order_clock(tournament: Tournament, order: ClockOrder) -> events.DayEvent:
    require_open(tournament)
    action, minutes, table = order.action, order.minutes or 0, order.table
    if action not in ("start", "extend") and order.minutes is not None:
        raise Invalid("minutes", Phrase("clock.not_with", action=action))
    if action in ("start", "clear") and table is not None:
        raise Invalid("table", Phrase("clock.not_with", action=action))
    if (action == "start" and minutes < 1) or (action == "extend" and not minutes):
        raise Invalid("minutes", Phrase("clock.needs_minutes", limit=MAX_MINUTES))
    if not tournament.rounds:
        raise WrongStage(Phrase("clock.no_round"))
    if action == "start":
        return events.ClockStarted(len(tournament.rounds), minutes)
    if (clock := tournament.day.clock) is None:
        raise WrongStage(Phrase("clock.none"))
    if table is not None:
        tournament.round(clock.round).table(table)
    is_paused = not clock.running if table is None else table in clock.paused
    match action:
        case "pause" if is_paused:
            raise WrongStage(Phrase("clock.paused_already"))
        case "pause":
            return events.ClockPaused(table)
        case "resume" if not is_paused:
            raise WrongStage(Phrase("clock.not_paused"))
        case "resume":
            return events.ClockResumed(table)
        case "extend":
            return events.ClockExtended(table, minutes)
        case "clear":
            return events.ClockCleared()
        case _:
            assert_never(action)


def wound_to(clock: Clock, now: datetime) -> Clock:
    """The clock as it stands `now`. A paused table gains the seconds that the hall spends meanwhile."""
    spent = max(0.0, (now - clock.at).total_seconds()) if clock.running else 0.0
    gained = {table: clock.extra.get(table, 0) + spent for table in clock.paused}
    return replace(clock, at=now, left=clock.left - spent, extra={**clock.extra, **gained})


def changed(clock: Clock, event: events.ClockChange, now: datetime) -> Clock:
    clock, table = wound_to(clock, now), event.table
    if isinstance(event, events.ClockExtended):
        if table is None:
            return replace(clock, left=clock.left + event.minutes * 60)
        return replace(clock, extra={**clock.extra, table: clock.extra.get(table, 0) + event.minutes * 60})
    resumes = isinstance(event, events.ClockResumed)
    if table is None:
        return replace(clock, running=resumes)
    return replace(clock, paused=clock.paused - {table} if resumes else clock.paused | {table})


def face(seconds_left: float) -> str:
    """As a clock shows it: 1:05:00, or −0:02:30 once the time is up."""
    minutes, seconds = divmod(abs(round(seconds_left)), 60)
    return f"{'−' * (round(seconds_left) < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
