"""Photos. Each hangs on a row of `texts`, so whatever erases that text erases the photo."""

from uuid import UUID

from sqlalchemy import Column, ForeignKeyConstraint, Integer, LargeBinary, Table, Text, Uuid, insert, literal, select

from letopis.store.database import Connection, Sql
from letopis.store.tables import metadata, texts

photos = Table(
    "photos",
    metadata,
    Column("stream", Uuid, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("jpeg", LargeBinary, nullable=False),
    ForeignKeyConstraint(
        ["stream", "seq", "digest"], [*texts.primary_key], name="erased_with_its_text", ondelete="CASCADE"
    ),
)


def add_photo(stream: UUID, digest: str, jpeg: bytes) -> Sql:
    """It must commit with the append that brings its text."""
    row = select(*texts.primary_key, literal(jpeg, LargeBinary))
    return insert(photos).from_select([*photos.c], row.where(texts.c.stream == stream, texts.c.digest == digest))


async def read_photo(connection: Connection, stream: UUID, digest: str) -> bytes | None:
    query = select(photos.c.jpeg).where(photos.c.stream == stream, photos.c.digest == digest)
    return (await connection.scalars(query)).first()


async def read_photos(connection: Connection, stream: UUID) -> dict[str, bytes]:
    rows = await connection.execute(select(photos.c.digest, photos.c.jpeg).where(photos.c.stream == stream))
    return {row.digest: row.jpeg for row in rows}


async def photos_kept(connection: Connection, stream: UUID) -> set[str]:
    """The digests of the stream's photos that are here."""
    return set(await connection.scalars(select(photos.c.digest).where(photos.c.stream == stream)))
