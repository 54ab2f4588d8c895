"""Texts that the log has digests of, but that its readers may not see yet: sealed lists, and sign-ups that wait.

They are kept apart from `texts`, so that nothing which reads a stream, exports it or tells of it can come upon them.
"""

from collections.abc import Collection, Mapping
from uuid import UUID

from sqlalchemy import ARRAY, Column, ColumnElement, Table, Text, Uuid, any_, delete, insert, literal, select

from letopis.store.database import Connection, Sql
from letopis.store.tables import metadata, texts

withheld_texts = Table(
    "withheld_texts",
    metadata,
    Column("stream", Uuid, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("body", Text, nullable=False),
)


def withholding(stream: UUID, bodies: Mapping[str, str]) -> Sql:
    rows = [{"stream": stream, "digest": digest, "body": body} for digest, body in bodies.items()]
    return insert(withheld_texts).values(rows)


def disclosure(stream: UUID, digests: Collection[str], seq: int) -> Sql:
    """Copies texts to their place beside the chain, as if they had come with entry `seq`."""
    chosen = select(withheld_texts, literal(seq)).where(_among(stream, digests))
    return insert(texts).from_select(["stream", "digest", "body", "seq"], chosen)


def discarding(stream: UUID, digests: Collection[str]) -> Sql:
    return delete(withheld_texts).where(_among(stream, digests))


async def find_withheld(connection: Connection, stream: UUID, digests: Collection[str]) -> dict[str, str]:
    rows = await connection.execute(select(withheld_texts).where(_among(stream, digests)))
    return {row.digest: row.body for row in rows}


def _among(stream: UUID, digests: Collection[str]) -> ColumnElement[bool]:
    return (withheld_texts.c.stream == stream) & (withheld_texts.c.digest == any_(literal([*digests], ARRAY(Text))))
