"""Names and free text, as they are kept beside the chain: an opaque string for each digest."""

from collections.abc import Collection
from uuid import UUID

from sqlalchemy import ARRAY, Uuid, any_, delete, literal, select

from letopis.store.database import Connection, Rows, Sql, fetch, rows_of
from letopis.store.tables import texts

_FIND = "SELECT digest, body FROM texts WHERE stream = ANY ($1::uuid[]) AND digest = ANY ($2::text[])"


async def read_texts(connection: Connection, stream: UUID, until: int | None = None) -> dict[str, str]:
    """The stream's texts that have not been erased, or those that came no later than entry `until`."""
    query = select(texts.c.digest, texts.c.body).where(texts.c.stream == stream)
    rows = await connection.execute(query if until is None else query.where(texts.c.seq <= until))
    return {row.digest: row.body for row in rows}


async def count_texts(connection: Connection, stream: UUID) -> int:
    [(count,)] = await fetch(connection, "SELECT count(*) FROM texts WHERE stream = $1", stream)
    return int(count)


async def texts_in(connection: Connection, streams: Collection[UUID]) -> Rows:
    """The `stream`, `seq`, `digest` and `body` of each text of these streams, oldest first in each."""
    query = select(*texts.c["stream", "seq", "digest", "body"]).where(
        texts.c.stream == any_(literal([*streams], ARRAY(Uuid)))
    )
    return await rows_of(connection, query.order_by(texts.c.seq, texts.c.digest))


async def find_texts(connection: Connection, streams: Collection[UUID], digests: Collection[str]) -> dict[str, str]:
    return dict(await fetch(connection, _FIND, [*streams], [*digests]))


def erasure_of(stream: UUID, digests: Collection[str]) -> Sql:
    """Erases texts from an imported stream, whose chain can take no entry to say so."""
    return delete(texts).where(texts.c.stream == stream, texts.c.digest.in_(digests))
