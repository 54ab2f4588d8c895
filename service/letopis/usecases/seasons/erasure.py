"""Erasing a person from all of one organiser's events and casual games."""

from collections.abc import Collection, Iterator
from typing import Annotated
from uuid import UUID, uuid4

from msgspec import UNSET, Meta, Struct
from msgspec.structs import replace

from letopis.engine.values import Name, Value
from letopis.record.texts import Digest, unpack
from letopis.store.texts import texts_in
from letopis.store.tokens import unname_by_name
from letopis.tournament.day.signups import SignUpChoice
from letopis.tournament.mentions import naming
from letopis.tournament.seasons.identities import Erased
from letopis.tournament.seasons.occasions import Appearance
from letopis.tournament.state import name_key
from letopis.usecases.access import Caller, require_owner
from letopis.usecases.exports import digests_of
from letopis.usecases.games import audits
from letopis.usecases.seasons.finding import Found, find_person
from letopis.usecases.seasons.identities import keep_decision
from letopis.usecases.service import Service
from letopis.usecases.tournaments import erasure
from letopis.usecases.tournaments.day import signups
from letopis.usecases.tournaments.erasure import NewTournamentErasure
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import load
from letopis.usecases.tournaments.mentions import Mention, Mentions, others_texts


class PersonMentionQuery(Value, frozen=True):
    """What else to look for."""

    also: Name | None = None
    """More words to look for: a nickname, or a name that has been erased already."""


class NewPersonErasure(Value, frozen=True):
    """What to erase besides the person's own name and words."""

    texts: Annotated[tuple[Digest, ...], Meta(max_length=5000)] = ()
    """Other people's texts to erase too, from `GET .../mentions`."""


class PersonErasure(Struct, frozen=True):
    """Where a person was erased."""

    tournaments: list[UUID]
    """Those in which they played, judged or had signed up."""
    games: list[UUID]
    """Their casual games."""


async def find_mentions(service: Service, caller: Caller, id: str, query: PersonMentionQuery) -> Mentions:
    found = await find_person(service, caller, id, require_owner)
    is_named = naming(*filter(None, [*{each.name for each in found.appearances}, query.also]))
    texts = []
    for each, casual in _places(found):
        if casual:
            texts += await _texts_of_game(service, each.stream, each.player)
        else:
            texts += await others_texts(service, await load(service, each.stream), each.player)
    return Mentions([*{each.digest: each for each in texts if is_named(each.text)}.values()])


async def erase(service: Service, caller: Caller, id: str, new: NewPersonErasure) -> PersonErasure:
    """It takes many commits. One that was cut short is sent again, under any of the person's ids, and finishes."""
    found = await find_person(service, caller, id, require_owner)
    caller, organiser = replace(caller, keyed=None), found.audience.owner
    tournaments = await _erase_by_name(service, caller, found)
    await keep_decision(service, caller, uuid4(), organiser, Erased(tuple(each.id for each in found.appearances)))
    games: list[UUID] = []
    for each, casual in _places(found):
        if casual:
            others = [text.digest for text in await _texts_of_game(service, each.stream, each.player)]
            own = await digests_of(service, each.stream, each.player)
            await audits.erase_texts(service, caller, each.stream, each.player, [*own, *{*others} & {*new.texts}])
        else:
            await erasure.erase(service, caller, each.stream, NewTournamentErasure(each.player, new.texts or UNSET))
        (games if casual else tournaments).append(each.stream)
    # The index of names is a projection, and must have let go of this one too.
    await service.store.projections.catch_up()
    return PersonErasure([*dict.fromkeys(tournaments)], [*dict.fromkeys(games)])


def _places(found: Found) -> Iterator[tuple[Appearance, bool]]:
    """Each appearance, and whether it is in a casual game."""
    for number, player in found.person.at:
        yield found.careers.occasions[number].appearances[player], found.careers.occasions[number].casual


async def _texts_of_game(service: Service, game: UUID, seat: str) -> list[Mention]:
    """All the free text of a casual game that is not this seat's own. The seats' names are left out."""
    loaded = await service.store.run(service.games.load, game)
    names = {each.player for each in loaded.seats}
    return [
        Mention(digest, text.text, game, None, None, seq)
        for _, seq, digest, body in await service.store.run(texts_in, [game])
        for text in unpack({digest: body})
        if text.person != seat and digest not in names
    ]


async def _erase_by_name(service: Service, caller: Caller, found: Found) -> list[UUID]:
    """Judges, waiting sign-ups and tokens are no appearances. They belong to whoever a new entry of that name would."""
    identities = found.careers.identities
    own = [
        each for each in found.appearances if each.spelling and identities.person(each.spelling) == found.person.label
    ]
    if not own:
        return []
    await service.store.log.append(
        also=[unname_by_name(found.audience.owner, {each.name for each in own if each.name})]
    )
    spellings, events = {each.spelling for each in own}, []
    for id in (each.heading.id for each in found.careers.occasions if not each.casual):
        if await _erase_in_event(service, caller, await load(service, id), spellings):
            events.append(id)
    return events


async def _erase_in_event(
    service: Service, caller: Caller, loaded: LoadedTournament, spellings: Collection[str | None]
) -> bool:
    """A judge who also plays goes with their player."""
    judges = [
        judge.id
        for judge in loaded.state.judges.values()
        if judge.name and not judge.player and name_key(judge.name) in spellings
    ]
    for judge in judges:
        await erasure.erase(service, caller, loaded.id, NewTournamentErasure(judge))
    waiting = (await signups.list_waiting(service, caller, loaded.id)).items if loaded.state.day.waiting else ()
    if sign_ups := tuple(each.id for each in waiting if each.name and name_key(each.name) in spellings):
        await signups.decline(service, caller, loaded.id, SignUpChoice(sign_ups))
    return bool(judges or sign_ups)
