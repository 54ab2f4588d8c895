"""Tokens. Only the SHA-256 of a secret is kept."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from uuid import UUID

import msgspec
from sqlalchemy import (
    ARRAY,
    Column,
    ColumnElement,
    Executable,
    Index,
    LargeBinary,
    Table,
    Text,
    Uuid,
    any_,
    literal,
    or_,
    select,
    text,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from letopis.store.tables import UtcTime, metadata

tokens = Table(
    "tokens",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("digest", LargeBinary, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("organiser", Uuid, nullable=False),
    Column("name", Text),
    Column("game", Uuid),
    Column("tournament", Uuid),
    Column("seat", Text),
    Column("player", Text),
    Column("created_at", UtcTime, nullable=False),
    Column("expires_at", UtcTime),
    Column("revoked_at", UtcTime),
    Index("tokens_by_organiser", "organiser", "id"),
    Index("tokens_by_game", "game"),
)

_ADD = text(
    "INSERT INTO tokens SELECT * FROM json_populate_recordset(CAST(NULL AS tokens), CAST(:rows AS json)) "
    "ON CONFLICT DO NOTHING"
)


def add_tokens(rows: Sequence[Mapping[str, object]]) -> Executable:
    """The statement that stores those of the tokens that are new. Each `digest` is given in hex."""
    # One JSON value, because a statement with a parameter for each cell is compiled anew every time.
    return _ADD.bindparams(
        rows=msgspec.json.encode([{**row, "digest": rf"\x{row['digest']}"} for row in rows]).decode()
    )


def has_lapsed(now: datetime | ColumnElement[datetime]) -> ColumnElement[bool]:
    """The tokens that are revoked or expired."""
    return or_(tokens.c.revoked_at.is_not(None), tokens.c.expires_at <= now)


async def lapsed_among(connection: AsyncConnection, ids: Collection[UUID], now: datetime) -> set[UUID]:
    among = tokens.c.id == any_(literal(list(ids), ARRAY(Uuid)))
    return set(await connection.scalars(select(tokens.c.id).where(among, has_lapsed(now))))
