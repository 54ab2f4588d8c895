"""Keeping the stored texts in step with what a tournament withholds."""

from collections.abc import Collection
from uuid import UUID

from msgspec.structs import replace

from letopis.record.texts import Texts, readable
from letopis.store import withheld
from letopis.store.database import Sql
from letopis.store.log import Append
from letopis.tournament.day.state import Day
from letopis.usecases.service import Service


def withhold(before: Day, after: Day, append: Append) -> tuple[Append, list[Sql]]:
    """The append without the texts that are secret, and the statements that must commit with it.

    A text that stops being withheld is disclosed if its list was revealed. Any other is deleted: a sealed list that
    was replaced, withdrawn or erased, and a sign-up that was answered.
    """
    if after is before:
        return append, []
    id, secret = append.stream, after.withheld()
    hidden = {digest: body for digest, body in append.texts.items() if digest in secret}
    released = before.withheld() - secret
    revealed = released.intersection(digest for handed in after.every_list() for digest in handed.digests)
    statements = [
        *([withheld.withholding(id, hidden)] if hidden else ()),
        *([withheld.disclosure(id, revealed, append.after + 1)] if revealed else ()),
        *([withheld.discarding(id, released)] if released else ()),
    ]
    shown = {digest: body for digest, body in append.texts.items() if digest not in secret}
    return replace(append, texts=shown), statements


async def withheld_texts(service: Service, id: UUID, digests: Collection[str]) -> Texts:
    """The caller has checked that its reader may see them."""
    return readable(await service.store.run(withheld.find_withheld, id, digests)) if digests else {}
