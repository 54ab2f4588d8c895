"""The projections of games: a summary of each, and an index of the rulings that found a clause broken."""

from collections.abc import Sequence
from uuid import UUID

import msgspec
from sqlalchemy import (
    ARRAY,
    JSON,
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Index,
    Integer,
    Table,
    Text,
    Uuid,
    any_,
    cast,
    literal_column,
    select,
    text,
    tuple_,
    union_all,
)

from letopis.store.database import Connection, Rows, matching, rows_of
from letopis.store.scopes import Scope
from letopis.store.tables import PROJECTION, TEXT_START, UtcTime, feed, metadata, streams, texts

# Names stand here as their digests, so erasing one changes no row. `position` is the first entry's place in the feed.
# `source` is the stream of a mission that is kept as a file, and `mission_titles` is any file's title by language.
# `turn_order` is the seats of a finished game in the order in which they first played.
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
    Column("title", Text),
    Column("source", Uuid),
    Column("mission_titles", JSON),
    Column("tallies", JSON),
    Column("turn_order", JSON),
    Column("external_id", Text),
    Index("games_by_position", "position"),
    Index("games_by_tournament", "tournament", "position"),
    Index("games_by_mission", "mission", "position"),
    Index("games_by_status", "status", "position"),
    Index("games_by_player", "players", postgresql_using="gin", postgresql_with={"fastupdate": "off"}),
    info=PROJECTION,
)

# A ruling's id is `seq.number`. Only `BREACHES` are added, but a database may still hold others from its past.
BREACHES = ("violated", "foul")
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

_IN_UTC = """to_char(games.{0} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"') AS {0}""".format
_SUMMARY = f"""(
    SELECT row_to_json(summary)::text FROM (
        SELECT games.id, games.position, games.mission, games.mission_titles, games.title, games.external_id,
            games.tournament, games.ranked, games.seats, games.seq, games.revision, games.status, games.turn,
            games.score, games.outcome, games.open_disputes, streams.public,
            {_IN_UTC("opened_at")}, {_IN_UTC("updated_at")},
            (
                SELECT json_object_agg(texts.digest, texts.body) FROM texts
                WHERE texts.stream = games.id AND texts.seq = 1
                    AND texts.digest = ANY (games.players || games.title || games.external_id)
            ) AS texts
    ) AS summary
)"""
_LISTED = select(literal_column(_SUMMARY, Text)).join_from(games, streams, streams.c.id == games.c.id)
_FIXED = ("id", "position", "opened_at")
_CHANGES = ", ".join(f"{column.name} = excluded.{column.name}" for column in games.c if column.name not in _FIXED)
_PUT_GAMES = text(
    "INSERT INTO games SELECT * FROM json_populate_recordset(CAST(NULL AS games), CAST(:rows AS json)) "
    f"ON CONFLICT (id) DO UPDATE SET {_CHANGES}"
)
_ADD_RULINGS = text(
    "INSERT INTO rulings SELECT * FROM json_populate_recordset(CAST(NULL AS rulings), CAST(:rows AS json))"
)


async def put_games(connection: Connection, rows: Sequence[object]) -> None:
    """Adds or updates summaries. A batch goes as one JSON value, far cheaper than a parameter for each cell."""
    await connection.execute(_PUT_GAMES, {"rows": msgspec.json.encode(rows).decode()})


async def add_rulings(connection: Connection, rows: Sequence[object]) -> None:
    await connection.execute(_ADD_RULINGS, {"rows": msgspec.json.encode(rows).decode()})


async def find_games(
    connection: Connection,
    /,
    scope: Scope,
    before: int | None,
    limit: int,
    player: str | None,
    external_id: str | None,
    **equal: object,
) -> str:
    """Summaries, newest first, each with `public` and the `texts` of its first entry. `player` is a name, or an id.

    They come as one JSON list, which is decoded in a fraction of the time that rows would take.
    """
    query = _LISTED.where(scope, *matching(games, **equal))
    if player is not None:
        query = query.where(_played_by(player))
    if external_id is not None:
        holders = select(texts.c.stream, texts.c.digest).where(literal_column(TEXT_START) == external_id)
        query = query.where(tuple_(games.c.id, games.c.external_id).in_(holders))
    if before is not None:
        query = query.where(games.c.position < before)
    rows = await connection.scalars(query.order_by(games.c.position.desc()).limit(limit))
    return f"[{','.join(rows)}]"


async def games_of(connection: Connection, tournament: UUID, since: int | None) -> Rows:
    """How each game of a tournament stands, or each that has an entry `since` a position in the feed."""
    query = select(*games.c["id", "seq", "digest", "score", "outcome", "open_disputes", "tallies"]).order_by(games.c.id)
    if since is not None:
        query = query.where(games.c.id.in_(select(feed.c.stream).where(feed.c.position > since)))
    return await rows_of(connection, query.where(games.c.tournament == tournament))


def _played_by(player: str) -> ColumnElement[bool]:
    """Each half of the union has an index, which an `OR` of the two could not use."""
    seated = games.alias()
    by_id = select(seated.c.id).where(seated.c.players.op("@>")(cast([player], ARRAY(Text))))
    by_name = select(seated.c.id).where(
        texts.c.stream == seated.c.id, texts.c.digest == any_(seated.c.players), literal_column(TEXT_START) == player
    )
    return games.c.id.in_(union_all(by_id, by_name))
