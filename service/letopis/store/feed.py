"""The feed: every entry of every stream in one gapless order, which the sequencer gives them after they commit.

Numbers taken inside the writing transaction would not do: a reader that follows them loses rows that commit late.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from msgspec import Struct
from sqlalchemy import and_, case, func, select, text

from letopis.store.background import PeriodicTask
from letopis.store.database import Connection, Database, DatabaseAway, Rows, fetch, rows_of
from letopis.store.runs import RUN_BYTES
from letopis.store.scopes import Scope
from letopis.store.tables import entries, feed, streams

_CHANNEL = "letopis_feed"
_POLL_INTERVAL = 0.5
_PAUSE, _PAUSE_IN_A_FLOOD = 0.03, 0.2
_FLOOD = 30
"""Entries in one pass of the sequencer. So many come from programs, and not from people who watch for their own."""

# Subqueries rather than joins, so that the cost is a few index probes a row whatever the planner believes.
_KIND = "(SELECT kind FROM streams WHERE id = feed.stream)"
_LINE = "(SELECT line FROM entries WHERE stream = feed.stream AND seq = feed.seq)"
_READ = f"""
    SELECT position, stream, {_KIND}, seq, textsend(line) FROM (
        SELECT *, sum(octet_length(line)) OVER (ORDER BY position) - coalesce(octet_length(line), 0) AS before
        FROM (SELECT *, {_LINE} AS line FROM feed WHERE position > $1 ORDER BY position LIMIT $2) AS lined
    ) AS feed WHERE coalesce(before, 0) < $3 ORDER BY position
"""
_READ_SHARE = f"""
    SELECT position, stream, {_KIND}, seq, textsend({_LINE}) FROM feed
    WHERE position > $1 AND position <= $2 AND get_byte(uuid_send(stream), 15) % $3 = $4 ORDER BY position
"""
_PART_MOVED = """
    SELECT 1 FROM (SELECT stream FROM arrivals UNION ALL SELECT stream FROM feed WHERE position > $2) AS moved
    WHERE (SELECT parent FROM streams WHERE id = moved.stream) = $1 LIMIT 1
"""
_MOVED = text("SELECT stream, max(seq) AS last FROM feed WHERE position > :after AND position <= :until GROUP BY 1")


class Recorded(Struct, frozen=True, gc=False):
    """An entry at its place in the feed."""

    position: int
    stream: UUID
    kind: str
    seq: int
    line: bytes


class Share(Struct, frozen=True):
    """One `of` so many even parts of all streams. They are numbered from 0."""

    number: int
    of: int


class Feed:
    """Reads the feed and waits for it to grow. `on_growth` is called whenever `position` moves."""

    def __init__(self, database: Database, on_growth: Callable[[], None]) -> None:
        self.position = 0
        self.sequencer = PeriodicTask("The sequencer", self._sequence, pause=_PAUSE, interval=_POLL_INTERVAL)
        self._database = database
        self._on_growth = on_growth
        self._grown = asyncio.Event()

    async def read(self, after: int, limit: int) -> list[Recorded]:
        async with self._database.connect() as connection:
            return await read_feed(connection, after, limit)

    async def sync(self) -> int:
        """Numbers everything that has committed, through any process, and gives the last position."""
        await self.sequencer.complete()
        return self.position

    async def wait(self, after: int) -> int:
        """Waits until the last position is beyond `after`, and gives it."""
        while self.position <= after:
            await self._grown.wait()
        return self.position

    async def listen(self) -> None:
        """Hears other processes' sequencers. This only saves time: behind PgBouncer the next poll finds the same."""
        while True:
            with suppress(DatabaseAway):
                async for position in self._database.notifications(_CHANNEL):
                    if position.isdecimal() and int(position) > self.position:
                        self.sequencer.nudge()
            await asyncio.sleep(_POLL_INTERVAL)

    async def _sequence(self) -> None:
        async with self._database.connect() as connection:
            position = await number_arrivals(connection)
        self.sequencer.pause = _PAUSE_IN_A_FLOOD if position - self.position >= _FLOOD else _PAUSE
        if position != self.position:
            self.position = position
            self._grown.set()
            self._grown = asyncio.Event()
            self._on_growth()


async def number_arrivals(connection: Connection) -> int:
    """Moves what has committed into the feed, and gives the last position."""
    [(position,)] = await fetch(connection, "SELECT number_arrivals()")
    return int(position)


async def read_feed(connection: Connection, after: int, limit: int) -> list[Recorded]:
    """It stops short of `limit` once the lines have passed `RUN_BYTES`."""
    return [Recorded(*row) for row in await fetch(connection, _READ, after, limit, RUN_BYTES)]


async def read_share(connection: Connection, after: int, until: int, share: Share) -> list[Recorded]:
    return [Recorded(*row) for row in await fetch(connection, _READ_SHARE, after, until, share.of, share.number)]


async def moved_streams(connection: Connection, after: int, until: int) -> dict[UUID, int]:
    """The streams that have entries between two positions, each with the seq of its last."""
    rows = await connection.execute(_MOVED, {"after": after, "until": until})
    return {row.stream: row.last for row in rows}


async def moved_of_kind(connection: Connection, kind: str, after: int, until: int) -> list[UUID]:
    moved = select(feed.c.stream).where(feed.c.position > after, feed.c.position <= until)
    return list(await connection.scalars(select(streams.c.id).where(streams.c.id.in_(moved), streams.c.kind == kind)))


async def parts_have_moved(connection: Connection, parent: UUID, since: int) -> bool:
    """Whether any stream that is part of `parent` has an entry after a position, or one that is yet to be numbered."""
    return bool(await fetch(connection, _PART_MOVED, parent, since))


async def parents_of_moved(connection: Connection, after: int, until: int) -> list[UUID]:
    """The streams of which some part has entries between two positions."""
    moved = select(feed.c.stream).where(feed.c.position > after, feed.c.position <= until)
    query = select(streams.c.parent).where(streams.c.id.in_(moved), streams.c.parent.is_not(None))
    return list(await connection.scalars(query.distinct()))


async def read_scope(connection: Connection, scope: Scope, after: int, until: int, limit: int) -> Rows:
    """The `position`, `stream`, `kind`, `seq` and line of the first entries between two positions.

    Past `RUN_BYTES` the lines are None, though never the first. Only games and tournaments count: a mission's new
    version is no news.
    """
    places = (
        select(feed.c.position, feed.c.stream, streams.c.kind, feed.c.seq)
        .join_from(feed, streams, streams.c.id == feed.c.stream)
        .where(feed.c.position > after, feed.c.position <= until, streams.c.kind.in_(["game", "tournament"]), scope)
        .order_by(feed.c.position)
        .limit(limit)
        .subquery()
    )
    line = select(entries.c.line).where(entries.c.stream == places.c.stream, entries.c.seq == places.c.seq)
    size = line.with_only_columns(func.octet_length(entries.c.line)).scalar_subquery()
    at = places.c.position
    fits = (func.sum(size).over(order_by=at) <= RUN_BYTES) | (func.row_number().over(order_by=at) == 1)
    return await rows_of(connection, select(places, case((fits, line.scalar_subquery()))).order_by(at))


async def line_at(connection: Connection, position: int) -> str | None:
    placed = and_(entries.c.stream == feed.c.stream, entries.c.seq == feed.c.seq)
    query = select(entries.c.line).join_from(feed, entries, placed).where(feed.c.position == position)
    return (await connection.scalars(query)).first()
