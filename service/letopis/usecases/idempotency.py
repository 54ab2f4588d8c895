"""Requests that are safe to repeat. A key belongs to its token and its route, and is bound to its first request.

A request that writes entries commits its key with them, and a retry is answered from the log. Any other has its whole
answer kept under the key.
"""

import re
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from hashlib import sha256
from typing import Any, TypeVar
from uuid import UUID, uuid4

import msgspec
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.record.signatures import Signer
from letopis.store.database import Sql
from letopis.store.log import Append, IdempotencyRecord, Repeated
from letopis.usecases.access import Caller, KeyedRequest, Token
from letopis.usecases.errors import Failure, KeyReused
from letopis.usecases.service import Service
from letopis.usecases.uploads import Upload

T = TypeVar("T")

KEY_PATTERN = r"^[!-~]([ -~]{0,253}[!-~])?$(?!\n)"

_NOWHERE = UUID(int=0), 0, 0
_is_key = re.compile(KEY_PATTERN).match
_canonical = msgspec.json.Encoder(order="deterministic").encode


def keyed_request(token: Token, key: str, path: str, body: object, query: object) -> KeyedRequest:
    """Requests are compared as decoded, so a retry may differ in spacing and in the order of its fields.

    Keys outlive an upgrade. A field that a request gains later must be left out of its encoding unless it is given.
    """
    if not _is_key(key):
        raise Invalid("Idempotency-Key", Phrase("request.bad_key"))
    if isinstance(body, Upload):
        request = body.hash.copy()
    else:
        request = sha256(body if isinstance(body, bytes) else _canonical(body))
    # A route that gains its first parameter had no query at all.
    request.update(b"null" if (asked := _canonical(query)) == b"{}" else asked)
    return KeyedRequest(sha256(f"{token.submitter.id}\n{key}\n{path}".encode()).digest(), request.digest())


def new_id(service: Service, caller: Caller) -> UUID:
    """An id that nobody can guess. It is the same for every request under one idempotency key."""
    return UUID(bytes=service.derive("id", caller.keyed.key.hex())[:16], version=4) if caller.keyed else uuid4()


async def commit(
    service: Service,
    caller: Caller,
    *appends: Append,
    also: Sequence[Sql] = (),
    records: Sequence[IdempotencyRecord] = (),
) -> None:
    """Commits the appends with the caller's idempotency key, which then names the entries of the first of them.

    `records` are further keys to commit, such as those of a batch's actions.
    """
    if caller.keyed:
        stream, after, count = (appends[0].stream, appends[0].after, len(appends[0].lines)) if appends else _NOWHERE
        records = [record_of(service, caller.keyed, stream, after + count, count), *records]
    await service.store.log.append(*appends, records=records, also=also)


def record_of(service: Service, keyed: KeyedRequest, stream: UUID, seq: int, count: int = 1) -> IdempotencyRecord:
    """Binds a key to the `count` entries that end at `seq`, and to the key that signs their receipts."""
    signer = bytes.fromhex(service.keys.signer().key.id)
    return IdempotencyRecord(keyed.key, keyed.request, stream.bytes + seq.to_bytes(4) + signer + count.to_bytes(4))


def seqs_in(answer: bytes) -> range:
    """The entries that a record's answer names. One of the first release has no count, and so names none."""
    end = int.from_bytes(answer[16:20]) + 1
    return range(end - int.from_bytes(answer[28:]), end)


def entry_named(keyed: KeyedRequest, record: IdempotencyRecord) -> tuple[UUID, int]:
    """The stream and the `seq` that a key is bound to. Raises `KeyReused` if that was for another request."""
    answer = _first_answer(keyed, record)
    return UUID(bytes=answer[:16]), int.from_bytes(answer[16:20])


async def _no_answer(stream: UUID, seq: int) -> Any:
    """A retry's answer to a write that gives none."""


async def once(
    service: Service,
    caller: Caller,
    write: Callable[[], Awaitable[T]],
    again: Callable[[UUID, int], Awaitable[T]] = _no_answer,
) -> T:
    """Runs `write`, which ends in `commit`. If the key is taken, `again` rebuilds the answer from its entry.

    The key is looked up only when the write does not go through, so a first request pays nothing for it.
    """
    try:
        return await write()
    except Repeated as repeated:
        record = repeated.record
    except (Failure, Invalid):
        found = await service.store.log.recall(caller.keyed.key) if caller.keyed else None
        if found is None:
            raise
        record = found
    assert caller.keyed
    return await again(*entry_named(caller.keyed, record))


async def first_signer(service: Service, caller: Caller, written_at: datetime) -> Signer:
    """The key that signed the first answer to a retried write. A record that does not name it goes by the time."""
    record = await service.store.log.recall(caller.keyed.key) if caller.keyed else None
    return service.keys.former_signer(record.answer[20:28].hex() if record else None, written_at)


async def reserve(service: Service, keyed: KeyedRequest, answer: bytes = b"") -> bytes:
    """Binds a key to its request and an answer, unless it is bound already. Gives the answer that stands."""
    try:
        await service.store.log.append(records=[IdempotencyRecord(keyed.key, keyed.request, answer)])
    except Repeated as repeated:
        return _first_answer(keyed, repeated.record)
    return answer


async def remember(service: Service, keyed: KeyedRequest, answer: Callable[[], Awaitable[bytes]]) -> bytes:
    """The first answer under a key, for a request that writes no entry. It is kept sealed: it may hold a secret."""
    box = SecretBox(service.derive("answers"))
    async with service.lock(keyed.key):
        if record := await service.store.log.recall(keyed.key):
            try:
                return box.decrypt(_first_answer(keyed, record))
            except CryptoError:
                # It was sealed with a secret that has since been lost.
                raise KeyReused(Phrase("request.key_reused")) from None
        return box.decrypt(await reserve(service, keyed, bytes(box.encrypt(await answer()))))


def _first_answer(keyed: KeyedRequest, record: IdempotencyRecord) -> bytes:
    if record.request != keyed.request:
        raise KeyReused(Phrase("request.key_reused"))
    return record.answer
