"""Background work that runs in rounds: soon after a nudge, at once for whoever waits, and now and then regardless."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from letopis.store.database import DatabaseAway

logger = logging.getLogger(__name__)


class Rounds:
    """Runs `work` one round at a time. All who ask while a round runs share the next one.

    A nudge is left to `linger` for some seconds, so that one round serves many. With no nudge, a round runs
    every `interval` seconds.
    """

    def __init__(self, name: str, work: Callable[[], Awaitable[None]], *, linger: float, interval: float) -> None:
        self._name = name
        self._work = work
        self._linger = linger
        self._interval = interval
        self._due = asyncio.Event()
        self._nudged: asyncio.TimerHandle | None = None
        self._waiters: list[asyncio.Future[None]] = []

    def nudge(self) -> None:
        if self._nudged is None:
            self._nudged = asyncio.get_running_loop().call_later(self._linger, self._due.set)

    async def complete(self) -> None:
        """Waits for a whole round that begins after this call, and raises what that round raised."""
        waiter = asyncio.get_running_loop().create_future()
        self._waiters.append(waiter)
        self._due.set()
        await waiter

    async def run(self) -> None:
        failure: Exception | None = None
        while True:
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
        """Does one round, and logs only the beginning and the end of a run of failures."""
        try:
            await self._work()
        except Exception as error:
            if not failing:
                logger.warning("%s paused. %s", self._name, error, exc_info=not isinstance(error, DatabaseAway))
            return error
        if failing:
            logger.info("%s resumed", self._name)
        return None
