"""The allowance that audits, exports, imports, pictures and reports share, so that play and the desk never wait.

An operation that is declared `heavy` holds a place from before its body is read until its answer is sent. Its use case
calls `compute` where another would call `asyncio.to_thread`, and passes whatever it loops over through `heeded`.
"""

import asyncio
import threading
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from typing import Any, Literal, ParamSpec, TypeVar
from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.usecases.access import Token
from letopis.usecases.errors import Unavailable

P = ParamSpec("P")
T = TypeVar("T")

Weight = Literal["brief", "long", "registration"]
"""`brief` work, such as a board, takes hundredths of a second, and so must not queue behind `long` work.
Nor must `registration`: the sign-ups and army lists that a whole hall sends at once."""
Holder = UUID | Literal["strangers", "players"]

PATIENCE = 0.5
"""Seconds for which a request waits for a place, so that a burst of small ones is served."""


class Abandoned(BaseException):
    """Ends a computation whose client has left. No handler of ordinary faults catches it."""


class Lane:
    """The places for work of one weight. No holder has more than its `share`, and two shares leave some over."""

    def __init__(self, places: int, share: int) -> None:
        self._places, self._share = places, share
        self._held: Counter[Holder] = Counter()
        self._freed = asyncio.Condition()
        self.turn = asyncio.Lock()
        """One computes at a time. Under the interpreter's lock a second thread would only slow the event loop."""

    async def take(self, holder: Holder) -> None:
        try:
            async with asyncio.timeout(PATIENCE), self._freed:
                await self._freed.wait_for(
                    lambda: self._held[holder] < self._share and self._held.total() < self._places
                )
                self._held[holder] += 1
        except TimeoutError:
            raise Unavailable(Phrase("request.allowance_spent")) from None

    async def give_back(self, holder: Holder) -> None:
        self._held -= Counter([holder])
        async with self._freed:
            self._freed.notify_all()


_lane: ContextVar[Lane] = ContextVar("lane")
_abandoned: ContextVar[threading.Event] = ContextVar("abandoned")


class Allowance:
    """One process's places for heavy work."""

    def __init__(self) -> None:
        self._lanes = {
            "long": Lane(places=8, share=3),
            "brief": Lane(places=40, share=16),
            "registration": Lane(places=600, share=256),
        }

    @asynccontextmanager
    async def place(self, token: Token | None, weight: Weight) -> AsyncIterator[None]:
        """Raises `Unavailable` if none comes free at once."""
        lane, holder = self._lanes[weight], _holder(token)
        await lane.take(holder)
        entered = _lane.set(lane)
        try:
            yield
        finally:
            _lane.reset(entered)
            await lane.give_back(holder)


async def compute(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs `work` in a thread, when its lane's turn comes. If cancelled, it ends only once the thread has."""
    abandoned, lane = threading.Event(), _lane.get(None)

    def run() -> T:
        _abandoned.set(abandoned)
        return work(*args, **kwargs)

    async with lane.turn if lane else asyncio.Lock():
        running = asyncio.ensure_future(asyncio.to_thread(run))
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            abandoned.set()
            with suppress(Exception, Abandoned):
                await running
            raise


def heeded(items: Iterable[T]) -> Iterator[T]:
    """The items, for as long as somebody waits for what `compute` is making of them."""
    for item in items:
        _heed()
        yield item


class HeededLines(Sequence[bytes]):
    """Like `heeded`, for a log that is read in any order."""

    def __init__(self, lines: Sequence[bytes]) -> None:
        self._lines = lines

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, index: Any) -> Any:
        _heed()
        return self._lines[index]


def _heed() -> None:
    if (abandoned := _abandoned.get(None)) and abandoned.is_set():
        raise Abandoned


def _holder(token: Token | None) -> Holder:
    """Anyone may get a player's token by signing up, so only those who run events have a share each."""
    if token is None:
        return "strangers"
    return token.id if token.role in ("admin", "organiser", "judge") else "players"
