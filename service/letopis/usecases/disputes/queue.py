"""Disputes across games: the judges' queue, and the verdicts given on a clause."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from letopis.engine.values import Id
from letopis.missions.catalogue import MISSIONS
from letopis.record.disputes import DisputeStatus, Finding
from letopis.record.texts import readable
from letopis.store.database import AnyRow, from_row
from letopis.store.disputes import decided_under, find_disputes
from letopis.store.scopes import Scope, in_scope
from letopis.usecases.access import Caller, visible_to, within_reach
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service

PRECEDENTS = 10


class DisputeFilter(Paging, frozen=True):
    """Which disputes. They come oldest first."""

    status: Annotated[list[DisputeStatus], Meta(max_length=5)] = []
    """`open,appealed` is the judges' queue."""
    tournament: UUID | None = None
    """Only disputes of this tournament's games."""
    mission: Id | None = None
    """Only disputes of this mission's games."""
    clause: Id | None = None
    """Only disputes of rulings under this clause."""
    mine: bool = False
    """Leave out public games that are beyond the token's own reach."""


class DisputeSummary(Struct, frozen=True):
    """A dispute in a list. `finding` and `reason` are those of the verdict in force. An erased text is null."""

    game: UUID
    id: int
    """The `seq` of the entry that opened the dispute."""
    tournament: UUID | None
    """The id of the game's tournament, if it has one."""
    mission: str
    opened_at: datetime
    """When it was opened."""
    status: DisputeStatus
    seat: str
    ruling: str
    clause: str
    title: str
    """The clause's title."""
    claim: str | None
    """What the seat says is wrong."""
    finding: Finding | None
    reason: str | None
    """Why, in the official's words."""


async def find(service: Service, caller: Caller, wanted: DisputeFilter) -> Page[DisputeSummary]:
    scope = within_reach(caller.signed_in) if wanted.mine else visible_to(caller.token)
    scope &= in_scope(None, wanted.tournament)
    given = {"mission": wanted.mission, "clause": wanted.clause}
    rows = await service.store.projected(
        find_disputes, scope, wanted.number(), wanted.limit + 1, wanted.status, **given
    )
    shown = page(rows, wanted, lambda row: row.position)
    return Page([_summary(row, caller) for row in shown.items], shown.next)


async def disputes_in(service: Service, caller: Caller, games: Scope) -> list[DisputeSummary]:
    """The first hundred, oldest first. The caller may read these games."""
    return [_summary(row, caller) for row in await service.store.projected(find_disputes, games, 0, 100, ())]


async def precedents(service: Service, caller: Caller, clause: str, game: UUID, dispute: int) -> list[DisputeSummary]:
    """The latest verdicts on a clause that the caller may see, apart from those of this dispute."""
    rows = await service.store.projected(decided_under, visible_to(caller.token), clause, PRECEDENTS, (game, dispute))
    return [_summary(row, caller) for row in rows]


def _summary(row: AnyRow, caller: Caller) -> DisputeSummary:
    language = caller.language
    stored = {row.claim: row.claim_body, row.reason: row.reason_body}
    said = readable({digest: body for digest, body in stored.items() if body is not None})
    return from_row(
        DisputeSummary,
        row,
        tournament=row.parent,
        title=row.titles[language] if row.titles else MISSIONS[row.mission].words(language).title(row.clause),
        claim=said.get(row.claim),
        reason=said.get(row.reason),
    )
