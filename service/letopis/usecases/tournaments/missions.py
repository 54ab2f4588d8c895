"""The missions that a tournament's organiser can offer it."""

from collections.abc import Iterable
from uuid import UUID

from letopis.missions.catalogue import Catalogue
from letopis.tournament.plans import missions_of
from letopis.usecases.access import Caller
from letopis.usecases.missions.library import catalogue_of
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import glance


async def offered_to(service: Service, caller: Caller, id: UUID, named: Iterable[str | None]) -> Catalogue:
    """The built-in ones, and the files that are planned or are `named` in a request, as its owner would find them."""
    loaded = await glance(service, caller, id)
    return await catalogue_of(service, loaded.audience.owner, [*missions_of(loaded.state.settings.rounds), *named])
