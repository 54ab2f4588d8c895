"""The store as the service sees it, with the background tasks that keep it going."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from letopis.store.background import in_background
from letopis.store.database import Connection, Database, open_database
from letopis.store.feed import Feed
from letopis.store.log import Log
from letopis.store.lookups import Lookup
from letopis.store.projections import Projections, Projector
from letopis.store.tokens import BY_DIGESTS

P = ParamSpec("P")
T = TypeVar("T")
Query = Callable[Concatenate[Connection, P], Awaitable[T]]


@dataclass(frozen=True)
class Store:
    database: Database
    log: Log
    feed: Feed
    projections: Projections
    tokens: Lookup
    """By the digest of its secret, every other column of a token."""

    async def run(self, query: Query[P, T], /, *arguments: P.args, **named: P.kwargs) -> T:
        """Calls one of this package's functions with a connection from the pool."""
        async with self.database.connect() as connection:
            return await query(connection, *arguments, **named)

    async def projected(self, query: Query[P, T], /, *arguments: P.args, **named: P.kwargs) -> T:
        """Like `run`, once the projections show everything that has been committed."""
        await self.projections.catch_up()
        return await self.run(query, *arguments, **named)


@asynccontextmanager
async def open_store(url: str, projectors: Sequence[Projector] = ()) -> AsyncIterator[Store]:
    """A store on a migrated database. A commit wakes the sequencer, and the sequencer wakes the projectors."""
    async with open_database(url) as database:
        projections = Projections(database, projectors)
        feed = Feed(database, on_growth=projections.follower.nudge)
        log = Log(database, projections.recent, on_commit=feed.sequencer.nudge)
        async with in_background(log.run(), feed.sequencer.run(), feed.listen(), projections.follower.run()):
            yield Store(database, log, feed, projections, Lookup(database, BY_DIGESTS))
