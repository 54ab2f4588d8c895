"""The data of `letopis serve --demo`. It is public, and loading it again changes nothing."""

from collections.abc import Awaitable, Callable

from letopis.usecases.demo.disputes import load_disputed_game
from letopis.usecases.demo.event_day import load_event_day
from letopis.usecases.demo.games import demo_key, load_worked_games
from letopis.usecases.demo.season import load_season
from letopis.usecases.demo.tournament import load_tournament
from letopis.usecases.idempotency import reserve
from letopis.usecases.service import Service, open_service
from letopis.usecases.settings import Settings

PARTS: dict[str, Callable[[Service], Awaitable[None]]] = {
    "event day": load_event_day,
    "worked games": load_worked_games,
    "disputed game": load_disputed_game,
    "tournament": load_tournament,
    "season": load_season,
}
"""Each part writes under idempotency keys, so one that was cut short goes on where it stopped."""


async def load_demo(settings: Settings) -> None:
    async with open_service(settings) as service:
        for name, load in PARTS.items():
            loaded = demo_key(f"loaded {name}")
            if await service.store.log.recall(loaded.key) is None:
                await load(service)
                await reserve(service, loaded)
