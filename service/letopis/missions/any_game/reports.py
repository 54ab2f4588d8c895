"""Reporting scores, and ending the game on them."""

from typing import Annotated

from msgspec import Meta

from letopis.engine.actions import Action
from letopis.engine.events import PhaseStarted, PointsScored, TurnStarted
from letopis.engine.mission import places
from letopis.engine.officials import final_placing
from letopis.engine.referee import Referee
from letopis.engine.rulings import Clause
from letopis.engine.values import Id
from letopis.missions.any_game.setup import SEATS, AnyGameSetup
from letopis.missions.any_game.sheet import MOST_POINTS, GameRound, Sheet, SheetFilled

AnyGameReferee = Referee[AnyGameSetup, Sheet]
Figure = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]

TOTAL_REPORTED = Clause("N01")
SEAT_IS_AT_THE_TABLE = Clause("N01", "stranger")
ROUND_REPORTED = Clause("N02")
TOTAL_FITS_THE_SHEET = Clause("N02", "too_great")
GAME_ENDS = Clause("N03")
EVERY_SEAT_HAS_A_SCORE = Clause("N03", "missing")
WINNER_IS_IN_THE_GAME = Clause("N03", "winner")


class ReportScore(Action, frozen=True, tag="report_score"):
    """Write down scores, the seat's own or anybody's. A figure replaces the one that stood in its place."""

    score: Annotated[dict[Id, Figure], Meta(min_length=1, max_length=len(SEATS))]
    """Points by seat: those of the `game_round`, or without one the totals so far."""
    game_round: GameRound | None = None
    """The game round, from 1."""


class ReportResult(Action, frozen=True, tag="report_result"):
    """End the game. Seats are placed by their scores, below any named `winner`."""

    score: Annotated[dict[Id, Figure], Meta(max_length=len(SEATS))] = {}
    """The final totals by seat. A seat that is left out keeps what has been reported."""
    winner: Id | None = None
    """The seat that wins, whatever the score."""


def begin(referee: AnyGameReferee) -> None:
    referee.emit(TurnStarted(1), PhaseStarted("play"))


def report_score(referee: AnyGameReferee, action: ReportScore) -> None:
    for seat, points in action.score.items():
        _write_down(referee, seat, points, action.game_round)
    if action.game_round is not None and action.game_round > referee.state.turn:
        referee.emit(TurnStarted(action.game_round))


def report_result(referee: AnyGameReferee, action: ReportResult) -> None:
    for seat, points in action.score.items():
        _write_down(referee, seat, points, None)
    state, winner = referee.state, action.winner
    missing = [seat for seat in state.seats if seat not in state.play.totals]
    referee.insist(EVERY_SEAT_HAS_A_SCORE, not missing, *missing)
    referee.insist(WINNER_IS_IN_THE_GAME, winner in (None, *state.seats), winner or "")
    by_score = final_placing(state, places(state.score))
    placing = final_placing(state, places({seat: (seat == winner, points) for seat, points in state.score.items()}))
    referee.report(GAME_ENDS)
    referee.finish(GAME_ENDS, "points" if placing == by_score else "objective", placing)


def _write_down(referee: AnyGameReferee, seat: str, points: int, game_round: int | None) -> None:
    """The score moves by the difference, so that a report never undoes a judge's adjustment."""
    referee.insist(SEAT_IS_AT_THE_TABLE, seat in referee.state.score, seat)
    change = points - referee.play.figure(seat, game_round)
    total = referee.play.figure(seat, None) + change
    referee.insist(TOTAL_FITS_THE_SHEET, abs(total) <= MOST_POINTS, seat, most=MOST_POINTS)
    if game_round is None:
        ruling = referee.report(TOTAL_REPORTED, seat, total=total)
    else:
        ruling = referee.report(ROUND_REPORTED, seat, game_round=game_round, scored=points, total=total)
    referee.emit(SheetFilled(seat, points, total, game_round))
    if change:
        referee.emit(PointsScored(seat, change, ruling))
