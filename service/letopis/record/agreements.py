"""What the seats settle between themselves: taking play back, and confirming the result."""

from letopis.engine.actions import Action, EnterSlip, type_of
from letopis.engine.clauses import SEAT_IS_IN_THE_GAME
from letopis.engine.mission import Offer
from letopis.engine.rulings import Clause, Fact, Origin, Ruling, Verdict
from letopis.missions.catalogue import ACTIONS
from letopis.record import clauses
from letopis.record.actions import Confirm, Consent, GrantUndo, Undo, WithdrawSlip
from letopis.record.bodies import ActionRefused, PlayUndone, ResultConfirmed, UndoAwaited, UndoDeclined
from letopis.record.game import Game
from letopis.record.moves import PlayedMove, Rollback, line_of

Agreement = ActionRefused | PlayUndone | ResultConfirmed | UndoAwaited | UndoDeclined

_OFFICIAL = frozenset(type_of(kind) for kind in ACTIONS if kind.authority != "seat")
_UNDO = Offer(type_of(Undo))


def agree(game: Game, action: Undo | Consent | GrantUndo | WithdrawSlip | Confirm) -> Agreement:
    if action.seat not in game.state.score:
        return _refusal(game, action, SEAT_IS_IN_THE_GAME, action.seat)
    if isinstance(action, Confirm):
        return _confirm(game, action)
    if isinstance(action, Consent):
        return _consent(game, action)
    if isinstance(action, WithdrawSlip):
        return _withdraw_slip(game, action)
    return _undo(game, action)


def is_an_officials(move: PlayedMove) -> bool:
    """Whether the seats may not take it back, even together."""
    return move.type in _OFFICIAL and not move.by_the_table


def slips_in(game: Game) -> list[PlayedMove]:
    """Those in force, oldest first."""
    return [move for move in line_of(game.past) if move.type == type_of(EnterSlip)]


def agreements_due(game: Game, seat: str) -> tuple[Offer, ...]:
    """What a seat may do about the record, beside what the mission offers it."""
    if game.state.outcome and game.state.outcome.called_off:
        return ()
    in_force = game.past.base if isinstance(game.past, Rollback) else game.past.entry
    undo = (_UNDO,) if in_force > 1 and game.status != "confirmed" else ()
    if game.undo_request is None and game.state.outcome is None:
        return undo
    consent = game.undo_request is not None and seat in game.undo_request.awaiting
    confirm = game.state.outcome is not None and seat in game.state.seats and seat not in game.confirmed_by
    return (*(Offer(type_of(kind)) for kind, due in ((Consent, consent), (Confirm, confirm)) if due), *undo)


def _undo(game: Game, action: Undo | GrantUndo) -> Agreement:
    seat, line, request = action.seat, line_of(game.past), game.undo_request
    if action.to is not None:
        to = action.to
    elif isinstance(action, GrantUndo) and request is not None and request.seat == seat:
        to = request.to
    else:
        to = max((move.entry - 1 for move in line if move.seat == seat and move.entry > 1), default=game.seq)
    kept, undone = [move for move in line if move.entry <= to], [move for move in line if move.entry > to]
    if not undone:
        return _refusal(game, action, clauses.SOMETHING_TO_UNDO)
    base = kept[-1].entry
    if any(correction >= undone[0].entry for correction in game.corrections):
        return _refusal(game, action, clauses.UNDO_SPARES_OFFICIALS)
    if isinstance(action, GrantUndo):
        return _undone(game, action, seat, base)
    if any(map(is_an_officials, undone)):
        return _refusal(game, action, clauses.UNDO_SPARES_OFFICIALS)
    if game.status == "confirmed":
        return _refusal(game, action, clauses.UNDO_SPARES_A_CONFIRMED_RESULT)
    if any(move.rolled or move.by_the_table or move.seat != seat for move in undone) or set(game.confirmed_by) - {seat}:
        return _awaited(game, action, seat, base, tuple(other for other in game.state_of(kept).seats if other != seat))
    return _undone(game, action, seat, base)


def _withdraw_slip(game: Game, action: WithdrawSlip) -> Agreement:
    if not (slips := slips_in(game)):
        return _refusal(game, action, clauses.GAME_HAS_A_SLIP)
    line, first = line_of(game.past), slips[0].entry
    if line[-len(slips) :] != slips or first == 1 or any(correction >= first for correction in game.corrections):
        return _refusal(game, action, clauses.UNDO_SPARES_OFFICIALS)
    rulings = _ruled(game, action, clauses.SLIP_WITHDRAWN, "applied")
    return PlayUndone(action=action, rulings=rulings, base=line[-len(slips) - 1].entry)


def _consent(game: Game, action: Consent) -> Agreement:
    request = game.undo_request
    if request is not None and not action.granted and action.seat in (request.seat, *request.awaiting):
        return UndoDeclined(action=action, rulings=_ruled(game, action, clauses.UNDO_DECLINED, "applied"))
    if request is None or action.seat not in request.awaiting:
        return _refusal(game, action, clauses.CONSENT_WAS_ASKED)
    if action.to not in (None, request.to):
        return _refusal(game, action, clauses.CONSENT_IS_TO_THIS_UNDO)
    if game.status == "confirmed":
        return _refusal(game, action, clauses.UNDO_SPARES_A_CONFIRMED_RESULT)
    awaiting = tuple(seat for seat in request.awaiting if seat != action.seat)
    return _awaited(game, action, request.seat, request.to, awaiting)


def _confirm(game: Game, action: Confirm) -> Agreement:
    if game.state.outcome is None:
        return _refusal(game, action, clauses.GAME_HAS_A_RESULT)
    if action.seat in game.confirmed_by:
        return _refusal(game, action, clauses.SEAT_CONFIRMS_ONCE)
    return ResultConfirmed(action=action, rulings=_ruled(game, action, clauses.RESULT_CONFIRMED, "applied"))


def _awaited(game: Game, action: Action, seat: str, base: int, awaiting: tuple[str, ...]) -> Agreement:
    if not awaiting:
        return _undone(game, action, seat, base)
    rulings = _ruled(game, action, clauses.UNDO_AWAITS_CONSENT, "applied", asker=seat, to=base, awaiting=awaiting)
    return UndoAwaited(action=action, rulings=rulings, seat=seat, base=base, awaiting=awaiting)


def _undone(game: Game, action: Action, seat: str, base: int) -> PlayUndone:
    rulings = _ruled(game, action, clauses.PLAY_UNDONE, "applied", asker=seat, to=base)
    return PlayUndone(action=action, rulings=rulings, base=base)


def _refusal(game: Game, action: Action, clause: Clause, *subjects: str) -> ActionRefused:
    return ActionRefused(action=action, rulings=_ruled(game, action, clause, "violated", *subjects))


def _ruled(
    game: Game, action: Action, clause: Clause, verdict: Verdict, *subjects: str, **facts: Fact
) -> tuple[Ruling]:
    judged = action.authority == "judge" and verdict == "applied"
    origin: Origin = "judged" if judged else "computed"
    return (Ruling(f"{game.seq + 1}.1", clause.id, verdict, origin, clause.code, action.actor, subjects, facts),)
