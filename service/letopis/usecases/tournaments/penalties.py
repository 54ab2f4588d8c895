"""Penalties that the organiser or a judge gives."""

from collections.abc import Collection
from uuid import UUID

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.record.texts import Redactor
from letopis.tournament import scorekeeping
from letopis.tournament.events import TournamentEvent
from letopis.tournament.scorekeeping import NewPenalty
from letopis.tournament.state import Penalty, Tournament
from letopis.usecases.access import Caller, require_judge
from letopis.usecases.errors import Forbidden
from letopis.usecases.paging import Page, Paging, page
from letopis.usecases.service import Service
from letopis.usecases.tournaments.loaded import LoadedTournament
from letopis.usecases.tournaments.log import change, read
from letopis.usecases.tournaments.views import PlayerRef, player_ref


class TournamentPenalty(Struct, frozen=True):
    """Points taken from a player. A `lifted` penalty no longer counts."""

    id: str
    """The penalty's id."""
    player: PlayerRef
    round: int
    points: float
    """The tournament points taken away. A negative number awards them."""
    reason: str | None
    """Why, in the official's words."""
    lifted: bool
    """Whether it has been taken back."""


async def penalise(service: Service, caller: Caller, id: UUID, new: NewPenalty) -> TournamentPenalty:
    def decide(state: Tournament, redactor: Redactor) -> TournamentEvent:
        require_impartial(caller, [new.player])
        return scorekeeping.give_penalty(state, new, redactor)

    loaded = await change(service, caller, id, decide, authority=require_judge)
    return show_penalty(loaded, [*loaded.state.penalties.values()][-1])


async def lift(service: Service, caller: Caller, id: UUID, penalty: str) -> None:
    def decide(state: Tournament, _: Redactor) -> TournamentEvent:
        require_impartial(caller, [state.penalty(penalty).player])
        return scorekeeping.lift_penalty(state, penalty)

    await change(service, caller, id, decide, authority=require_judge)


async def list_penalties(service: Service, caller: Caller, id: UUID, paging: Paging) -> Page[TournamentPenalty]:
    loaded = await read(service, caller, id)
    penalties = [*loaded.state.penalties.values()][paging.number() :]
    return page([show_penalty(loaded, penalty) for penalty in penalties], paging, lambda penalty: penalty.id)


def show_penalty(loaded: LoadedTournament, penalty: Penalty) -> TournamentPenalty:
    player = player_ref(loaded.state.players[penalty.player])
    return TournamentPenalty(penalty.id, player, penalty.round, penalty.points, penalty.reason, penalty.lifted)


def require_impartial(caller: Caller, concerned: Collection[str]) -> None:
    if caller.signed_in.player in concerned:
        raise Forbidden(Phrase("result.own"))
