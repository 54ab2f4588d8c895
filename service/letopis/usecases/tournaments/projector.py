"""Keeps the list of tournaments, and the indexes by which records reach across them."""

from collections.abc import Iterable, Sequence
from uuid import UUID

import msgspec
from msgspec import UNSET

from letopis.record.texts import Texts, readable
from letopis.store import tournaments as stored
from letopis.store.database import Connection
from letopis.store.feed import Recorded
from letopis.store.occasions import event_results
from letopis.store.projections import Projector
from letopis.store.texts import find_texts
from letopis.tournament import events
from letopis.tournament.day.events import DetailsChanged
from letopis.tournament.history import read_tournament_entry
from letopis.tournament.state import name_key
from letopis.usecases.tournaments.loaded import imported_game_id


async def _apply(connection: Connection, entries: Sequence[Recorded]) -> None:
    for recorded in entries:
        await _project(connection, recorded)


async def _project(connection: Connection, recorded: Recorded) -> None:
    id, entry = recorded.stream, read_tournament_entry(recorded.line, recorded.seq)
    imported = id != entry.stream
    match entry.body:
        case events.TournamentOpened(name=name):
            title = (await _texts(connection, id, [name])).get(name, "")
            await stored.add_tournament(
                connection, id=id, position=recorded.position, name=title, imported=imported, opened_at=entry.time
            )
        case events.SettingsChanged(name=str(name)):
            await stored.update_tournament(connection, id, name=(await _texts(connection, id, [name])).get(name, ""))
        case DetailsChanged(date):
            await stored.update_tournament(connection, id, date=date)
        case events.PlayersEntered(players) if players:
            await _index_players(connection, id, players)
            await stored.update_tournament(connection, id, entered=len(players))
        case events.PlayerChanged(player):
            await _index_players(connection, id, [player])
        case events.PersonErased(person):
            await connection.execute(stored.unindex_player(id, person))
        case events.RoundPublished(round=round, tables=tables):
            await stored.update_tournament(connection, id, round=round)
            await _index_tables(connection, id, round, tables, imported=imported)
        case events.TableAdded(round, table):
            await _index_tables(connection, id, round, [table], imported=imported)
        case events.RoundCancelled(round):
            await stored.update_tournament(connection, id, round=round - 1)
            await stored.remove_tables(connection, id, round)
        case events.ResultsEntered(round, results):
            kept = {each.table: None if each.cites else msgspec.to_builtins(each.result) for each in results}
            await stored.enter_results(connection, id, round, kept)
        case events.ResultWithdrawn(round, table):
            await stored.enter_results(connection, id, round, {table: None})
        case events.TournamentFinished() | events.TournamentReopened():
            await stored.update_tournament(connection, id, finished=isinstance(entry.body, events.TournamentFinished))
        case _:
            pass
    if (
        isinstance(body := entry.body, events.TournamentOpened | events.SettingsChanged)
        and body.external_id is not UNSET
    ):
        given = body.external_id and (await _texts(connection, id, [body.external_id])).get(body.external_id)
        await stored.update_tournament(connection, id, external_id=given)


async def _index_players(connection: Connection, id: UUID, players: Sequence[events.Registration]) -> None:
    names = await _texts(connection, id, (player.name for player in players))
    keys = {digest: name_key(name) for digest, name in names.items()}
    await stored.index_players(connection, id, {player.id: keys.get(player.name) for player in players})


async def _index_tables(
    connection: Connection, id: UUID, round: int, tables: Sequence[events.PairedTable], *, imported: bool
) -> None:
    rows = [
        {"number": table.number, "mission": table.mission, "seats": table.seats}
        | {"game": imported_game_id(id, table.game) if imported else table.game}
        for table in tables
        if table.game and table.mission
    ]
    await stored.add_tables(connection, id, round, rows)


async def _texts(connection: Connection, id: UUID, digests: Iterable[str]) -> Texts:
    """Looked up, because the texts of an import all come with its first line."""
    return readable(await find_texts(connection, [id], [*digests]))


# `event_results` is filled as it is read, so a rebuild only empties it.
_TABLES = stored.tournaments, stored.tournament_players, stored.tournament_tables, event_results
TOURNAMENTS = Projector("tournaments", {"tournament"}, _TABLES, _apply)
