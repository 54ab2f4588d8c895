"""The export file: JSON Lines that hold a stream's entries byte for byte, and then a signed seal.

A file may hold several streams one after another, as a tournament with its games does.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import chain
from typing import Annotated, Literal
from uuid import UUID

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.phrases import Phrase
from letopis.engine.values import Value
from letopis.record.entries import FORMAT, Broken, ChainLink, Hash, Head, Seq, encode_line, follow, read_entry
from letopis.record.photos import SealedPhoto, text_of
from letopis.record.signatures import PublicKey, Signature, Signer
from letopis.record.texts import Erasable, digest_of, digests_in


class Seal(Value, frozen=True, omit_defaults=True, tag="seal"):
    """The last line of a stream's export. It signs where the stream ends, and carries what is not erased."""

    format: Literal[1]
    stream: UUID
    entries: Seq
    prev: Hash
    time: Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$(?!\n)")]
    """When it was sealed."""
    key: PublicKey
    signature: Signature
    texts: tuple[Erasable, ...]
    photos: tuple[SealedPhoto, ...] = ()


_SEAL_START = b'{"type":"seal"'
_SEAL = msgspec.json.Decoder(Seal)
_LINK = msgspec.json.Decoder(ChainLink)


def write_seal(
    head: Head, texts: Iterable[Erasable], time: datetime, signer: Signer, photos: Mapping[str, bytes] = {}
) -> bytes:
    """The line that closes the export of a stream which ends at `head`."""
    when = f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    signature = signer.sign(_seal_message(head, when))
    return seal_with(Seal(FORMAT, head.stream, head.seq, head.hash, when, signer.key, signature, ()), texts, photos)


def seal_with(seal: Seal, texts: Iterable[Erasable], photos: Mapping[str, bytes] = {}) -> bytes:
    """The line of a seal that carries these texts and their photos. The chain vouches for each: any may be absent."""
    kept = tuple(sorted(texts, key=lambda text: text.digest))
    shown = tuple(SealedPhoto(text.digest, photos[text.digest]) for text in kept if text.digest in photos)
    return encode_line(replace(seal, texts=kept, photos=shown))


def _seal_message(head: Head, time: str) -> bytes:
    return f"letopis seal 1\n{head.stream}\n{head.seq}\n{head.hash}\n{time}".encode()


class Section:
    """One stream of an export. Iterating yields its entries' lines, once, and raises `Broken` at the first fault.

    Only the seal vouches for the last entry, so believe nothing before the iteration has ended. Whether the seal's
    key deserves trust is for the caller to say.
    """

    def __init__(self, first: bytes, rest: Iterator[bytes]) -> None:
        if _is_seal(first):
            raise Broken(1, Phrase("audit.chain.no_entries"))
        self.first = first
        self.head = Head(read_entry(_LINK, first, 1).stream)
        self.erased = 0
        self._seal: Seal | None = None
        self._lines = self._read(chain([first], rest))

    def __iter__(self) -> Iterator[bytes]:
        return self._lines

    def finish(self) -> Seal:
        """Checks whatever is still unread, and returns the seal."""
        for _ in self._lines:
            pass
        assert self._seal is not None, "a broken section was read again"
        return self._seal

    def _read(self, lines: Iterator[bytes]) -> Iterator[bytes]:
        digests: set[str] = set()
        for line in lines:
            if _is_seal(line):
                self._seal = _checked_seal(line, self.head, digests)
                self.erased = len(digests) - len(self._seal.texts)
                return
            self.head = follow(self.head, read_entry(_LINK, line, self.head.seq + 1), line)
            digests.update(digests_in(line))
            yield line
        raise Broken(self.head.seq, Phrase("audit.chain.no_seal"))


def read_export(lines: Iterable[bytes]) -> Iterator[Section]:
    """The streams of an export, holding one line at a time. Raises `Broken`.

    What mail and editors add around the lines is let through: a byte order mark, CRLF, blank lines.
    """
    bare = (kept for line in lines if (kept := line.removeprefix(b"\xef\xbb\xbf").strip()))
    seen: set[UUID] = set()
    for first in bare:
        try:
            section = Section(first, bare)
        except Broken as broken:
            raise Broken(None, Phrase("audit.chain.trailing", fault=broken.detail)) if seen else broken from None
        if section.head.stream in seen:
            raise Broken(None, Phrase("audit.chain.goes_on", id=section.head.stream))
        seen.add(section.head.stream)
        yield section
        section.finish()
    if not seen:
        raise Broken(None, Phrase("audit.chain.empty"))


def _is_seal(line: bytes) -> bool:
    # Nothing hashes a seal's own bytes, so one that a tool has spaced out is still a seal.
    return line[:32].replace(b" ", b"").startswith(_SEAL_START)


def _checked_seal(line: bytes, head: Head, digests: set[str]) -> Seal:
    try:
        seal = _SEAL.decode(line)
    except ValueError as error:
        raise Broken(head.seq, Phrase("audit.seal.unreadable", english=error)) from None
    if not seal.key.signed(_seal_message(Head(seal.stream, seal.entries, seal.prev), seal.time), seal.signature):
        raise Broken(head.seq, Phrase("audit.seal.changed"))
    if seal.stream != head.stream:
        raise Broken(head.seq, Phrase("audit.seal.other_stream", id=seal.stream))
    if seal.entries != head.seq:
        first = min(seal.entries, head.seq) + 1
        raise Broken(first, Phrase("audit.seal.miscounts", sealed=seal.entries, held=head.seq))
    if seal.prev != head.hash:
        raise Broken(head.seq, Phrase("audit.seal.other_hash"))
    if len({text.digest for text in seal.texts}) < len(seal.texts):
        raise Broken(head.seq, Phrase("audit.seal.text_twice"))
    for text in seal.texts:
        if text.digest not in digests or text.digest != digest_of(text.salt, text.person, text.text):
            raise Broken(head.seq, Phrase("audit.seal.strange_text", digest=text.digest))
    named = {text.digest: text.text for text in seal.texts}
    for photo in seal.photos:
        if named.pop(photo.digest, None) != text_of(photo.jpeg):
            raise Broken(head.seq, Phrase("audit.seal.strange_photo", digest=photo.digest))
    return seal
