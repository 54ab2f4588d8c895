"""How people and seasons are shown."""

from datetime import date, datetime
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from letopis.tournament.seasons.careers import Career, Careers
from letopis.tournament.seasons.occasions import Occasion
from letopis.tournament.seasons.standings import CasualGames, PlacePoints, RankedBy

PersonId = Annotated[
    str,
    Meta(
        max_length=101,
        pattern=r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.[A-Za-z0-9_][A-Za-z0-9_.-]*$(?!\n)",
        description="Any one appearance of a person: `TOURNAMENT.PLAYER`, or `GAME.SEAT` for a casual game.",
    ),
]


class PersonRef(Struct, frozen=True, gc=False):
    """A person, by their earliest appearance."""

    id: PersonId
    name: str | None
    """Null once it has been erased."""


class PersonSummary(Struct, frozen=True, kw_only=True, gc=False):
    """A person's figures. A draw is a shared first place, and byes and forfeits are no games."""

    player: PersonRef
    rating: int
    """1500 before any game."""
    uncertainty: float
    """The rating's standard deviation: 500 before any game."""
    event_count: int
    """In how many events they have a place."""
    wins: int
    """How many were won."""
    draws: int
    """How many were drawn."""
    losses: int
    """How many were lost."""
    first_seen: str | None = None
    """What tells namesakes apart: the name and day of their first event. Null if nobody else has the name."""


class EventRef(Struct, frozen=True):
    """A tournament in a season or in a person's record."""

    id: UUID
    """The tournament's id."""
    name: str
    """The tournament's name."""
    public: bool
    """Whether anyone may read it with no token."""
    day: date
    """Its date, or else the day on which it was opened. Games are rated in this order."""
    field: int
    """How many players have a place in it. None has until a table has a result."""
    provisional: bool
    """Whether a result is missing or disputed."""
    duplicate: bool
    """Whether it is an imported copy of another of the events, and so has no `field` of its own."""


class SeasonSummary(Struct, frozen=True):
    """A season in a list."""

    id: UUID
    """The season's id."""
    name: str
    """The season's name."""
    public: bool
    """Whether anyone may read it with no token."""
    organiser: UUID
    """Whose it is."""
    created_at: datetime
    """When it was made."""


class SeasonView(SeasonSummary, frozen=True):
    """A season, with those of its tournaments that the token may read."""

    tournaments: list[UUID]
    """The ids of the `events`."""
    events: list[EventRef]
    """Oldest first."""
    points: PlacePoints
    best: int | None
    """How many of a player's events count, the best first. Null for all."""
    casual: CasualGames | None
    """Null if casual games do not count."""
    ranked_by: RankedBy
    """What orders the standings. The other breaks ties."""


def person_ref(person: Career) -> PersonRef:
    return PersonRef(person.id, person.named.name)


def event_ref(event: Occasion) -> EventRef:
    id, _, public, name, day, _ = event.heading
    return EventRef(id, name or "", public, day, len(event.results.order), event.results.provisional, event.duplicate)


def _first_seen(careers: Careers, person: Career) -> str | None:
    if person.named.spelling not in careers.shared_spellings:
        return None
    heading = careers.occasions[person.at[0][0]].heading
    return " · ".join(filter(None, [heading.name, heading.day.isoformat()]))


def summary_of(careers: Careers, person: Career, events: int | None = None) -> PersonSummary:
    """`events` saves counting those in which they have a place."""
    if events is None:
        events = len({number for number, player in person.at if player in careers.occasions[number].results.order})
    wins, draws, losses = careers.tally(person)
    return PersonSummary(
        player=person_ref(person),
        rating=person.rating[0],
        uncertainty=person.rating[1],
        event_count=events,
        wins=wins,
        draws=draws,
        losses=losses,
        first_seen=_first_seen(careers, person),
    )
