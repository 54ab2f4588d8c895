"""Making, finding, changing and deleting seasons."""

from collections import Counter
from collections.abc import Collection
from typing import Annotated
from uuid import UUID

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Name, Value, given_fields
from letopis.store import seasons as stored
from letopis.store.database import AnyRow, from_row
from letopis.store.log import ownerships
from letopis.tournament.seasons.careers import Careers
from letopis.tournament.seasons.standings import MAX_EVENTS, BestCount, CasualGames, PlacePoints, RankedBy, SeasonRules
from letopis.usecases.access import (
    ADMIN_ID,
    Audience,
    Caller,
    Token,
    may_read,
    missing,
    require_organiser,
    require_owner,
    require_reader,
)
from letopis.usecases.errors import LimitReached
from letopis.usecases.idempotency import commit, new_id, once
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.seasons.gathering import gather
from letopis.usecases.seasons.views import SeasonSummary, SeasonView, event_ref
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import Authority

MAX_SEASONS = 200
"""For one organiser."""

EventIds = Annotated[
    tuple[UUID, ...], Meta(max_length=MAX_EVENTS, description="The organiser's own tournaments, or any public ones.")
]


class NewSeason(SeasonRules, frozen=True, kw_only=True):
    """A season. One with no tournaments and with `casual` games is a club's ladder."""

    name: Name
    """The season's name."""
    tournaments: EventIds = ()
    public: bool = False
    """Whether anyone may read it with no token. Each reader's figures leave out whatever that reader may not see."""


class SeasonChange(Value, frozen=True):
    """What to change of a season. Whatever is left out stays, and whatever is given is replaced whole."""

    name: Name | UnsetType = UNSET
    """The season's name."""
    tournaments: EventIds | UnsetType = UNSET
    public: bool | UnsetType = UNSET
    """Whether anyone may read it with no token."""
    points: PlacePoints | UnsetType = UNSET
    best: BestCount | UnsetType | None = UNSET
    """How many of a player's events count, the best first. Null for all."""
    casual: CasualGames | UnsetType | None = UNSET
    """Null leaves casual games out."""
    ranked_by: RankedBy | UnsetType = UNSET
    """What orders the standings. The other breaks ties."""


class SeasonFilter(Paging, frozen=True):
    """Which seasons to list."""

    tournament: UUID | None = None
    """Only those that count this tournament."""


class Season(Struct, frozen=True):
    """A season as it is stored."""

    summary: SeasonSummary
    tournaments: tuple[UUID, ...]
    rules: SeasonRules

    @classmethod
    def of(cls, row: AnyRow) -> "Season":
        return cls(from_row(SeasonSummary, row), tuple(row.tournaments), msgspec.convert(row.rules, SeasonRules))

    async def careers(self, service: Service, token: Token | None) -> Careers:
        return await gather(service, token, self.summary.organiser, self.tournaments, self.rules.casual)


async def create(service: Service, caller: Caller, new: NewSeason) -> SeasonView:
    organiser, id = require_organiser(caller).organiser, new_id(service, caller)

    async def write() -> None:
        await _check_events(service, caller, new.tournaments)
        if await service.store.run(stored.count_seasons, organiser) >= MAX_SEASONS:
            raise LimitReached(Phrase("season.too_many", limit=MAX_SEASONS))
        rules, columns = _split(new)
        row = stored.new_season(id=id, organiser=organiser, created_at=service.now(), rules=rules, **columns)
        await commit(service, caller, also=[row])

    await once(service, caller, write)
    return await get(service, caller, id)


async def get(service: Service, caller: Caller, id: UUID) -> SeasonView:
    season = await read_season(service, caller, id)
    events = [event_ref(each) for each in (await season.careers(service, caller.token)).occasions if not each.casual]
    ids = [event.id for event in events]
    return SeasonView(**asdict(season.summary), tournaments=ids, events=events, **asdict(season.rules))


async def find(service: Service, caller: Caller, wanted: SeasonFilter) -> Page[SeasonSummary]:
    """The newest first."""
    if wanted.tournament:
        require_reader(caller, await service.audience(wanted.tournament, "tournament"))
    counting = [wanted.tournament] if wanted.tournament else None
    rows = await service.store.run(stored.find_seasons, _reach(caller.token), counting, wanted.uuid(), wanted.limit + 1)
    return page([from_row(SeasonSummary, row) for row in rows], wanted, lambda season: season.id)


async def amend(service: Service, caller: Caller, id: UUID, change: SeasonChange) -> SeasonView:
    await read_season(service, caller, id, require_owner)
    await _check_events(service, caller, change.tournaments or ())
    rules, columns = _split(change)
    await service.store.run(stored.change_season, id, rules, **columns)
    return await get(service, caller, id)


async def remove(service: Service, caller: Caller, id: UUID) -> None:
    await read_season(service, caller, id, require_owner)
    await service.store.run(stored.delete_season, id)


async def read_season(service: Service, caller: Caller, id: UUID, authority: Authority = require_reader) -> Season:
    row = await service.store.run(stored.read_season, id)
    if row is None:
        raise missing(id)
    authority(caller, Audience(id, row.organiser, row.public))
    return Season.of(row)


async def seasons_with(
    service: Service, token: Token | None, events: Collection[UUID], casual_of: UUID | None, limit: int
) -> list[Season]:
    """The newest that the token may read and that count one of these events, or this organiser's casual games."""
    rows = await service.store.run(stored.find_seasons, _reach(token), events, None, limit, casual_of)
    return [Season.of(row) for row in rows]


def _reach(token: Token | None) -> list[UUID] | None:
    """The organisers whose private seasons a token reads. None stands for all."""
    if token is None or token.game or token.tournament:
        return []
    return None if token.organiser == ADMIN_ID else [token.organiser]


def _split(given: NewSeason | SeasonChange) -> tuple[dict[str, object], dict[str, object]]:
    """The rules that are given, as JSON, and the rest."""
    values = given_fields(given)
    rules = {name: values.pop(name) for name in SeasonRules.__struct_fields__ if name in values}
    return msgspec.to_builtins(rules), values


async def _check_events(service: Service, caller: Caller, ids: Collection[UUID]) -> None:
    found = await service.store.run(ownerships, ids, "tournament")
    for id, times in Counter(ids).items():
        if id not in found or not may_read(caller.token, Audience.of(id, found[id])):
            raise missing(id)
        if times > 1:
            raise Invalid("tournaments", Phrase("season.listed_twice", id=id))
