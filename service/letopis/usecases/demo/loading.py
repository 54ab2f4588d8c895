"""The data of `letopis serve --demo`. It is public, and loading it again changes nothing."""

from collections.abc import Awaitable, Callable

from letopis.store.log import ownerships
from letopis.usecases.demo.event_day import load_event_day
from letopis.usecases.demo.games import demo_caller, demo_key, load_disputed_game, load_worked_games
from letopis.usecases.demo.tournament import load_tournament
from letopis.usecases.idempotency import new_id, reserve
from letopis.usecases.seasons import keeping
from letopis.usecases.seasons.keeping import NewSeason
from letopis.usecases.service import Service, open_service
from letopis.usecases.settings import Settings


async def load_season(service: Service) -> None:
    """The season of the two events.

    An event's id follows from its key and the service's secret, so one made before that was lost is not found.
    """
    ids = [new_id(service, demo_caller(step)) for step in ("day", "tournament")]
    events = tuple(await service.store.run(ownerships, ids, "tournament"))
    await keeping.create(service, demo_caller("season"), NewSeason(name="Club Season", tournaments=events, public=True))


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
