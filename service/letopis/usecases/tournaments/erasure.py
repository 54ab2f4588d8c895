"""Erasing a person from a tournament and from each of their games."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Invalid, Value
from letopis.store.texts import erasure_of
from letopis.store.tokens import unname_in_tournament
from letopis.store.tournaments import unindex_player
from letopis.tournament.events import PersonErased, TournamentEvent
from letopis.usecases.access import Caller
from letopis.usecases.exports import digests_of
from letopis.usecases.games import audits
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import Alongside, Authority, change, read
from letopis.usecases.tournaments.people import organiser_or


class NewTournamentErasure(Value, frozen=True):
    """Whose name and words to erase."""

    person: Annotated[Id, Meta(examples=["p7"])]
    """The id of a player or of a judge."""


class TournamentErasure(Struct, frozen=True):
    """An erasure is an entry of the tournament, unless the tournament was imported."""

    person: str
    """Whose name and words were erased."""
    seq: int | None


async def erase(service: Service, caller: Caller, id: UUID, person: str) -> TournamentErasure:
    """The entry that answers the request goes last, so that a request which was cut short can be sent again."""
    authority = organiser_or(person)
    loaded = await read(service, caller, id, authority)
    if person not in loaded.state.players and person not in loaded.state.judges:
        raise Invalid("person", Phrase("tournament.no_person", id=person))
    *others, _ = loaded.state.ids_of(person)
    for other in others:
        await _erase(service, replace(caller, keyed=None), authority, loaded, other)
    return TournamentErasure(person, await _erase(service, caller, authority, loaded, person))


async def _erase(
    service: Service, caller: Caller, authority: Authority, loaded: LoadedTournament, person: str
) -> int | None:
    id = loaded.id
    for game, known_as in _games_of(loaded, person):
        if digests := await digests_of(service, game, known_as):
            await audits.erase_texts(service, replace(caller, keyed=None), game, known_as, digests)

    async def erasing(_: LoadedTournament, __: TournamentEvent) -> Alongside:
        return Alongside(statements=[unname_in_tournament(id, person)], erase=await digests_of(service, id, person))

    if loaded.imported:
        await _erase_from_import(service, id, person)
        return None
    after = await change(service, caller, id, lambda *_: PersonErased(person), authority=authority, accompany=erasing)
    return after.state.head.seq


def _games_of(loaded: LoadedTournament, person: str) -> list[tuple[UUID, str]]:
    """The games that may hold the person's texts, each with what it calls them: a seat, or a judge's token."""
    rounds = (*loaded.state.rounds, *loaded.state.cancelled)
    tables = [(loaded.game_id(table.game), table) for round in rounds for table in round.tables.values() if table.game]
    if person in loaded.state.judges:
        return [(game, str(loaded.state.judge(person).token_id)) for game, _ in tables]
    return [(game, table.seats[table.players.index(person)]) for game, table in tables if person in table.players]


async def _erase_from_import(service: Service, id: UUID, person: str) -> None:
    """An imported chain takes no entry, so no projector will hear of this: the index of names is cleared here."""
    await service.store.projections.catch_up()
    await service.store.log.append(
        also=[erasure_of(id, await digests_of(service, id, person)), unindex_player(id, person)]
    )
