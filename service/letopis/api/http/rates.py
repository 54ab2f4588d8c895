"""The rate limit. It counts by token and never by address, because a whole venue shares one."""

import math
import time
from collections.abc import Callable
from uuid import UUID

from cachetools import LRUCache

from letopis.api.http.problems import RateLimited, Wait
from letopis.engine.phrases import Phrase

DEFAULT_LIMIT = 60_000


class RateLimit:
    """A bucket for each token, which holds a minute's requests and refills evenly. A limit of 0 is no limit."""

    def __init__(self, per_minute: int | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._limit = DEFAULT_LIMIT if per_minute is None else per_minute
        self._clock = clock
        self._buckets: LRUCache[int, tuple[float, float]] = LRUCache(maxsize=50_000)

    def spend(self, token: UUID) -> None:
        if not self._limit:
            return
        now, per_second = self._clock(), self._limit / 60
        left, then = self._buckets.get(token.int) or (self._limit, now)
        left = min(self._limit, left + (now - then) * per_second)
        if left < 1:
            wait = math.ceil((1 - left) / per_second)
            raise RateLimited(Phrase("request.rate_limited", limit=self._limit), Wait(wait))
        self._buckets[token.int] = (left - 1, now)
