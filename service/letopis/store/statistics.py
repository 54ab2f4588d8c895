"""Counts over a mission's ranked games."""

from typing import NamedTuple
from uuid import UUID

from sqlalchemy import Select, Table, Text, cast, exists, func, select

from letopis.store.database import Connection, Rows, rows_of
from letopis.store.disputes import disputes
from letopis.store.games import BREACHES, games, rulings
from letopis.store.scopes import Scope
from letopis.store.tables import streams
from letopis.store.tournaments import tournament_tables


class MissionCounts(NamedTuple):
    refereed: Rows
    """An outcome, a score and an order of play, as JSON, and how many games ended so with no slip over them."""
    entered: Rows
    """A table's seats, the result that an official entered, and its game's order of play as JSON."""
    broken: Rows
    """A clause, how often it came up, and in how many games; and so for `disputed`."""
    disputed: Rows


async def count_mission(
    connection: Connection, scope: Scope, mission: str, source: UUID | None, clauses: int
) -> MissionCounts:
    counted = select(games.c.id).join(streams, streams.c.id == games.c.id)
    counted = counted.where(games.c.mission == mission, games.c.source == source, games.c.ranked, scope)

    def commonest(table: Table) -> Select[str, int, int]:
        query = select(table.c.clause, func.count(), func.count(table.c.game.distinct()))
        query = query.where(table.c.game.in_(counted)).group_by(table.c.clause)
        return query.order_by(func.count().desc(), table.c.clause).limit(clauses)

    tables = tournament_tables.c
    overridden = exists().where(tables.game == games.c.id, tables.entered.is_not(None))
    order = cast(games.c.turn_order, Text)
    ending = cast(games.c.outcome, Text), cast(games.c.score, Text), order
    ended = counted.with_only_columns(*ending, func.count()).where(games.c.status != "playing", ~overridden)
    queries = (
        ended.group_by(*ending),
        counted.with_only_columns(tables.seats, tables.entered, order).where(
            tables.game == games.c.id, tables.entered.is_not(None)
        ),
        commonest(rulings).where(rulings.c.verdict.in_(BREACHES)),
        commonest(disputes),
    )
    return MissionCounts(*[await rows_of(connection, query) for query in queries])
