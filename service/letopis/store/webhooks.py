"""Webhooks and their queue. These are no projections: what was sent cannot be worked out from the log.

A lane is the pending deliveries of one stream to one webhook. One sender at a time holds a lane, by a lease that runs
out if it dies, and takes its deliveries in order. Times are the database's, which all processes agree on.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy import Column, ColumnElement, Table, and_, case, delete, exists, func, select, update
from sqlalchemy.dialects.postgresql import insert

from letopis.store.database import AnyRow, Connection, Rows, Sql, matching, rows_of
from letopis.store.tables import UtcTime, metadata
from letopis.store.tokens import has_lapsed, tokens

# `position` is how far the feed has been queued. The secret is derived from `id` and `generation`, and is not stored.
webhooks = Table(
    "webhooks",
    metadata,
    Column("id", sa.Uuid, primary_key=True),
    Column("organiser", sa.Uuid, nullable=False),
    Column("token", sa.Uuid, nullable=False),
    Column("url", sa.Text, nullable=False),
    Column("game", sa.Uuid),
    Column("tournament", sa.Uuid),
    Column("types", sa.ARRAY(sa.Text), nullable=False),
    Column("language", sa.Text, nullable=False),
    Column("paused", sa.Boolean, nullable=False),
    Column("created_at", UtcTime, nullable=False),
    Column("generation", sa.Integer, nullable=False),
    Column("overlap_ends_at", UtcTime),
    Column("position", sa.BigInteger, nullable=False),
    Column("format", sa.Text, nullable=False, server_default="cloudevents"),
)

# `id` is the entry's position in the feed. No body is kept: it is made when it is sent, without what has been erased.
deliveries = Table(
    "deliveries",
    metadata,
    Column("webhook", sa.Uuid, sa.ForeignKey("webhooks.id", ondelete="CASCADE"), primary_key=True),
    Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    Column("stream", sa.Uuid, nullable=False),
    Column("kind", sa.Text, nullable=False),
    Column("seq", sa.Integer, nullable=False),
    Column("type", sa.Text, nullable=False),
    Column("attempts", sa.JSON, nullable=False),
    Column("delivered_at", UtcTime),
    sa.Index("deliveries_pending", "webhook", "stream", "id", postgresql_where=sa.text("delivered_at IS NULL")),
)

# While a lane has a `holder`, `due_at` is the end of the lease.
lanes = Table(
    "lanes",
    metadata,
    Column("webhook", sa.Uuid, sa.ForeignKey("webhooks.id", ondelete="CASCADE"), primary_key=True),
    Column("stream", sa.Uuid, primary_key=True),
    Column("due_at", UtcTime, nullable=False),
    Column("holder", sa.Uuid),
    Column("failures", sa.Integer, nullable=False),
    sa.Index("lanes_by_due", "webhook", "due_at"),
)

_TOKEN_LAPSED = exists().where(tokens.c.id == webhooks.c.token, has_lapsed(func.now()))
_OF_AN_APP = exists().where(tokens.c.id == webhooks.c.token, tokens.c.role == "app")
_ACTIVE = and_(~webhooks.c.paused, ~_TOKEN_LAPSED)
_PENDING = deliveries.c.delivered_at.is_(None)
_DUE_UNLESS_HELD = {"due_at": case((lanes.c.holder.is_(None), func.now()), else_=lanes.c.due_at), "failures": 0}


class Lane(NamedTuple):
    """A lane, as one sender holds it."""

    webhook: UUID
    stream: UUID
    holder: UUID


def add_webhook(**values: object) -> Sql:
    return insert(webhooks).values(**values, paused=False, generation=1)


async def find_webhooks(connection: Connection, /, after: UUID | None = None, limit: int = 1, **equal: object) -> Rows:
    """In the order of ids, each with whether its token has `lapsed`, and whether that is an `app`'s."""
    query = select(webhooks, _TOKEN_LAPSED.label("lapsed"), _OF_AN_APP.label("app"))
    query = query.where(*matching(webhooks, **equal)).order_by(webhooks.c.id).limit(limit)
    return await rows_of(connection, query.where(webhooks.c.id > after) if after else query)


async def update_webhook(connection: Connection, webhook: UUID, **values: object) -> None:
    await connection.execute(update(webhooks).where(webhooks.c.id == webhook).values(values))


async def next_generation(connection: Connection, webhook: UUID, overlap_ends_at: datetime) -> int | None:
    """Moves a webhook on to a new secret, and gives its generation."""
    change = update(webhooks).where(webhooks.c.id == webhook).returning(webhooks.c.generation)
    change = change.values(generation=webhooks.c.generation + 1, overlap_ends_at=overlap_ends_at)
    return (await connection.scalars(change)).first()


async def find_deliveries(
    connection: Connection, /, limit: int = 1, before: int = 0, pending: bool | None = None, **equal: object
) -> Rows:
    """Newest first, each with its lane's `due_at`."""
    its_lane = and_(lanes.c.webhook == deliveries.c.webhook, lanes.c.stream == deliveries.c.stream)
    query = select(deliveries, lanes.c.due_at).outerjoin_from(deliveries, lanes, its_lane)
    query = query.where(*matching(deliveries, **equal))
    if before:
        query = query.where(deliveries.c.id < before)
    if pending is not None:
        query = query.where(_PENDING if pending else ~_PENDING)
    return await rows_of(connection, query.order_by(deliveries.c.id.desc()).limit(limit))


async def active_webhooks(connection: Connection) -> Rows:
    """Each with `due`: whether it has a lane to claim."""
    due = exists().where(lanes.c.webhook == webhooks.c.id, lanes.c.due_at <= func.now())
    return (await connection.execute(select(webhooks, due.label("due")).where(_ACTIVE))).all()


async def enqueue(
    connection: Connection, webhook: UUID, after: int, until: int, found: Sequence[Mapping[str, object]]
) -> None:
    """In a transaction: queues what was `found` between two positions, unless another process already has."""
    move = update(webhooks).where(webhooks.c.id == webhook, webhooks.c.position == after).values(position=until)
    if (await connection.execute(move)).rowcount and found:
        await connection.execute(insert(deliveries), [{"webhook": webhook, "attempts": [], **row} for row in found])
        # The update changes nothing. It takes the lane's lock, so that a sender cannot drop the lane as empty.
        await _open_lanes(connection, webhook, {row["stream"] for row in found}, {"failures": lanes.c.failures})


async def requeue(connection: Connection, webhook: UUID, delivery: int) -> None:
    """In a transaction: makes a delivery pending, and its lane due."""
    await _lock(connection, webhook)
    that = and_(deliveries.c.webhook == webhook, deliveries.c.id == delivery)
    if stream := await connection.scalar(select(deliveries.c.stream).where(that)):
        await _open_lanes(connection, webhook, {stream}, _DUE_UNLESS_HELD)
        await connection.execute(update(deliveries).where(that).values(delivered_at=None))


async def hasten(connection: Connection, webhook: UUID) -> None:
    """Cuts short every back-off of a webhook."""
    await connection.execute(update(lanes).where(lanes.c.webhook == webhook).values(_DUE_UNLESS_HELD))


async def remove(connection: Connection, webhook: UUID) -> None:
    """In a transaction. Like every other writer it locks the webhook, then lanes, then deliveries."""
    await _lock(connection, webhook)
    await connection.execute(delete(lanes).where(lanes.c.webhook == webhook))
    await connection.execute(delete(webhooks).where(webhooks.c.id == webhook))


async def claim(connection: Connection, webhook: UUID, most: int, lease: timedelta) -> list[Lane]:
    """Takes the lanes that have been due longest, unless the webhook has stopped."""
    due = (
        select(lanes.c.stream)
        .where(lanes.c.webhook == webhook, lanes.c.due_at <= func.now())
        .where(exists().where(webhooks.c.id == webhook, _ACTIVE))
        .order_by(lanes.c.due_at)
        .limit(most)
        .with_for_update(skip_locked=True)
        .cte()
        .prefix_with("MATERIALIZED")
    )
    holder = uuid4()
    take = update(lanes).where(lanes.c.webhook == webhook, lanes.c.stream == due.c.stream)
    taken = await connection.scalars(take.values(holder=holder, due_at=func.now() + lease).returning(lanes.c.stream))
    return [Lane(webhook, stream, holder) for stream in taken]


async def next_in(connection: Connection, lane: Lane, lease: timedelta) -> AnyRow | None:
    """In a transaction: renews the lease, and gives the lane's first delivery with its webhook's columns.

    None means that the sender no longer holds the lane: it was lost, or is empty, or its webhook has stopped.
    """
    renew = update(lanes).where(_held(lane)).values(due_at=func.now() + lease)
    if not (await connection.execute(renew)).rowcount:
        return None
    own = deliveries.c.id.label("delivery"), *deliveries.c["stream", "kind", "seq", "attempts"]
    first = (
        select(webhooks, *own, lanes.c.failures, _ACTIVE.label("active"))
        .where(_held(lane), webhooks.c.id == lane.webhook)
        .where(deliveries.c.webhook == lane.webhook, deliveries.c.stream == lane.stream, _PENDING)
        .select_from(deliveries.join(webhooks).join(lanes))
        .order_by(deliveries.c.id)
        .limit(1)
    )
    row = (await connection.execute(first)).first()
    if row is None:
        await connection.execute(delete(lanes).where(_held(lane)))
    elif not row.active:
        await release(connection, lane)
    return row if row and row.active else None


async def settle(
    connection: Connection, lane: Lane, delivery: int, attempts: object, back_off: timedelta | None
) -> None:
    """In a transaction: logs an attempt. After a failure the lane is let go until `back_off` has passed."""
    change: dict[str, object] = {"failures": 0}
    if back_off is not None:
        change = {"failures": lanes.c.failures + 1, "holder": None, "due_at": func.now() + back_off}
    if (await connection.execute(update(lanes).where(_held(lane)).values(change))).rowcount:
        await connection.execute(
            update(deliveries)
            .where(deliveries.c.webhook == lane.webhook, deliveries.c.id == delivery)
            .values(attempts=attempts, delivered_at=func.now() if back_off is None else None)
        )


async def release(connection: Connection, lane: Lane) -> None:
    """Puts a lane at the back of those that are due."""
    await connection.execute(update(lanes).where(_held(lane)).values(holder=None, due_at=func.now()))


async def prune(connection: Connection, age: timedelta) -> None:
    await connection.execute(delete(deliveries).where(deliveries.c.delivered_at < func.now() - age))


async def _lock(connection: Connection, webhook: UUID) -> None:
    await connection.execute(select(webhooks.c.id).where(webhooks.c.id == webhook).with_for_update(key_share=True))


async def _open_lanes(connection: Connection, webhook: UUID, streams: set[object], if_open: Mapping[str, Any]) -> None:
    rows = [{"webhook": webhook, "stream": stream, "due_at": func.now(), "failures": 0} for stream in streams]
    await connection.execute(
        insert(lanes).values(rows).on_conflict_do_update(index_elements=["webhook", "stream"], set_=if_open)
    )


def _held(lane: Lane) -> ColumnElement[bool]:
    return and_(lanes.c.webhook == lane.webhook, lanes.c.stream == lane.stream, lanes.c.holder == lane.holder)
