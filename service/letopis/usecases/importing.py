"""An export on its way into the store. It is read twice, to audit it and then to write it, and never held whole."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.formats.evidence import export_lines
from letopis.record.entries import Broken, Head
from letopis.record.exports import Section, read_export, seal_with
from letopis.record.spool import Spool
from letopis.record.texts import pack
from letopis.store.database import Sql
from letopis.store.imports import add_seal
from letopis.store.log import Append, Ownership
from letopis.store.photos import add_photo
from letopis.store.runs import RUN_BYTES
from letopis.usecases.access import Caller
from letopis.usecases.allowance import compute, heeded
from letopis.usecases.idempotency import record_of
from letopis.usecases.service import Service
from letopis.usecases.uploads import Upload, scratch_file

Piece = tuple[Append, Sequence[Sql]]


class Home(NamedTuple):
    """Where an imported stream goes. It keeps its bytes, under a new id."""

    stream: UUID
    kind: str
    ownership: Ownership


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


async def store_export(
    service: Service, caller: Caller, upload: Upload, own: UUID, home_of: Callable[[Section], Home]
) -> None:
    """Commits every stream of a file that has passed its audit, or none. The idempotency key points at `own`."""

    async def pieces() -> AsyncIterator[Piece]:
        made = _pieces(upload, home_of)
        while piece := await compute(next, made, None):
            yield piece

    records = [record_of(service, caller.keyed, own, 1)] if caller.keyed else []
    # Each holds a connection for as long as it writes.
    async with service.lock("imports"):
        await service.store.log.append_all(pieces(), records)


def _pieces(upload: Upload, home_of: Callable[[Section], Home]) -> Iterator[Piece]:
    """A stream's texts go with its first lines, but the file has them after its last: so the lines are put by."""
    with scratch_file() as scratch:
        for section in read_export(export_lines(upload.rewound())):
            (stream, kind, ownership), lines = home_of(section), Spool(scratch)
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
