"""Any game, put together for the engine."""

from letopis.engine.actions import type_of
from letopis.engine.display import Display, ScoreSheet
from letopis.engine.mission import Mission, offer
from letopis.missions.any_game import reports, sheet
from letopis.missions.any_game.reports import ReportResult, ReportScore
from letopis.missions.any_game.setup import SEATS, AnyGameSetup, prepare
from letopis.missions.any_game.sheet import MOST_POINTS, MOST_ROUNDS, AnyGameState, Sheet


def _display(state: AnyGameState) -> Display:
    rounds, totals = state.play.rounds, state.play.totals
    return Display(
        sheet=ScoreSheet(rounds, totals, MOST_ROUNDS, MOST_POINTS, type_of(ReportScore), type_of(ReportResult))
    )


ANY_GAME: Mission[AnyGameSetup, Sheet] = Mission(
    revision=2,
    packages=("letopis.missions.any_game",),
    setup=AnyGameSetup,
    prepare=prepare,
    play=sheet.new_sheet,
    begin=reports.begin,
    rules={ReportScore: reports.report_score, ReportResult: reports.report_result},
    offers=lambda state, seat: (offer(ReportScore), offer(ReportResult, winner=state.seats)),
    view=sheet.view,
    summary=lambda state: (),
    zones=lambda state: (),
    display=_display,
    seats=SEATS,
    has_board=False,
    refereed=False,
)
