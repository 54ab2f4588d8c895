"""Joining two spellings into one person, parting two namesakes, and undoing either."""

from collections.abc import Awaitable, Callable, Collection, Iterator
from datetime import date
from typing import Annotated, Literal
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.store import seasons as stored
from letopis.tournament.seasons.careers import Careers
from letopis.tournament.seasons.identities import Decision, Joined, Parted, Pointer
from letopis.tournament.state import name_key
from letopis.usecases.access import Caller, require_owner
from letopis.usecases.errors import Conflict, NotFound
from letopis.usecases.idempotency import commit, new_id, once
from letopis.usecases.seasons.finding import Found, find_person
from letopis.usecases.seasons.views import PersonId, PersonRef, person_ref
from letopis.usecases.service import Service


class NewJoining(Value, frozen=True):
    """Who else is this person."""

    other: PersonId


class NewParting(Value, frozen=True):
    """Which of a person's appearances are somebody else's."""

    appearances: Annotated[tuple[PersonId, ...], Meta(min_length=1, max_length=1000)]
    """They become one new person. At least one must stay."""


class MadeDecision(Struct, frozen=True):
    """A joining or a parting that has been made."""

    id: UUID
    """The decision's id, by which it is undone."""


class PersonAppearance(Struct, frozen=True):
    """An entry in a tournament, or a seat in a casual game."""

    id: PersonId
    name: str | None
    """As it was spelt there."""
    event: str | None
    """The tournament's name. Null for a casual game."""
    day: date
    """The day of the event or the game."""


class IdentityDecision(Struct, frozen=True):
    """A joining or a parting that bears on a person."""

    id: UUID
    """The decision's id, by which it is undone."""
    type: Literal["joining", "parting"]
    """Which of the two it is."""
    names: list[str]
    """The name that was kept and the one that was joined to it, or the name that was parted."""
    appearances: list[PersonAppearance]
    """Those that were parted."""


class PersonIdentity(Struct, frozen=True):
    """What a person is made of."""

    appearances: list[PersonAppearance]
    """Oldest first."""
    decisions: list[IdentityDecision]
    """Oldest first."""
    namesakes: list[PersonRef]
    """Other people who share a spelling with this one."""


async def get_identity(service: Service, caller: Caller, id: str) -> PersonIdentity:
    found = await find_person(service, caller, id, require_owner)
    careers, spellings = found.careers, {each.spelling for each in found.appearances if each.spelling}
    namesakes = [
        person_ref(person)
        for person in careers.people.values()
        if person is not found.person and any(each.spelling in spellings for each in careers.appearances(person))
    ]
    return PersonIdentity(_shown(careers, [each.id for each in found.appearances]), [*_decisions(found)], namesakes)


async def join(service: Service, caller: Caller, id: str, new: NewJoining) -> MadeDecision:
    async def decide(kept: Found) -> Decision:
        other = await find_person(service, caller, new.other, require_owner)
        if other.audience.owner != kept.audience.owner:
            raise Conflict(Phrase("season.other_organiser"))
        if other.person.label == kept.person.label:
            raise Conflict(Phrase("season.one_already"))
        _require_name(other)
        return Joined(*(each.careers.identities.pointer(each.person.named, each.appearances) for each in (kept, other)))

    return await _decide(service, caller, id, decide)


async def part(service: Service, caller: Caller, id: str, new: NewParting) -> MadeDecision:
    async def decide(found: Found) -> Decision:
        own = {each.id for each in found.appearances}
        if stranger := next((each for each in new.appearances if each not in own), None):
            raise Invalid("appearances", Phrase("season.not_theirs", id=stranger))
        if own == set(new.appearances):
            raise Invalid("appearances", Phrase("season.nothing_left"))
        return Parted(tuple(dict.fromkeys(new.appearances)))

    return await _decide(service, caller, id, decide)


async def undo(service: Service, caller: Caller, id: str, decision: UUID) -> None:
    if all(each.id != decision for each in _decisions(await find_person(service, caller, id, require_owner))):
        raise NotFound(Phrase("season.no_decision", id=decision))
    await service.store.run(stored.delete_decision, decision)


async def keep_decision(service: Service, caller: Caller, id: UUID, organiser: UUID, decision: Decision) -> None:
    row = stored.new_decision(id=id, organiser=organiser, decision=msgspec.to_builtins(decision), made_at=service.now())
    await commit(service, caller, also=[row])


async def _decide(
    service: Service, caller: Caller, person: str, decide: Callable[[Found], Awaitable[Decision]]
) -> MadeDecision:
    id = new_id(service, caller)

    async def write() -> None:
        found = await find_person(service, caller, person, require_owner)
        _require_name(found)
        await keep_decision(service, caller, id, found.audience.owner, await decide(found))

    await once(service, caller, write)
    return MadeDecision(id)


def _require_name(found: Found) -> None:
    if found.person.named.name is None:
        raise Conflict(Phrase("season.is_erased"))


def _decisions(found: Found) -> Iterator[IdentityDecision]:
    """A parting bears on both namesakes."""
    careers, label = found.careers, found.person.label
    identities, spellings = careers.identities, {each.spelling for each in found.appearances if each.spelling}

    def parted(decision: Decision) -> list[PersonAppearance]:
        return (
            [each for each in _shown(careers, decision.appearances) if each.name]
            if isinstance(decision, Parted)
            else []
        )

    def name_at(side: Pointer) -> str | None:
        if side.parting and side.parting in identities.decisions:
            return next((each.name for each in parted(identities.decisions[side.parting])), None)
        return identities.name_at(side)

    for id, decision in identities.decisions.items():
        if isinstance(decision, Joined):
            if identities.person_at(decision.kept) == identities.person_at(decision.other) == label:
                yield IdentityDecision(
                    id, "joining", [*filter(None, map(name_at, (decision.kept, decision.other)))], []
                )
        elif shown := parted(decision):
            keys = {name_key(each.name) for each in shown if each.name}
            if keys & spellings or label in map(identities.person, keys):
                yield IdentityDecision(id, "parting", [*dict.fromkeys(each.name for each in shown if each.name)], shown)


def _shown(careers: Careers, ids: Collection[str]) -> list[PersonAppearance]:
    people = dict.fromkeys(careers.by_id[id] for id in ids if id in careers.by_id)
    places = sorted(at for person in people for at in person.at)
    found = (
        (careers.occasions[number].heading, careers.occasions[number].appearances[player]) for number, player in places
    )
    return [
        PersonAppearance(each.id, each.name, heading.name, heading.day) for heading, each in found if each.id in ids
    ]
