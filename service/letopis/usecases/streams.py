"""The one way to add to a stream that exists: load it, decide, append, and begin again if another got in first."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from itertools import count
from typing import Generic, TypeVar

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.store.database import Sql
from letopis.store.log import Append, HeadMoved, IdempotencyRecord
from letopis.usecases.access import Caller
from letopis.usecases.errors import Unavailable
from letopis.usecases.idempotency import commit
from letopis.usecases.service import Service

S = TypeVar("S")
T = TypeVar("T")

PATIENCE = 10.0
"""Seconds for which a write is decided anew while other processes keep getting in first."""
FEWEST_ATTEMPTS = 3
"""So that a slow decision, such as pairing a large round, is not given up at its first conflict."""


class Decided(Struct, Generic[T], frozen=True):
    """What to answer, and what must commit first. With no appends nothing is written."""

    result: T
    appends: Sequence[Append] = ()
    also: Sequence[Sql] = ()
    records: Sequence[IdempotencyRecord] = ()


def attempts() -> Iterator[int]:
    """Counts from 0 for as long as it is worth trying again, and then raises `Unavailable`."""
    give_up = time.monotonic() + PATIENCE
    for attempt in count():
        if attempt >= FEWEST_ATTEMPTS and time.monotonic() >= give_up:
            raise Unavailable(Phrase("request.contended"))
        yield attempt


async def decide_and_append(
    service: Service,
    caller: Caller,
    load: Callable[[], Awaitable[S]],
    decide: Callable[[S], Awaitable[Decided[T]]],
    cached: S | None = None,
) -> T:
    """Commits what `decide` makes of the stream as `load` gives it, under the caller's idempotency key.

    A `cached` state is tried first, and saves the read. `load` gives that same object if it is still current.
    """
    state = await load() if cached is None else cached
    for attempt in attempts():
        try:
            decided = await decide(state)
        except Exception:
            # An append would have shown that the cached state is behind. A failure must look for itself.
            if state is not cached or (state := await load()) is cached:
                raise
            continue
        try:
            if decided.appends:
                await commit(service, caller, *decided.appends, also=decided.also, records=decided.records)
            break
        except HeadMoved:
            await asyncio.sleep(random.uniform(0, min(attempt, 10) / 1000))
            state = await load()
    return decided.result
