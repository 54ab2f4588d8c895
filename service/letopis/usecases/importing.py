"""An export on its way into the store. It is read twice, to audit it and then to write it, and never held whole."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.evidence import export_lines
from letopis.record.entries import Broken, Head
from letopis.record.exports import Seal, Section, read_export, seal_with
from letopis.record.spool import Spool
from letopis.record.texts import pack
from letopis.store.database import Sql
from letopis.store.imports import add_seal
from letopis.store.log import Append, Ownership
from letopis.store.photos import add_photo
from letopis.store.runs import RUN_BYTES
from letopis.usecases.access import Audience, Caller
from letopis.usecases.allowance import compute, heeded
from letopis.usecases.exports import imported_seal
from letopis.usecases.idempotency import once, record_of
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import imported_game_id
from letopis.usecases.uploads import Upload, scratch_file

Piece = tuple[Append, Sequence[Sql]]


@contextmanager
def sections_of(upload: Upload) -> Iterator[Iterator[Section]]:
    """For a thread of `compute`. A break in the file becomes its refusal."""
    try:
        yield read_export(heeded(export_lines(upload.rewound())))
    except Broken as broken:
        raise refusal_of(broken) from None


def refusal_of(broken: Broken) -> Invalid:
    return Invalid(
        Phrase("audit.file.whole") if broken.seq is None else Phrase("audit.entry", seq=broken.seq), broken.message
    )


async def import_file(
    service: Service, caller: Caller, upload: Upload, check: Callable[[Upload], object], kind: str, home: Audience
) -> tuple[UUID, Seal]:
    """Commits every stream of a file that passes its `check`, or none. Gives the first one's new id and its seal."""

    async def pieces() -> AsyncIterator[Piece]:
        made = _pieces(upload, kind, home)
        while piece := await compute(next, made, None):
            yield piece

    async def write() -> tuple[UUID, Seal]:
        await compute(check, upload)
        records = [record_of(service, caller.keyed, home.stream, 1)] if caller.keyed else []
        # Each holds a connection for as long as it writes.
        async with service.lock("imports"):
            await service.store.log.append_all(pieces(), records)
        return await answer(home.stream)

    async def answer(stream: UUID) -> tuple[UUID, Seal]:
        seal = await imported_seal(service, stream)
        assert seal is not None
        return stream, seal

    return await once(service, caller, write, lambda stream, _: answer(stream))


def _pieces(upload: Upload, own_kind: str, home: Audience) -> Iterator[Piece]:
    """The first stream goes to `home`, and any others are its games. Each keeps its bytes, under a new id.

    A stream's texts go with its first lines, but the file has them after its last: so the lines are put by.
    """
    with scratch_file() as scratch:
        for number, section in enumerate(read_export(export_lines(upload.rewound()))):
            stream, kind, ownership = home.stream, own_kind, home.ownership
            if number > 0:
                stream, kind = imported_game_id(home.stream, section.head.stream), "game"
                ownership = Ownership(home.owner, home.public, parent=home.stream)
            lines = Spool(scratch)
            for line in section:
                lines.append(line)
            seal, head = section.finish(), Head(stream)
            texts = pack(seal.texts)
            also = [add_seal(stream, seal_with(seal, ()))]
            also += [add_photo(stream, photo.digest, photo.jpeg) for photo in seal.photos]
            for run in _runs(lines):
                yield Append(stream, kind, head.seq, head.hash, run, texts, ownership=ownership), also
                head, texts, also = Head(stream, head.seq + len(run), sha256(run[-1]).hexdigest()), {}, []


def _runs(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    run: list[bytes] = []
    size = 0
    for line in lines:
        if run and size + len(line) > RUN_BYTES // 4:
            yield run
            run, size = [], 0
        run.append(line)
        size += len(line)
    yield run
