"""A table's slip. It goes into the table's game, in one commit with the tournament's entry that cites it."""

import asyncio
from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict, replace

from letopis.engine.actions import EnterSlip
from letopis.engine.phrases import Phrase
from letopis.record import hearings
from letopis.record.actions import WithdrawSlip
from letopis.record.agreements import slips_in
from letopis.record.bodies import EntryBody
from letopis.record.entries import Stamp
from letopis.record.play import Written, post
from letopis.record.remedies import Void
from letopis.record.texts import Redactor
from letopis.tournament import scorekeeping
from letopis.tournament.citations import by_seat, citation_of, news_of, report_of
from letopis.tournament.events import ResultsEntered, ResultWithdrawn, TournamentEvent
from letopis.tournament.scorekeeping import NewResult
from letopis.tournament.state import TableState, Tournament
from letopis.usecases.access import Caller, require_judge
from letopis.usecases.errors import Conflict, Stale
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import Revisions, append_of, history_of, read_game
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import Carried, change, problems, read
from letopis.usecases.tournaments.penalties import require_impartial
from letopis.usecases.tournaments.round_views import RoundTable, show_table


class RecordedResult(Struct, frozen=True):
    """What a table's game recorded by itself, apart from any slip."""

    scores: dict[str, float]
    """Victory points by player id."""
    places: dict[str, int]
    """Places by player id. Empty if the game had not ended."""
    forfeits: list[str]
    """The ids of the players who forfeited."""
    unplayed: bool
    """Whether the game was abandoned."""


class TableAndGame(RoundTable, frozen=True):
    """A table, with what an official should see before entering its slip."""

    recorded: RecordedResult | None
    """Null if the table has no game, or its game recorded neither points nor a result."""


async def get_result(service: Service, caller: Caller, id: UUID, number: int, table_number: int) -> TableAndGame:
    loaded = await read(service, caller, id)
    with problems():
        round = loaded.state.round(number)
        table = round.table(table_number)
    recorded = None
    if table.game and (own := (await read_game(service, caller, loaded.game_id(table.game))).game.state.recorded):
        player = dict(zip(table.seats, table.players, strict=True))
        recorded = RecordedResult(
            {player[seat]: own.score[seat] for seat in table.seats},
            {player[seat]: place for seat, place in own.placing.items()},
            [player[seat] for seat in own.forfeited],
            own.unplayed,
        )
    return TableAndGame(**asdict(show_table(loaded, round, table)), recorded=recorded)


async def enter(service: Service, caller: Caller, id: UUID, new: NewResult, revisions: Revisions = None) -> RoundTable:
    def decide(state: Tournament, redactor: Redactor) -> TournamentEvent:
        entered = scorekeeping.enter_result(state, new, redactor, caller.signed_in.id)
        _require_free_hand(caller, state.round(entered.round).table(new.table), revisions)
        return entered

    async def into_game(loaded: LoadedTournament, entered: TournamentEvent, stamp: Stamp) -> Carried:
        assert isinstance(entered, ResultsEntered)
        table, (slip,) = loaded.state.round(entered.round).table(new.table), entered.results
        if (before := await _game_at(service, caller, table, revisions)) is None:
            return entered, ()
        action = EnterSlip(seat=table.seats[0], result=by_seat(table, slip.result))
        written = post(before.game, action, stamp, service.derive)
        slip = replace(slip, cites=citation_of(table, report_of(written.game)))
        return replace(entered, results=(slip,)), [append_of(before, [written])]

    loaded = await change(service, caller, id, decide, authority=require_judge, carry=into_game)
    round = loaded.state.round(new.round or len(loaded.state.rounds))
    return show_table(loaded, round, round.table(new.table))


async def withdraw(
    service: Service, caller: Caller, id: UUID, round: int, number: int, revisions: Revisions = None
) -> None:
    def decide(state: Tournament, _: Redactor) -> TournamentEvent:
        _require_free_hand(caller, state.round(round).table(number), revisions)
        return scorekeeping.withdraw_result(state, round, number)

    async def out_of_game(loaded: LoadedTournament, withdrawn: TournamentEvent, stamp: Stamp) -> Carried:
        assert isinstance(withdrawn, ResultWithdrawn)
        table = loaded.state.round(round).table(number)
        before = await _game_at(service, caller, table, revisions)
        if before is None or before.game.state.slip is None:
            return withdrawn, ()
        written = await _without_slips(service, caller, before, stamp)
        return replace(withdrawn, cites=citation_of(table, report_of(written.game))), [append_of(before, [written])]

    await change(service, caller, id, decide, authority=require_judge, carry=out_of_game)


async def _without_slips(service: Service, caller: Caller, loaded: LoadedGame, stamp: Stamp) -> Written[EntryBody]:
    """By going back to before them, or, where that would undo what a judge has done since, by striking them out."""
    game = loaded.game
    undone = post(game, WithdrawSlip(seat=next(iter(loaded.players))), stamp, service.derive)
    if not undone.body.refused:
        return undone
    history, reason = await history_of(service, loaded), Phrase("result.slip_withdrawn").worded(caller.language)
    voids = [Void(slip.seq, slip.part) for slip in slips_in(game)]
    try:
        return await asyncio.to_thread(hearings.correct, history, reason, voids, stamp, service.derive)
    except hearings.InConflict:
        raise Conflict(Phrase("result.rulings_rest_on_slip")) from None


async def _game_at(service: Service, caller: Caller, table: TableState, revisions: Revisions) -> LoadedGame | None:
    """The game may have ended in the moment since the tournament last looked."""
    if table.game is None:
        return None
    loaded = await read_game(service, caller, table.game)
    if revisions is not None and news_of(table, report_of(loaded.game)):
        raise Stale(Phrase("result.stale", table=table.number))
    return loaded


def _require_free_hand(caller: Caller, table: TableState, revisions: Revisions) -> None:
    require_impartial(caller, table.players)
    if revisions is not None and table.revision not in revisions:
        raise Stale(Phrase("result.stale", table=table.number))
