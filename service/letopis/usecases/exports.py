"""A stream of any kind on its way out to a file, and the seal that an imported one keeps."""

from collections.abc import AsyncIterator
from uuid import UUID

import msgspec
from msgspec import Struct

from letopis.engine.values import Value
from letopis.record.entries import Head
from letopis.record.exports import Seal, seal_with, write_seal
from letopis.record.photos import names_a_photo
from letopis.record.signatures import PublicKey
from letopis.record.texts import unpack
from letopis.store.imports import read_seal
from letopis.store.photos import read_photos
from letopis.store.runs import runs_of
from letopis.store.texts import read_texts
from letopis.usecases.service import Service

EXPORT_MEDIA_TYPE = "application/jsonl"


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
    async for lines in runs_of(service.store.database, stream, end.seq):
        yield b"\n".join([*lines, b""])
    kept = unpack(await service.store.run(read_texts, stream, end.seq))
    has_photos = photos and any(names_a_photo(text.text) for text in kept)
    pictures = await service.store.run(read_photos, stream) if has_photos else {}
    if seal := await imported_seal(service, stream):
        yield seal_with(seal, kept, pictures) + b"\n"
    else:
        yield write_seal(end, kept, service.now(), service.keys.signer(), pictures) + b"\n"


async def imported_seal(service: Service, stream: UUID) -> Seal | None:
    seal = await service.store.run(read_seal, stream)
    return None if seal is None else msgspec.json.decode(seal, type=Seal)


def sealing(service: Service, seal: Seal) -> Sealing:
    return Sealing(seal.stream, seal.key, seal.time, seal.key in service.keys.trusted_keys())


async def digests_of(service: Service, stream: UUID, person: str) -> list[str]:
    return [text.digest for text in unpack(await service.store.log.texts(stream)) if text.person == person]
