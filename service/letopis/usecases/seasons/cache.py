"""What this process remembers of events, people and seasons. Each is kept with the version that it was made from."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from cachetools import LRUCache
from msgspec import Struct

from letopis.tournament.seasons.careers import Careers
from letopis.tournament.seasons.identities import Identities
from letopis.tournament.seasons.occasions import Heading, Occasion


class EventVersion(Struct, frozen=True):
    """All that an event's occasion depends on. An erasure from an imported event moves only `erased_at`."""

    heading: Heading
    digest: bytes
    moves: int
    erased_at: datetime | None


def _weight(kept: tuple[EventVersion, Occasion]) -> int:
    return 10 + len(kept[1].results.tables) + len(kept[1].appearances)


@dataclass(frozen=True)
class SeasonCache:
    """All but `events` are by what was asked for, and hold a version and what was made of it."""

    events: LRUCache[UUID, tuple[EventVersion, Occasion]] = field(default_factory=lambda: LRUCache(100_000, _weight))
    casual: LRUCache[Hashable, tuple[Hashable, list[Occasion]]] = field(default_factory=lambda: LRUCache(8))
    identities: LRUCache[Hashable, tuple[Hashable, Identities]] = field(default_factory=lambda: LRUCache(16))
    careers: LRUCache[Hashable, tuple[Hashable, Careers]] = field(default_factory=lambda: LRUCache(16))
