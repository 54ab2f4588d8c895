"""This process's open streams: who listens to what, and the frames that they share.

Nothing is pushed to a listener. It is woken, and fetches what it lacks at its own pace, so a slow one holds up no
other and no queue grows for it.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from uuid import UUID

from cachetools import TTLCache

from letopis.engine.values import Language
from letopis.store.database import DatabaseAway
from letopis.store.feed import moved_streams
from letopis.store.store import Store
from letopis.store.tokens import lapsed_among
from letopis.usecases.shared_work import Shared

HEARTBEAT = 10.0
_TOKEN_CHECK = 0.4
"""Seconds between looks at the listeners' tokens: twice this is less than a revocation takes to answer."""
_FRAMES_AT_ONCE = 100
_CACHE_BYTES = 32 << 20

Render = Callable[[int, int], Awaitable[list[bytes]]]
"""Gives a frame for each entry after one seq, as far as another."""


@dataclass(eq=False)
class Channel:
    """One game or tournament, for as long as anybody listens."""

    stream: UUID
    head: int = 0
    edition: int = 0
    """The head when a listener last joined. Frames made earlier may hold a name that has since been erased."""
    listeners: set["Listener"] = field(default_factory=set)

    def advance(self, seq: int) -> None:
        if seq > self.head:
            self.head = seq
            for listener in self.listeners:
                listener.woken.set()


@dataclass(eq=False)
class Listener:
    channel: Channel
    token: UUID | None
    dismissed: bool
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def dismiss(self) -> None:
        self.dismissed = True
        self.woken.set()

    async def rest(self, seconds: float) -> None:
        """Sleeps through any news, but not through a dismissal."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self.dismissed:
                    self.woken.clear()
                    await self.woken.wait()


_Place = tuple[UUID, int, Language, int]


class Broadcaster:
    """Follows the feed while anybody listens, and asks nothing of the database otherwise."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._channels: dict[UUID, Channel] = {}
        self._frames: TTLCache[_Place, bytes] = TTLCache(_CACHE_BYTES, ttl=10, getsizeof=len)
        self._rendering: Shared[list[bytes]] = Shared()
        # Readers take only a few of the pool's connections, so that a crowd of them cannot keep a write waiting.
        self._turns = asyncio.Semaphore(3)
        self._watcher: asyncio.Task[None] | None = None
        self.closed = False
        self.listening = 0

    @contextmanager
    def listener(self, stream: UUID, token: UUID | None) -> Iterator[Listener]:
        """Hears of every entry that commits from now on. It learns of earlier ones by `join`."""
        if not self._channels:
            self._watcher = asyncio.create_task(self._watch(self._store.feed.position))
        channel = self._channels.setdefault(stream, Channel(stream))
        listener = Listener(channel, token, dismissed=self.closed)
        channel.listeners.add(listener)
        self.listening += 1
        try:
            yield listener
        finally:
            self.listening -= 1
            channel.listeners.remove(listener)
            if not channel.listeners:
                del self._channels[stream]
            if not self._channels and self._watcher:
                self._watcher.cancel()

    async def join(self, channel: Channel) -> None:
        if head := await self._store.log.head(channel.stream):
            channel.edition = max(channel.edition, head.seq)
            channel.advance(head.seq)

    async def frames(self, channel: Channel, language: Language, after: int, render: Render) -> list[bytes]:
        """Some of the frames that follow `after`. All who ask at about the same time share one rendering."""
        until = min(channel.head, after + _FRAMES_AT_ONCE)
        places = [(channel.stream, channel.edition, language, seq + 1) for seq in range(after, until)]
        ready = []
        for place in places:
            if (frame := self._frames.get(place)) is None:
                break
            ready.append(frame)
        return ready or await self._rendering.get(places[0], lambda: self._render(places, after, render))

    def close(self) -> None:
        """Ends every stream, and any that opens later."""
        self.closed = True
        for listener in self._everyone():
            listener.dismiss()

    async def _render(self, places: list[_Place], after: int, render: Render) -> list[bytes]:
        async with self._turns:
            frames = await render(after, after + len(places))
        fitting = (pair for pair in zip(places, frames, strict=False) if len(pair[1]) < _CACHE_BYTES)
        self._frames.update(fitting)
        return frames

    async def _watch(self, seen: int) -> None:
        feed = self._store.feed
        beaten = checked = time.monotonic()
        # A cancellation that lands while a connection fails comes out as `DatabaseAway`, so it is not relied on.
        while self._channels and self._watcher is asyncio.current_task():
            with suppress(TimeoutError):
                async with asyncio.timeout(_TOKEN_CHECK):
                    await feed.wait(seen)
            now, position = time.monotonic(), feed.position
            if now - beaten >= HEARTBEAT:
                beaten = now
                for listener in self._everyone():
                    listener.woken.set()
            try:
                if now - checked >= _TOKEN_CHECK:
                    await self._dismiss_lapsed()
                    checked = now
                if position > seen:
                    await self._announce(seen, position)
                seen = position
            except DatabaseAway:
                await asyncio.sleep(_TOKEN_CHECK)

    async def _announce(self, after: int, until: int) -> None:
        moved = await self._store.run(moved_streams, after, until)
        for stream in moved.keys() & self._channels.keys():
            self._channels[stream].advance(moved[stream])

    async def _dismiss_lapsed(self) -> None:
        if held := {listener.token for listener in self._everyone() if listener.token}:
            lapsed = await self._store.run(lapsed_among, held, datetime.now(UTC))
            for listener in self._everyone() if lapsed else ():
                if listener.token in lapsed:
                    listener.dismiss()

    def _everyone(self) -> Iterator[Listener]:
        return (listener for channel in self._channels.values() for listener in channel.listeners)
