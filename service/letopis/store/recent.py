"""The lines that this process has just committed, kept so that its projectors need not fetch them back."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import repeat
from operator import attrgetter
from uuid import UUID

from letopis.store.database import Connection, fetch
from letopis.store.feed import Recorded, read_feed
from letopis.store.runs import RUN_BYTES

# For each stream in a part of the feed: its kind, its first `seq`, its positions, and the hash of its last line there.
_RUNS = """
    SELECT stream, (SELECT kind FROM streams WHERE id = run.stream), first, positions,
        (SELECT sha256(textsend(line)) FROM entries WHERE stream = run.stream AND seq = last)
    FROM (
        SELECT stream, min(seq) AS first, max(seq) AS last, array_agg(position ORDER BY position) AS positions
        FROM (SELECT * FROM feed WHERE position > $1 ORDER BY position LIMIT $2) AS part GROUP BY stream
    ) AS run
"""


class RecentLines:
    """Holds each line until it is read. If they outgrow their `room`, as when another process projects them, all go.

    After a failover the log may hold other lines than were committed. So a line is kept only if the next one here
    follows from it, and the last of a run is held against the database.
    """

    def __init__(self, room: int = 2 * RUN_BYTES) -> None:
        self._lines: dict[tuple[int, int], bytes] = {}
        self._room = room
        self._bytes = 0

    def add(self, stream: UUID, after: int, prev: str, lines: Sequence[bytes]) -> None:
        """Takes the lines that have committed after entry `after`, whose hash is `prev`."""
        id = stream.int
        if (last := self._lines.get((id, after))) and sha256(last).hexdigest() != prev:
            del self._lines[id, after]
        self._lines |= {(id, seq): line for seq, line in enumerate(lines, after + 1)}
        self._bytes += sum(map(len, lines))
        if self._bytes > self._room:
            self._lines, self._bytes = {}, 0

    async def read_feed(self, connection: Connection, after: int, limit: int) -> list[Recorded]:
        """The entries that follow a position. Their lines are fetched unless every one is here."""
        found: list[Recorded] = []
        runs = await fetch(connection, _RUNS, after, limit) if self._lines else ()
        for stream, kind, first, positions, digest in runs:
            seqs = range(first, first + len(positions))
            lines = [self._lines.pop((stream.int, seq), b"") for seq in seqs]
            self._bytes -= sum(map(len, lines))
            if all(lines) and sha256(lines[-1]).digest() == digest:
                found += map(Recorded, positions, repeat(stream), repeat(kind), seqs, lines)
        if not runs or len(found) < sum(len(positions) for *_, positions, _ in runs):
            return await read_feed(connection, after, limit)
        return sorted(found, key=attrgetter("position"))
