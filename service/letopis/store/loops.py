"""An event loop that psycopg can use on every system. It refuses the one that Windows has by default."""

import asyncio
import select
import selectors
import sys
import time
from collections.abc import Coroutine, Iterable
from typing import Any, TypeVar

T = TypeVar("T")

_AT_ONCE = 500
_NAP = 0.001


def run(work: Coroutine[Any, Any, T]) -> T:
    """`asyncio.run`, for work that uses the database."""
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(work)


def new_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(CrowdSelector() if sys.platform == "win32" else None)


class CrowdSelector(selectors.SelectSelector):
    """`select` for any number of sockets. Python on Windows takes 512 in one call, and a full hall holds more open."""

    def _select(
        self, reading: Iterable[int], writing: Iterable[int], _: object, timeout: float | None = None
    ) -> tuple[list[int], list[int], list[int]]:
        readers, writers = list(reading), list(writing)
        starts = range(0, max(len(readers), len(writers)), _AT_ONCE)
        give_up = None if timeout is None else time.monotonic() + timeout
        while True:
            readable, writable = [], []
            for start in starts:
                some = slice(start, start + _AT_ONCE)
                # Windows tells of a connection that failed in the third list.
                ready = select.select(readers[some], writers[some], writers[some], timeout if len(starts) == 1 else 0)
                readable += ready[0]
                writable += ready[1] + ready[2]
            if readable or writable or (give_up is not None and time.monotonic() >= give_up):
                return readable, writable, []
            time.sleep(_NAP)
