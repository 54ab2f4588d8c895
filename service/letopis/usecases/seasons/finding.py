"""Finding a person among one organiser's people."""

from typing import Annotated, NamedTuple
from uuid import UUID

from msgspec import Meta

from letopis.engine.phrases import Phrase
from letopis.engine.values import Name
from letopis.tournament.seasons.careers import Career, Careers
from letopis.tournament.seasons.occasions import Appearance
from letopis.tournament.state import name_key
from letopis.usecases.access import Audience, Caller, missing, require_organiser, require_reader
from letopis.usecases.errors import NotFound
from letopis.usecases.paging import Page, Paging
from letopis.usecases.seasons.gathering import whole_record
from letopis.usecases.seasons.views import PersonSummary, summary_of
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import Authority


class PeopleFilter(Paging, frozen=True):
    """Which people to list."""

    search: Annotated[Name, Meta(examples=["Anna"])] | None = None
    """Only those with a spelling that holds each of these words, in any letter case."""
    organiser: UUID | None = None
    """Whose people, if not the token's own organiser's."""


class Found(NamedTuple):
    """A person in as much of their organiser's record as the caller may read. `audience` is of the id's own stream."""

    audience: Audience
    careers: Careers
    person: Career

    @property
    def appearances(self) -> list[Appearance]:
        return self.careers.appearances(self.person)


async def find_person(service: Service, caller: Caller, id: str, authority: Authority = require_reader) -> Found:
    stream = UUID(id.partition(".")[0])
    head = await service.store.log.head(stream)
    if head is None:
        raise missing(stream)
    audience = Audience.of(stream, head.ownership)
    authority(caller, audience)
    careers = await whole_record(service, caller.token, audience.owner)
    if id not in careers.by_id:
        raise NotFound(Phrase("season.no_person", id=id))
    return Found(audience, careers, careers.by_id[id])


async def list_people(service: Service, caller: Caller, wanted: PeopleFilter) -> Page[PersonSummary]:
    """By name, without those who have been erased."""
    token = require_organiser(caller)
    start, words = wanted.number(), name_key(wanted.search or "").split()
    careers = await whole_record(service, token, wanted.organiser or token.organiser)

    def matches(person: Career) -> bool:
        spellings = (each.spelling for each in careers.appearances(person) if each.spelling)
        return any(all(word in spelling for word in words) for spelling in spellings)

    people = sorted(filter(matches, careers.people.values()), key=lambda person: person.named.spelling or "")
    end = start + wanted.limit
    return Page([summary_of(careers, each) for each in people[start:end]], str(end) if end < len(people) else None)
