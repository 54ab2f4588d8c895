"""Work that many ask for at the same moment, done once. It goes on even if the first to ask has left."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Work = Callable[[], Coroutine[Any, Any, T]]


class Shared(Generic[T]):
    """All who ask under one key while its work runs get the outcome of that run."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, work: Work[T]) -> T:
        task = self._running.get(key)
        if task is None or task.done():
            task = self._running[key] = asyncio.create_task(work())
            task.add_done_callback(lambda done: self._running.get(key) is done and self._running.pop(key))
        return await asyncio.shield(task)
