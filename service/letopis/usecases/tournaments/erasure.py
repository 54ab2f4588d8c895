"""Erasing a person from a tournament and from each of their games."""

from itertools import groupby
from typing import Annotated
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from letopis.engine.values import Id, Value
from letopis.record.texts import Digest
from letopis.store.texts import erasure_of
from letopis.store.tokens import unname_in_tournament
from letopis.store.tournaments import unindex_player, unname_tournament
from letopis.tournament.events import PersonErased
from letopis.usecases.access import Caller, require_owner
from letopis.usecases.exports import digests_of
from letopis.usecases.games import audits
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import Authority, change, read
from letopis.usecases.tournaments.mentions import Mention, games_of, ids_of, others_texts
from letopis.usecases.tournaments.people import organiser_or


class NewTournamentErasure(Value, frozen=True):
    """Whose name and words to erase."""

    person: Annotated[Id, Meta(examples=["p7"])]
    """The id of a player or of a judge."""
    texts: Annotated[tuple[Digest, ...], Meta(max_length=5000)] | UnsetType = UNSET
    """Other people's texts to erase too, from `GET .../mentions`. Only the organiser may give any."""


class TournamentErasure(Struct, frozen=True):
    """An erasure is an entry of the tournament, unless the tournament was imported."""

    person: str
    """Whose name and words were erased."""
    seq: int | None


async def erase(service: Service, caller: Caller, id: UUID, new: NewTournamentErasure) -> TournamentErasure:
    """The entry that answers the request goes last, so that a request which was cut short can be sent again."""
    authority = require_owner if new.texts else organiser_or(new.person)
    loaded = await read(service, caller, id, authority)
    *others, person = ids_of(loaded, new.person)
    unkeyed, chosen = replace(caller, keyed=None), set(new.texts or ())
    mentions = [each for each in await others_texts(service, loaded, person) if each.digest in chosen] if chosen else []
    for game, held in groupby(mentions, lambda mention: mention.game):
        if game:
            await audits.erase_texts(service, unkeyed, game, person, [mention.digest for mention in held])
    for other in others:
        await _erase(service, unkeyed, authority, loaded, other, [])
    here = [mention for mention in mentions if mention.game is None]
    return TournamentErasure(person, await _erase(service, caller, authority, loaded, person, here))


async def _erase(
    service: Service, caller: Caller, authority: Authority, loaded: LoadedTournament, person: str, also: list[Mention]
) -> int | None:
    id, mentions = loaded.id, tuple(mention.digest for mention in also)
    for game, known_as in games_of(loaded, person):
        if digests := await digests_of(service, game, known_as):
            await audits.erase_texts(service, replace(caller, keyed=None), game, known_as, digests)
    await service.store.projections.catch_up()
    unnamed = unname_tournament(id, [mention.text for mention in also])

    if loaded.imported:
        erased = erasure_of(id, [*await digests_of(service, id, person), *mentions])
        # An imported chain takes no entry, so no projector will hear of this: the index of names is cleared here.
        await service.store.log.append(also=[erased, unindex_player(id, person), unnamed])
        return None
    event, statements = PersonErased(person, mentions or UNSET), [unname_in_tournament(id, person), unnamed]
    after = await change(service, caller, id, lambda *_: event, authority=authority, also=lambda *_: statements)
    return after.state.head.seq
