"""Opening, finding, changing and finishing tournaments."""

import asyncio
from collections.abc import Callable, Sequence
from uuid import UUID

from letopis.engine.values import Name
from letopis.record.texts import Redactor
from letopis.store.database import from_row
from letopis.store.log import Append, publicity
from letopis.store.tournaments import find_tournaments
from letopis.tournament import opening
from letopis.tournament.day import details
from letopis.tournament.day.details import DetailsChange
from letopis.tournament.day.events import ListsSealed
from letopis.tournament.events import TournamentEvent
from letopis.tournament.opening import NewTournament, TournamentChange
from letopis.tournament.plans import missions_of
from letopis.tournament.state import Tournament, TournamentStatus
from letopis.usecases.access import Audience, Caller, require_organiser, require_owner, visible_to, within_reach
from letopis.usecases.idempotency import commit, new_id, once
from letopis.usecases.missions.finding import offered_to
from letopis.usecases.missions.library import catalogue_of
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import appended, change, follow, load_at, read
from letopis.usecases.tournaments.views import TournamentSummary, TournamentView, show_tournament


class TournamentFilter(Paging, frozen=True):
    """Which tournaments to list."""

    status: TournamentStatus | None = None
    """Only tournaments with this status."""
    mine: bool = False
    """Leave out public tournaments that are beyond the token's own reach."""
    external_id: Name | None = None
    """Only tournaments to which an app has given exactly this id."""


async def create(service: Service, caller: Caller, new: NewTournament) -> TournamentView:
    def with_its_day(redactor: Redactor) -> list[TournamentEvent]:
        described: list[TournamentEvent] = [details.describe(new.details, redactor)] if new.details else []
        return [*described, ListsSealed()] if new.sealed_lists else described

    return show_tournament(await open_with(service, caller, new, with_its_day))


async def get(service: Service, caller: Caller, id: UUID) -> TournamentView:
    async def shown() -> TournamentView:
        return show_tournament(loaded)

    loaded = await read(service, caller, id)
    return await loaded.once("tournament", shown)


async def find(service: Service, caller: Caller, wanted: TournamentFilter) -> Page[TournamentSummary]:
    """The newest first."""
    scope, limit = within_reach(caller.signed_in) if wanted.mine else visible_to(caller.token), wanted.limit + 1
    given = wanted.status, wanted.external_id
    listed = await service.store.projected(find_tournaments, scope, wanted.before(), limit, *given)
    rows = page(listed, wanted, lambda row: row.position)
    return Page([from_row(TournamentSummary, row) for row in rows.items], rows.next)


async def amend(service: Service, caller: Caller, id: UUID, wanted: TournamentChange) -> TournamentView:
    offered = await offered_to(service, caller, id, missions_of(wanted.rounds or ()))

    def decide(state: Tournament, redactor: Redactor) -> TournamentEvent:
        return opening.change_settings(state, wanted, redactor, offered)

    return show_tournament(await change(service, caller, id, decide))


async def amend_details(service: Service, caller: Caller, id: UUID, wanted: DetailsChange) -> TournamentView:
    return show_tournament(
        await change(service, caller, id, lambda state, redactor: details.change_details(state, wanted, redactor))
    )


async def make_public(service: Service, caller: Caller, id: UUID) -> TournamentView:
    loaded = await read(service, caller, id, require_owner)
    if loaded.imported:
        await service.store.log.append(also=[publicity(id)])
    elif not loaded.audience.public:
        await change(service, caller, id, lambda state, _: details.make_public(state), also=lambda *_: [publicity(id)])
    return show_tournament(await follow(service, id))


async def finish(service: Service, caller: Caller, id: UUID) -> TournamentView:
    return show_tournament(await change(service, caller, id, lambda state, _: opening.finish(state)))


async def reopen(service: Service, caller: Caller, id: UUID) -> TournamentView:
    return show_tournament(await change(service, caller, id, lambda state, _: opening.reopen(state)))


async def open_with(
    service: Service,
    caller: Caller,
    new: NewTournament,
    then: Callable[[Redactor], Sequence[TournamentEvent]],
    dry_run: bool = False,
) -> LoadedTournament:
    """Opens a tournament, and logs in the same commit what happens `then`."""
    audience = Audience(new_id(service, caller), require_organiser(caller).organiser, new.public)
    offered = await catalogue_of(service, audience.owner, missions_of(new.rounds))

    def prepare() -> tuple[LoadedTournament, Append]:
        stamp = service.stamp(caller)
        redactor = Redactor(stamp.entropy)
        happened = [opening.open_tournament(new, audience.stream.hex[:12], redactor, offered), *then(redactor)]
        return appended(audience, happened, stamp, redactor.texts)

    async def write() -> LoadedTournament:
        loaded, append = await asyncio.to_thread(prepare)
        await commit(service, caller, append)
        return loaded

    if dry_run:
        return (await asyncio.to_thread(prepare))[0]
    return await once(service, caller, write, lambda _, seq: load_at(service, audience, seq))
