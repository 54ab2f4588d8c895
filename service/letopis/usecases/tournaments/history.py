"""A tournament's history in words."""

import asyncio
from datetime import datetime
from uuid import UUID

from msgspec import Struct

from letopis.engine.values import Language
from letopis.record.entries import Submitter
from letopis.record.texts import readable
from letopis.tournament.chronicle import Passage, passages
from letopis.usecases.access import Caller
from letopis.usecases.paging import Page, Paging
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import read


class ToldEntry(Struct, frozen=True):
    """An entry of a tournament, in the reader's language."""

    seq: int
    time: datetime
    """When the entry was made."""
    type: str
    """The `type` of the entry's body."""
    submitter: Submitter
    who: str
    """The submitter in words."""
    text: str
    """What happened."""
    particulars: list[str]
    """What changed, and from what."""


async def list_history(service: Service, caller: Caller, id: UUID, paging: Paging) -> Page[ToldEntry]:
    """The newest first."""
    before = paging.before()
    last = (await read(service, caller, id)).state.head.seq
    last = last if before is None else max(0, min(last, before - 1))
    first = max(1, last - paging.limit + 1)
    lines, texts = await service.store.log.read(id, 0, last), await service.store.log.texts(id)

    def told() -> list[ToldEntry]:
        return [_worded(passage, caller.language) for passage in passages(lines, readable(texts), first)][::-1]

    return Page(await asyncio.to_thread(told), str(first) if first > 1 else None)


def _worded(passage: Passage, language: Language) -> ToldEntry:
    entry = passage.entry
    who, text, *particulars = (each.worded(language) for each in (passage.who, passage.headline, *passage.particulars))
    return ToldEntry(
        entry.seq, entry.time, str(entry.body.__struct_config__.tag), entry.submitter, who, text, particulars
    )
