"""Results and penalties that the organiser or a judge enters."""

from collections.abc import Collection
from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.record.texts import Redactor
from letopis.tournament import scorekeeping
from letopis.tournament.events import TournamentEvent
from letopis.tournament.scorekeeping import NewPenalty, NewResult
from letopis.tournament.state import Tournament
from letopis.usecases.access import Caller, require_judge
from letopis.usecases.errors import Forbidden
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.log import change, read
from letopis.usecases.tournaments.views import RoundTable, TournamentPenalty, show_penalty, show_table


async def enter(service: Service, caller: Caller, id: UUID, new: NewResult) -> RoundTable:
    def decide(state: Tournament, redactor: Redactor) -> TournamentEvent:
        entered = scorekeeping.enter_result(state, new, redactor, caller.signed_in.id)
        _require_impartial(caller, state.round(entered.round).table(new.table).players)
        return entered

    loaded = await change(service, caller, id, decide, authority=require_judge)
    round = loaded.state.round(new.round or len(loaded.state.rounds))
    return show_table(loaded, round, round.table(new.table))


async def withdraw(service: Service, caller: Caller, id: UUID, round: int, table: int) -> None:
    def decide(state: Tournament, _: Redactor) -> TournamentEvent:
        _require_impartial(caller, state.round(round).table(table).players)
        return scorekeeping.withdraw_result(state, round, table)

    await change(service, caller, id, decide, authority=require_judge)


async def penalise(service: Service, caller: Caller, id: UUID, new: NewPenalty) -> TournamentPenalty:
    def decide(state: Tournament, redactor: Redactor) -> TournamentEvent:
        _require_impartial(caller, [new.player])
        return scorekeeping.give_penalty(state, new, redactor)

    loaded = await change(service, caller, id, decide, authority=require_judge)
    return show_penalty(loaded, [*loaded.state.penalties.values()][-1])


async def lift(service: Service, caller: Caller, id: UUID, penalty: str) -> None:
    def decide(state: Tournament, _: Redactor) -> TournamentEvent:
        _require_impartial(caller, [state.penalty(penalty).player])
        return scorekeeping.lift_penalty(state, penalty)

    await change(service, caller, id, decide, authority=require_judge)


async def list_penalties(service: Service, caller: Caller, id: UUID, paging: Paging) -> Page[TournamentPenalty]:
    loaded = await read(service, caller, id)
    penalties = [*loaded.state.penalties.values()][paging.number() :]
    return page([show_penalty(loaded, penalty) for penalty in penalties], paging, lambda penalty: penalty.id)


def _require_impartial(caller: Caller, concerned: Collection[str]) -> None:
    if caller.signed_in.player in concerned:
        raise Forbidden(Phrase("result.own"))
