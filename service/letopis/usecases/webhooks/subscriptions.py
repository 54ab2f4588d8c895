"""Making, changing and removing webhooks, and their secrets."""

import asyncio
from base64 import b64encode
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated, Literal
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Language, Value, given_fields
from letopis.store import webhooks as queue
from letopis.store.database import AnyRow, from_row
from letopis.usecases.access import Caller, Token, is_insider, require_reader
from letopis.usecases.credentials.tokens import SPECTATORS
from letopis.usecases.errors import Forbidden, LimitReached, NotFound
from letopis.usecases.idempotency import commit, new_id, once
from letopis.usecases.live.vocabulary import Topic
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.webhooks.addresses import Barred, Guard, parse_url
from letopis.usecases.webhooks.chats import telegram_chat
from letopis.usecases.webhooks.sender import WebhookFormat

MOST_WEBHOOKS = 100
MOST_OF_AN_APP = 10

Url = Annotated[str, Meta(max_length=2000, pattern=r"^[^\x00-\x20\x7f]+$(?!\n)", description="Where to POST.")]
Format = Annotated[
    WebhookFormat, Meta(description="Whole messages as CloudEvents, by default, or their `text` as a chat takes it.")
]
Types = Annotated[
    tuple[Topic, ...], Meta(max_length=64, description="Only messages with one of these `topics`; all if empty.")
]


class NewWebhook(Value, frozen=True):
    """A webhook for what happens from now on. With no game or tournament it covers all that its token reaches."""

    url: Url
    game: UUID | None = None
    """The one game that it covers."""
    tournament: UUID | None = None
    """A tournament, with its games."""
    types: Types = ()
    language: Language = "en"
    """The language of the sentences and the rulings."""
    format: Format | UnsetType = UNSET


class WebhookChange(Value, frozen=True):
    """What to change in a webhook."""

    url: Url | UnsetType = UNSET
    types: Types | UnsetType = UNSET
    language: Language | UnsetType = UNSET
    format: Format | UnsetType = UNSET
    paused: bool | UnsetType = UNSET
    """What happens during a pause is sent after it."""


class NewWebhookSecret(Value, frozen=True):
    """How to replace a secret."""

    overlap_seconds: Annotated[int, Meta(ge=0, le=30 * 86_400)] = 86_400
    """For how long the old secret signs as well."""


class Webhook(Struct, frozen=True, kw_only=True):
    """A receiver of messages."""

    id: UUID
    """The webhook's id."""
    url: str
    """Where messages are sent."""
    game: UUID | None
    """The one game that it covers."""
    tournament: UUID | None
    """The one tournament that it covers, with its games."""
    types: Types
    language: Language
    format: Format
    app: UUID | None
    """The id of the app's token that holds it. Null for an organiser's own."""
    status: Literal["active", "paused", "suspended"]
    """`suspended`: the token that last changed it has lapsed. Any change takes it over."""
    created_at: datetime
    """When it was made."""
    overlap_ends_at: datetime | None
    """Until when the previous secret signs as well."""


class WebhookWithSecret(Webhook, frozen=True, kw_only=True):
    """A webhook with its secret, which no list shows."""

    secret: str
    """For any Standard Webhooks library."""


async def create(service: Service, caller: Caller, new: NewWebhook) -> WebhookWithSecret:
    token, webhook_id = _keeper(caller), new_id(service, caller)
    game, tournament = (new.game, new.tournament) if new.game or new.tournament else (token.game, token.tournament)

    async def write() -> None:
        if new.game and new.tournament:
            raise Invalid("tournament", Phrase("webhook.game_and_tournament"))
        if scope := new.game or new.tournament:
            audience = await service.audience(scope, "game" if new.game else "tournament")
            require_reader(caller, audience)
            if token.role == "app" and not is_insider(token, audience):
                raise Forbidden(Phrase("webhook.beyond_reach"))
        await _check_url(service, new.url, new.format or "cloudevents")
        theirs = await service.store.run(queue.find_webhooks, limit=MOST_WEBHOOKS, organiser=token.organiser)
        if len(theirs) == MOST_WEBHOOKS:
            raise LimitReached(Phrase("webhook.too_many", limit=MOST_WEBHOOKS))
        if token.role == "app" and sum(each.token == token.id for each in theirs) >= MOST_OF_AN_APP:
            raise LimitReached(Phrase("webhook.too_many_of_an_app", limit=MOST_OF_AN_APP))
        row = queue.add_webhook(
            **given_fields(new) | {"game": game, "tournament": tournament},
            id=webhook_id,
            organiser=token.organiser,
            token=token.id,
            created_at=service.now(),
            position=await service.store.feed.sync(),
        )
        await commit(service, caller, also=[row])

    await once(service, caller, write)
    return WebhookWithSecret(**asdict(await get(service, caller, webhook_id)), secret=_secret(service, webhook_id, 1))


async def get(service: Service, caller: Caller, webhook_id: UUID) -> Webhook:
    return _webhook(await stored(service, caller, webhook_id))


async def stored(service: Service, caller: Caller, webhook_id: UUID) -> AnyRow:
    """Raises `NotFound` for another organiser's."""
    token = _keeper(caller)
    organiser = None if token.role == "admin" else token.organiser
    found = await service.store.run(queue.find_webhooks, organiser=organiser, id=webhook_id)
    if not found:
        raise NotFound(Phrase("webhook.unknown"))
    if token.role == "app" and found[0].token != token.id:
        raise Forbidden(Phrase("webhook.not_its_own"))
    return found[0]


async def find(service: Service, caller: Caller, paging: Paging) -> Page[Webhook]:
    token = _keeper(caller)
    whose = {"admin": {}, "app": {"token": token.id}}.get(token.role, {"organiser": token.organiser})
    rows = await service.store.run(queue.find_webhooks, paging.uuid(), paging.limit + 1, **whose)
    return page([_webhook(row) for row in rows], paging, lambda webhook: webhook.id)


async def change(service: Service, caller: Caller, webhook_id: UUID, wanted: WebhookChange) -> Webhook:
    """An app's webhook stays with its token while that works, so that revoking the token still stops it."""
    old = await stored(service, caller, webhook_id)
    if wanted.url or wanted.format:
        await _check_url(service, wanted.url or old.url, wanted.format or old.format)
    token = old.token if old.app and not old.lapsed else caller.signed_in.id
    async with service.store.database.begin() as connection:
        await queue.update_webhook(connection, webhook_id, **given_fields(wanted), token=token)
        await queue.hasten(connection, webhook_id)
    return await get(service, caller, webhook_id)


async def rotate(service: Service, caller: Caller, webhook_id: UUID, rotation: NewWebhookSecret) -> WebhookWithSecret:
    await get(service, caller, webhook_id)
    overlap = timedelta(seconds=rotation.overlap_seconds)
    generation = await service.store.run(queue.next_generation, webhook_id, service.now() + overlap)
    webhook = await get(service, caller, webhook_id)
    return WebhookWithSecret(**asdict(webhook), secret=_secret(service, webhook_id, generation))


async def remove(service: Service, caller: Caller, webhook_id: UUID) -> None:
    await get(service, caller, webhook_id)
    async with service.store.database.begin() as connection:
        await queue.remove(connection, webhook_id)


def secrets_of(service: Service, webhook: AnyRow) -> list[str]:
    """Those that sign at present."""
    overlapping = webhook.overlap_ends_at and service.now() < webhook.overlap_ends_at
    return [_secret(service, webhook.id, webhook.generation - back) for back in ((0, 1) if overlapping else (0,))]


def _secret(service: Service, webhook_id: UUID, generation: object) -> str:
    return "whsec_" + b64encode(service.derive("webhook", webhook_id, generation)).decode()


async def _check_url(service: Service, text: str, format: WebhookFormat) -> None:
    """Only an early warning, since each delivery checks again. A name that does not resolve today may tomorrow."""
    url = parse_url(text)
    if format == "telegram":
        telegram_chat(text)
    try:
        with suppress(OSError):
            async with asyncio.timeout(2):
                await Guard(service.settings.webhook_networks).addresses_of(url)
    except Barred as barred:
        raise Invalid("url", barred.args[0]) from None


def _keeper(caller: Caller) -> Token:
    """The caller's token, if it may have webhooks. Anybody may have been handed a spectators' link."""
    token = caller.signed_in
    if token.role not in ("admin", "organiser", "app") or (token.role, token.name) == ("app", SPECTATORS):
        raise Forbidden(Phrase("webhook.not_for_you"))
    return token


def _webhook(row: AnyRow) -> Webhook:
    status = "suspended" if row.lapsed else "paused" if row.paused else "active"
    return from_row(Webhook, row, types=tuple(row.types), app=row.token if row.app else None, status=status)
