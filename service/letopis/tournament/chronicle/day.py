"""The sentences about the day. None tells what is withheld: a sealed list's cost, or the name of someone who waits."""

from collections.abc import Iterator

from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.tournament.chronicle.telling import Moment, changes, tell
from letopis.tournament.day import events
from letopis.tournament.day.clock import face, wound_to
from letopis.tournament.day.history import replaces


@tell.register
def _plain(
    event: events.MadePublic
    | events.SpectatorsDismissed
    | events.SignUpClosed
    | events.ListsSealed
    | events.ClockCleared,
    moment: Moment,
) -> Iterator[Phrase]:
    yield Phrase(f"history.plain.{event.__struct_config__.tag}")


@tell.register
def _details(event: events.DetailsChanged, moment: Moment) -> Iterator[Phrase]:
    old, new = asdict(moment.before.day.details), asdict(moment.after.day.details)
    yield Phrase("history.details")
    yield from changes((Phrase(f"history.field.{name}"), old[name], new[name]) for name in new)


@tell.register
def _invited(event: events.SpectatorsInvited, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.spectators_renewed" if moment.before.day.spectators else "history.spectators_invited")


@tell.register
def _sign_up_opened(event: events.SignUpOpened, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.sign_up_renewed" if moment.before.day.sign_up_link else "history.sign_up_opened")


@tell.register
def _signed_up(event: events.SignedUp, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.signed_up", id=event.sign_up)


@tell.register
def _declined(event: events.SignUpsDeclined, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.declined", ids=event.sign_ups)


@tell.register
def _checked_in(event: events.PlayersCheckedIn, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.checked_in" if event.present else "history.checked_out", names=moment.names(event.players))


@tell.register
def _handed_in(event: events.ListHandedIn, moment: Moment) -> Iterator[Phrase]:
    old = next((each for each in moment.before.day.lists.get(event.player, ()) if replaces(event, each)), None)
    yield Phrase(
        "history.list_sealed" if moment.after.day.sealing == "sealed" else "history.list",
        name=moment.name(event.player),
        replaced=old and old.seq,
    )


@tell.register
def _withdrawn(event: events.ListsWithdrawn, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.list_withdrawn", name=moment.name(event.player))


@tell.register
def _revealed(event: events.ListsRevealed, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.revealed", count=sum(each.sealed for each in moment.before.day.every_list()))


@tell.register
def _started(event: events.ClockStarted, moment: Moment) -> Iterator[Phrase]:
    yield Phrase("history.clock.started", round=event.round, minutes=event.minutes, old=_left(moment, None))


@tell.register
def _paused(event: events.ClockPaused | events.ClockResumed, moment: Moment) -> Iterator[Phrase]:
    pauses, left = isinstance(event, events.ClockPaused), _left(moment, event.table)
    yield Phrase("history.clock.paused" if pauses else "history.clock.resumed", table=event.table, old=left)


@tell.register
def _extended(event: events.ClockExtended, moment: Moment) -> Iterator[Phrase]:
    old, new = _left(moment, event.table), _left(moment, event.table, event.minutes)
    yield Phrase(
        "history.clock.extended" if event.minutes > 0 else "history.clock.shortened",
        table=event.table,
        minutes=abs(event.minutes),
        old=old,
        new=new,
    )


def _left(moment: Moment, table: int | None, more_minutes: int = 0) -> str | None:
    """What the clock showed when the entry was made."""
    if moment.before.day.clock is None:
        return None
    clock = wound_to(moment.before.day.clock, moment.entry.time)
    return face(clock.left + (0 if table is None else clock.extra.get(table, 0)) + more_minutes * 60)
