"""A person is whoever plays under one name in one organiser's events and casual games, as the organiser amends it."""

from uuid import UUID

from letopis.api.http.operation import Call, creation, operation
from letopis.usecases.errors import Conflict
from letopis.usecases.paging import Page
from letopis.usecases.seasons import erasure, finding, identities, records
from letopis.usecases.seasons.erasure import NewPersonErasure, PersonErasure, PersonMentionQuery
from letopis.usecases.seasons.finding import PeopleFilter
from letopis.usecases.seasons.identities import MadeDecision, NewJoining, NewParting, PersonIdentity
from letopis.usecases.seasons.records import PersonRecord, RecordQuery
from letopis.usecases.seasons.views import PersonId, PersonSummary
from letopis.usecases.tournaments.mentions import Mentions

ONE = "/v1/people/{person_id}"

_OTHER = "3f0c1f0e-8a53-4c53-9d0b-6a1c2f7d9e41.p3"


@operation("GET", "/v1/people")
async def list_people(call: Call, query: PeopleFilter) -> Page[PersonSummary]:
    """List an organiser's people by name, each with their rating."""
    return await finding.list_people(call.service, call.caller, query)


@operation("GET", ONE, anonymous=True)
async def get_person(call: Call, person_id: PersonId, query: RecordQuery) -> PersonRecord:
    """Read a person's events, games, head-to-head and rating over time.

    They count only the events and games that the token may read.
    """
    return await records.get_record(call.service, call.caller, person_id, query)


@operation("GET", f"{ONE}/identity")
async def get_person_identity(call: Call, person_id: PersonId) -> PersonIdentity:
    """Read a person's appearances, their namesakes, and the joinings and partings that can be undone."""
    return await identities.get_identity(call.service, call.caller, person_id)


@creation(f"{ONE}/joinings", problems=[Conflict], example={"other": _OTHER})
async def join_people(call: Call, person_id: PersonId, body: NewJoining) -> MadeDecision:
    """Join another person to this one, whose name is kept.

    Later entries under either spelling are this person's too. No event or game is changed.
    """
    return await identities.join(call.service, call.caller, person_id, body)


@creation(f"{ONE}/partings", problems=[Conflict], example={"appearances": [_OTHER]})
async def part_namesakes(call: Call, person_id: PersonId, body: NewParting) -> MadeDecision:
    """Give some of a person's appearances to a namesake.

    Later entries under the name go to the person who had it first.
    """
    return await identities.part(call.service, call.caller, person_id, body)


@operation("DELETE", ONE + "/decisions/{decision_id}", status=204)
async def undo_identity_decision(call: Call, person_id: PersonId, decision_id: UUID) -> None:
    """Undo a joining or a parting."""
    await identities.undo(call.service, call.caller, person_id, decision_id)


@operation("GET", f"{ONE}/mentions")
async def list_person_mentions(call: Call, person_id: PersonId, query: PersonMentionQuery) -> Mentions:
    """List other people's texts that may name a person, in all of that person's events and games."""
    return await erasure.find_mentions(call.service, call.caller, person_id, query)


@operation("POST", f"{ONE}/erasures", status=201, example={})
async def erase_person(call: Call, person_id: PersonId, body: NewPersonErasure) -> PersonErasure:
    """Erase a person's name and words from all of their organiser's events and casual games.

    Their results stay, as one person with no name, and every chain still verifies. This cannot be undone.
    """
    return await erasure.erase(call.service, call.caller, person_id, body)
