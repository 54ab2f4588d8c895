"""The sentences about the day. None tells what is withheld: a sealed list's cost, or the name of someone who waits."""

from collections.abc import Iterator
from typing import assert_never

from letopis.engine.phrases import Phrase
from letopis.tournament.chronicle import changes
from letopis.tournament.chronicle.moment import Moment
from letopis.tournament.day import events
from letopis.tournament.day.clock import face, wound_to
from letopis.tournament.day.history import replaces


def tell_day(event: events.DayEvent, moment: Moment) -> Iterator[Phrase]:
    before = moment.before.day
    match event:
        case events.MadePublic() | events.SpectatorsDismissed() | events.SignUpClosed() | events.ListsSealed():
            yield Phrase(f"history.plain.{event.__struct_config__.tag}")
        case events.DetailsChanged():
            yield from changes.of_details(moment)
        case events.SpectatorsInvited():
            yield Phrase("history.spectators_renewed" if before.spectators else "history.spectators_invited")
        case events.SignUpOpened():
            yield Phrase("history.sign_up_renewed" if before.sign_up_link else "history.sign_up_opened")
        case events.SignedUp(id):
            yield Phrase("history.signed_up", id=id)
        case events.SignUpsDeclined(ids):
            yield Phrase("history.declined", ids=ids)
        case events.PlayersCheckedIn(players, present):
            yield Phrase("history.checked_in" if present else "history.checked_out", names=moment.names(players))
        case events.ListHandedIn(player):
            replaced = next((each.seq for each in before.lists.get(player, ()) if replaces(event, each)), None)
            name, is_sealed = moment.name(player), moment.after.day.sealing == "sealed"
            yield Phrase("history.list_sealed" if is_sealed else "history.list", name=name, replaced=replaced)
        case events.ListsWithdrawn(player):
            yield Phrase("history.list_withdrawn", name=moment.name(player))
        case events.ListsRevealed():
            yield Phrase("history.revealed", count=sum(each.sealed for each in before.every_list()))
        case events.ClockStarted(round, minutes):
            yield Phrase("history.clock.started", round=round, minutes=minutes, old=_left(moment, None))
        case events.ClockPaused(table):
            yield Phrase("history.clock.paused", table=table, old=_left(moment, table))
        case events.ClockResumed(table):
            yield Phrase("history.clock.resumed", table=table, old=_left(moment, table))
        case events.ClockExtended(table, minutes) if minutes > 0:
            old, new = _left(moment, table), _left(moment, table, minutes)
            yield Phrase("history.clock.extended", table=table, minutes=minutes, old=old, new=new)
        case events.ClockExtended(table, minutes):
            old, new = _left(moment, table), _left(moment, table, minutes)
            yield Phrase("history.clock.shortened", table=table, minutes=-minutes, old=old, new=new)
        case events.ClockCleared():
            yield Phrase("history.plain.clock_cleared")
        case _:
            assert_never(event)


def _left(moment: Moment, table: int | None, more_minutes: int = 0) -> str | None:
    """What the clock showed when the entry was made."""
    if moment.before.day.clock is None:
        return None
    clock = wound_to(moment.before.day.clock, moment.entry.time)
    return face(clock.left + (0 if table is None else clock.extra.get(table, 0)) + more_minutes * 60)
