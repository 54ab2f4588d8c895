"""The seals of imported streams."""

from uuid import UUID

from sqlalchemy import Column, Table, Text, Uuid, insert, select

from letopis.store.database import Connection, Sql
from letopis.store.tables import metadata

# A seal is kept without its texts, which go to the table of texts so that they can be erased.
imports = Table(
    "imports",
    metadata,
    Column("stream", Uuid, primary_key=True),
    Column("seal", Text, nullable=False),
)


def add_seal(stream: UUID, seal: bytes) -> Sql:
    return insert(imports).values(stream=stream, seal=seal.decode())


async def read_seal(connection: Connection, stream: UUID) -> str | None:
    return (await connection.scalars(select(imports.c.seal).where(imports.c.stream == stream))).first()
