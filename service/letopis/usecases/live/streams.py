"""A game's or a tournament's messages as server-sent events, and the tickets with which a browser opens them."""

import asyncio
import hmac
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Literal
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Language, Value
from letopis.store.database import DatabaseAway
from letopis.usecases.access import Audience, Caller, Token, missing, require_reader
from letopis.usecases.credentials.tokens import live_token
from letopis.usecases.errors import Unauthorized, Unavailable
from letopis.usecases.live.broadcaster import HEARTBEAT, Listener
from letopis.usecases.live.messages import read_messages
from letopis.usecases.service import Service

Kind = Literal["game", "tournament"]
_Tell = Callable[[Listener, int], Awaitable[tuple[bytes, int]]]
"""Gives a listener some of the events that follow a `seq`, and the `seq` that they reach."""

TICKET_SECONDS = 60
MOST_STREAMS = 10_000
_CROWD = 10
_SPREAD_EACH = 0.02
_WAVE = 0.25
_HEARTBEAT = b": alive\n\n"

_encode = msgspec.json.Encoder().encode


class StreamStart(Value, frozen=True):
    """Where a stream begins, and what a browser cannot say in headers."""

    after: Annotated[int, Meta(ge=0, le=2**31 - 1)] = 0
    """Begin after this `seq`. `Last-Event-ID` overrides it."""
    ticket: Annotated[str, Meta(max_length=200)] | None = None
    """Stands for a token, for `EventSource`."""
    language: Language | None = None
    """Overrides `Accept-Language`."""
    brief: bool = False
    """For a page that reads again when anything changes: an event's `data` is only `{"seq": N}`, and one event may
    stand for several entries. A crowd of onlookers hears it spread over a second for each fifty of them."""


class StreamTicket(Struct, frozen=True):
    """Leave to open one stream within a minute. The stream then lasts as long as the token that asked."""

    ticket: str
    """Send it as `?ticket=`."""
    url: str
    """The stream's path, with the ticket."""
    expires_at: datetime
    """Until when it opens the stream."""


async def issue_ticket(service: Service, caller: Caller, kind: Kind, stream: UUID) -> StreamTicket:
    require_reader(caller, await service.audience(stream, kind))
    expiry = int(service.now().timestamp()) + TICKET_SECONDS
    claims = f"{caller.signed_in.id.hex}.{expiry}"
    ticket = f"{claims}.{_signature(service, stream, claims)}"
    return StreamTicket(ticket, f"/v1/{kind}s/{stream}/stream?ticket={ticket}", datetime.fromtimestamp(expiry, UTC))


async def open_stream(
    service: Service, caller: Caller, kind: Kind, stream: UUID, start: StreamStart, last_event_id: str | None
) -> AsyncIterator[bytes]:
    """Whatever can be refused is refused here, before the answer begins."""
    token = await _holder(service, stream, start.ticket) if start.ticket else caller.token
    head = await service.store.log.head(stream)
    if head is None or head.kind != kind:
        raise missing(stream)
    require_reader(Caller(token), Audience.of(stream, head.ownership))

    field, after = ("Last-Event-ID", _seq(last_event_id)) if last_event_id else ("after", start.after)
    if after > head.seq:
        raise Invalid(field, Phrase("stream.beyond_end", last=head.seq))
    if service.broadcaster.listening >= MOST_STREAMS:
        raise Unavailable(Phrase("stream.too_many", limit=MOST_STREAMS))
    if start.brief:
        is_onlooker = token is None or token.role == "app" or (token.role, kind) == ("player", "tournament")
        tell = partial(_news, is_onlooker)
    else:
        tell = partial(_messages, service, kind, start.language or caller.language)
    return _listen(service, stream, token, after, tell)


async def _listen(service: Service, stream: UUID, token: Token | None, after: int, tell: _Tell) -> AsyncIterator[bytes]:
    joined = False
    with service.broadcaster.listener(stream, token.id if token else None) as listener:
        yield _HEARTBEAT
        while not listener.dismissed:
            listener.woken.clear()
            try:
                if not joined:
                    await service.broadcaster.join(listener.channel)
                    joined = True
                elif after < listener.channel.head:
                    events, after = await tell(listener, after)
                    if not events or listener.dismissed:
                        return
                    yield events
                else:
                    await listener.woken.wait()
                    if after >= listener.channel.head:
                        yield _HEARTBEAT
            except DatabaseAway:
                # Closing would send `EventSource` back for a 503, and at that it gives up for good.
                yield _HEARTBEAT
                await asyncio.sleep(1)


async def _messages(
    service: Service, kind: Kind, language: Language, listener: Listener, after: int
) -> tuple[bytes, int]:
    async def render(after: int, until: int) -> list[bytes]:
        messages = await read_messages(service, listener.channel.stream, kind, after, until, language)
        return [b"id: %d\ndata: %b\n\n" % (message.seq, _encode(message)) for message in messages]

    frames = await service.broadcaster.frames(listener.channel, language, after, render)
    return b"".join(frames), after + len(frames)


async def _news(is_onlooker: bool, listener: Listener, _after: int) -> tuple[bytes, int]:
    """Those who hear at the same moment also ask at the same moment, and a table's post would wait behind them all."""
    channel = listener.channel
    if is_onlooker and len(channel.listeners) > _CROWD:
        await listener.rest(_until_a_wave(len(channel.listeners)))
    return b'id: %d\ndata: {"seq":%d}\n\n' % (channel.head, channel.head), channel.head


def _until_a_wave(crowd: int) -> float:
    """Seconds for an onlooker to wait. They go in waves, since those who ask together share one look at the log."""
    wait = random.uniform(0, min(HEARTBEAT - _WAVE, crowd * _SPREAD_EACH))
    return wait + -(time.monotonic() + wait) % _WAVE


async def _holder(service: Service, stream: UUID, ticket: str) -> Token:
    claims, _, signature = ticket.rpartition(".")
    if not hmac.compare_digest(signature.encode(), _signature(service, stream, claims).encode()):
        raise Unauthorized(Phrase("stream.wrong_ticket"))
    token_id, expiry = claims.split(".")
    if int(expiry) < service.now().timestamp():
        raise Unauthorized(Phrase("stream.ticket_expired"))
    return await live_token(service, UUID(token_id))


def _signature(service: Service, stream: UUID, claims: str) -> str:
    return service.derive("ticket", stream, claims)[:16].hex()


def _seq(header: str) -> int:
    if not (header.isascii() and header.isdigit() and len(header) < 11):
        raise Invalid("Last-Event-ID", Phrase("stream.bad_event_id"))
    return int(header)
