"""What every use case works with: the store, the keys, the clock and this process's caches."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from letopis.engine.phrases import Phrase
from letopis.record.entries import Stamp
from letopis.store.keys import KeyRing
from letopis.store.store import Store, open_store
from letopis.usecases.access import Audience, Caller, Token, missing
from letopis.usecases.allowance import Allowance
from letopis.usecases.games.cache import GameCache, LoadedGame
from letopis.usecases.live.broadcaster import Broadcaster
from letopis.usecases.live.headlines import Headlines
from letopis.usecases.live.snapshots import Snapshots
from letopis.usecases.projectors import projectors
from letopis.usecases.seasons.cache import SeasonCache
from letopis.usecases.settings import Settings
from letopis.usecases.shared_work import Shared, SharedAfresh
from letopis.usecases.tournaments.loaded import LoadedTournament


@dataclass(frozen=True)
class Service:
    """One process's share of the service. Everything that it holds in memory is bounded and may be lost."""

    settings: Settings
    store: Store
    keys: KeyRing
    broadcaster: Broadcaster
    games: GameCache
    allowance: Allowance = field(default_factory=Allowance)
    snapshots: Snapshots = field(default_factory=Snapshots)
    headlines: Headlines = field(default_factory=Headlines)
    tables: LRUCache[UUID, tuple[int, int]] = field(default_factory=lambda: LRUCache(maxsize=10_000))
    """The round and the table of a tournament's game."""
    game_loads: Shared[LoadedGame] = field(default_factory=Shared)
    player_names: LRUCache[int, tuple[int, dict[str, str]]] = field(default_factory=lambda: LRUCache(maxsize=4000))
    """By a game's id as a number: how many erasures it had, and its players' names by seat."""
    tokens: LRUCache[bytes, tuple[Token, float]] = field(default_factory=lambda: LRUCache(maxsize=10_000))
    tournaments: LRUCache[UUID, LoadedTournament] = field(default_factory=lambda: LRUCache(maxsize=64))
    seasons: SeasonCache = field(default_factory=SeasonCache)
    tournament_reads: SharedAfresh[LoadedTournament] = field(default_factory=SharedAfresh)
    followed_to: TTLCache[UUID, int] = field(default_factory=lambda: TTLCache(maxsize=1000, ttl=60))
    """By tournament, a position in the feed as far as which it has cited its games."""
    backup_faults: dict[Path, Phrase] = field(default_factory=dict)
    """Why the last backup to a folder failed."""
    _locks: WeakValueDictionary[object, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def now(self) -> datetime:
        return datetime.now(UTC)

    def derive(self, purpose: str, *parts: object) -> bytes:
        return self.keys.derive(purpose, *parts)

    def stamp(self, caller: Caller) -> Stamp:
        """The time, submitter and randomness of an entry that the caller is about to write."""
        return Stamp(self.now(), caller.signed_in.submitter, os.urandom(16))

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
        return Audience.of(stream, head.ownership)


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Service]:
    keys, games = KeyRing(settings.key_dir), GameCache(capacity=80_000)
    async with open_store(settings.database_url, projectors(games)) as store:
        yield Service(settings, store, keys, Broadcaster(store), games)
