"""What an onlooker's page shows of a tournament, in one answer that a whole hall shares."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from msgspec.structs import replace

from letopis.engine.values import Language, Value
from letopis.tournament.settings import RoundNumber
from letopis.tournament.state import name_key
from letopis.usecases.access import Caller
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import read
from letopis.usecases.tournaments.round_views import TournamentRound, shown_round
from letopis.usecases.tournaments.standings import Standings, standings_of
from letopis.usecases.tournaments.views import TournamentView, show_tournament


class OverviewQuery(Value, frozen=True):
    """Which part of a tournament is on the page."""

    round: RoundNumber | None = None
    """The round whose tables to give, if it has been published. Otherwise the latest."""
    limit: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    """The most rows of the standings, and the most tables. All, unless given."""
    find: Annotated[str, Meta(max_length=100)] = ""
    """Only the players who have this in their name or club, and their tables."""


class TournamentOverview(Struct, frozen=True):
    """A tournament, the top of its standings, and the first tables of one round."""

    tournament: TournamentView
    standings: Standings
    round: TournamentRound | None
    """Null until the first is published."""
    more: bool
    """Whether `limit` left out any row or table."""
    clock_set_at: datetime | None
    """When the round's clock was last changed. Read the clock again when this changes."""


async def get_overview(service: Service, caller: Caller, id: UUID, query: OverviewQuery) -> TournamentOverview:
    loaded = await read(service, caller, id)
    if query.find:
        return await _overview(loaded, query, caller.language)
    return await loaded.once((query, caller.language), lambda: _overview(loaded, query, caller.language))


async def _overview(loaded: LoadedTournament, query: OverviewQuery, language: Language) -> TournamentOverview:
    state, latest = loaded.state, len(loaded.state.rounds)
    standings = await standings_of(loaded, None, language)
    round = await shown_round(loaded, min(query.round or latest, latest), language) if latest else None
    rows, tables, byes = standings.items, round.tables if round else [], round.byes if round else []
    if sought := name_key(query.find):
        found = {id for id, each in state.players.items() if sought in name_key(f"{each.name or ''} {each.club or ''}")}
        rows = [row for row in rows if row.player.id in found]
        tables = [table for table in tables if any(player.id in found for player in table.players)]
        byes = [player for player in byes if player.id in found]
    clock = None if state.finished else state.day.clock
    return TournamentOverview(
        tournament=show_tournament(loaded),
        standings=replace(standings, items=rows[: query.limit]),
        round=round and replace(round, tables=tables[: query.limit], byes=byes),
        more=query.limit is not None and max(len(rows), len(tables)) > query.limit,
        clock_set_at=clock.at if clock else None,
    )
