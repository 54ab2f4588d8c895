"""The projection of disputes, which is the judges' queue and their precedents."""

from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text, Uuid

from letopis.store.tables import PROJECTION, UtcTime, metadata

# `position` is where the dispute's first entry stands in the feed. `claim` and `reason` are digests.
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
    Index("disputes_by_status", "status", "position"),
    Index("disputes_by_clause", "clause", "position"),
    info=PROJECTION,
)
