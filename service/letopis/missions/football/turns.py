"""The turns of Football: the artifact's arrival in each Upkeep, and the final whistle (F14, F19, F20)."""

from letopis.engine.board import Piece
from letopis.engine.events import PiecesPlaced
from letopis.engine.mission import places
from letopis.engine.referee import Step
from letopis.missions.anima import turns
from letopis.missions.anima.actions import EndTurn
from letopis.missions.football import clauses
from letopis.missions.football.artifact import note_arrivals, settle_pass
from letopis.missions.football.play import ARTIFACT, FootballReferee


class OpenTurn(Step, frozen=True, tag="open_turn"):
    def run(self, referee: FootballReferee) -> None:
        turns.start_turn(referee)
        settle_pass(referee)
        note_arrivals(referee, ())
        if ARTIFACT not in referee.state.board:
            centre, base = referee.setup.table.centre, referee.setup.base_game.marker_base
            clause = clauses.ARTIFACT_APPEARS if referee.state.turn == 1 else clauses.ARTIFACT_RETURNS
            referee.rule(clause, ARTIFACT, at=centre)
            referee.emit(PiecesPlaced((Piece(ARTIFACT, ARTIFACT, base, centre, marker=True),)))
        turns.start_activations(referee)


def end_turn(referee: FootballReferee, action: EndTurn) -> None:
    if not turns.finish_turn(referee, action):
        return
    if turns.is_last_turn(referee):
        referee.finish(clauses.MORE_GOALS_WIN, "points", places(referee.state.score))
    else:
        referee.plan(OpenTurn())
