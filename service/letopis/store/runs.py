"""Reading a stream's lines. A run of them is bounded by bytes and by count: one correction can hold megabytes."""

from collections.abc import AsyncIterator, Sequence
from uuid import UUID

from letopis.store.database import Connection, Database, fetch

RUN_BYTES = 4 << 20
_RUN_LINES = 5000
LAST_SEQ = 2**31 - 1
_READ = "SELECT textsend(line) FROM entries WHERE stream = $1 AND seq > $2 AND seq <= $3 ORDER BY seq"
_LINES_OF = "SELECT stream, seq, line FROM entries NATURAL JOIN unnest($1::uuid[], $2::int[]) AS at (stream, seq)"
_RUN = """
    SELECT textsend(line) FROM (
        SELECT seq, line, sum(octet_length(line)) OVER (ORDER BY seq) AS reached
        FROM entries WHERE stream = $1 AND seq > $2 AND seq <= $3
    ) AS counted WHERE reached <= $4 OR seq = $2 + 1 ORDER BY seq
"""
_HOLDING = """
    SELECT seq, textsend(line) FROM (
        SELECT seq, line, sum(octet_length(line)) OVER (ORDER BY seq) - octet_length(line) AS before
        FROM entries WHERE stream = $1 AND seq >= $2 AND seq <= $3 AND line LIKE ALL ($4::text[]) ORDER BY seq LIMIT $5
    ) AS counted WHERE before < $6 ORDER BY seq
"""


async def read_lines(connection: Connection, stream: UUID, after: int = 0, until: int | None = None) -> list[bytes]:
    """The lines with `after < seq <= until`, in order."""
    bounds = min(after, LAST_SEQ), LAST_SEQ if until is None else min(until, LAST_SEQ)
    return [line for (line,) in await fetch(connection, _READ, stream, *bounds)]


async def lines_of(connection: Connection, places: Sequence[tuple[UUID, int]]) -> dict[tuple[UUID, int], bytes]:
    """Single entries of many streams, each by its stream and `seq`."""
    rows = await fetch(connection, _LINES_OF, [stream for stream, _ in places], [seq for _, seq in places])
    return {(stream, seq): line.encode() for stream, seq, line in rows}


async def read_run(connection: Connection, stream: UUID, after: int, until: int | None = None) -> list[bytes]:
    """The first of the lines with `after < seq <= until`, and as many more as `RUN_BYTES` has room for."""
    last = min(after + _RUN_LINES, LAST_SEQ if until is None else until, LAST_SEQ)
    return [line for (line,) in await fetch(connection, _RUN, stream, after, last, RUN_BYTES)] if after < last else []


async def run_holding(
    connection: Connection, stream: UUID, first: int, last: int, ids: Sequence[str], limit: int
) -> Sequence[tuple[int, bytes]]:
    """A run of the lines from `first` to `last` that may have all these ids as strings, each with its `seq`."""
    patterns = [f'%"{id}"%' for id in ids]
    return await fetch(connection, _HOLDING, stream, first, last, patterns, limit, RUN_BYTES) if first <= last else []


async def runs_of(database: Database, stream: UUID, until: int) -> AsyncIterator[list[bytes]]:
    """The stream as far as entry `until`. No connection is held between two runs."""
    after = 0
    while after < until:
        async with database.connect() as connection:
            lines = await read_run(connection, stream, after, until)
        if not lines:
            return
        after += len(lines)
        yield lines
