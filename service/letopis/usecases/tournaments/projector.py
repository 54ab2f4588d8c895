"""Keeps the list of tournaments, and the indexes by which records reach across them."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

import msgspec
from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from letopis.record.texts import Texts, readable
from letopis.store.feed import Recorded
from letopis.store.projections import Projector
from letopis.store.tables import texts
from letopis.store.tournaments import tournament_players, tournament_tables, tournaments
from letopis.tournament import events
from letopis.tournament.history import read_tournament_entry
from letopis.tournament.results import TableResult
from letopis.tournament.state import name_key
from letopis.usecases.tournaments.loaded import imported_game_id


async def _apply(connection: AsyncConnection, entries: Sequence[Recorded]) -> None:
    for recorded in entries:
        await _project(connection, recorded)


async def _project(connection: AsyncConnection, recorded: Recorded) -> None:
    id, entry = recorded.stream, read_tournament_entry(recorded.line, recorded.seq)
    imported = id != entry.stream
    match entry.body:
        case events.TournamentOpened(name=name):
            title = (await _texts(connection, id, [name])).get(name, "")
            row = {
                "id": id,
                "position": recorded.position,
                "name": title,
                "imported": imported,
                "opened_at": entry.time,
            }
            await connection.execute(insert(tournaments).values(**row, player_count=0, round=0, finished=False))
        case events.SettingsChanged(name=str(name)):
            await _summarise(connection, id, name=(await _texts(connection, id, [name])).get(name, ""))
        case events.PlayersEntered(players) if players:
            await _index_players(connection, id, players)
            await _summarise(connection, id, player_count=tournaments.c.player_count + len(players))
        case events.PlayerChanged(player):
            await _index_players(connection, id, [player])
        case events.PersonErased(person):
            whose = (tournament_players.c.tournament == id, tournament_players.c.player == person)
            await connection.execute(update(tournament_players).where(*whose).values(name_key=None))
        case events.RoundPublished(round=round, tables=tables):
            await _summarise(connection, id, round=round)
            rows = [
                {
                    "tournament": id,
                    "round": round,
                    "number": table.number,
                    "mission": table.mission,
                    "seats": table.seats,
                }
                | {"game": imported_game_id(id, table.game) if imported else table.game}
                for table in tables
                if table.game and table.mission
            ]
            if rows:
                await connection.execute(insert(tournament_tables), rows)
        case events.RoundCancelled(round):
            await _summarise(connection, id, round=round - 1)
            await connection.execute(delete(tournament_tables).where(*_of_round(id, round)))
        case events.ResultsEntered(round, results):
            await _enter(connection, id, round, {each.table: each.result for each in results})
        case events.ResultWithdrawn(round, table):
            await _enter(connection, id, round, {table: None})
        case events.TournamentFinished() | events.TournamentReopened():
            await _summarise(connection, id, finished=isinstance(entry.body, events.TournamentFinished))
        case _:
            pass


async def _summarise(connection: AsyncConnection, id: UUID, **values: Any) -> None:
    await connection.execute(update(tournaments).where(tournaments.c.id == id).values(**values))


async def _index_players(connection: AsyncConnection, id: UUID, players: Sequence[events.Registration]) -> None:
    names = await _texts(connection, id, (player.name for player in players))
    keys = {digest: name_key(name) for digest, name in names.items()}
    rows = [{"tournament": id, "player": player.id, "name_key": keys.get(player.name)} for player in players]
    new = insert(tournament_players)
    upsert = new.on_conflict_do_update(
        index_elements=["tournament", "player"], set_={"name_key": new.excluded.name_key}
    )
    await connection.execute(upsert, rows)


async def _enter(connection: AsyncConnection, id: UUID, round: int, results: dict[int, TableResult | None]) -> None:
    of_round = _of_round(id, round)
    with_games = select(tournament_tables.c.number).where(*of_round, tournament_tables.c.number.in_(results))
    for number in (await connection.scalars(with_games)).all():
        table = update(tournament_tables).where(*of_round, tournament_tables.c.number == number)
        await connection.execute(table.values(entered=msgspec.to_builtins(results[number])))


def _of_round(id: UUID, round: int) -> tuple[ColumnElement[bool], ...]:
    return tournament_tables.c.tournament == id, tournament_tables.c.round == round


async def _texts(connection: AsyncConnection, id: UUID, digests: Iterable[str]) -> Texts:
    """Looked up, because the texts of an import all come with its first line."""
    wanted = select(texts.c.digest, texts.c.body).where(texts.c.stream == id, texts.c.digest.in_(list(digests)))
    return readable({row.digest: row.body for row in await connection.execute(wanted)})


TOURNAMENTS = Projector("tournaments", {"tournament"}, (tournaments, tournament_players, tournament_tables), _apply)
