"""The rate limit. It counts by token, because a whole venue shares one address, and by address only without one."""

import math
import time
from collections.abc import Callable, Hashable
from uuid import UUID

from cachetools import LRUCache
from msgspec import Struct

from letopis.api.http.problems import RateLimited, Wait
from letopis.engine.phrases import Phrase

DEFAULT_LIMIT = 60_000
_VENUE_LIMIT = 30_000
"""Twice what 500 phones on a tournament's page ask for."""


class _Bucket(Struct, gc=False):
    left: float
    counted_at: float


class RateLimit:
    """Buckets that each hold a minute's requests and refill evenly. A limit of 0 is no limit."""

    def __init__(self, per_minute: int | None, clock: Callable[[], float] = time.monotonic) -> None:
        self._limit = DEFAULT_LIMIT if per_minute is None else per_minute
        self._venue_limit = min(_VENUE_LIMIT, 20 * self._limit) if self._limit <= DEFAULT_LIMIT else self._limit
        self._clock = clock
        self._tokens: LRUCache[Hashable, _Bucket] = LRUCache(maxsize=50_000)
        self._strangers: LRUCache[Hashable, _Bucket] = LRUCache(maxsize=20_000)

    def spend(self, token: UUID) -> None:
        self._spend(self._tokens, token.int, self._limit, "request.rate_limited")

    def spend_as_stranger(self, address: str, agent: bytes) -> None:
        """One program gets half of its address's rate, so that a runaway script leaves the venue's phones the rest."""
        self._spend(self._strangers, hash((address, agent)), self._venue_limit, "request.strangers_limited")
        self._spend(self._strangers, address, 2 * self._venue_limit, "request.strangers_limited")

    def _spend(self, buckets: LRUCache[Hashable, _Bucket], key: Hashable, limit: int, why: str) -> None:
        if not limit:
            return
        now, per_second = self._clock(), limit / 60
        try:
            bucket = buckets[key]
        except KeyError:
            bucket = buckets[key] = _Bucket(limit, now)
        left = min(limit, bucket.left + (now - bucket.counted_at) * per_second)
        if left < 1:
            raise RateLimited(Phrase(why, limit=limit), Wait(math.ceil((1 - left) / per_second)))
        bucket.left, bucket.counted_at = left - 1, now
