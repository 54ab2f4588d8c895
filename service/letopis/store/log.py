"""The append-only log: streams of opaque lines, written by compare-and-set through one group-commit writer."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal, assert_never
from uuid import UUID

import msgspec
from msgspec import Struct
from sqlalchemy import Executable, exc, select, update

from letopis.store import tables
from letopis.store.database import Connection, Database, DatabaseAway, Fetch, Sql, fetch, prepared
from letopis.store.lookups import Lookup
from letopis.store.recent import RecentLines
from letopis.store.runs import read_lines
from letopis.store.scopes import under
from letopis.store.texts import read_texts

logger = logging.getLogger(__name__)

_SMALL_GROUP, _LARGEST_GROUP = 4, 256
_SPELL = 0.1
_APPEND = "SELECT append_writes($1::jsonb, $2::bytea)"
_RECALL = "SELECT key, request, answer FROM memos WHERE key = ANY ($1::bytea[])"
_HEADS = "SELECT id, kind, seq, digest, owner, public, parent FROM streams WHERE id = ANY ($1::uuid[])"
_OWNERSHIPS = "SELECT id, owner, public, parent FROM streams WHERE id = ANY ($1::uuid[]) AND kind = $2"

_Outcome = Literal["written", "conflict", "repeated"]


class Ownership(Struct, frozen=True):
    """Whose a stream is on this server, whether anyone may read it, and the stream that it is part of.

    This stays outside the chain, because an imported stream keeps its bytes but belongs to its importer.
    """

    owner: UUID | None = None
    public: bool = False
    parent: UUID | None = None


class StreamHead(Struct, frozen=True):
    """A stream's last entry: its number, and the SHA-256 of its line in hex."""

    kind: str
    seq: int
    digest: str
    ownership: Ownership


class Append(Struct, frozen=True):
    """Lines to follow entry `after`, whose hash is `prev`. With `after` 0 they begin a stream of this `ownership`.

    `texts` are stored beside the lines, by digest. The texts named in `erase` are deleted in the same commit.
    """

    stream: UUID
    kind: str
    after: int
    prev: str
    lines: Sequence[bytes]
    texts: Mapping[str, str] = {}
    erase: Sequence[str] = ()
    ownership: Ownership = Ownership()
    tokens: Sequence[Mapping[str, object]] = ()
    """Rows of the tokens that come with a new game. Here they commit with a group, and need no transaction apart."""
    text_seqs: Mapping[str, int] = {}
    """By digest, the entry that a text came with. One that is left out counts as the first line's."""


class IdempotencyRecord(Struct, frozen=True):
    """An idempotency key, a digest of the request that used it, and what is needed to answer that request again."""

    key: bytes
    request: bytes
    answer: bytes


class HeadMoved(Exception):
    """A stream's head is not the one that the append was built on. Nothing was written."""


class Repeated(Exception):
    """An idempotency key has been used, as `record` tells. Nothing was written."""

    def __init__(self, record: IdempotencyRecord) -> None:
        super().__init__("the idempotency key has been used")
        self.record = record


class _Write(Struct, gc=False):
    """What must commit together, as the database function `append_writes` takes it."""

    json: bytes
    content: bytes


class _Waiting(Struct):
    write: _Write
    outcome: asyncio.Future[_Outcome]


class Log:
    """Reads and appends. `run` is the writer, and `on_commit` is called after each commit of its."""

    def __init__(self, database: Database, recent: RecentLines, on_commit: Callable[[], None]) -> None:
        self._database = database
        self._recent = recent
        self._on_commit = on_commit
        self._heads = Lookup(database, _HEADS)
        self._queue: deque[_Waiting] = deque()
        self._queued = asyncio.Event()
        self._group_size = _LARGEST_GROUP

    async def append(
        self, *appends: Append, records: Sequence[IdempotencyRecord] = (), also: Sequence[Executable] = ()
    ) -> None:
        """Commits the appends, the idempotency records and the statements in `also`: all of them, durably, or none.

        Raises `Repeated` if any record's key is taken, and else `HeadMoved` if any head has moved.
        """
        write = _encode(appends, records)
        if also:
            outcome = await self._commit_alone(write, also)
        else:
            waiting = _Waiting(write, asyncio.get_running_loop().create_future())
            self._queue.append(waiting)
            self._queued.set()
            outcome = await waiting.outcome
        match outcome:
            case "written":
                for each in appends:
                    self._recent.add(each.stream, each.after, each.prev, each.lines)
            case "conflict":
                raise HeadMoved
            case "repeated":
                raise await self._repeated(records)
            case _:
                assert_never(outcome)

    async def append_all(
        self, pieces: AsyncIterator[tuple[Append, Sequence[Sql]]], records: Sequence[IdempotencyRecord]
    ) -> None:
        """Like `append`, for new streams that are too large to hold: each piece is sent as it is made."""
        async with self._database.begin(patience=None) as connection:
            append_writes = await prepared(connection, _APPEND)
            try:
                [outcome] = await _send(append_writes, [_encode([], records)])
            except exc.IntegrityError:
                # Another process has just committed the same import.
                outcome = "repeated"
            if outcome == "written":
                async for append, statements in pieces:
                    if await _send(append_writes, [_encode([append], ())]) != ["written"]:
                        raise HeadMoved
                    for statement in statements:
                        await connection.execute(statement)
        if outcome == "repeated":
            raise await self._repeated(records)
        self._on_commit()

    async def recall(self, key: bytes) -> IdempotencyRecord | None:
        """The record that was stored under an idempotency key."""
        return (await self.recall_all([key])).get(key)

    async def recall_all(self, keys: Sequence[bytes]) -> dict[bytes, IdempotencyRecord]:
        """By key, the records of those of the keys that are taken."""
        if not keys:
            return {}
        async with self._database.connect() as connection:
            return {row[0]: IdempotencyRecord(*row) for row in await fetch(connection, _RECALL, [*keys])}

    async def head(self, stream: UUID) -> StreamHead | None:
        row = await self._heads.row(stream)
        return None if row is None else StreamHead(row[0], row[1], row[2].hex(), Ownership(*row[3:]))

    async def read(self, stream: UUID, after: int = 0, until: int | None = None) -> list[bytes]:
        """The lines with `after < seq <= until`, in order."""
        async with self._database.connect() as connection:
            return await read_lines(connection, stream, after, until)

    async def texts(self, stream: UUID) -> dict[str, str]:
        """The stream's texts that have not been erased, by digest."""
        async with self._database.connect() as connection:
            return await read_texts(connection, stream)

    async def run(self) -> None:
        """Sends, as one statement and so one flush to disk, whatever queued while the last statement ran."""
        failing = False
        while await self._queued.wait():
            try:
                await self._write_for_a_spell()
                failing = False
            except DatabaseAway as away:
                if not failing:
                    logger.warning("Writes are failing. %s", away)
                failing = True
                # Those behind would each wait out a timeout of their own to learn the same.
                self._settle([DatabaseAway(*away.args) for _ in self._queue])

    async def _repeated(self, records: Sequence[IdempotencyRecord]) -> Repeated:
        """With the stored record of the first of these keys that is taken."""
        taken = await self.recall_all([record.key for record in records])
        return Repeated(next(taken[record.key] for record in records if record.key in taken))

    async def _write_for_a_spell(self) -> None:
        """Keeps one connection for many groups: taking it from the pool costs as much as a statement does."""
        try:
            async with self._database.connect() as connection:
                append_writes = await prepared(connection, _APPEND)
                end = asyncio.get_running_loop().time() + _SPELL
                while group := await self._next_group(end):
                    outcomes = await _send(append_writes, group)
                    # Clients that are all answered at once all come back at once, and then this process and the
                    # database wait for each other by turns. In two halves, one is decided while the other commits.
                    self._group_size = min(max((len(self._queue) + 1) // 2, _SMALL_GROUP), _LARGEST_GROUP)
                    self._settle(outcomes)
                    self._on_commit()
        except DatabaseAway:
            raise
        except Exception:
            # One bad write fails the whole statement, and must fail nobody else.
            for write in self._front():
                try:
                    self._settle([await self._commit_alone(write)])
                except DatabaseAway:
                    raise
                except Exception as error:
                    self._settle([error])

    async def _next_group(self, deadline: float) -> list[_Write]:
        """The writes at the front of the queue, or none once the loop's clock has passed the deadline."""
        if asyncio.get_running_loop().time() > deadline:
            return []
        if not self._queue:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(deadline):
                    await self._queued.wait()
        return self._front()

    def _front(self) -> list[_Write]:
        return [waiting.write for waiting in islice(self._queue, self._group_size)]

    def _settle(self, results: Sequence[_Outcome | Exception]) -> None:
        """Answers those at the front of the queue."""
        for result in results:
            outcome = self._queue.popleft().outcome
            if outcome.done():
                continue
            if isinstance(result, Exception):
                outcome.set_exception(result)
            else:
                outcome.set_result(result)
        if not self._queue:
            self._queued.clear()

    async def _commit_alone(self, write: _Write, also: Sequence[Executable] = ()) -> _Outcome:
        try:
            return await self._transact(write, also)
        except exc.IntegrityError:
            # Another process took the key or began the stream in the same instant. A second look sees which.
            return await self._transact(write, also)

    async def _transact(self, write: _Write, also: Sequence[Executable]) -> _Outcome:
        async with self._database.begin() as connection:
            [outcome] = await _send(await prepared(connection, _APPEND), [write])
            if outcome == "written":
                for statement in also:
                    await connection.execute(statement)
        self._on_commit()
        return outcome


async def ownerships(connection: Connection, streams: Collection[UUID], kind: str) -> dict[UUID, Ownership]:
    """Of those of the streams that exist and are of this kind."""
    rows = await fetch(connection, _OWNERSHIPS, [*streams], kind) if streams else ()
    return {id: Ownership(*ownership) for id, *ownership in rows}


def publicity(stream: UUID) -> Sql:
    """Makes a game public, or a tournament with its games. It locks them in the order that the writer does."""
    id = tables.streams.c.id
    locked = select(id).where(under(stream)).order_by(id).with_for_update(key_share=True).correlate(None)
    return update(tables.streams).where(id.in_(locked)).values(public=True)


def _encode(appends: Sequence[Append], records: Sequence[IdempotencyRecord]) -> _Write:
    if len(appends) > 1 and len({append.stream for append in appends}) < len(appends):
        raise ValueError("a write has one append for each stream")
    parts, contents = [], []
    for append in appends:
        contents.append(content := b"\n".join(append.lines))
        if not content or content.count(b"\n") >= len(append.lines):
            raise ValueError("an append has at least one line, and no line has a line break")
        parts.append({**msgspec.structs.asdict(append), "lines": None, "bytes": len(content)})
    return _Write(msgspec.json.encode({"appends": parts, "memos": records}), b"".join(contents))


async def _send(append_writes: Fetch, writes: Sequence[_Write]) -> list[_Outcome]:
    json, content = b",".join([each.json for each in writes]), b"".join([each.content for each in writes])
    [(outcomes,)] = await append_writes(f"[{json.decode()}]", content)
    return list(outcomes)
