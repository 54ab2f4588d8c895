"""Changing an event's details, and opening it to everyone."""

from uuid import UUID

from letopis.store.log import publicity
from letopis.tournament.day import details
from letopis.tournament.day.details import DetailsChange
from letopis.tournament.events import TournamentEvent
from letopis.usecases.access import Caller, require_owner
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import Alongside, change, follow, read
from letopis.usecases.tournaments.views import TournamentView, show_tournament


async def amend(service: Service, caller: Caller, id: UUID, wanted: DetailsChange) -> TournamentView:
    return show_tournament(
        await change(service, caller, id, lambda state, redactor: details.change_details(state, wanted, redactor))
    )


async def make_public(service: Service, caller: Caller, id: UUID) -> TournamentView:
    async def opening(_: LoadedTournament, __: TournamentEvent) -> Alongside:
        return Alongside(statements=[publicity(id)])

    loaded = await read(service, caller, id, require_owner)
    if loaded.imported:
        await service.store.log.append(also=[publicity(id)])
    elif not loaded.audience.public:
        await change(service, caller, id, lambda state, _: details.make_public(state), accompany=opening)
    return show_tournament(await follow(service, id))
