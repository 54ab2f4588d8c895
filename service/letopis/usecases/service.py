"""What every use case works with: the store, the keys, the clock, and writes that are safe to repeat."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TypeVar
from uuid import UUID, uuid4
from weakref import WeakValueDictionary

from cachetools import LRUCache
from nacl.secret import SecretBox
from sqlalchemy import Executable

from letopis.engine.values import Invalid
from letopis.record.entries import Stamp, Submitter
from letopis.store.keys import KeyRing
from letopis.store.log import Append, IdempotencyRecord, Repeated
from letopis.store.store import Store, open_store
from letopis.usecases.access import Audience, Caller, KeyedRequest, Token, missing
from letopis.usecases.errors import Failure, KeyReused
from letopis.usecases.games.cache import GameCache
from letopis.usecases.live.broadcaster import Broadcaster
from letopis.usecases.live.snapshots import Snapshots
from letopis.usecases.projectors import PROJECTORS
from letopis.usecases.settings import Settings
from letopis.usecases.tournaments.loaded import LoadedTournament

T = TypeVar("T")


@dataclass(frozen=True)
class Service:
    """One process's share of the service. Everything that it holds in memory is bounded and may be lost."""

    settings: Settings
    store: Store
    keys: KeyRing
    broadcaster: Broadcaster
    snapshots: Snapshots = field(default_factory=Snapshots)
    games: GameCache = field(default_factory=lambda: GameCache(capacity=80_000))
    tokens: LRUCache[bytes, tuple[Token, float]] = field(default_factory=lambda: LRUCache(maxsize=10_000))
    tournaments: LRUCache[UUID, LoadedTournament] = field(default_factory=lambda: LRUCache(maxsize=64))
    _locks: WeakValueDictionary[object, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def now(self) -> datetime:
        return datetime.now(UTC)

    def derive(self, purpose: str, *parts: object) -> bytes:
        return self.keys.derive(purpose, *parts)

    def stamp(self, caller: Caller) -> Stamp:
        """The time, submitter and randomness of an entry that the caller is about to write."""
        token = caller.signed_in
        return Stamp(self.now(), Submitter(token.role, str(token.id)), secrets.token_bytes(16))

    def new_id(self, caller: Caller) -> UUID:
        """An id that nobody can guess. It is the same for every request under one idempotency key."""
        return UUID(bytes=self.derive("id", caller.claim.key.hex())[:16], version=4) if caller.claim else uuid4()

    def lock(self, key: object) -> asyncio.Lock:
        """Queues this process's work on one thing. It only saves retries: the database decides between processes."""
        lock = self._locks.get(key)
        if lock is None:
            lock = self._locks[key] = asyncio.Lock()
        return lock

    async def audience(self, stream: UUID, kind: str) -> Audience:
        head = await self.store.log.head(stream)
        if head is None or head.kind != kind:
            raise missing(stream)
        return Audience.of(stream, head.custody)

    async def append(self, caller: Caller, *appends: Append, also: Sequence[Executable] = ()) -> None:
        """Commits the appends with the caller's idempotency key, which then points at the end of the first of them."""
        memo = None
        if caller.claim:
            stream, seq = (appends[0].stream, appends[0].after + len(appends[0].lines)) if appends else (UUID(int=0), 0)
            memo = IdempotencyRecord(caller.claim.key, caller.claim.request, stream.bytes + seq.to_bytes(4))
        await self.store.log.append(*appends, memo=memo, also=also)

    async def once(
        self, caller: Caller, write: Callable[[], Awaitable[T]], again: Callable[[UUID, int], Awaitable[T]]
    ) -> T:
        """Runs `write`, which commits by `append`. If the key is taken, `again` rebuilds the answer from its entry.

        The key is looked up only when the write does not go through, so a first request pays nothing for it.
        """
        try:
            return await write()
        except Repeated as repeated:
            memo = repeated.memo
        except (Failure, Invalid):
            found = await self.store.log.recall(caller.claim.key) if caller.claim else None
            if found is None:
                raise
            memo = found
        assert caller.claim
        answer = _first_answer(caller.claim, memo)
        return await again(UUID(bytes=answer[:16]), int.from_bytes(answer[16:]))

    async def reserve(self, claim: KeyedRequest) -> None:
        """Binds a key to its request, for one whose parts are written under keys of their own."""
        try:
            await self.store.log.append(memo=IdempotencyRecord(claim.key, claim.request, b""))
        except Repeated as repeated:
            _first_answer(claim, repeated.memo)

    async def remember(self, claim: KeyedRequest, answer: Callable[[], Awaitable[bytes]]) -> bytes:
        """The first answer under a key, for a request that writes no entry. It is kept sealed: it may hold a secret."""
        box = SecretBox(self.derive("answers"))
        async with self.lock(claim.key):
            memo = await self.store.log.recall(claim.key)
            if memo is None:
                memo = IdempotencyRecord(claim.key, claim.request, bytes(box.encrypt(await answer())))
                try:
                    await self.store.log.append(memo=memo)
                except Repeated as repeated:
                    memo = repeated.memo
        return box.decrypt(_first_answer(claim, memo))


def _first_answer(claim: KeyedRequest, memo: IdempotencyRecord) -> bytes:
    if memo.request != claim.request:
        raise KeyReused("This key was first sent with another body. A new request needs a new key.")
    return memo.answer


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Service]:
    keys = KeyRing(settings.key_dir)
    async with open_store(settings.database_url, PROJECTORS) as store:
        yield Service(settings, store, keys, Broadcaster(store))
