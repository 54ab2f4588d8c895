"""What other people have written about a person, in a tournament and its games."""

import asyncio
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Invalid, Name, Value
from letopis.record.photos import names_a_photo
from letopis.record.texts import Digest, unpack
from letopis.store.texts import texts_in
from letopis.tournament.day.state import HandedList, SignUp
from letopis.tournament.events import Override, PenaltyGiven, ResultsEntered, RoundPublished
from letopis.tournament.history import read_tournament_entry
from letopis.tournament.mentions import naming
from letopis.usecases.access import Caller, require_owner
from letopis.usecases.paging import Page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import read

Place = tuple[int | None, int | None]
"""A round and a table."""


class MentionQuery(Value, frozen=True):
    """Whom to look for."""

    person: Annotated[Id, Meta(examples=["p1"])]
    """The id of a player or of a judge."""
    also: Name | None = None
    """More words to look for: a nickname, or a name that has been erased already."""


class Mention(Struct, frozen=True):
    """Somebody else's text that may name the person. Its digest goes in the `texts` of an erasure."""

    digest: Digest
    text: str
    """Its words."""
    game: UUID | None
    """The game that holds it, or null for the tournament itself."""
    round: int | None
    table: int | None
    seq: int


class Mentions(Page[Mention], frozen=True):
    """The texts that may name a person: the tournament's own first, and then each game's."""

    next: None = None


async def find_mentions(service: Service, caller: Caller, id: UUID, query: MentionQuery) -> Mentions:
    loaded = await read(service, caller, id, require_owner)
    state = loaded.state
    ids = ids_of(loaded, query.person)
    names = [(state.players.get(each) or state.judge(each)).name for each in ids]
    is_named = naming(*filter(None, [*names, query.also]))
    return Mentions([each for each in await others_texts(service, loaded, query.person) if is_named(each.text)])


async def others_texts(service: Service, loaded: LoadedTournament, person: str) -> list[Mention]:
    """All the free text that is not the person's own. Namesakes' names and army lists are left out."""
    state, ids = loaded.state, ids_of(loaded, person)
    names = {each.name for people in (state.players, state.judges) for each in people.values()}
    own = {(loaded.id, each) for each in ids} | {each for id in ids for each in games_of(loaded, id)}
    places: dict[UUID, Place] = {loaded.id: (None, None)}
    places |= {game: (round.number, table.number) for game, (round, table) in loaded.games.items()}
    whole: tuple[SignUp | HandedList, ...] = (
        *state.day.sign_ups.values(),
        *(each for lists in state.day.lists.values() for each in lists),
    )
    left_out = {digest for each in whole for digest in each.digests}
    order = {stream: index for index, stream in enumerate(places)}
    about = await asyncio.to_thread(_places_of_texts, await service.store.log.read(loaded.id, 0, state.head.seq))
    return [
        Mention(
            text.digest, text.text, None if stream == loaded.id else stream, *about.get(digest, places[stream]), seq
        )
        for stream, seq, digest, body in sorted(
            await service.store.run(texts_in, places), key=lambda row: order[row[0]]
        )
        for text in unpack({digest: body})
        if digest not in left_out
        and not names_a_photo(text.text)
        and (stream, text.person) not in own
        and not (text.text in names and _is_a_name(loaded, stream, seq, text.person))
    ]


def _places_of_texts(lines: list[bytes]) -> dict[Digest | None, Place]:
    """What each note and reason in a tournament's log is about. An imported text's `seq` does not lead to its entry."""
    places: dict[Digest | None, Place] = {}
    for seq, line in enumerate(lines, 1):
        match read_tournament_entry(line, seq).body:
            case ResultsEntered(round, results, note):
                places[note] = round, results[0].table if len(results) == 1 else None
            case (
                PenaltyGiven(round=round, reason=reason) | RoundPublished(round=round, override=Override(reason=reason))
            ):
                places[reason] = round, None
    return places


def ids_of(loaded: LoadedTournament, person: str) -> list[str]:
    if person not in loaded.state.players and person not in loaded.state.judges:
        raise Invalid("person", Phrase("tournament.no_person", id=person))
    return loaded.state.ids_of(person)


def games_of(loaded: LoadedTournament, person: str) -> list[tuple[UUID, str]]:
    """The games that may hold the person's texts, each with what it calls them: a seat, or a judge's token."""
    if person in loaded.state.judges:
        return [(game, str(loaded.state.judge(person).token_id)) for game in loaded.games]
    seated = ((game, table) for game, (_, table) in loaded.games.items() if person in table.players)
    return [(game, table.seats[table.players.index(person)]) for game, table in seated]


def _is_a_name(loaded: LoadedTournament, stream: UUID, seq: int, owner: str) -> bool:
    """As against a note that holds nothing but somebody's name."""
    if stream != loaded.id:
        return seq == 1
    return owner in loaded.state.players or owner in loaded.state.judges
