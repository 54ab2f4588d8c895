"""The projections of tournaments: their list, who played in which, and the results that were entered directly."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text, Uuid
from sqlalchemy.dialects.postgresql import JSONB

from letopis.store.tables import PROJECTION, UtcTime, metadata

# `position` is that of the first entry in the feed, and orders the list.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Uuid, primary_key=True),
    Column("position", BigInteger, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("imported", Boolean, nullable=False),
    Column("opened_at", UtcTime, nullable=False),
    Column("player_count", Integer, nullable=False),
    Column("round", Integer, nullable=False),
    Column("finished", Boolean, nullable=False),
    info=PROJECTION,
)

# `name_key` finds one person in many tournaments. It is null once the name has been erased.
tournament_players = Table(
    "tournament_players",
    metadata,
    Column("tournament", Uuid, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("name_key", Text),
    Index("tournament_players_by_name", "name_key"),
    info=PROJECTION,
)

# The tables that have a game. `entered` is the result that stands over the game's, if an official gave one.
tournament_tables = Table(
    "tournament_tables",
    metadata,
    Column("tournament", Uuid, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("mission", Text, nullable=False),
    Column("game", Uuid, nullable=False),
    Column("seats", JSONB, nullable=False),
    Column("entered", JSONB(none_as_null=True)),
    Index("tournament_tables_by_game", "game"),
    info=PROJECTION,
)
