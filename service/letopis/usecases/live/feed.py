"""The feed as a token sees it.

A cursor is a position and a mark of the entry that stands there. A restore keeps both. If the backup was older than
the cursor, the mark no longer fits, and the reader is told so rather than left to miss entries.
"""

import asyncio
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Language, Value
from letopis.store.feed import line_at, read_scope
from letopis.store.scopes import Scope, in_scope
from letopis.usecases.access import Caller, visible_to
from letopis.usecases.credentials.tokens import live_token
from letopis.usecases.errors import Conflict
from letopis.usecases.live.messages import Stored, messages_of
from letopis.usecases.live.vocabulary import Message, Topic
from letopis.usecases.paging import BAD_CURSOR
from letopis.usecases.service import Service

_CURSOR = re.compile(r"([0-9]{1,18})(\.[0-9a-f]{12})?")
_WINDOW = 500_000
"""The most positions that one query looks through, however few of them the reader may see."""
_SIFTING = 1.0
"""Seconds for which a request looks for its first item before it answers with an empty page."""


class CursorLost(Conflict):
    """The cursor points at an entry that the log no longer has."""


class FeedFilter(Value, frozen=True):
    """Which part of the feed to read."""

    after: Annotated[str, Meta(max_length=200)] | None = None
    """A cursor, or `now` to skip what has happened so far."""
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100
    """The most items on a page."""
    game: UUID | None = None
    """Only this game."""
    tournament: UUID | None = None
    """Only this tournament and its games."""
    types: Annotated[list[Topic], Meta(max_length=64)] = []
    """Only messages with one of these `topics`."""
    wait: Annotated[int, Meta(ge=0, le=30)] = 0
    """Seconds to wait for an item, if there is none yet."""


class FeedItem(Struct, frozen=True):
    """A message at its place in the feed."""

    cursor: str
    """Pass it as `?after=` for what follows this message."""
    message: Message


class FeedPage(Struct, frozen=True):
    """Part of the feed, in the order of commits."""

    items: list[FeedItem]
    """The list, or this page of it."""
    next: str | None
    """`cursor`, or null if the page is empty and the feed ends here."""
    cursor: str
    """Where the page ends. Keep it, and pass it as `?after=` at any time."""


class FeedRange(Struct, frozen=True):
    """The wanted messages of the feed as far as position `reached`, each by its position."""

    messages: dict[int, Message]
    reached: int


async def read_page(service: Service, caller: Caller, wanted: FeedFilter) -> FeedPage:
    began = time.monotonic()
    end = await service.store.feed.sync()
    read = FeedRange({}, end if wanted.after == "now" else await _position(service, wanted.after))
    scope = visible_to(caller.token) & in_scope(wanted.game, wanted.tournament)
    while not read.messages and (read.reached < end or time.monotonic() < began + wanted.wait):
        if read.reached >= end:
            end = await _grown(service, caller, read.reached, began + wanted.wait)
            if end <= read.reached:
                break
        read = await read_range(service, scope, wanted.types, read.reached, end, wanted.limit, caller.language)
        if time.monotonic() > began + wanted.wait + _SIFTING:
            break
    items = [FeedItem(_cursor(at, message.hash), message) for at, message in read.messages.items()]
    cursor = _cursor(read.reached, await _hash_at(service, read.reached))
    return FeedPage(items, cursor if items or read.reached < end else None, cursor)


async def read_range(
    service: Service, scope: Scope, topics: Sequence[str], after: int, end: int, limit: int, language: Language
) -> FeedRange:
    """Reads on from `after` toward `end`, through at most `limit` entries of the streams in `scope`."""
    end = min(end, after + _WINDOW)
    found = await service.store.run(read_scope, scope, after, end, limit)
    rows = [row for row in found if row[-1] is not None]
    stored = [Stored(stream, kind, seq, text.encode()) for _, stream, kind, seq, text in rows]
    messages = {
        row.position: message
        for row, message in zip(rows, await messages_of(service, stored, language), strict=True)
        if message and (not topics or any(topic in topics for topic in message.topics))
    }
    return FeedRange(messages, rows[-1].position if len(rows) == limit or len(rows) < len(found) else end)


async def _grown(service: Service, caller: Caller, after: int, deadline: float) -> int:
    """Waits for the feed to pass `after`, and gives its end. The token may have been revoked meanwhile."""
    while service.store.feed.position <= after and time.monotonic() < deadline and not service.broadcaster.closed:
        with suppress(TimeoutError):
            async with asyncio.timeout(min(1, deadline - time.monotonic())):
                await service.store.feed.wait(after)
    if caller.token:
        await live_token(service, caller.token.id)
    return service.store.feed.position


async def _position(service: Service, cursor: str | None) -> int:
    parts = _CURSOR.fullmatch(cursor or "0")
    if parts is None:
        raise Invalid("after", BAD_CURSOR)
    position = int(parts[1])
    if position == 0:
        return 0
    held = await _hash_at(service, position)
    if held is None or (parts[2] and cursor != _cursor(position, held)):
        raise CursorLost(Phrase("stream.cursor_lost"))
    return position


async def _hash_at(service: Service, position: int) -> str | None:
    line = await service.store.run(line_at, position)
    return None if line is None else sha256(line.encode()).hexdigest()


def _cursor(position: int, entry_hash: str | None) -> str:
    return f"{position}.{entry_hash[:12]}" if entry_hash else "0"
