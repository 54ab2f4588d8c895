"""The projections of games: a summary of each, and an index of every ruling."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import ARRAY, JSON, BigInteger, Boolean, Column, Index, Integer, Table, Text, Uuid, text
from sqlalchemy.ext.asyncio import AsyncConnection

from letopis.store.tables import PROJECTION, UtcTime, metadata

# Names stand here as their digests, so erasing one changes no row. `position` is the first entry's place in the feed.
games = Table(
    "games",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("mission", Text, nullable=False),
    Column("tournament", Uuid),
    Column("ranked", Boolean, nullable=False),
    Column("seats", JSON, nullable=False),
    Column("players", ARRAY(Text), nullable=False),
    Column("opened_at", UtcTime, nullable=False),
    Column("updated_at", UtcTime, nullable=False),
    Column("seq", Integer, nullable=False),
    Column("digest", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("score", JSON, nullable=False),
    Column("outcome", JSON),
    Column("open_disputes", Integer, nullable=False),
    Index("games_by_position", "position"),
    Index("games_by_tournament", "tournament", "position"),
    Index("games_by_mission", "mission", "position"),
    Index("games_by_status", "status", "position"),
    Index("games_by_player", "players", postgresql_using="gin", postgresql_with={"fastupdate": "off"}),
    info=PROJECTION,
)

# A ruling's id is `seq.number`. The ruling itself is read from its entry.
rulings = Table(
    "rulings",
    metadata,
    Column("game", Uuid, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("clause", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("seat", Text),
    info=PROJECTION,
)

_FIXED = ("id", "position", "opened_at")
_CHANGES = ", ".join(f"{column.name} = excluded.{column.name}" for column in games.c if column.name not in _FIXED)
_PUT_GAMES = text(
    "INSERT INTO games SELECT * FROM json_populate_recordset(CAST(NULL AS games), CAST(:rows AS json)) "
    f"ON CONFLICT (id) DO UPDATE SET {_CHANGES}"
)
_ADD_RULINGS = text(
    "INSERT INTO rulings SELECT * FROM json_populate_recordset(CAST(NULL AS rulings), CAST(:rows AS json))"
)


async def put_games(connection: AsyncConnection, rows: Sequence[object]) -> None:
    """Adds or updates summaries. A batch goes as one JSON value, far cheaper than a parameter for each cell."""
    await connection.execute(_PUT_GAMES, {"rows": msgspec.json.encode(rows).decode()})


async def add_rulings(connection: AsyncConnection, rows: Sequence[object]) -> None:
    await connection.execute(_ADD_RULINGS, {"rows": msgspec.json.encode(rows).decode()})
