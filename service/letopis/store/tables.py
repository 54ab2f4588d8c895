"""The tables of the log, the feed and the projectors' bookkeeping."""

from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    Uuid,
    text,
)

metadata = MetaData()

PROJECTION = {"projection": True}
"""The `info` of a table that can be rebuilt from the log, and which a backup therefore leaves out."""


class UtcTime(TypeDecorator[datetime]):
    """A time that is read in UTC, as the log has it, whatever zone the database server is set to."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)


# The head of each stream: the row that an append locks, compares and moves.
streams = Table(
    "streams",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("owner", Uuid),
    Column("public", Boolean, nullable=False),
    Column("parent", Uuid),
    Column("seq", Integer, nullable=False),
    Column("digest", LargeBinary, nullable=False),
    # For the lists of a token that may see few of the streams.
    Index("streams_by_owner", "owner"),
    Index("streams_by_parent", "parent"),
    Index("streams_by_public", "public"),
)

# The log. A line is stored as the very bytes that were hashed.
entries = Table(
    "entries",
    metadata,
    Column("stream", Uuid, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("line", Text, nullable=False),
)

TEXT_START = r"""left(regexp_replace(body, '^\S+ \S+ ', ''), 200)"""
"""SQL for the start of a text, long enough for any name. It follows its salt and its person: see `record.texts`."""

# Names and free text, kept beside the chain so that they can be erased.
texts = Table(
    "texts",
    metadata,
    Column("stream", Uuid, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("body", Text, nullable=False),
    Index("texts_by_start", text(TEXT_START)),
)

# Idempotency keys, each with what is needed to repeat its first answer.
memos = Table(
    "memos",
    metadata,
    Column("key", LargeBinary, primary_key=True),
    Column("request", LargeBinary, nullable=False),
    Column("answer", LargeBinary, nullable=False),
)

# Appends that the sequencer has yet to number.
arrivals = Table(
    "arrivals",
    metadata,
    Column("id", BigInteger, Identity(), nullable=False),
    Column("stream", Uuid, nullable=False),
    Column("after", Integer, nullable=False),
    Column("until", Integer, nullable=False),
)

# Every entry in one gapless order, given after its commit.
feed = Table(
    "feed",
    metadata,
    Column("position", BigInteger, primary_key=True, autoincrement=False),
    Column("stream", Uuid, nullable=False),
    Column("seq", Integer, nullable=False),
)

# How far along the feed each projector is.
checkpoints = Table(
    "checkpoints",
    metadata,
    Column("projector", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
    info=PROJECTION,
)

# Streams on which a projector failed. It skips them until a rebuild.
parked_streams = Table(
    "parked_streams",
    metadata,
    Column("projector", Text, primary_key=True),
    Column("stream", Uuid, primary_key=True),
    Column("error", Text, nullable=False),
    info=PROJECTION,
)
