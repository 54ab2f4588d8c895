"""Previewing and publishing rounds. A round and all its games are one commit."""

import asyncio
from collections.abc import Sequence
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from letopis.engine.actions import CallOff
from letopis.engine.phrases import Phrase
from letopis.record.play import post
from letopis.store.database import Sql
from letopis.store.log import Append
from letopis.tournament.events import PairedTable, RoundPublished, TableAdded, TournamentEvent
from letopis.tournament.plans import setup_for
from letopis.tournament.rounds import NewRound, cancel_round, publish_round
from letopis.tournament.seating import NewTable, add_table
from letopis.usecases.access import Caller, require_owner
from letopis.usecases.credentials.tokens import IssuedToken, grant, keep
from letopis.usecases.errors import Conflict
from letopis.usecases.games.log import append_of, read_game
from letopis.usecases.games.play import prepare_game
from letopis.usecases.missions.finding import offered_to
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.day.lists import with_rosters
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import Decide, change, problems, read
from letopis.usecases.tournaments.round_views import RoundTable, TournamentRound, show_round, show_table, shown_round
from letopis.usecases.tournaments.views import PlayerRef, Secret, player_ref


class TableSlip(Struct, frozen=True):
    """What to print for a table. `link` is the path of its page, opened with the scorekeeper's `token`."""

    round: int
    table: int
    mission: str | None
    players: list[PlayerRef]
    """In the order of `seats`."""
    seats: tuple[str, ...]
    """The seats' ids."""
    game: UUID | None
    """The id of the table's game, if it has one."""
    token: Secret | None
    link: str | None
    """The path of the table's page, with its token."""


class TableSlips(Page[TableSlip], frozen=True):
    """A slip for each table of a round. A table without a refereed game has no token."""

    next: None = None


async def publish(service: Service, caller: Caller, id: UUID, new: NewRound, dry_run: bool = False) -> TournamentRound:
    offered = await offered_to(service, caller, id, [new.mission or None, new.remainder_mission or None])
    loaded = await _seat(
        service, caller, id, lambda state, redactor: publish_round(state, new, redactor, offered), dry_run
    )
    shown = show_round(loaded, loaded.state.rounds[-1], caller.language)
    return replace(shown, tables=[replace(table, game=None) for table in shown.tables]) if dry_run else shown


async def seat_late(service: Service, caller: Caller, id: UUID, number: int, new: NewTable) -> RoundTable:
    loaded = await _seat(service, caller, id, lambda state, _: add_table(state, number, new))
    round = loaded.state.round(number)
    table = round.table_of(new.players[0])
    assert table is not None
    return show_table(loaded, round, table)


async def cancel(service: Service, caller: Caller, id: UUID, number: int) -> None:
    async def abandoning(after: LoadedTournament, _: TournamentEvent) -> list[Append]:
        tables = after.state.cancelled[-1].tables.values()
        return [await _abandoned(service, caller, table.game, number) for table in tables if table.game]

    await change(service, caller, id, lambda state, _: cancel_round(state, number), accompany=abandoning)


async def list_rounds(service: Service, caller: Caller, id: UUID, paging: Paging) -> Page[TournamentRound]:
    async def shown() -> Page[TournamentRound]:
        rounds = page(loaded.state.rounds[paging.number() :], paging, lambda round: round.number)
        return Page([await shown_round(loaded, each.number, caller.language) for each in rounds.items], rounds.next)

    loaded = await read(service, caller, id)
    return await loaded.once(("rounds", paging, caller.language), shown)


async def get_round(service: Service, caller: Caller, id: UUID, number: int) -> TournamentRound:
    loaded = await read(service, caller, id)
    with problems():
        return await shown_round(loaded, number, caller.language)


async def get_slips(service: Service, caller: Caller, id: UUID, number: int) -> TableSlips:
    loaded = await read(service, caller, id, require_owner)
    if loaded.imported:
        raise Conflict(Phrase("tournament.imported_no_scorekeepers"))
    with problems():
        tables = loaded.state.round(number).tables.values()
    if tokens := [_scorekeeper(service, loaded, table.game) for table in tables if table.game]:
        # They are stored already, unless the server's secret was lost and these are of the new one.
        await service.store.log.append(also=[keep(tokens)])
    slips = []
    for table in tables:
        token = _scorekeeper(service, loaded, table.game).token if table.game else None
        players = [player_ref(loaded.state.players[player]) for player in table.players]
        # The token rides in the fragment, which a browser sends to no server and puts in no referrer.
        link = token and f"/games/{table.game}/table#token={token}"
        slips.append(TableSlip(number, table.number, table.mission, players, table.seats, table.game, token, link))
    return TableSlips(slips)


async def _seat(service: Service, caller: Caller, id: UUID, decide: Decide, dry_run: bool = False) -> LoadedTournament:
    """Logs new tables, and opens their games. Players act by their own tokens, so only the scorekeepers' are kept."""

    async def games(after: LoadedTournament, paired: TournamentEvent) -> list[Append]:
        assert isinstance(paired, RoundPublished | TableAdded)
        tables = paired.tables if isinstance(paired, RoundPublished) else (paired.table,)
        return await asyncio.to_thread(_games, service, caller, await with_rosters(service, after, tables), tables)

    def tokens(before: LoadedTournament, after: LoadedTournament) -> list[Sql]:
        opened = after.tables_by_game.keys() - before.tables_by_game.keys()
        return [keep(_scorekeeper(service, after, game) for game in opened)] if opened else []

    return await change(service, caller, id, decide, accompany=games, also=tokens, dry_run=dry_run)


def _games(service: Service, caller: Caller, loaded: LoadedTournament, tables: Sequence[PairedTable]) -> list[Append]:
    plan = loaded.state.rounds[-1].plan
    stamp, owner, appends = service.stamp(caller), loaded.audience.owner, []
    for table in tables:
        if plan and table.game:
            setup = setup_for(loaded.state, plan, table)
            players = dict(zip(table.seats, table.players, strict=True))
            game = prepare_game(service, caller, stamp, table.game, setup, owner, tournament=loaded.id, players=players)
            appends.append(game.append)
    return appends


async def _abandoned(service: Service, caller: Caller, id: UUID, round: int) -> Append:
    loaded = await read_game(service, caller, id)
    if loaded.game.status != "playing":
        raise Conflict(Phrase("round.game_just_ended"))
    call_off = CallOff(seat=loaded.game.state.seats[0], round=round)
    return append_of(loaded, [post(loaded.game, call_off, service.stamp(caller), service.derive)])


def _scorekeeper(service: Service, loaded: LoadedTournament, game: UUID) -> IssuedToken:
    return grant(service, "scorekeeper", loaded.audience.owner, game=game)
