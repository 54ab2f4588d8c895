"""From the projections to people's careers, over only what a reader may see.

Each read asks the database which versions are current, and works out anew only what has changed.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, MutableMapping, Sequence
from typing import TypeVar
from uuid import UUID

import msgspec
from msgspec.structs import replace

from letopis.engine.state import Outcome
from letopis.record.texts import Texts, readable, unpack
from letopis.store import milestones
from letopis.store import occasions as stored
from letopis.store.scopes import Scope, among, owned_by
from letopis.store.seasons import decision_ids, read_decisions
from letopis.tournament.seasons.careers import Careers
from letopis.tournament.seasons.identities import Decision, Identities, texts_pointed_at
from letopis.tournament.seasons.occasions import Heading, Occasion, Results, event_results, game_results, occasion
from letopis.tournament.seasons.standings import CasualGames
from letopis.usecases.access import Token, visible_to
from letopis.usecases.games.cache import SeatedPlayer
from letopis.usecases.seasons.cache import EventVersion
from letopis.usecases.service import Service
from letopis.usecases.tournaments import standings
from letopis.usecases.tournaments.log import follow

T = TypeVar("T")

_SEATS = msgspec.json.Decoder(list[SeatedPlayer])
_OUTCOME = msgspec.json.Decoder(Outcome)
_RESULTS = msgspec.json.Decoder(Results)


async def whole_record(service: Service, token: Token | None, organiser: UUID) -> Careers:
    """Over all of an organiser's events and casual games."""
    return await gather(service, token, organiser, None, CasualGames())


async def gather(
    service: Service, token: Token | None, organiser: UUID, events: tuple[UUID, ...] | None, casual: CasualGames | None
) -> Careers:
    """Over these `events`, or all of the organiser's, and such of the organiser's casual games as count."""
    store, cache = service.store, service.seasons
    visible, own = visible_to(token), visible_to(token) & owned_by(organiser)
    # Versions are read before what they stand for, which can then only be newer.
    erased_at = await store.projected(milestones.last, "erasure")
    rows = await store.run(stored.find_events, own if events is None else visible & among(events))
    versions = tuple(EventVersion(Heading(*heading), digest, moves, erased_at) for *heading, digest, moves in rows)
    organisers = frozenset([organiser, *(row.owner for row in rows)])
    decided = await store.run(decision_ids, organisers), erased_at
    which_games: Hashable = None
    played: Hashable = None
    if casual:
        games = await store.run(stored.casual_version, own, casual.since, casual.until)
        # Readers who see only public games see the same ones, and share what is kept.
        reach = token and games.private and (token.game or token.tournament or token.organiser)
        which_games, played = (organiser, casual.since, casual.until, reach or None), (games, erased_at)

    async def careers() -> Careers:
        occasions = list(_without_copies(await _events(service, versions)))
        if casual:
            occasions += await _kept(cache.casual, which_games, played, lambda: _casual(service, own, casual))
        identities = await _kept(cache.identities, organisers, decided, lambda: _identities(service, organisers))
        return await asyncio.to_thread(Careers, occasions, identities)

    asked = organiser, tuple(row.id for row in rows), which_games
    async with service.lock(asked):
        return await _kept(cache.careers, asked, (versions, decided, played), careers)


async def _kept(
    cache: MutableMapping[Hashable, tuple[Hashable, T]],
    key: Hashable,
    version: Hashable,
    make: Callable[[], Awaitable[T]],
) -> T:
    kept = cache.get(key)
    if kept is None or kept[0] != version:
        kept = cache[key] = version, await make()
    return kept[1]


async def _events(service: Service, versions: Sequence[EventVersion]) -> list[Occasion]:
    cached = {
        each: kept[1] for each in versions if (kept := service.seasons.events.get(each.heading.id)) and kept[0] == each
    }
    stale = [each for each in versions if each not in cached]
    rows = await service.store.run(stored.read_results, [each.heading.id for each in stale]) if stale else ()
    stored_as = {(row.tournament, row.digest, row.moves): row.results for row in rows}
    results = []
    for each in stale:
        encoded = stored_as.get((each.heading.id, each.digest, each.moves))
        results.append(_RESULTS.decode(encoded) if encoded else await _project(service, each))
    for each, made in zip(stale, await _named(service, [each.heading for each in stale], results), strict=True):
        cached[each] = made
        service.seasons.events[each.heading.id] = each, made
    return [cached[each] for each in versions]


async def _project(service: Service, version: EventVersion) -> Results:
    loaded = await follow(service, version.heading.id)
    players = loaded.state.players
    texts = unpack(await service.store.log.texts(loaded.id))
    digests = {
        text.person: text.digest for text in texts if text.person in players and players[text.person].name == text.text
    }
    results = await asyncio.to_thread(event_results, loaded.state, await standings.ranked(loaded), digests)
    tables = tuple(replace(table, game=table.game and loaded.game_id(table.game)) for table in results.tables)
    results = replace(results, tables=tables)
    digest, encoded = bytes.fromhex(loaded.state.head.hash), msgspec.json.encode(results)
    await service.store.run(stored.keep_results, loaded.id, digest=digest, moves=version.moves, results=encoded)
    return results


def _without_copies(events: Sequence[Occasion]) -> Iterator[Occasion]:
    """An event and its imported copies count once: the original, or else the copy that got furthest.

    The others keep their players, whose names an erasure must find.
    """
    preferred = sorted(events, key=lambda each: (each.results.origin == each.heading.id, len(each.results.tables)))
    counted = {each.results.origin: each for each in preferred}
    for each in events:
        origin = each.results.origin
        if counted[origin] is each:
            yield each
        else:
            yield replace(each.with_results(Results(origin, each.results.players)), duplicate=True)


async def _casual(service: Service, scope: Scope, casual: CasualGames) -> list[Occasion]:
    """A fork or an imported game has its players, but no result that counts."""
    rows = await service.store.run(stored.casual_games, scope, casual.since, casual.until)
    headings, results = [], []
    for id, owner, public, day, opened_at, seats, outcome, score, ranked, disputes in rows:
        digests = {each.seat: each.player for each in _SEATS.decode(seats)}
        ended = _OUTCOME.decode(outcome) if outcome and ranked else None
        headings.append(Heading(id, owner, public, None, day, opened_at))
        results.append(game_results(id, digests, ended, msgspec.json.decode(score), disputes > 0))
    return await _named(service, headings, results)


async def _named(service: Service, headings: Sequence[Heading], results: Sequence[Results]) -> list[Occasion]:
    pairs = list(zip(headings, results, strict=True))
    names = await _names(
        service, ((heading.id, digest) for heading, each in pairs for _, digest in each.players if digest)
    )
    return [occasion(heading, each, names) for heading, each in pairs]


async def _identities(service: Service, organisers: frozenset[UUID]) -> Identities:
    rows = await service.store.run(read_decisions, organisers)
    decisions: dict[UUID, Decision] = {row.id: msgspec.convert(row.decision, Decision) for row in rows}
    return Identities(decisions, await _names(service, texts_pointed_at(decisions.values())))


async def _names(service: Service, texts: Iterable[tuple[UUID, str]]) -> Texts:
    return readable(await service.store.run(stored.find_names, list(texts)))
