"""The projections of tournaments: their list, who played in which, and the results that were entered directly."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Index,
    Integer,
    Select,
    Table,
    Text,
    Uuid,
    case,
    delete,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import JSONB, insert

from letopis.store.database import Connection, Rows, Sql, matching, rows_of
from letopis.store.scopes import Scope
from letopis.store.tables import PROJECTION, UtcTime, metadata, streams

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
    Column("date", Date),
    Column("external_id", Text),
    Index("tournaments_by_external_id", "external_id"),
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


_STATUS = case((tournaments.c.finished, "finished"), (tournaments.c.round > 0, "running"), else_="registering")


async def add_tournament(connection: Connection, **values: object) -> None:
    await connection.execute(insert(tournaments).values(**values, player_count=0, round=0, finished=False))


async def update_tournament(connection: Connection, id: UUID, entered: int = 0, **values: object) -> None:
    """Sets columns, and counts `entered` more players."""
    change = update(tournaments).where(tournaments.c.id == id)
    await connection.execute(change.values(**values, player_count=tournaments.c.player_count + entered))


async def index_players(connection: Connection, id: UUID, name_keys: Mapping[str, str | None]) -> None:
    new = insert(tournament_players)
    upsert = new.on_conflict_do_update(
        index_elements=["tournament", "player"], set_={"name_key": new.excluded.name_key}
    )
    await connection.execute(
        upsert, [{"tournament": id, "player": each, "name_key": key} for each, key in name_keys.items()]
    )


def unindex_player(id: UUID, player: str) -> Sql:
    whose = matching(tournament_players, tournament=id, player=player)
    return update(tournament_players).where(*whose).values(name_key=None)


def unname_tournament(id: UUID, erased: Collection[str]) -> Sql:
    """Clears the tournament's name and its external id, if they are among these texts."""
    name, external_id = tournaments.c["name", "external_id"]
    return (
        update(tournaments)
        .where(tournaments.c.id == id, name.in_(erased) | external_id.in_(erased))
        .values(name=case((name.in_(erased), ""), else_=name))
        .values(external_id=case((external_id.in_(erased), None), else_=external_id))
    )


async def add_tables(connection: Connection, id: UUID, round: int, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        await connection.execute(insert(tournament_tables).values(tournament=id, round=round), rows)


async def remove_tables(connection: Connection, id: UUID, round: int) -> None:
    await connection.execute(delete(tournament_tables).where(*matching(tournament_tables, tournament=id, round=round)))


async def table_of(connection: Connection, game: UUID) -> tuple[int, int] | None:
    """A game's round and table, unless the round has been cancelled."""
    query = select(*tournament_tables.c["round", "number"]).where(tournament_tables.c.game == game)
    return next((each for each in (await connection.execute(query)).tuples()), None)


async def enter_results(connection: Connection, id: UUID, round: int, results: Mapping[int, object]) -> None:
    """Sets `entered`, by table number, at those of the tables that have a game."""
    of_round, number = matching(tournament_tables, tournament=id, round=round), tournament_tables.c.number
    for each in (await connection.scalars(select(number).where(*of_round, number.in_(results)))).all():
        table = update(tournament_tables).where(*of_round, number == each)
        await connection.execute(table.values(entered=results[each]))


async def find_tournaments(
    connection: Connection, scope: Scope, before: int | None, limit: int, status: str | None, external_id: str | None
) -> Rows:
    """Each with `public` and `status`, newest first."""
    query = select(tournaments, streams.c.public, _STATUS.label("status"))
    query = query.where(*matching(tournaments, external_id=external_id))
    query = query.where(_STATUS.in_([status])) if status else query
    return await rows_of(connection, _newest(query, scope, before).limit(limit))


async def appearances(
    connection: Connection, scope: Scope, name_key: str, before: int | None = None, limit: int | None = None
) -> Rows:
    """The tournament's `id`, the `player` and the `position` of each entry under a name, newest first."""
    players = tournament_players.c
    query = select(tournaments.c.id, players.player, tournaments.c.position)
    query = query.where(players.tournament == tournaments.c.id, players.name_key == name_key)
    return await rows_of(connection, _newest(query, scope, before).order_by(players.player).limit(limit))


def _newest(query: Select[*tuple[Any, ...]], scope: Scope, before: int | None) -> Select[*tuple[Any, ...]]:
    query = query.where(streams.c.id == tournaments.c.id, scope).order_by(tournaments.c.position.desc())
    return query if before is None else query.where(tournaments.c.position < before)
