"""Work in the background: tasks that last as long as a block, and chores that are done again and again."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from letopis.store.database import DatabaseAway

logger = logging.getLogger(__name__)

T = TypeVar("T")

_FIRST_TURN, _TURN = 0.01, 0.002


async def giving_way(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with a turn for other tasks every two milliseconds, so that no request waits for a long loop.

    A short loop runs through, and the others then have their turn while it waits for the database.
    """
    ends = time.monotonic() + _FIRST_TURN
    for item in items:
        if time.monotonic() > ends:
            await asyncio.sleep(0)
            ends = time.monotonic() + _TURN
        yield item


@asynccontextmanager
async def in_background(*jobs: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Runs the jobs until the block ends."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        yield
    finally:
        # A cancellation that lands while a connection fails comes out as `DatabaseAway`, which the jobs outlive.
        while running := [task for task in tasks if task.cancel()]:
            await asyncio.wait(running, timeout=0.1)


class PeriodicTask:
    """Runs `work` one pass at a time. All who ask while a pass runs share the next one.

    A nudge starts a pass no sooner than `pause` seconds after the last began, so that under load one pass serves
    many. With no nudge, a pass runs every `interval` seconds.
    """

    def __init__(self, name: str, work: Callable[[], Awaitable[None]], *, pause: float, interval: float) -> None:
        self.pause = pause
        self._name = name
        self._work = work
        self._interval = interval
        self._began = 0.0
        self._due = asyncio.Event()
        self._nudged: asyncio.TimerHandle | None = None
        self._waiters: list[asyncio.Future[None]] = []

    def nudge(self) -> None:
        if self._nudged is None:
            self._nudged = asyncio.get_running_loop().call_at(self._began + self.pause, self._due.set)

    async def complete(self) -> None:
        """Waits for a whole pass that begins after this call, and raises what that pass raised."""
        waiter = asyncio.get_running_loop().create_future()
        self._waiters.append(waiter)
        self._due.set()
        await waiter

    async def run(self) -> None:
        failure: Exception | None = None
        while True:
            self._began = asyncio.get_running_loop().time()
            self._due.clear()
            if self._nudged is not None:
                self._nudged.cancel()
            waiters, self._waiters, self._nudged = self._waiters, [], None
            failure = await self._attempt(failing=failure is not None)
            for waiter in waiters:
                if waiter.done():
                    continue
                if failure is None:
                    waiter.set_result(None)
                else:
                    waiter.set_exception(failure)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._interval):
                    await self._due.wait()

    async def _attempt(self, failing: bool) -> Exception | None:
        """Does one pass, and logs only the beginning and the end of a run of failures."""
        try:
            await self._work()
        except Exception as error:
            if not failing:
                logger.warning("%s paused. %s", self._name, error, exc_info=not isinstance(error, DatabaseAway))
            return error
        if failing:
            logger.info("%s resumed", self._name)
        return None
