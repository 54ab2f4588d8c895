"""The envelope of every entry, and the hash chain that ties the entries of a stream together.

An entry is one line of compact JSON. Those bytes are what is stored, hashed and exported: nothing re-encodes them.
"""

from datetime import datetime
from hashlib import sha256
from typing import Annotated, Generic, Literal, TypeVar
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Value

Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)", description="A SHA-256 hash, in hex.")]
Seq = Annotated[int, Meta(ge=1, le=2**31 - 1, description="An entry's number in its stream, from 1.")]
Role = Literal["admin", "organiser", "judge", "scorekeeper", "seat", "player", "app", "service"]

FORMAT: Literal[1] = 1
NO_HASH = "0" * 64
"""What the first entry of a stream names as the hash before it."""

Body = TypeVar("Body")


class Submitter(Value, frozen=True):
    """Whose token sent an entry. `id` names the token, and is no secret."""

    role: Role
    """The token's role."""
    id: Id
    """The token's id."""


class Stamp(Value, frozen=True):
    """What the service knows of a request and the pure core cannot: when it came, from whom, and fresh randomness."""

    time: datetime
    submitter: Submitter
    entropy: bytes


class Entry(Value, Generic[Body], frozen=True):
    """One entry of a stream. `actor` is the seat or player who acted, and null when an official did."""

    format: Literal[1]
    """The version of the entry's format."""
    stream: UUID
    """The id of the game or the tournament."""
    seq: Seq
    prev: Hash
    time: Annotated[datetime, Meta(tz=True)]
    """When the entry was made."""
    actor: Id | None
    """The seat or the player that the entry is on behalf of."""
    submitter: Submitter
    body: Body


class Head(Value, frozen=True):
    """Where a stream ends: the number and the hash of its last entry. `Head(stream)` is an empty stream."""

    stream: UUID
    seq: int = 0
    hash: str = NO_HASH

    def after(self, line: bytes) -> "Head":
        """The head once `line` is appended."""
        return Head(self.stream, self.seq + 1, sha256(line).hexdigest())


class Broken(Exception):
    """A record that does not agree with itself. `seq` is the entry at which that shows, when there is one."""

    def __init__(self, seq: int | None, message: Phrase) -> None:
        self.seq = seq
        self.message = message
        self.detail = Phrase("audit.at", seq=seq, message=message)
        super().__init__(self.detail)


class ChainLink(Struct, frozen=True, gc=False):
    """The part of an entry that ties it into its chain."""

    format: int
    stream: UUID
    seq: int
    prev: str


_encode = msgspec.json.Encoder().encode


def encode_line(value: object) -> bytes:
    """Compact JSON. It may hold Unicode's other line breaks bare, but many readers would split the line at them."""
    line = _encode(value)
    if not line.isascii():
        for character in "\x85\u2028\u2029":
            line = line.replace(character.encode(), b"\\u%04x" % ord(character))
    return line


def write_entry(head: Head, stamp: Stamp, actor: str | None, body: object) -> bytes:
    """The line that follows `head`."""
    return encode_line(Entry(FORMAT, head.stream, head.seq + 1, head.hash, stamp.time, actor, stamp.submitter, body))


def read_entry(decoder: msgspec.json.Decoder[Body], line: bytes, seq: int) -> Body:
    """Decodes a line that should be entry `seq`, or raises `Broken`."""
    try:
        return decoder.decode(line)
    except (ValueError, RecursionError) as error:
        raise Broken(seq, Phrase("audit.chain.unreadable", english=error)) from None


def follow(head: Head, link: ChainLink | Entry[Body], line: bytes) -> Head:
    """The head after `line`, which was decoded as `link`. Raises `Broken` unless the line comes right after `head`."""
    seq = head.seq + 1
    if link.format != FORMAT:
        raise Broken(seq, Phrase("audit.chain.newer_format", format=link.format))
    if link.stream.int != head.stream.int:
        raise Broken(seq, Phrase("audit.chain.other_stream", id=link.stream))
    if link.seq != seq:
        raise Broken(seq, Phrase("audit.chain.misplaced", found=link.seq))
    if link.prev != head.hash:
        raise Broken(max(head.seq, 1), Phrase("audit.chain.changed", seq=seq))
    return head.after(line)
