"""What the seats may do in a dispute: open it, speak, appeal, and withdraw."""

from uuid import UUID

from letopis.engine.phrases import Phrase
from letopis.engine.values import Id, Invalid, Text, Value
from letopis.record import hearings
from letopis.record.bodies import DisputeOpened, DisputeWithdrawn, RulingId, StatementMade, VerdictAppealed
from letopis.record.entries import Stamp
from letopis.record.history import History
from letopis.record.play import Written
from letopis.usecases.access import Caller
from letopis.usecases.disputes.views import DisputeResult, dispute_in, dispute_result
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import (
    Revisions,
    require_neutral_judge,
    require_revision,
    require_seat,
    write_game,
    write_on_history,
)
from letopis.usecases.service import Service


class NewDispute(Value, frozen=True):
    """A seat's claim against a ruling. Refusals and attested facts are rulings too."""

    seat: Id
    ruling: RulingId
    claim: Text
    """What the seat says is wrong."""


class NewStatement(Value, frozen=True):
    """Something to add to a dispute."""

    text: Text
    """What is said."""
    seat: Id | None = None
    """Who speaks. A judge leaves it out."""


class NewAppeal(Value, frozen=True):
    """A seat's claim against a verdict."""

    seat: Id
    claim: Text
    """What the seat says is wrong."""


class NewWithdrawal(Value, frozen=True):
    """The seat that takes back its dispute or its appeal."""

    seat: Id


async def open_dispute(
    service: Service, caller: Caller, game_id: UUID, new: NewDispute, revisions: Revisions = None
) -> DisputeResult:
    def decide(loaded: LoadedGame, history: History, stamp: Stamp) -> Written[DisputeOpened]:
        require_speaker(caller, loaded, new.seat, revisions)
        return hearings.open_dispute(history, new.seat, new.ruling, new.claim, stamp)

    committed = await write_on_history(service, caller, game_id, decide)
    return await dispute_result(service, caller, committed, committed.loaded.game.seq)


async def make_statement(
    service: Service, caller: Caller, game_id: UUID, dispute_id: int, new: NewStatement, revisions: Revisions = None
) -> DisputeResult:
    def decide(loaded: LoadedGame, stamp: Stamp) -> Written[StatementMade]:
        require_speaker(caller, loaded, new.seat, revisions)
        return hearings.make_statement(loaded.game, dispute_in(loaded, dispute_id).id, new.seat, new.text, stamp)

    return await dispute_result(service, caller, await write_game(service, caller, game_id, decide), dispute_id)


async def appeal(
    service: Service, caller: Caller, game_id: UUID, dispute_id: int, new: NewAppeal, revisions: Revisions = None
) -> DisputeResult:
    def decide(loaded: LoadedGame, stamp: Stamp) -> Written[VerdictAppealed]:
        require_speaker(caller, loaded, new.seat, revisions)
        return hearings.appeal(loaded.game, dispute_in(loaded, dispute_id).id, new.seat, new.claim, stamp)

    return await dispute_result(service, caller, await write_game(service, caller, game_id, decide), dispute_id)


async def withdraw(
    service: Service, caller: Caller, game_id: UUID, dispute_id: int, new: NewWithdrawal, revisions: Revisions = None
) -> DisputeResult:
    def decide(loaded: LoadedGame, stamp: Stamp) -> Written[DisputeWithdrawn]:
        require_speaker(caller, loaded, new.seat, revisions)
        return hearings.withdraw(loaded.game, dispute_in(loaded, dispute_id).id, new.seat, stamp)

    return await dispute_result(service, caller, await write_game(service, caller, game_id, decide), dispute_id)


def require_speaker(caller: Caller, loaded: LoadedGame, seat: str | None, revisions: Revisions = None) -> None:
    """The caller must hold the seat or, with none named, be a judge."""
    if seat is None and caller.signed_in.role in ("seat", "player", "scorekeeper"):
        raise Invalid("seat", Phrase("dispute.needs_seat"))
    if seat is None:
        require_neutral_judge(caller, loaded)
    else:
        loaded.check_seat(seat)
        require_seat(caller, loaded, seat)
    require_revision(loaded, revisions)
