"""Reading a game and writing to it. Every use case that touches a game's log comes through here."""

# The annotations of a nested function would else be worked out at every request.
from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any, Generic, TypeVar
from uuid import UUID

from msgspec import Struct

from letopis.engine.phrases import Phrase, Verbatim
from letopis.engine.values import Language
from letopis.engine.words import Words
from letopis.record.bodies import EntryBody, read_game_entry
from letopis.record.disputes import OutOfOrder
from letopis.record.entries import Stamp
from letopis.record.history import History
from letopis.record.play import Storable, Written
from letopis.record.signatures import Receipt
from letopis.record.texts import Texts, pack, readable
from letopis.store.database import Sql
from letopis.store.log import Append
from letopis.store.texts import find_texts
from letopis.usecases.access import Audience, Caller, may_judge, missing, require_reader, seats_held
from letopis.usecases.allowance import HeededLines
from letopis.usecases.errors import Conflict, Forbidden, NotFound, Stale
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.idempotency import first_signer, once
from letopis.usecases.service import Service
from letopis.usecases.streams import Decided, decide_and_append

B = TypeVar("B", bound=EntryBody, covariant=True)
C = TypeVar("C", bound="Committed[Any]")

Revisions = Collection[int] | None
"""The revisions at which a write may be made, or None for any."""
Change = Callable[[LoadedGame], Awaitable[Decided[C]]]
"""Given a game, the last of the entries that are to follow it, and what must commit for that."""

_LONG_LOG = 2000
"""Replays of more entries than this take turns, so that they cannot use up the threads and the connections."""


class ReadOnlyGame(Conflict):
    """An imported game is read-only."""


class Committed(Struct, Generic[B], frozen=True):
    """An entry's body, the game just after it, and the server's receipt for it. A dry run has no receipt."""

    loaded: LoadedGame
    body: B
    receipt: Receipt | None


async def read_game(service: Service, caller: Caller, game_id: UUID, at: int | None = None) -> LoadedGame:
    """The game as it is now, or as it stood after entry `at`, for a caller who may read it."""
    loaded = await _current(service, caller, game_id)
    return loaded if at is None else await as_it_stood(service, loaded, at)


async def as_it_stood(service: Service, loaded: LoadedGame, seq: int) -> LoadedGame:
    if seq > loaded.game.seq:
        raise NotFound(Phrase("game.no_entry", seq=seq, last=loaded.game.seq))
    if seq == loaded.game.seq:
        return loaded
    async with service.lock("long recalls") if seq > _LONG_LOG else nullcontext():
        return await service.store.run(service.games.recall, loaded, seq)


async def write_game(
    service: Service,
    caller: Caller,
    game_id: UUID,
    decide: Callable[[LoadedGame, Stamp], Written[B]],
    *,
    dry_run: bool = False,
    erase: Collection[str] = (),
    also: Callable[[B], Sequence[Sql]] = lambda body: (),
) -> Committed[B]:
    """Appends the entry that `decide` makes of the game. `decide` checks the caller's authority, and must be pure.

    Under a repeated idempotency key the first entry comes back. The texts named in `erase` go in the same commit,
    which `also` adds statements to.
    """
    return await _write(service, caller, game_id, partial(next_entry, decide), dry_run, erase, also)


async def next_entry(decide: Callable[[LoadedGame, Stamp], Written[B]], loaded: LoadedGame, stamp: Stamp) -> Written[B]:
    """The entry that `decide` makes of the game. Nothing is written."""
    return await asyncio.to_thread(decide, loaded, stamp) if loaded.crowded else decide(loaded, stamp)


async def history_of(service: Service, loaded: LoadedGame) -> History:
    return History(HeededLines(await service.store.log.read(loaded.id, until=loaded.game.seq)), loaded.game)


async def write_on_history(
    service: Service, caller: Caller, game_id: UUID, decide: Callable[[LoadedGame, History, Stamp], Written[B]]
) -> Committed[B]:
    """Like `write_game`, for a decision that looks back at earlier entries."""

    async def deciding(loaded: LoadedGame, stamp: Stamp) -> Written[B]:
        return await asyncio.to_thread(decide, loaded, await history_of(service, loaded), stamp)

    return await _write(service, caller, game_id, deciding)


async def recall_entry(service: Service, caller: Caller, game_id: UUID, seq: int) -> Committed[Any]:
    """What writing entry `seq` gave at the time."""
    loaded = await read_game(service, caller, game_id, seq)
    [line] = await service.store.log.read(game_id, seq - 1, seq)
    entry = read_game_entry(line, seq)
    signer = await first_signer(service, caller, entry.time)
    return Committed(loaded, entry.body, signer.receipt(loaded.game.head))


def receipt_of(service: Service, loaded: LoadedGame) -> Receipt:
    """For the game's last entry. It may be made ahead of the commit, but given out only after."""
    return service.keys.signer().receipt(loaded.game.head)


async def texts_of(service: Service, games: Collection[UUID], digests: Collection[str]) -> Texts:
    """Those of the texts that have not been erased."""
    return readable(await service.store.run(find_texts, games, digests)) if digests else {}


async def words_of(service: Service, loaded: LoadedGame, language: Language) -> Words:
    """The game's texts, which call its players and units as the table does."""
    return loaded.mission.table_words(language, loaded.game.opening.setup, await player_names(service, loaded))


async def player_names(service: Service, loaded: LoadedGame) -> dict[str, str]:
    """By seat, the names that were given and are not erased, even if `loaded` is the game as it stood before that.

    They are kept until the game's next erasure, so that posting costs no query. An imported game's leaves no entry.
    """
    newest = None if loaded.imported else service.games.peek(loaded.id)
    erasures = max(loaded.game.erasures, newest.game.erasures) if newest else None
    known_at, names = service.player_names.get(loaded.id.int, (-1, {}))
    if known_at != erasures:
        digests = [each.player for each in loaded.seats if each.player]
        names = names_in(loaded, await texts_of(service, [loaded.id], digests))
        if erasures is not None:
            service.player_names[loaded.id.int] = erasures, names
    return names


def names_in(loaded: LoadedGame, texts: Texts) -> dict[str, str]:
    return {each.seat: texts[each.player] for each in loaded.seats if each.player and each.player in texts}


def require_revision(loaded: LoadedGame, revisions: Revisions) -> None:
    if revisions is not None and loaded.game.revision not in revisions:
        raise Stale(Phrase("game.stale", revision=loaded.game.revision))


def require_seat(caller: Caller, loaded: LoadedGame, seat: str) -> None:
    held = seats_held(caller.signed_in, loaded.audience, loaded.players)
    if seat not in held:
        raise Forbidden(Phrase("access.other_seat" if held else "access.no_seat", seat=seat, held=sorted(held)))


def require_neutral_judge(caller: Caller, loaded: LoadedGame) -> None:
    token = caller.signed_in
    if not may_judge(token, loaded.audience):
        raise Forbidden(Phrase("access.judges_only"))
    if token.player is not None and token.player in loaded.players.values():
        raise Forbidden(Phrase("access.judge_plays"))


async def change_game(service: Service, caller: Caller, game_id: UUID, decide: Change[C]) -> C:
    """Commits what `decide` makes of the game, and caches the game that it leads to. It signs no receipt."""
    load, checked = partial(_current, service, caller, game_id), partial(_checked, service, caller, decide)
    async with service.lock(game_id.int):
        last = await decide_and_append(service, caller, load, checked, service.games.peek(game_id))
        service.games.put(last.loaded)
    return last


def append_of(before: LoadedGame, entries: Sequence[Storable], erase: Collection[str] = ()) -> Append:
    head, texts = before.game.head, pack([text for each in entries for text in each.texts])
    lines = [each.line for each in entries]
    seqs = {text.digest: seq for seq, each in enumerate(entries, head.seq + 1) for text in each.texts}
    return Append(before.id, "game", head.seq, head.hash, lines, texts, tuple(erase), text_seqs=seqs)


async def _write(
    service: Service,
    caller: Caller,
    game_id: UUID,
    decide: Callable[[LoadedGame, Stamp], Awaitable[Written[B]]],
    dry_run: bool = False,
    erase: Collection[str] = (),
    also: Callable[[B], Sequence[Sql]] = lambda body: (),
) -> Committed[B]:
    async def entry(loaded: LoadedGame) -> Decided[Committed[B]]:
        written = await decide(loaded, service.stamp(caller))
        after = LoadedGame(game_id, loaded.audience, written.game)
        return Decided(Committed(after, written.body, None), [append_of(loaded, [written], erase)], also(written.body))

    async def write() -> Committed[B]:
        done = await change_game(service, caller, game_id, entry)
        return Committed(done.loaded, done.body, receipt_of(service, done.loaded))

    if dry_run:
        return (await _checked(service, caller, entry, await _current(service, caller, game_id))).result
    return await once(service, caller, write, lambda _, seq: recall_entry(service, caller, game_id, seq))


async def _checked(service: Service, caller: Caller, decide: Change[C], loaded: LoadedGame) -> Decided[C]:
    require_reader(caller, loaded.audience)
    if loaded.imported:
        raise ReadOnlyGame(Phrase("game.imported"))
    try:
        return await decide(loaded)
    except OutOfOrder as error:
        raise Conflict(_with_names(error.args[0], await player_names(service, loaded))) from None
    except Forbidden as error:
        raise Forbidden(_with_names(error.args[0], await player_names(service, loaded))) from None


def _with_names(phrase: Phrase, names: Mapping[str, str]) -> Phrase:
    """The phrase, calling the seats that it speaks of by their players' names."""

    def called(seats: Any) -> object:
        if isinstance(seats, list):
            return list(map(called, seats))
        return Verbatim(names[seats]) if seats in names else seats

    seats = {field: called(phrase.fields[field]) for field in ("seat", "held") if field in phrase.fields}
    return Phrase(phrase.key, **phrase.fields | seats)


async def _current(service: Service, caller: Caller, game_id: UUID) -> LoadedGame:
    """Access is checked before anything is replayed, and all who ask for a game meanwhile share one load of it."""
    head = await service.store.log.head(game_id)
    if head is None or head.kind != "game":
        raise missing(game_id)
    audience = Audience.of(game_id, head.ownership)
    require_reader(caller, audience)
    loaded = service.games.peek(game_id)
    if loaded is None or loaded.game.head.hash != head.digest:
        load = partial(_load, service, audience, head.seq)
        loaded = await service.game_loads.get(game_id, load)
        if loaded.game.seq < head.seq:
            # That load began before the last entry was written.
            loaded = await service.game_loads.get((game_id, head.seq), load)
    if audience.public and not loaded.audience.public:
        # Being made public adds no entry to a game.
        service.games.put(loaded := LoadedGame(game_id, audience, loaded.game))
    return loaded


async def _load(service: Service, audience: Audience, seq: int) -> LoadedGame:
    known = service.games.peek(audience.stream)
    if known is None and seq <= _LONG_LOG:
        return await service.store.run(service.games.load, audience.stream, seq, audience)
    async with service.lock("long loads") if seq - (known.game.seq if known else 0) > _LONG_LOG else nullcontext():
        return await service.store.run(service.games.load, audience.stream)
