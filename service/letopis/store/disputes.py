"""The projection of disputes, which is the judges' queue and their precedents."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Index,
    Integer,
    Select,
    Table,
    Text,
    Uuid,
    exists,
    insert,
    select,
    update,
)

from letopis.store.database import Connection, Rows, fetch, matching, rows_of
from letopis.store.scopes import Scope
from letopis.store.tables import PROJECTION, UtcTime, metadata, streams, texts

# `position` is where the dispute's first entry stands in the feed. `claim` and `reason` are digests.
# For a mission from a file, `titles` has the clause's title by language, and `source` is the file's stream.
disputes = Table(
    "disputes",
    metadata,
    Column("game", Uuid, primary_key=True),
    Column("id", Integer, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("opened_at", UtcTime, nullable=False),
    Column("mission", Text, nullable=False),
    Column("seat", Text, nullable=False),
    Column("ruling", Text, nullable=False),
    Column("clause", Text, nullable=False),
    Column("claim", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("finding", Text),
    Column("reason", Text),
    Column("source", Uuid),
    Column("titles", JSON(none_as_null=True)),
    Index("disputes_by_status", "status", "position"),
    Index("disputes_by_clause", "clause", "position"),
    info=PROJECTION,
)


async def add_dispute(connection: Connection, **values: object) -> None:
    await connection.execute(insert(disputes).values(values))


async def update_dispute(connection: Connection, game: UUID, id: int, **values: object) -> None:
    await connection.execute(update(disputes).where(disputes.c.game == game, disputes.c.id == id).values(values))


async def find_disputes(
    connection: Connection, /, scope: Scope, after: int, limit: int, statuses: Collection[str], **equal: object
) -> Rows:
    """Oldest first. No `statuses` stand for any."""
    query = _with_texts(scope).where(disputes.c.position > after, *matching(disputes, **equal))
    if statuses:
        query = query.where(disputes.c.status.in_(statuses))
    return await rows_of(connection, query.order_by(disputes.c.position).limit(limit))


async def any_disputed(connection: Connection, games: Collection[UUID]) -> bool:
    return bool(await fetch(connection, "SELECT 1 FROM disputes WHERE game = ANY ($1::uuid[]) LIMIT 1", [*games]))


async def decided_under(connection: Connection, scope: Scope, clause: str, limit: int, but: tuple[UUID, int]) -> Rows:
    """The latest disputes of a clause that have a verdict, all `but` one, which is given by its game and id.

    Files number their clauses alike, so a file's disputes are precedents only for one another.
    """
    this = disputes.alias()
    of_files = (this.c.mission == disputes.c.mission) & this.c.source.is_not_distinct_from(disputes.c.source)
    built_in = ~exists().where(this.c.game == but[0], this.c.titles.is_not(None)) & disputes.c.titles.is_(None)
    alike = exists().where(this.c.game == but[0], of_files) | built_in
    other = (disputes.c.game != but[0]) | (disputes.c.id != but[1])
    query = _with_texts(scope).where(disputes.c.clause == clause, disputes.c.finding.is_not(None), other, alike)
    return await rows_of(connection, query.order_by(disputes.c.position.desc()).limit(limit))


def _with_texts(scope: Scope) -> Select[Any]:
    """Disputes, each with its game's `parent`, and with the stored texts `claim_body` and `reason_body`."""
    of_game = select(texts.c.body).where(texts.c.stream == disputes.c.game)
    said = (of_game.where(texts.c.digest == disputes.c[name]).label(f"{name}_body") for name in ("claim", "reason"))
    query = select(disputes, streams.c.parent, *said).join_from(disputes, streams, streams.c.id == disputes.c.game)
    return query.where(scope)
