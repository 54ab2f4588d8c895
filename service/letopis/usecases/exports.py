"""A stream of any kind on its way out to a file, and on its way in from one."""

from collections.abc import AsyncIterator, Sequence
from uuid import UUID

import msgspec
from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid, Value
from letopis.record.audit import audit
from letopis.record.entries import NO_HASH, Broken, Head
from letopis.record.exports import Seal, Section, seal_with, write_seal
from letopis.record.history import History
from letopis.record.photos import names_a_photo
from letopis.record.signatures import PublicKey
from letopis.record.texts import pack, unpack
from letopis.store.database import Sql
from letopis.store.imports import add_seal, read_seal
from letopis.store.log import Append, Ownership
from letopis.store.photos import add_photo, read_photos
from letopis.store.texts import read_texts
from letopis.usecases.service import Service

EXPORT_MEDIA_TYPE = "application/jsonl"
_LINES_AT_ONCE = 2000


class ExportOptions(Value, frozen=True):
    """What an export carries."""

    photos: bool = True
    """Without them the file is smaller, and still verifies."""


class Sealing(Struct, frozen=True):
    """Who sealed an imported stream, and the id that it has where it was made."""

    stream: UUID
    """The id of the game or the tournament."""
    key: PublicKey
    sealed_at: str
    """When it was sealed, as the seal says."""
    trusted: bool
    """Whether the key is this server's own, or one that it was told to trust."""


async def export_stream(
    service: Service, stream: UUID, end: Head | None = None, *, photos: bool = True
) -> AsyncIterator[bytes]:
    """The stream's entries as they stand now, or as far as `end`, and then a seal.

    An imported stream goes out under the seal that it came with: this server cannot vouch for it, and must not seem to.
    """
    log = service.store.log
    if end is None:
        last = await log.head(stream)
        assert last is not None
        end = Head(stream, last.seq, last.digest)
    for after in range(0, end.seq, _LINES_AT_ONCE):
        yield b"\n".join(await log.read(stream, after, min(after + _LINES_AT_ONCE, end.seq))) + b"\n"
    kept = unpack(await service.store.run(read_texts, stream, end.seq))
    has_photos = photos and any(names_a_photo(text.text) for text in kept)
    pictures = await service.store.run(read_photos, stream) if has_photos else {}
    if seal := await imported_seal(service, stream):
        yield seal_with(seal, kept, pictures) + b"\n"
    else:
        yield write_seal(end, kept, service.now(), service.keys.signer(), pictures) + b"\n"


def audited_game(section: Section) -> History:
    """The history of a game that is being imported. Raises `Invalid` at any fault, whoever sealed it."""
    report, history = audit(section, None)
    if history is None or not report.ok:
        raise refusal_of(Broken(report.faults[0].seq, report.faults[0].message))
    return history


def refusal_of(broken: Broken) -> Invalid:
    return Invalid(
        Phrase("audit.file.whole") if broken.seq is None else Phrase("audit.entry", seq=broken.seq), broken.message
    )


def admit(
    stream: UUID, kind: str, lines: Sequence[bytes], seal: Seal, ownership: Ownership
) -> tuple[Append, list[Sql]]:
    """What stores a checked stream, byte for byte, under a new id. The statements must commit with the append."""
    append = Append(stream, kind, 0, NO_HASH, lines, pack(seal.texts), ownership=ownership)
    photos = [add_photo(stream, photo.digest, photo.jpeg) for photo in seal.photos]
    return append, [add_seal(stream, seal_with(seal, ())), *photos]


async def imported_seal(service: Service, stream: UUID) -> Seal | None:
    seal = await service.store.run(read_seal, stream)
    return None if seal is None else msgspec.json.decode(seal, type=Seal)


def sealing(service: Service, seal: Seal) -> Sealing:
    return Sealing(seal.stream, seal.key, seal.time, seal.key in service.keys.trusted_keys())


async def digests_of(service: Service, stream: UUID, person: str) -> list[str]:
    return [text.digest for text in unpack(await service.store.log.texts(stream)) if text.person == person]
