"""What seasons and people's records read: each event's results in brief, and the games outside tournaments."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple
from uuid import UUID

from sqlalchemy import BigInteger, Column, Date, LargeBinary, Select, Table, Text, Uuid, cast, func, select
from sqlalchemy.dialects.postgresql import insert

from letopis.store.database import Connection, Rows, fetch, rows_of
from letopis.store.games import games
from letopis.store.scopes import Scope
from letopis.store.tables import PROJECTION, metadata, streams
from letopis.store.tournaments import tournaments

# `results` is JSON, and is good while the tournament's head is `digest` and its games have `moves` entries in all.
# Whoever first reads a tournament after it has moved writes the row: ranking a large field would hold up a projector.
event_results = Table(
    "event_results",
    metadata,
    Column("tournament", Uuid, primary_key=True),
    Column("digest", LargeBinary, nullable=False),
    Column("moves", BigInteger, nullable=False),
    Column("results", LargeBinary, nullable=False),
    info=PROJECTION,
)

# The concatenation keeps the planner from probing the index once for every pair of a stream and a digest.
_NAMES = "SELECT digest, body FROM texts WHERE stream = ANY ($1::uuid[]) AND digest || '' = ANY ($2::text[])"


async def find_events(connection: Connection, scope: Scope) -> Rows:
    """Each tournament's `id`, `owner`, `public`, `name`, `day` and `opened_at`, and its `digest` and `moves` now."""
    game = streams.alias()
    moves = select(func.coalesce(func.sum(game.c.seq), 0)).where(game.c.parent == streams.c.id).scalar_subquery()
    day = func.coalesce(tournaments.c.date, _day(tournaments.c.opened_at)).label("day")
    heading = *streams.c["id", "owner", "public"], tournaments.c.name, day, tournaments.c.opened_at
    query = select(*heading, streams.c.digest, moves.label("moves")).where(streams.c.id == tournaments.c.id, scope)
    return await rows_of(connection, query.order_by(day, tournaments.c.opened_at, streams.c.id))


async def read_results(connection: Connection, ids: Collection[UUID]) -> Rows:
    return await rows_of(connection, select(event_results).where(event_results.c.tournament.in_(ids)))


async def keep_results(connection: Connection, /, tournament: UUID, **values: object) -> None:
    new = insert(event_results).values(tournament=tournament, **values)
    await connection.execute(new.on_conflict_do_update(index_elements=["tournament"], set_=values))


async def find_names(connection: Connection, texts: Sequence[tuple[UUID, str]]) -> dict[str, str]:
    """Stored texts by digest, given each one's stream and digest. It suits thousands of them, in many streams."""
    ids, digests = {stream for stream, _ in texts}, [digest for _, digest in texts]
    return dict(await fetch(connection, _NAMES, [*ids], digests)) if texts else {}


class CasualVersion(NamedTuple):
    """Changes whenever one of the `casual_games` is opened, ends, is amended or reopened, or becomes public."""

    opened: int
    private: int
    ended: int | None
    """A sum over the heads of those that have ended."""


async def casual_version(connection: Connection, scope: Scope, since: date | None, until: date | None) -> CasualVersion:
    heads = func.sum(func.hashtextextended(games.c.digest, 0)).filter(games.c.status != "playing")
    query = select(func.count(), func.count().filter(~streams.c.public), heads)
    return CasualVersion(*(await connection.execute(_casual(query, scope, since, until))).one())


async def casual_games(connection: Connection, scope: Scope, since: date | None, until: date | None) -> Rows:
    """The games outside tournaments that name a player and were opened on these days. The JSON comes as text."""
    heading = *streams.c["id", "owner", "public"], _day(games.c.opened_at).label("day"), games.c.opened_at
    ending = (cast(games.c[name], Text).label(name) for name in ("seats", "outcome", "score"))
    query = select(*heading, *ending, games.c.ranked, games.c.open_disputes)
    return await rows_of(connection, _casual(query, scope, since, until))


def _casual(
    query: Select[*tuple[Any, ...]], scope: Scope, since: date | None, until: date | None
) -> Select[*tuple[Any, ...]]:
    query = query.select_from(games.join(streams, streams.c.id == games.c.id))
    query = query.where(scope, games.c.tournament.is_(None), func.cardinality(games.c.players) > 0)
    return query.where(_day(games.c.opened_at).between(since or date.min, until or date.max))


def _day(time: Any) -> Any:
    return cast(func.timezone("UTC", time), Date)
