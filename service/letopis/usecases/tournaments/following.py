"""Cites results as games end, so that a tournament's stream and webhooks tell of them before anybody asks."""

import asyncio
import logging
from collections import defaultdict
from contextlib import AbstractAsyncContextManager
from uuid import UUID

from letopis.store.background import in_background
from letopis.store.database import DatabaseAway
from letopis.store.feed import moved_children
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
    games: defaultdict[UUID, list[UUID]] = defaultdict(list)
    for tournament, game in await service.store.run(moved_children, after, until):
        games[tournament].append(game)
    for tournament, changed in games.items():
        try:
            await follow(service, tournament, changed)
        except DatabaseAway:
            raise
        except Exception:
            logger.exception("A tournament could not follow its games", extra={"tournament": str(tournament)})
