"""Projections: tables derived from the feed, kept current in batches. `rebuild` derives them anew."""

import logging
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from msgspec import Struct
from sqlalchemy import Table, exc, func, select
from sqlalchemy.dialects.postgresql import insert

from letopis.store.background import PeriodicTask
from letopis.store.database import Connection, Database, DatabaseAway, fetch
from letopis.store.feed import Recorded
from letopis.store.recent import RecentLines
from letopis.store.tables import arrivals, feed, parked_streams

logger = logging.getLogger(__name__)

BATCH_SIZE = 2000
_BATCH_PATIENCE = 60.0

_STANDING = "SELECT number_arrivals(), (SELECT coalesce(json_object_agg(projector, position), '{}') FROM checkpoints)"
# Moves checkpoints to $2 at least, making those that are missing, and holds their locks until the transaction ends.
_ADVANCE = """
    INSERT INTO checkpoints SELECT unnest($1::text[]), $2
    ON CONFLICT (projector) DO UPDATE SET position = greatest(checkpoints.position, excluded.position)
    RETURNING projector, position
"""


@dataclass(frozen=True)
class Projector:
    """Derives `tables` from the entries of streams of these `kinds`.

    `apply` gets a batch in feed order, inside the transaction that moves the checkpoint, and may get the same entries
    again after a rollback. It writes only to `tables`, and what it writes of a stream depends only on that
    stream's log: a rebuild may give each stream to another process.
    """

    name: str
    kinds: Collection[str]
    tables: tuple[Table, ...]
    apply: Callable[[Connection, Sequence[Recorded]], Awaitable[None]]


class Lag(Struct, frozen=True):
    """How many entries a projector has yet to see, and how many streams it has given up on."""

    entries: int
    parked_streams: int


class Projections:
    """Keeps projectors up with the feed. Any number of processes may do so: a checkpoint's row lock takes turns."""

    def __init__(self, database: Database, projectors: Sequence[Projector]) -> None:
        self.follower = PeriodicTask("Projection", self._follow, pause=0.5, interval=2)
        self.recent = RecentLines()
        self._database = database
        self._projectors = projectors

    async def catch_up(self) -> None:
        """Returns once every projection shows all that was committed before the call, through any process."""
        await self.follower.complete()

    async def lag(self) -> dict[str, Lag]:
        numbered = select(func.coalesce(func.max(feed.c.position), 0)).scalar_subquery()
        waiting = select(func.coalesce(func.sum(arrivals.c.until - arrivals.c.after), 0)).scalar_subquery()
        async with self._database.connect() as connection:
            reached = await _positions(connection)
            end = (await connection.execute(select(numbered + waiting))).scalar_one()
            parked = Counter(await connection.scalars(select(parked_streams.c.projector)))
        return {each.name: Lag(end - reached.get(each.name, 0), parked[each.name]) for each in self._projectors}

    async def _follow(self) -> None:
        async with self._database.connect() as connection:
            [(end, reached)] = await fetch(connection, _STANDING)
        position = min((reached.get(projector.name, 0) for projector in self._projectors), default=end)
        while position < end:
            async with self._database.begin(_BATCH_PATIENCE) as connection:
                reached = await advance(connection, self._projectors, 0)
                batch = await self.recent.read_feed(connection, min(reached.values()), BATCH_SIZE)
                if not batch:
                    break
                await project_all(connection, self._projectors, batch, reached)
                position = batch[-1].position
                await advance(connection, self._projectors, position)


async def project_all(
    connection: Connection, projectors: Sequence[Projector], batch: Sequence[Recorded], reached: Mapping[str, int]
) -> None:
    """Gives each projector the entries of its kinds that lie beyond the position which it has `reached`."""
    parked = await fetch(connection, "SELECT projector, stream FROM parked_streams")
    for projector in projectors:
        after, skipped = reached.get(projector.name, 0), {stream for name, stream in parked if name == projector.name}
        wanted = [entry for entry in batch if entry.position > after and entry.kind in projector.kinds]
        await _project(
            connection, projector, [entry for entry in wanted if entry.stream not in skipped] if skipped else wanted
        )


async def _project(connection: Connection, projector: Projector, wanted: Sequence[Recorded]) -> None:
    """Applies entries. If that fails, applies them stream by stream and parks the streams that fail."""
    if not wanted or await _failure(connection, projector, wanted) is None:
        return
    by_stream: dict[UUID, list[Recorded]] = defaultdict(list)
    for entry in wanted:
        by_stream[entry.stream].append(entry)
    for stream, entries in by_stream.items():
        if error := await _failure(connection, projector, entries):
            logger.error("Projector %s parked stream %s", projector.name, stream, exc_info=error)
            row = {"projector": projector.name, "stream": stream, "error": ascii(error)[:1000]}
            await connection.execute(insert(parked_streams).values(row))


async def _failure(connection: Connection, projector: Projector, entries: Sequence[Recorded]) -> Exception | None:
    """Applies the entries, or undoes the attempt and gives the reason. A fault of the database is no stream's fault."""
    try:
        async with connection.begin_nested():
            await projector.apply(connection, entries)
    except Exception as error:
        if connection.invalidated or _is_passing(error):
            raise
        return error
    return None


def _is_passing(error: Exception) -> bool:
    # SQLSTATE class 54 (a value too large for an index, say) counts as operational, but would recur for ever.
    if isinstance(error, exc.OperationalError):
        return not (getattr(error.orig, "sqlstate", None) or "").startswith("54")
    return isinstance(error, DatabaseAway)


async def _positions(connection: Connection) -> dict[str, int]:
    return dict(await fetch(connection, "SELECT projector, position FROM checkpoints"))


async def advance(connection: Connection, projectors: Sequence[Projector], least: int) -> dict[str, int]:
    """Locks the checkpoints, in one order so that no two processes wait for each other, and gives their positions."""
    return dict(await fetch(connection, _ADVANCE, sorted(projector.name for projector in projectors), least))
