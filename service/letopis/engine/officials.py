"""What is done to a game rather than in it: setting the board, the early endings, and a judge's powers."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from letopis.engine import clauses
from letopis.engine.actions import (
    Abandon,
    Action,
    AdjustScore,
    CallOff,
    CallTime,
    Concede,
    EnterResult,
    EnterSlip,
    Forfeit,
    RollDice,
    SetBoard,
    WaiveClause,
)
from letopis.engine.events import GameEnded, PiecesMoved, PointsScored, SeatWithdrew, SlipChanged, WaiverGranted
from letopis.engine.free_rolls import roll_freely
from letopis.engine.geometry import Shape, rounded
from letopis.engine.mission import AnyMission, places
from letopis.engine.referee import AnyReferee
from letopis.engine.rulings import Clause, Fact, Origin
from letopis.engine.slips import GameResult, Slip, score_line, shifted, whole
from letopis.engine.state import AnyState, Outcome, Reason, Waiver


def final_placing(state: AnyState, placing: dict[str, int]) -> dict[str, int]:
    """The placing with the seats that conceded moved down, the first to leave lowest, and any that forfeited last."""
    merit = {seat: (2, -place) for seat, place in placing.items()}
    merit |= {seat: (1, order) for order, seat in enumerate(state.withdrawn)}
    return places(merit | dict.fromkeys(state.forfeited, (0, 0)))


def set_board(referee: AnyReferee, mission: AnyMission, action: SetBoard) -> None:
    board = referee.state.board
    for piece in (*action.pieces, *action.facing):
        referee.insist(clauses.PIECE_IS_ON_THE_TABLE, piece in board, piece)
        referee.insist(clauses.PIECE_IS_NOT_CARRIED, board[piece].bearer is None, piece)
    to = {piece: at and rounded(at) for piece, at in action.pieces.items()}
    for piece, at in to.items():
        on_table = at is None or not referee.setup.table.overhang(Shape(at))
        referee.insist(clauses.PIECE_STAYS_ON_THE_TABLE, on_table, piece)
    _declare(referee, clauses.BOARD_IS_SET, action, pieces=tuple(to | action.facing))
    referee.emit(PiecesMoved(to, action.facing))
    if referee.state.outcome is None:
        mission.review(referee)


def withdraw(referee: AnyReferee, mission: AnyMission, action: Concede | Forfeit) -> None:
    clause = clauses.CONCESSION if isinstance(action, Concede) else clauses.FORFEIT
    referee.insist(clauses.SEAT_IS_IN_THE_GAME, action.seat in referee.state.seats, action.seat)
    _declare(referee, clause, action)
    referee.emit(SeatWithdrew(action.seat, isinstance(action, Forfeit)))
    if (slip := referee.state.slip) and isinstance(action, Forfeit) and action.seat not in slip.result.forfeited:
        result = replace(slip.result, forfeited=(*slip.result.forfeited, action.seat))
        referee.emit(SlipChanged(replace(slip, result=result)))
    state = referee.state
    if len(state.seats) > 1 and state.outcome is None:
        mission.withdraw(referee, action.seat)
        return
    if state.outcome is None:
        # Otherwise a seat could deny its opponent the points that come at the end, by leaving just before it.
        mission.conclude(referee)
    placing = mission.placing(referee.state) if state.outcome is None else state.outcome.placing
    referee.finish(clause, "concession" if clause is clauses.CONCESSION else "forfeit", final_placing(state, placing))


def call_time(referee: AnyReferee, mission: AnyMission, action: CallTime) -> None:
    _declare(referee, clauses.TIME, action)
    if referee.state.outcome is None:
        if mission.overtime(referee):
            return
        mission.conclude(referee)
    _finish_on_points(referee, mission, clauses.TIME, "time")


def abandon(referee: AnyReferee, mission: AnyMission, action: Abandon) -> None:
    _declare(referee, clauses.ABANDONMENT, action)
    state = referee.state
    referee.finish(clauses.ABANDONMENT, "abandonment", final_placing(state, dict.fromkeys(state.score, 1)))


def call_off(referee: AnyReferee, mission: AnyMission, action: CallOff) -> None:
    _declare(referee, clauses.ROUND_CANCELLED, action, round=action.round)
    placing = dict.fromkeys(referee.state.score, 1)
    referee.emit(GameEnded(Outcome(None, "abandonment", placing, clauses.ABANDONMENT.id, called_off=True)))


def enter_result(referee: AnyReferee, mission: AnyMission, action: EnterResult) -> None:
    before = referee.state.score
    complete = action.score.keys() == before.keys() and action.winner in (None, *before)
    referee.insist(clauses.RESULT_NAMES_THE_SEATS, complete, seats=tuple(before))
    ruling = _declare(referee, clauses.RESULT_ONLY, action)
    changes = {seat: action.score[seat] - points for seat, points in before.items()}
    referee.emit(*(PointsScored(seat, points, ruling) for seat, points in changes.items() if points))
    if referee.state.slip:
        referee.emit(SlipChanged(None))
    merit = {seat: (seat == action.winner, action.score[seat]) for seat in before}
    referee.finish(clauses.RESULT_ONLY, "result", places(merit))


def enter_slip(referee: AnyReferee, mission: AnyMission, action: EnterSlip) -> None:
    """A verdict may correct the play beneath a slip, which is then decided again: `over` tells what has changed."""
    state, typed, seats = referee.state, action.result, tuple(referee.state.score)
    over = action.over or state.result
    complete = typed.score.keys() == over.score.keys() == set(seats) >= set(typed.forfeited)
    referee.insist(clauses.RESULT_NAMES_THE_SEATS, complete, seats=seats)
    ranked = typed.placing.keys() == set(seats) and typed.placing == _ranked(typed, typed.placing, lowest_first=True)
    referee.insist(clauses.SLIP_PLACES_THE_SEATS, ranked)
    ruling = _declare(referee, clauses.SLIP_ENTERED, action, score=score_line(typed.score[seat] for seat in seats))
    result = state.result if state.outcome and typed == over else _carried(typed, over, state.result)
    recorded = state.recorded
    slip = Slip(result, recorded, "differs" if recorded and result.contradicts(recorded) else "agrees")
    if result != typed:
        referee.rule(clauses.SLIP_FOLLOWS_A_CORRECTION, score=score_line(result.score[seat] for seat in seats))
    if recorded and slip.agreement == "differs":
        referee.rule(clauses.SLIP_DIFFERS, score=score_line(recorded.score[seat] for seat in seats))
    changes = {seat: whole(result.score[seat]) - points for seat, points in state.score.items()}
    referee.emit(SlipChanged(slip), *(PointsScored(seat, points, ruling) for seat, points in changes.items() if points))
    if state.outcome and result == state.result:
        referee.emit(GameEnded(replace(state.outcome, slip=slip.agreement)))
    else:
        reason: Reason = "abandonment" if result.unplayed else "result" if _was_played(result) else "forfeit"
        referee.finish(clauses.RESULT_ONLY, reason, result.placing)


def adjust_score(referee: AnyReferee, mission: AnyMission, action: AdjustScore) -> None:
    placing_by_score, before = places(referee.state.score), referee.state.result
    ruling = _declare(referee, clauses.SCORE_ADJUSTED, action, points=action.points)
    referee.emit(PointsScored(action.seat, action.points, ruling))
    outcome = referee.state.outcome
    if outcome is not None and outcome.reason in ("points", "time"):
        _finish_on_points(referee, mission, Clause(outcome.clause), outcome.reason)
    elif outcome is not None and referee.state.slip:
        placing = _rescored(before, referee.state.exact_score).placing if outcome.reason == "result" else before.placing
        referee.finish(Clause(outcome.clause), outcome.reason, placing)
    elif outcome is not None and outcome.reason == "result" and outcome.placing == placing_by_score:
        # Otherwise a winner was named against the score, so points did not decide the result.
        referee.finish(clauses.RESULT_ONLY, "result", places(referee.state.score))


def waive_clause(referee: AnyReferee, mission: AnyMission, action: WaiveClause) -> None:
    known = mission.words("en", referee.setup)
    referee.insist(clauses.CLAUSE_IS_KNOWN, action.clause in known.clauses | known.readings, action.clause)
    _declare(referee, clauses.CLAUSE_WAIVED, action, waived=action.clause, extent="once" if action.once else "always")
    referee.emit(WaiverGranted(Waiver(action.seat, action.clause, action.once)))


OFFICIAL_RULES: dict[type[Action], Callable[[AnyReferee, AnyMission, Any], None]] = {
    SetBoard: set_board,
    Concede: withdraw,
    Forfeit: withdraw,
    CallTime: call_time,
    Abandon: abandon,
    CallOff: call_off,
    EnterResult: enter_result,
    EnterSlip: enter_slip,
    AdjustScore: adjust_score,
    WaiveClause: waive_clause,
    RollDice: roll_freely,
}


def _declare(referee: AnyReferee, clause: Clause, action: Action, **facts: Fact) -> str:
    """Record what rests on somebody's word alone."""
    origin: Origin = "judged" if referee.context.judged or action.authority == "judge" else "attested"
    return referee.record(clause, "applied", (), facts, origin=origin, seat=action.actor)


def _finish_on_points(referee: AnyReferee, mission: AnyMission, clause: Clause, reason: Reason) -> None:
    referee.finish(clause, reason, final_placing(referee.state, mission.placing(referee.state)))


def _carried(typed: GameResult, over: GameResult, now: GameResult) -> GameResult:
    """The slip, with the points that a correction has since given or taken, unless it had allowed for them."""
    if not _was_played(typed) or now.score == typed.score:
        return typed
    since = {seat: whole(now.score[seat]) - whole(over.score[seat]) for seat in now.score}
    return _rescored(typed, {seat: shifted(figure, since[seat]) for seat, figure in typed.score.items()})


def _rescored(result: GameResult, score: dict[str, float]) -> GameResult:
    """Places that followed the old score follow the new one. Those that were named against it stay."""
    follows = result.placing == _ranked(result, result.score)
    return replace(result, score=score, placing=_ranked(result, score) if follows else result.placing)


def _ranked(result: GameResult, figures: Mapping[str, float], *, lowest_first: bool = False) -> dict[str, int]:
    sign = -1 if lowest_first else 1
    return places({seat: (0, 0) if seat in result.forfeited else (1, sign * each) for seat, each in figures.items()})


def _was_played(result: GameResult) -> bool:
    return not result.unplayed and len(result.score) - len(result.forfeited) > 1
