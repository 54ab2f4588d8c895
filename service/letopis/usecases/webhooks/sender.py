"""One attempt to hand a message over: signed to Standard Webhooks, and sent to a checked address."""

import asyncio
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Literal, NamedTuple
from uuid import UUID

import httpx
import msgspec
import standardwebhooks
from msgspec import Struct

from letopis.usecases.live.vocabulary import Message, Topic, TournamentMessage
from letopis.usecases.webhooks.addresses import Address, Barred, Guard
from letopis.usecases.webhooks.chats import Chat, chat_body

MEDIA_TYPE = "application/cloudevents+json"

WebhookFormat = Literal["cloudevents", Chat]


class CloudEvent(Struct, frozen=True, kw_only=True):
    """The body of a webhook: a message in a CloudEvents 1.0 envelope."""

    specversion: Literal["1.0"]
    """The version of CloudEvents."""
    id: str
    """Also the `webhook-id` header. It is the same at every attempt."""
    source: str
    """The path of the game or the tournament."""
    type: Topic
    time: datetime
    """When the entry was made."""
    sequence: str
    """The message's `seq`, padded with zeros so that it sorts as text."""
    datacontenttype: Literal["application/json"]
    """The media type of `data`."""
    data: Message


class Ping(Struct, frozen=True, tag_field="kind", tag="ping"):
    """What a webhook is sent when somebody tests it. No log holds it."""

    webhook: UUID
    """The webhook's id."""
    text: str
    """A sentence that says so, in the webhook's language."""
    topics: tuple[Literal["ping"], ...] = ("ping",)
    """So that a receiver which tests `topics` passes it by."""


class PingEvent(Struct, frozen=True, kw_only=True):
    """A ping in a CloudEvents 1.0 envelope."""

    specversion: Literal["1.0"] = "1.0"
    """The version of CloudEvents."""
    id: str
    """Also the `webhook-id` header."""
    source: str
    """The path of the webhook."""
    type: Literal["ping"] = "ping"
    """Tells it from a message."""
    time: datetime
    """When it was sent."""
    datacontenttype: Literal["application/json"] = "application/json"
    """The media type of `data`."""
    data: Ping


class Parcel(NamedTuple):
    """An event as one webhook takes it."""

    url: str
    id: str
    media_type: str
    body: bytes

    @classmethod
    def of(cls, event: CloudEvent | PingEvent, url: str, format: WebhookFormat) -> "Parcel":
        if format == "cloudevents":
            return cls(url, event.id, MEDIA_TYPE, msgspec.json.encode(event))
        lines = [event.data.text, *(event.data.particulars if isinstance(event.data, TournamentMessage) else ())]
        return cls(url, event.id, "application/json", msgspec.json.encode(chat_body(format, url, lines)))


class DeliveryAttempt(Struct, frozen=True):
    """One try at a delivery."""

    time: datetime
    """When it began."""
    milliseconds: int
    """How long it took."""
    status: int | None
    """The receiver's HTTP status, if it answered."""
    error: str | None
    """Why the attempt failed; null if it did not."""


def cloud_event(message: Message) -> CloudEvent:
    return CloudEvent(
        specversion="1.0",
        # After a restore from an old backup a seq may be given anew, and must not pass for a repeat.
        id=f"{message.stream}_{message.seq}_{message.hash[:8]}",
        source=f"/v1/{message.kind}s/{message.stream}",
        type=message.type,
        time=message.time,
        sequence=f"{message.seq:010}",
        datacontenttype="application/json",
        data=message,
    )


def seconds_asked(retry_after: str, now: datetime) -> float:
    """The header holds seconds or a date. Anything else asks for nothing."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        until = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return max((until.replace(tzinfo=until.tzinfo or UTC) - now).total_seconds(), 0)


class Sender:
    """Follows no redirect, uses no proxy, keeps no cookie, and reads nothing of an answer but its head."""

    def __init__(self, guard: Guard, timeout: float) -> None:
        self._guard = guard
        self._timeout = timeout

    async def send(self, parcel: Parcel, secrets: Sequence[str]) -> tuple[DeliveryAttempt, float]:
        """How it went, and for how many seconds the receiver asks to be left alone."""
        url, event_id, media_type, body = parcel
        now, began = datetime.now(UTC), time.monotonic()
        signatures = (standardwebhooks.Webhook(secret).sign(event_id, now, body.decode()) for secret in secrets)
        headers = {
            "content-type": media_type,
            "user-agent": "Letopis",
            "webhook-id": event_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": " ".join(signatures),
        }
        status, error, asked = None, None, 0.0
        try:
            async with asyncio.timeout(self._timeout):
                response = await self._post(httpx.URL(url), headers, body)
            status, asked = (
                response.status_code,
                seconds_asked(response.headers.get("retry-after", ""), datetime.now(UTC)),
            )
            if not 200 <= status < 300:
                error = f"The receiver answered {status}."
        except TimeoutError:
            error = f"The receiver did not answer within {self._timeout:g} s."
        except Barred as barred:
            error = f"Nothing was sent: {barred}."
        except httpx.ConnectError as failure:
            error = f"The receiver could not be reached: {failure}."
        except httpx.TransportError:
            # The library's own words would quote what the other end said.
            error = "The receiver hung up, or did not answer in HTTP."
        except OSError:
            error = "The receiver's name could not be resolved."
        return DeliveryAttempt(now, round((time.monotonic() - began) * 1000), status, error), asked

    @cached_property
    def _transport(self) -> httpx.AsyncHTTPTransport:
        # A kept connection is known by its address, so another name's request could use it with no certificate checked.
        return httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=None, max_keepalive_connections=0))

    async def _post(self, url: httpx.URL, headers: dict[str, str], body: bytes) -> httpx.Response:
        *others, last = addresses = await self._guard.addresses_of(url)
        for address in others:
            try:
                return await self._post_to(address, url, headers, body, self._timeout / len(addresses))
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return await self._post_to(last, url, headers, body, None)

    async def _post_to(
        self, address: Address, url: httpx.URL, headers: dict[str, str], body: bytes, to_connect: float | None
    ) -> httpx.Response:
        request = httpx.Request(
            "POST",
            url.copy_with(host=str(address)),
            headers=headers | {"host": url.netloc.decode()},
            content=body,
            extensions={"sni_hostname": url.raw_host.decode(), "timeout": {"connect": to_connect}},
        )
        response = await self._transport.handle_async_request(request)
        await response.aclose()
        return response
