"""Reading a stream in runs of a bounded size. A count alone would not do: one correction can hold megabytes."""

from collections.abc import AsyncIterator
from uuid import UUID

from letopis.store.database import Connection, Database, fetch

RUN_BYTES = 4 << 20
_RUN_LINES = 5000
_LAST_SEQ = 2**31 - 1
_RUN = """
    SELECT convert_to(line, 'UTF8') FROM (
        SELECT seq, line, sum(octet_length(line)) OVER (ORDER BY seq) AS reached
        FROM entries WHERE stream = $1 AND seq > $2 AND seq <= $3
    ) AS counted WHERE reached <= $4 OR seq = $2 + 1 ORDER BY seq
"""


async def read_run(connection: Connection, stream: UUID, after: int, until: int | None = None) -> list[bytes]:
    """The first of the lines with `after < seq <= until`, and as many more as `RUN_BYTES` has room for."""
    last = min(after + _RUN_LINES, _LAST_SEQ if until is None else until, _LAST_SEQ)
    return [line for (line,) in await fetch(connection, _RUN, stream, after, last, RUN_BYTES)] if after < last else []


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
