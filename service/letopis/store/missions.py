"""The missions that organisers keep. Each is a stream of its versions, and this table gives the stream its id."""

from collections.abc import Collection
from uuid import UUID

from sqlalchemy import Column, Index, Table, Text, Uuid, func, insert, select, update

from letopis.store.database import Connection, Rows, Sql, rows_of
from letopis.store.scopes import Scope
from letopis.store.tables import entries, metadata, streams

missions = Table(
    "missions",
    metadata,
    Column("stream", Uuid, primary_key=True),
    Column("id", Text, nullable=False),
    Index("missions_by_id", "id"),
)

_KEPT = missions.join(streams, streams.c.id == missions.c.stream)


def naming(stream: UUID, id: str) -> Sql:
    return insert(missions).values(stream=stream, id=id)


def sharing(stream: UUID, public: bool) -> Sql:
    return update(streams).where(streams.c.id == stream).values(public=public)


async def count_missions(connection: Connection, scope: Scope, id: str | None = None) -> int:
    query = select(func.count()).select_from(_KEPT).where(scope, *([missions.c.id == id] if id else []))
    return (await connection.execute(query)).scalar_one()


async def find_missions(
    connection: Connection, scope: Scope, first: UUID | None, ids: Collection[str] | None, after: str, limit: int
) -> Rows:
    """For each id in order, the `stream`, `owner`, `public`, `seq` and last `line` of the mission that it names.

    Of several with one id, that is the `first` organiser's, or else the public one.
    """
    id = missions.c.id.collate("C")
    named = (
        select(id.label("id"), missions.c.stream, streams.c.owner, streams.c.public, streams.c.seq)
        .select_from(_KEPT)
        .where(scope, id > after, *([] if ids is None else [missions.c.id.in_(ids)]))
        .distinct(id)
        .order_by(id, streams.c.owner.is_distinct_from(first), ~streams.c.public, missions.c.stream)
        .limit(limit)
        .subquery()
    )
    line = select(entries.c.line).where(entries.c.stream == named.c.stream, entries.c.seq == named.c.seq)
    return await rows_of(connection, select(named, line.scalar_subquery().label("line")).order_by(named.c.id))
