"""Opening, finding, changing and finishing tournaments, and reading one in from a sheet."""

import asyncio
from collections.abc import Callable, Sequence
from uuid import UUID

from msgspec.structs import asdict

from letopis.engine.values import Name, Value
from letopis.formats.results import read_results
from letopis.record.texts import Redactor
from letopis.store import log
from letopis.store.database import from_row
from letopis.store.tournaments import find_tournaments
from letopis.tournament import opening, past
from letopis.tournament.events import TournamentEvent
from letopis.tournament.opening import NewTournament, TournamentChange
from letopis.tournament.settings import Points, PointsFrom, Scoring, Tiebreaks, TournamentSettings
from letopis.tournament.state import TournamentStatus
from letopis.usecases.access import Audience, Caller, require_organiser, visible_to
from letopis.usecases.idempotency import commit, new_id, once
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import appended, change, load_at, read
from letopis.usecases.tournaments.views import ImportedTournament, TournamentSummary, TournamentView, show_tournament

_USUAL = TournamentSettings()


class TournamentFilter(Paging, frozen=True):
    """Which tournaments to list."""

    status: TournamentStatus | None = None
    """Only tournaments with this status."""


class TournamentImport(Value, frozen=True):
    """How to read a sheet. An export brings its own settings, and takes only `public`."""

    name: Name = "Imported event"
    """The tournament's name."""
    public: bool = False
    """Whether anyone may read it without a token."""
    points: PointsFrom = "result"
    """Whether scores decide results, or are the points."""
    tiebreaks: Tiebreaks = _USUAL.tiebreaks
    """The tiebreaks, in order."""
    win: Points = _USUAL.scoring.win
    """Points for a win."""
    draw: Points = _USUAL.scoring.draw
    """Points for a draw."""
    loss: Points = _USUAL.scoring.loss
    """Points for a loss."""
    bye: Points | None = None
    """Points for a bye that has no score to count."""


async def create(service: Service, caller: Caller, new: NewTournament) -> TournamentView:
    return show_tournament(await _open(service, caller, new, lambda _: ()))


async def import_sheet(service: Service, caller: Caller, data: bytes, how: TournamentImport) -> ImportedTournament:
    require_organiser(caller)
    event = await asyncio.to_thread(read_results, data)
    scoring = past.scoring_for(event, Scoring(how.points, how.win, how.draw, how.loss, bye=how.bye))
    new = NewTournament(name=how.name, public=how.public, scoring=scoring, tiebreaks=how.tiebreaks)
    loaded = await _open(service, caller, new, lambda redactor: list(past.retell(event, redactor)))
    return ImportedTournament(**asdict(show_tournament(loaded)), sealing=None, warnings=event.warnings)


async def get(service: Service, caller: Caller, id: UUID) -> TournamentView:
    return show_tournament(await read(service, caller, id))


async def find(service: Service, caller: Caller, wanted: TournamentFilter) -> Page[TournamentSummary]:
    """The newest first."""
    scope, limit = visible_to(caller.token), wanted.limit + 1
    listed = await service.store.projected(find_tournaments, scope, wanted.before(), limit, wanted.status)
    rows = page(listed, wanted, lambda row: row.position)
    return Page([from_row(TournamentSummary, row) for row in rows.items], rows.next)


async def amend(service: Service, caller: Caller, id: UUID, wanted: TournamentChange) -> TournamentView:
    return show_tournament(
        await change(service, caller, id, lambda state, redactor: opening.change_settings(state, wanted, redactor))
    )


async def finish(service: Service, caller: Caller, id: UUID) -> TournamentView:
    return show_tournament(await change(service, caller, id, lambda state, _: opening.finish(state)))


async def reopen(service: Service, caller: Caller, id: UUID) -> TournamentView:
    return show_tournament(await change(service, caller, id, lambda state, _: opening.reopen(state)))


async def _open(
    service: Service, caller: Caller, new: NewTournament, then: Callable[[Redactor], Sequence[TournamentEvent]]
) -> LoadedTournament:
    audience = Audience(new_id(service, caller), require_organiser(caller).organiser, new.public)

    def prepare() -> tuple[LoadedTournament, log.Append]:
        stamp = service.stamp(caller)
        redactor = Redactor(stamp.entropy)
        happened = [opening.open_tournament(new, audience.stream.hex[:12], redactor), *then(redactor)]
        return appended(audience, happened, stamp, redactor.texts)

    async def write() -> LoadedTournament:
        loaded, append = await asyncio.to_thread(prepare)
        await commit(service, caller, append)
        return loaded

    return await once(service, caller, write, lambda _, seq: load_at(service, audience, seq))
