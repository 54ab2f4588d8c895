"""Messages sent to your server or a chat: at least once, and in order for each game. Organisers and apps make them."""

from uuid import UUID

from letopis.api.http.operation import Call, creation, operation
from letopis.usecases.errors import LimitReached
from letopis.usecases.paging import Page, Paging
from letopis.usecases.webhooks import deliveries, subscriptions
from letopis.usecases.webhooks.deliveries import Delivery, DeliveryFilter, DeliveryId
from letopis.usecases.webhooks.sender import DeliveryAttempt
from letopis.usecases.webhooks.subscriptions import (
    NewWebhook,
    NewWebhookSecret,
    Webhook,
    WebhookChange,
    WebhookWithSecret,
)

RESULTS = {"url": "https://receiver.invalid/letopis", "types": ["game.finished", "game.reopened", "game.corrected"]}


@creation("/v1/webhooks", problems=[LimitReached], example=RESULTS)
async def create_webhook(call: Call, body: NewWebhook) -> WebhookWithSecret:
    """Make a webhook.

    Its address must be public, or in a network that the operator allows. It works for as long as the token that made
    or last changed it does.
    """
    return await subscriptions.create(call.service, call.caller, body)


@operation("GET", "/v1/webhooks")
async def list_webhooks(call: Call, query: Paging) -> Page[Webhook]:
    """List the webhooks of an organiser or an app, or all of them for the admin."""
    return await subscriptions.find(call.service, call.caller, query)


@operation("GET", "/v1/webhooks/{webhook_id}")
async def get_webhook(call: Call, webhook_id: UUID) -> Webhook:
    """Read a webhook."""
    return await subscriptions.get(call.service, call.caller, webhook_id)


@operation("PATCH", "/v1/webhooks/{webhook_id}", example={"paused": False})
async def change_webhook(call: Call, webhook_id: UUID, body: WebhookChange) -> Webhook:
    """Change, pause or resume a webhook.

    Whatever waits for a retry is tried at once, and the webhook passes to the token that asks, unless it is an app's
    whose token still works.
    """
    return await subscriptions.change(call.service, call.caller, webhook_id, body)


@operation("DELETE", "/v1/webhooks/{webhook_id}", status=204)
async def delete_webhook(call: Call, webhook_id: UUID) -> None:
    """Remove a webhook, with its queue and its log."""
    await subscriptions.remove(call.service, call.caller, webhook_id)


@operation("POST", "/v1/webhooks/{webhook_id}/secrets", status=201, example={"overlap_seconds": 3600})
async def rotate_webhook_secret(call: Call, webhook_id: UUID, body: NewWebhookSecret) -> WebhookWithSecret:
    """Give a webhook a new secret.

    During the overlap each request is signed with both, so the receiver can change over at leisure.
    """
    return await subscriptions.rotate(call.service, call.caller, webhook_id, body)


@operation("POST", "/v1/webhooks/{webhook_id}/pings")
async def ping_webhook(call: Call, webhook_id: UUID) -> DeliveryAttempt:
    """Send a webhook a test, and tell how it went.

    It is signed like a message, and is sent once, even during a pause. If it fails, the answer is 200 with an `error`.
    """
    return await deliveries.ping(call.service, call.caller, webhook_id)


@operation("GET", "/v1/webhooks/{webhook_id}/deliveries")
async def list_deliveries(call: Call, webhook_id: UUID, query: DeliveryFilter) -> Page[Delivery]:
    """Read a webhook's delivery log, newest first."""
    return await deliveries.find(call.service, call.caller, webhook_id, query)


@operation("POST", "/v1/webhooks/{webhook_id}/deliveries/{delivery_id}/redeliver", status=202)
async def redeliver_message(call: Call, webhook_id: UUID, delivery_id: DeliveryId) -> Delivery:
    """Send a message again, under the same `webhook-id`.

    If it is still pending, its game's back-off is cut short.
    """
    return await deliveries.redeliver(call.service, call.caller, webhook_id, delivery_id)
