"""Checking that every chain in the log holds, from its first line to its stream's head."""

from collections.abc import Callable
from datetime import datetime
from uuid import UUID

import msgspec
from msgspec import Struct
from sqlalchemy import select

from letopis.record.entries import Broken, ChainLink, Head, follow, read_entry
from letopis.store.database import Connection
from letopis.store.feed import number_arrivals, read_feed
from letopis.store.imports import read_seal
from letopis.store.runs import read_lines
from letopis.store.tables import parked_streams, streams

_LINES_AT_ONCE = 1000
_LINK = msgspec.json.Decoder(ChainLink)


class _Timed(Struct):
    time: datetime


async def broken_chains(connection: Connection, progress: Callable[[int, int], None]) -> tuple[int, dict[UUID, int]]:
    """How many entries the log should have, and for each broken stream the entry at which that shows."""
    heads = (await connection.execute(select(streams.c.id, streams.c.seq, streams.c.digest))).all()
    broken, done, total = {}, 0, sum(head.seq for head in heads)
    for id, length, digest in heads:
        try:
            end = await _end_of(connection, id, length)
            if (end.seq, end.hash) != (length, digest.hex()):
                broken[id] = min(end.seq + 1, length)
        except Broken as fault:
            broken[id] = fault.seq or 1
        done += length
        progress(done, total)
    return total, broken


async def last_written(connection: Connection) -> datetime | None:
    """The time of the newest entry, unless that was imported, and so is by another server's clock."""
    end = await number_arrivals(connection)
    for entry in await read_feed(connection, end - 1, 1):
        if entry.line and await read_seal(connection, entry.stream) is None:
            try:
                return msgspec.json.decode(entry.line, type=_Timed).time
            except ValueError:
                return None
    return None


async def parked(connection: Connection) -> list[UUID]:
    return list(await connection.scalars(select(parked_streams.c.stream).distinct()))


async def _end_of(connection: Connection, id: UUID, length: int) -> Head:
    head = None
    for after in range(0, length, _LINES_AT_ONCE):
        for line in await read_lines(connection, id, after, after + _LINES_AT_ONCE):
            link = read_entry(_LINK, line, head.seq + 1 if head else 1)
            # An imported stream has another id in its lines.
            head = follow(head or Head(link.stream), link, line)
    return head or Head(id)
