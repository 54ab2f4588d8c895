"""Reading a game and writing to it. Every use case that touches a game's log comes through here."""

import asyncio
import random
import time
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, Generic, TypeVar
from uuid import UUID

from msgspec import Struct

from letopis.record.bodies import Happening, read_game_entry
from letopis.record.disputes import OutOfOrder
from letopis.record.entries import Stamp
from letopis.record.play import Written
from letopis.record.signatures import Receipt
from letopis.record.texts import Texts, pack, readable
from letopis.store import log
from letopis.store.database import fetch
from letopis.usecases.access import Caller, may_judge, require_reader, seats_held
from letopis.usecases.errors import Conflict, Forbidden, NotFound, Stale, Unavailable
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.service import Service

B = TypeVar("B", bound=Happening, covariant=True)

Revisions = Collection[int] | None
"""The revisions at which a write may be made, or None for any."""

PATIENCE = 10.0
"""Seconds for which a write is decided anew while other processes keep getting in first."""

_TEXTS = "SELECT digest, body FROM texts WHERE stream = ANY ($1::uuid[]) AND digest = ANY ($2::text[])"


class ReadOnlyGame(Conflict):
    """An imported game is read-only."""


class Committed(Struct, Generic[B], frozen=True):
    """An entry's body, the game just after it, and the server's receipt for it. A dry run has no receipt."""

    loaded: LoadedGame
    body: B
    receipt: Receipt | None


async def read_game(service: Service, caller: Caller, game_id: UUID, at: int | None = None) -> LoadedGame:
    """The game as it is now, or as it stood after entry `at`, for a caller who may read it."""
    loaded = await _current(service, game_id)
    require_reader(caller, loaded.audience)
    return loaded if at is None else await as_it_stood(service, loaded, at)


async def as_it_stood(service: Service, loaded: LoadedGame, seq: int) -> LoadedGame:
    if seq > loaded.game.seq:
        raise NotFound(f"The game has no entry {seq}: its last is {loaded.game.seq}.")
    if seq == loaded.game.seq:
        return loaded
    async with service.store.database.connect() as connection:
        return await service.games.recall(connection, loaded, seq)


async def write_game(
    service: Service,
    caller: Caller,
    game_id: UUID,
    decide: Callable[[LoadedGame, Stamp], Written[B]],
    *,
    dry_run: bool = False,
    erase: Collection[str] = (),
    laborious: bool = False,
) -> Committed[B]:
    """Decides on the cached game and appends the entry, deciding again whenever the game proves to have moved on.

    `decide` checks the caller's authority, and must be pure. Under a repeated idempotency key the first entry comes
    back. The texts named in `erase` go in the same commit. A `laborious` decision is made in a thread.
    """

    async def write() -> Committed[B]:
        async with service.lock(game_id.int):
            return await _write(service, caller, game_id, decide, erase, laborious)

    async def again(_: UUID, seq: int) -> Committed[Any]:
        return await recall_entry(service, caller, game_id, seq)

    if dry_run:
        loaded = await _current(service, game_id)
        written = await _decided(caller, loaded, service.stamp(caller), decide, laborious)
        return Committed(LoadedGame(game_id, loaded.audience, written.game), written.body, None)
    return await service.once(caller, write, again)


async def recall_entry(service: Service, caller: Caller, game_id: UUID, seq: int) -> Committed[Any]:
    """What writing entry `seq` gave at the time."""
    loaded = await read_game(service, caller, game_id, seq)
    [line] = await service.store.log.read(game_id, seq - 1, seq)
    entry = read_game_entry(line, seq)
    return Committed(loaded, entry.body, receipt_of(service, loaded, entry.time))


def receipt_of(service: Service, loaded: LoadedGame, written_at: datetime) -> Receipt:
    """For the game's last entry, which must have committed. The key is that of the time, so a retry gets the same."""
    return service.keys.signer(written_at).receipt(loaded.game.head)


async def texts_of(service: Service, games: Collection[UUID], digests: Collection[str]) -> Texts:
    """Those of the texts that have not been erased."""
    if not digests:
        return {}
    async with service.store.database.connect() as connection:
        return readable(dict(await fetch(connection, _TEXTS, [*games], [*digests])))


def require_revision(loaded: LoadedGame, revisions: Revisions) -> None:
    if revisions is not None and loaded.game.revision not in revisions:
        raise Stale(f"Play is at revision {loaded.game.revision}. Read the game again before you act.")


def require_seat(caller: Caller, loaded: LoadedGame, seat: str) -> None:
    held = seats_held(caller.signed_in, loaded.audience, loaded.players)
    if seat not in held:
        mine = f"acts only for {', '.join(sorted(held))}" if held else "holds no seat in this game"
        raise Forbidden(f"This token may not act for {seat}: it {mine}.")


def require_neutral_judge(caller: Caller, loaded: LoadedGame) -> None:
    token = caller.signed_in
    if not may_judge(token, loaded.audience):
        raise Forbidden("Only a judge of this game, its organiser or the admin may do that.")
    if token.player is not None and token.player in loaded.players.values():
        raise Forbidden("A judge may not judge a game in which they hold a seat.")


async def _write(
    service: Service,
    caller: Caller,
    game_id: UUID,
    decide: Callable[[LoadedGame, Stamp], Written[B]],
    erase: Collection[str],
    laborious: bool,
) -> Committed[B]:
    loaded = service.games.peek(game_id) or await _current(service, game_id)
    give_up = time.monotonic() + PATIENCE
    conflicts = 0
    while time.monotonic() < give_up:
        stamp = service.stamp(caller)
        try:
            written = await _decided(caller, loaded, stamp, decide, laborious)
        except Exception:
            # An append would have shown that the cached game is behind. A failure must look for itself.
            stale, loaded = loaded, await _current(service, game_id)
            if loaded.game.head == stale.game.head:
                raise
            continue
        head = loaded.game.head
        append = log.Append(game_id, "game", head.seq, head.hash, [written.line], pack(written.texts), tuple(erase))
        try:
            await service.append(caller, append)
        except log.HeadMoved:
            await asyncio.sleep(random.uniform(0, min(conflicts, 10) / 1000))
            conflicts += 1
            loaded = await _current(service, game_id)
        else:
            loaded = LoadedGame(game_id, loaded.audience, written.game)
            service.games.put(loaded)
            return Committed(loaded, written.body, receipt_of(service, loaded, stamp.time))
    raise Unavailable("Too many others are writing to this game. Nothing was written; try again.")


async def _decided(
    caller: Caller, loaded: LoadedGame, stamp: Stamp, decide: Callable[[LoadedGame, Stamp], Written[B]], laborious: bool
) -> Written[B]:
    require_reader(caller, loaded.audience)
    if loaded.imported:
        raise ReadOnlyGame("This game was imported, and takes no entries. Fork it to play on.")
    try:
        return await asyncio.to_thread(decide, loaded, stamp) if laborious or loaded.crowded else decide(loaded, stamp)
    except OutOfOrder as error:
        raise Conflict(str(error)) from None


async def _current(service: Service, game_id: UUID) -> LoadedGame:
    async with service.store.database.connect() as connection:
        return await service.games.load(connection, game_id)
