"""The day as the log leaves it."""

import datetime
from collections.abc import Iterator, Mapping
from typing import Literal
from uuid import UUID

from letopis.engine.values import Name, Text, Value
from letopis.tournament.day.events import Cost, ListHandedIn, SignedUp

SignUpStatus = Literal["waiting", "admitted", "declined"]


class EventDetails(Value, frozen=True):
    """When and where an event is, and what it asks of its players."""

    date: datetime.date | None = None
    """The event's first day."""
    place: Name | None = None
    """Where it is held."""
    description: Text | None = None
    """Whatever players should know, as plain text."""
    points_limit: Cost | None = None
    """The most that an army list may cost."""


class SignUp(Value, frozen=True):
    request: SignedUp
    time: datetime.datetime
    link: int
    """The entry that opened the sign-up through which it came."""
    status: SignUpStatus = "waiting"
    player: str | None = None

    @property
    def digests(self) -> list[str]:
        return [*filter(None, (self.request.name, self.request.club, self.request.army))]


class HandedList(Value, frozen=True):
    """An army list. Only its digests are held: its words are fetched for whoever may read them."""

    entry: ListHandedIn
    seq: int
    time: datetime.datetime
    sealed: bool

    @property
    def digests(self) -> list[str]:
        return [*self.entry.text, *self.entry.roster, *filter(None, [self.entry.points])]


class Clock(Value, frozen=True):
    """A round's clock as it stood `at` its last change. A table has its `extra` seconds on top of what is `left`."""

    round: int
    at: datetime.datetime
    left: float
    running: bool = True
    extra: Mapping[int, float] = {}
    paused: frozenset[int] = frozenset()


class Day(Value, frozen=True):
    details: EventDetails = EventDetails()
    sign_up_link: int | None = None
    """The entry that opened the sign-up, while it is open."""
    sign_ups: Mapping[str, SignUp] = {}
    lists: Mapping[str, tuple[HandedList, ...]] = {}
    """By player."""
    sealing: Literal["open", "sealed", "revealed"] = "open"
    clock: Clock | None = None
    spectators: UUID | None = None
    """The id of the token in the spectators' link."""

    @property
    def waiting(self) -> dict[str, SignUp]:
        return {id: sign_up for id, sign_up in self.sign_ups.items() if sign_up.status == "waiting"}

    def every_list(self) -> Iterator[HandedList]:
        return (handed for lists in self.lists.values() for handed in lists)

    def withheld(self) -> set[str]:
        """The digests whose texts must not stand beside the log."""
        sealed = {digest for handed in self.every_list() if handed.sealed for digest in handed.digests}
        return sealed.union(*(sign_up.digests for sign_up in self.waiting.values()))
