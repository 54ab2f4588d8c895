"""Cites results as games end, so that a tournament's stream and webhooks tell of them before anybody asks."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager
from functools import partial

from letopis.store.background import in_background
from letopis.store.database import DatabaseAway
from letopis.store.feed import parents_of_moved
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import follow

_PAUSE = 0.25

logger = logging.getLogger(__name__)


def following_games(service: Service) -> AbstractAsyncContextManager[None]:
    """Follows games in the background. What it misses is cited at the tournament's next reading."""
    return in_background(_follow_games(service))


async def _follow_games(service: Service) -> None:
    seen = None
    while True:
        try:
            if seen is None:
                seen = await service.store.feed.sync()
            latest = await service.store.feed.wait(seen)
            await _follow_between(service, seen, latest)
            seen = latest
        except DatabaseAway:
            # The sequencer warns of an outage once. This comes round four times a second.
            logger.debug("Results are not followed while the database is away")
        await asyncio.sleep(_PAUSE)


async def _follow_between(service: Service, after: int, until: int) -> None:
    for tournament in await service.store.run(parents_of_moved, after, until):
        try:
            await service.tournament_reads.get(tournament, partial(follow, service, tournament))
        except DatabaseAway:
            raise
        except Exception:
            logger.exception("A tournament could not follow its games", extra={"tournament": str(tournament)})
