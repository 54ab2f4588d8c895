"""The demo's season, of its two events."""

from letopis.store.log import ownerships
from letopis.usecases.demo.games import demo_caller
from letopis.usecases.idempotency import new_id
from letopis.usecases.seasons import keeping
from letopis.usecases.seasons.keeping import NewSeason
from letopis.usecases.service import Service


async def load_season(service: Service) -> None:
    """An event's id follows from its key and the service's secret, so one made before that was lost is not found."""
    ids = [new_id(service, demo_caller(step)) for step in ("day", "tournament")]
    events = tuple(await service.store.run(ownerships, ids, "tournament"))
    await keeping.create(service, demo_caller("season"), NewSeason(name="Club Season", tournaments=events, public=True))
