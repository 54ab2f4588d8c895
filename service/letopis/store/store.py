"""The store as the service sees it, with the background tasks that keep it going."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from letopis.store.background import in_background
from letopis.store.database import Database, open_database
from letopis.store.feed import Feed
from letopis.store.log import Log
from letopis.store.projections import Projections, Projector


@dataclass(frozen=True)
class Store:
    database: Database
    log: Log
    feed: Feed
    projections: Projections


@asynccontextmanager
async def open_store(url: str, projectors: Sequence[Projector] = ()) -> AsyncIterator[Store]:
    """A store on a migrated database. A commit wakes the sequencer, and the sequencer wakes the projectors."""
    async with open_database(url) as database:
        projections = Projections(database, projectors)
        feed = Feed(database, on_growth=projections.follower.nudge)
        log = Log(database, on_commit=feed.sequencer.nudge)
        async with in_background(log.run(), feed.sequencer.run(), feed.listen(), projections.follower.run()):
            yield Store(database, log, feed, projections)
