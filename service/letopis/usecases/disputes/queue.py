"""Disputes across games: the judges' queue, and the verdicts given on a clause."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta, Struct
from sqlalchemy import ColumnElement, Select, select

from letopis.engine.values import Id
from letopis.missions.catalogue import MISSIONS
from letopis.record.disputes import DisputeStatus, Finding
from letopis.record.texts import readable
from letopis.store.disputes import disputes
from letopis.store.tables import streams, texts
from letopis.usecases.access import Caller, visible_to, within_reach
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service

PRECEDENTS = 10


class DisputeFilter(Paging, frozen=True):
    """Which disputes. They come oldest first."""

    status: Annotated[list[DisputeStatus], Meta(max_length=5, description="`open,appealed` is the judges' queue.")] = []
    tournament: Annotated[UUID | None, Meta(description="Only disputes of this tournament's games.")] = None
    mission: Annotated[Id | None, Meta(description="Only disputes of this mission's games.")] = None
    clause: Annotated[Id | None, Meta(description="Only disputes of rulings under this clause.")] = None
    mine: Annotated[bool, Meta(description="Leave out public games that are beyond the token's own reach.")] = False


class DisputeSummary(Struct, frozen=True):
    """A dispute in a list. `finding` and `reason` are those of the verdict in force. An erased text is null."""

    game: UUID
    id: int
    tournament: UUID | None
    mission: str
    opened_at: datetime
    status: DisputeStatus
    seat: str
    ruling: str
    clause: str
    title: Annotated[str, Meta(description="The clause's title.")]
    claim: str | None
    finding: Finding | None
    reason: str | None


async def find(service: Service, caller: Caller, wanted: DisputeFilter) -> Page[DisputeSummary]:
    equal = {streams.c.parent: wanted.tournament, disputes.c.mission: wanted.mission, disputes.c.clause: wanted.clause}
    conditions = [column == value for column, value in equal.items() if value is not None]
    if wanted.status:
        conditions.append(disputes.c.status.in_(wanted.status))
    if wanted.mine:
        conditions.append(within_reach(caller.signed_in))
    query = _visible(caller, disputes.c.position > wanted.number(), *conditions).order_by(disputes.c.position)
    found = await _summaries(service, caller, query.limit(wanted.limit + 1))
    shown = page(found, wanted, cursor=lambda item: item[0])
    return Page([summary for _, summary in shown.items], shown.next)


async def precedents(service: Service, caller: Caller, clause: str, game: UUID, dispute: int) -> list[DisputeSummary]:
    """The latest verdicts on a clause that the caller may see, apart from those of this dispute."""
    other = (disputes.c.game != game) | (disputes.c.id != dispute)
    query = _visible(caller, disputes.c.clause == clause, disputes.c.finding.is_not(None), other)
    found = await _summaries(service, caller, query.order_by(disputes.c.position.desc()).limit(PRECEDENTS))
    return [summary for _, summary in found]


def _visible(caller: Caller, *conditions: ColumnElement[bool]) -> Select[Any]:
    said = (
        select(texts.c.body).where(texts.c.stream == disputes.c.game, texts.c.digest == digest).scalar_subquery()
        for digest in (disputes.c.claim, disputes.c.reason)
    )
    columns = (body.label(name) for body, name in zip(said, ("claim_body", "reason_body"), strict=True))
    query = select(disputes, streams.c.parent, *columns).join_from(disputes, streams, streams.c.id == disputes.c.game)
    return query.where(visible_to(caller.token), *conditions)


async def _summaries(service: Service, caller: Caller, query: Select[Any]) -> list[tuple[int, DisputeSummary]]:
    await service.store.projections.catch_up()
    async with service.store.database.connect() as connection:
        rows = (await connection.execute(query)).all()
    found = []
    for row in rows:
        stored = {row.claim: row.claim_body, row.reason: row.reason_body}
        said = readable({digest: body for digest, body in stored.items() if body is not None})
        summary = DisputeSummary(
            game=row.game,
            id=row.id,
            tournament=row.parent,
            mission=row.mission,
            opened_at=row.opened_at,
            status=row.status,
            seat=row.seat,
            ruling=row.ruling,
            clause=row.clause,
            title=MISSIONS[row.mission].words(caller.language).title(row.clause),
            claim=said.get(row.claim),
            finding=row.finding,
            reason=said.get(row.reason),
        )
        found.append((row.position, summary))
    return found
