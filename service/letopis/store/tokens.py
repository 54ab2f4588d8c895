"""Tokens. Only the SHA-256 of a secret is kept."""

from sqlalchemy import Column, DateTime, Index, LargeBinary, Table, Text, Uuid

from letopis.store.tables import metadata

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
    Column("created_at", DateTime(timezone=True), nullable=False),
    Column("expires_at", DateTime(timezone=True)),
    Column("revoked_at", DateTime(timezone=True)),
    Index("tokens_by_organiser", "organiser", "id"),
    Index("tokens_by_game", "game"),
)
