"""Work that many ask for at the same moment, done once. It goes on even if the first to ask has left."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

T = TypeVar("T")
Work = Callable[[], Coroutine[Any, Any, T]]

_REST_EACH, _LONGEST_REST = 0.025, 0.2
_GROUP, _BETWEEN_GROUPS = 8, 0.005


class Shared(Generic[T]):
    """All who ask under one key while its work runs get the outcome of that run. The last `kept` results stand."""

    def __init__(self, kept: int = 0) -> None:
        self._running: dict[Hashable, asyncio.Task[T]] = {}
        self._kept: LRUCache[Hashable, T] = LRUCache(kept)

    async def get(self, key: Hashable, work: Work[T]) -> T:
        if (kept := self._kept.get(key)) is not None:
            return kept
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(key, work))
        return await asyncio.shield(self._running[key])

    async def _run(self, key: Hashable, work: Work[T]) -> T:
        try:
            result = await work()
        finally:
            del self._running[key]
        if self._kept.maxsize:
            self._kept[key] = result
        return result


@dataclass
class _Run(Generic[T]):
    task: asyncio.Task[T]
    askers: int = 0


class SharedAfresh(Generic[T]):
    """For a read that must show all that happened before it was asked for: askers share the next run to begin.

    A run that served a crowd is followed by a rest, so that runs grow fewer as the crowd grows. One asker never waits.
    """

    def __init__(self) -> None:
        self._next: dict[Hashable, _Run[T]] = {}
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def get(self, key: Hashable, work: Work[T]) -> T:
        if key not in self._next:
            self._next[key] = _Run(asyncio.create_task(self._run(key, work)))
        run = self._next[key]
        group, run.askers = run.askers // _GROUP, run.askers + 1
        result = await asyncio.shield(run.task)
        if group:
            # A crowd leaves in groups, so that other requests are served in between.
            await asyncio.sleep(group * _BETWEEN_GROUPS)
        return result

    async def _run(self, key: Hashable, work: Work[T]) -> T:
        turn = self._turns.setdefault(key, asyncio.Lock())
        await turn.acquire()
        rest = min(_LONGEST_REST, _REST_EACH * (self._next.pop(key).askers - 1))
        try:
            return await work()
        finally:
            asyncio.get_running_loop().call_later(rest, turn.release)
