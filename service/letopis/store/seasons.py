"""Seasons, and organisers' decisions about who is one person. They are outside the log, and name no player."""

from collections.abc import Collection
from uuid import UUID

from sqlalchemy import Boolean, Column, Index, Table, Text, Uuid, delete, func, insert, select, update
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from letopis.store.database import AnyRow, Connection, Rows, Sql, rows_of
from letopis.store.tables import UtcTime, metadata

seasons = Table(
    "seasons",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("organiser", Uuid, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("name", Text, nullable=False),
    Column("tournaments", ARRAY(Uuid), nullable=False),
    Column("rules", JSONB, nullable=False),
    Column("created_at", UtcTime, nullable=False),
)

# A row is never changed. Undoing a decision deletes it.
identities = Table(
    "identities",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("organiser", Uuid, nullable=False),
    Column("decision", JSONB, nullable=False),
    Column("made_at", UtcTime, nullable=False),
    Index("identities_by_organiser", "organiser"),
)


def new_season(**values: object) -> Sql:
    return insert(seasons).values(**values)


async def change_season(connection: Connection, /, id: UUID, rules: dict[str, object], **values: object) -> None:
    """Sets only the given `rules` and columns, so that two changes at once both stand."""
    merged = seasons.c.rules.concat(rules)
    await connection.execute(update(seasons).where(seasons.c.id == id).values(rules=merged, **values))


async def delete_season(connection: Connection, id: UUID) -> None:
    await connection.execute(delete(seasons).where(seasons.c.id == id))


async def read_season(connection: Connection, id: UUID) -> AnyRow | None:
    return (await connection.execute(select(seasons).where(seasons.c.id == id))).first()


async def count_seasons(connection: Connection, organiser: UUID) -> int:
    return (await connection.execute(select(func.count()).where(seasons.c.organiser == organiser))).scalar_one()


async def find_seasons(
    connection: Connection,
    private_of: Collection[UUID] | None,
    with_any: Collection[UUID] | None = None,
    after: UUID | None = None,
    limit: int | None = None,
    casual_of: UUID | None = None,
) -> Rows:
    """Newest first: the public seasons, and the private ones of these organisers, or of all for None.

    `with_any` keeps those that count one of these tournaments, or else the casual games of organiser `casual_of`.
    """
    query, order = select(seasons), (seasons.c.created_at, seasons.c.id)
    if private_of is not None:
        query = query.where(seasons.c.public | seasons.c.organiser.in_(private_of))
    if with_any is not None:
        ladder = (seasons.c.organiser == casual_of) & seasons.c.rules["casual"].astext.is_not(None)
        query = query.where(seasons.c.tournaments.overlap(list(with_any)) | ladder)
    if after is not None:
        last = seasons.alias()
        query = query.where(last.c.id == after, func.row(*order) < func.row(last.c.created_at, last.c.id))
    return await rows_of(connection, query.order_by(*(column.desc() for column in order)).limit(limit))


def new_decision(**values: object) -> Sql:
    return insert(identities).values(**values)


async def delete_decision(connection: Connection, id: UUID) -> None:
    await connection.execute(delete(identities).where(identities.c.id == id))


async def decision_ids(connection: Connection, organisers: Collection[UUID]) -> tuple[UUID, ...]:
    """Oldest first."""
    query = select(identities.c.id).where(identities.c.organiser.in_(organisers))
    return tuple(await connection.scalars(query.order_by(identities.c.made_at, identities.c.id)))


async def read_decisions(connection: Connection, organisers: Collection[UUID]) -> Rows:
    """Oldest first."""
    query = select(identities).where(identities.c.organiser.in_(organisers))
    return await rows_of(connection, query.order_by(identities.c.made_at, identities.c.id))
