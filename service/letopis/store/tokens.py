"""Tokens. Only the SHA-256 of a secret is kept."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from uuid import UUID

import msgspec
from sqlalchemy import (
    ARRAY,
    Column,
    ColumnElement,
    Index,
    LargeBinary,
    Table,
    Text,
    Uuid,
    any_,
    cast,
    func,
    literal,
    or_,
    select,
    text,
    update,
)

from letopis.store.database import Connection, Rows, Sql, matching, rows_of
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

_SHOWN = [column for column in tokens.c if column.name != "digest"]
BY_DIGESTS = f"SELECT digest, {', '.join(each.name for each in _SHOWN)} FROM tokens WHERE digest = ANY ($1::bytea[])"
_ADD = text(
    "INSERT INTO tokens SELECT * FROM json_populate_recordset(CAST(NULL AS tokens), CAST(:rows AS json)) "
    "ON CONFLICT DO NOTHING"
)


def add_tokens(rows: Sequence[Mapping[str, object]]) -> Sql:
    """The statement that stores those of the tokens that are new."""
    # One JSON value, because a statement with a parameter for each cell is compiled anew every time.
    return _ADD.bindparams(rows=msgspec.json.encode(rows).decode())


def token_row(digest: bytes, **columns: object) -> dict[str, object]:
    """A token in the JSON form that PostgreSQL reads as a row."""
    return {**columns, "digest": rf"\x{digest.hex()}"}


async def find_tokens(connection: Connection, /, after: UUID | None = None, limit: int = 1, **equal: object) -> Rows:
    """Every column but the digest, in the order of ids."""
    query = select(*_SHOWN).where(*matching(tokens, **equal)).order_by(tokens.c.id).limit(limit)
    return await rows_of(connection, query.where(tokens.c.id > after) if after else query)


async def stream_tokens(connection: Connection, organiser: UUID, kind: str, stream: UUID) -> Rows:
    """Those of a `game` or a `tournament`: every column but the digest, oldest first."""
    query = select(*_SHOWN).where(tokens.c.organiser == organiser, tokens.c[kind] == stream)
    return await rows_of(connection, query.order_by(tokens.c.created_at, tokens.c.id))


async def some_digests(connection: Connection) -> Rows:
    """The `id` and `digest` of the newest tokens."""
    return await rows_of(
        connection, select(tokens.c.id, tokens.c.digest).order_by(tokens.c.created_at.desc()).limit(100)
    )


def revocation(id: UUID, now: datetime, organiser: UUID | None = None) -> Sql:
    """Revokes a token, if it is this organiser's or none is named. One that is revoked already keeps its time."""
    chosen = update(tokens).where(tokens.c.id == id, *matching(tokens, organiser=organiser))
    return chosen.values(revoked_at=func.coalesce(tokens.c.revoked_at, now))


async def revoke_token(connection: Connection, id: UUID, now: datetime, organiser: UUID | None) -> bool:
    return bool((await connection.execute(revocation(id, now, organiser))).rowcount)


def unname_in_game(game: UUID, person: str) -> Sql:
    """Erases the name from the game's tokens of a person: a seat, or a token's id."""
    theirs = or_(tokens.c.seat == person, cast(tokens.c.id, Text) == person)
    return update(tokens).where(tokens.c.game == game, theirs).values(name=None)


def unname_in_tournament(tournament: UUID, player: str) -> Sql:
    return update(tokens).where(tokens.c.tournament == tournament, tokens.c.player == player).values(name=None)


def unname_by_name(organiser: UUID, names: Collection[str]) -> Sql:
    return update(tokens).where(tokens.c.organiser == organiser, tokens.c.name.in_(names)).values(name=None)


def has_lapsed(now: datetime | ColumnElement[datetime]) -> ColumnElement[bool]:
    """The tokens that are revoked or expired."""
    return or_(tokens.c.revoked_at.is_not(None), tokens.c.expires_at <= now)


async def lapsed_among(connection: Connection, ids: Collection[UUID], now: datetime) -> set[UUID]:
    among = tokens.c.id == any_(literal(list(ids), ARRAY(Uuid)))
    return set(await connection.scalars(select(tokens.c.id).where(among, has_lapsed(now))))
