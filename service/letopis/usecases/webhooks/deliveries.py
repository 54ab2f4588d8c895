"""A webhook's delivery log, sending a message again, and a ping."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID, uuid4

import msgspec
from msgspec import Meta, Struct

from letopis.engine.phrases import Phrase
from letopis.store.database import AnyRow, from_row
from letopis.store.webhooks import find_deliveries, requeue
from letopis.usecases.access import Caller
from letopis.usecases.errors import NotFound
from letopis.usecases.live.vocabulary import Topic
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.webhooks import subscriptions
from letopis.usecases.webhooks.addresses import Guard
from letopis.usecases.webhooks.sender import DeliveryAttempt, Parcel, Ping, PingEvent, Sender

DeliveryId = Annotated[int, Meta(ge=1, le=2**53)]
DeliveryStatus = Literal["pending", "delivered"]


class Delivery(Struct, frozen=True, kw_only=True):
    """One message on its way to a webhook. It stays in the log for 30 days after it has arrived."""

    id: DeliveryId
    """The delivery's id."""
    type: Topic
    kind: Literal["game", "tournament"]
    """Whether `stream` is a game or a tournament."""
    stream: UUID
    """The id of the game or the tournament."""
    seq: int
    status: DeliveryStatus
    attempts: list[DeliveryAttempt]
    """The last ten, oldest first."""
    next_attempt_at: datetime | None
    """When its game's first pending message is due."""
    delivered_at: datetime | None
    """When the receiver took it. Null while it is pending."""


class DeliveryFilter(Paging, frozen=True):
    """Which deliveries to list."""

    status: DeliveryStatus | None = None
    """Only deliveries with this status."""


async def find(service: Service, caller: Caller, webhook_id: UUID, wanted: DeliveryFilter) -> Page[Delivery]:
    await subscriptions.get(service, caller, webhook_id)
    pending = wanted.status == "pending" if wanted.status else None
    rows = await service.store.run(find_deliveries, wanted.limit + 1, wanted.number(), pending, webhook=webhook_id)
    return page([_delivery(row) for row in rows], wanted, lambda one: one.id)


async def redeliver(service: Service, caller: Caller, webhook_id: UUID, delivery_id: int) -> Delivery:
    await subscriptions.get(service, caller, webhook_id)
    async with service.store.database.begin() as connection:
        await requeue(connection, webhook_id, delivery_id)
    found = await service.store.run(find_deliveries, webhook=webhook_id, id=delivery_id)
    if not found:
        raise NotFound(Phrase("webhook.no_delivery"))
    return _delivery(found[0])


async def ping(service: Service, caller: Caller, webhook_id: UUID) -> DeliveryAttempt:
    """One attempt, made at once even during a pause, and kept in no log."""
    webhook, settings = await subscriptions.stored(service, caller, webhook_id), service.settings
    data = Ping(webhook_id, Phrase("webhook.ping").worded(webhook.language))
    event = PingEvent(id=f"ping_{uuid4()}", source=f"/v1/webhooks/{webhook_id}", time=service.now(), data=data)
    sender = Sender(Guard(settings.webhook_networks), settings.webhook_timeout)
    async with service.lock(("ping", webhook_id)):
        parcel = Parcel.of(event, webhook.url, webhook.format)
        attempt, _ = await sender.send(parcel, subscriptions.secrets_of(service, webhook))
    return attempt


def _delivery(row: AnyRow) -> Delivery:
    return from_row(
        Delivery,
        row,
        status="delivered" if row.delivered_at else "pending",
        attempts=msgspec.convert(row.attempts, list[DeliveryAttempt]),
        next_attempt_at=None if row.delivered_at else row.due_at,
    )
