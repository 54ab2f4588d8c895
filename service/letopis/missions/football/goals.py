"""Scoring (F18, F54, F55). A carrier at rest against the enemy altar scores, however it came there."""

from letopis.engine.events import PiecesRemoved
from letopis.engine.referee import Step, judge
from letopis.missions.anima import bounds, contact
from letopis.missions.anima.clauses import CONTACT_AGREES_WITH_THE_LOG
from letopis.missions.anima.mends import DISTANCES_ARE_FOLLOWED
from letopis.missions.anima.play import opponent
from letopis.missions.football import clauses
from letopis.missions.football.play import ARTIFACT, FootballReferee, altar_of, carrier_of


class LookForGoal(Step, frozen=True, tag="look_for_goal"):
    by_pass: bool = False
    from_the_spot: bool = False
    """The carrier has just picked the artifact up at the centre of the table."""
    always_asked: bool = False

    def run(self, referee: FootballReferee) -> None:
        if (carrier := carrier_of(referee.state)) is None:
            return
        seat = referee.play.models[carrier].seat
        altar = altar_of(opponent(referee.state, seat))
        if referee.in_contact(carrier, altar_of(seat)):
            referee.rule(clauses.NO_OWN_GOALS, carrier, seat=seat)
        measured = referee.gap(carrier, altar)
        gap = measured or bounds.gap(referee, carrier, altar)
        if measured is None and self.from_the_spot and not _spans_spot_and_altar(referee, carrier):
            return
        known = measured if self.always_asked else gap
        if referee.find_contact(clauses.CARRIER_TOUCHES_THE_ALTAR, seat, known, carrier, altar):
            could_touch = judge(gap, "at_most", 0.0, referee.tolerance) is not False
            referee.expect(CONTACT_AGREES_WITH_THE_LOG, could_touch, carrier, altar)
            referee.award(clauses.GOAL_BY_PASS if self.by_pass else clauses.GOAL, seat, 1, carrier)
            referee.rule(clauses.ARTIFACT_LEAVES_PLAY, ARTIFACT)
            referee.emit(PiecesRemoved((ARTIFACT,)))


def after_taking(referee: FootballReferee, *, from_the_spot: bool = False) -> LookForGoal:
    """After a pick-up or an interception the table is asked even if the log can tell, as released game files answer."""
    return LookForGoal(from_the_spot=from_the_spot, always_asked=referee.has(DISTANCES_ARE_FOLLOWED))


def review(referee: FootballReferee) -> None:
    """The board has been set, and may show a goal. A pass in flight or a drop to be placed is settled first."""
    contact.review(referee)
    carrier = carrier_of(referee.state)
    if carrier is not None and referee.state.prompt is None:
        altar = altar_of(opponent(referee.state, referee.play.models[carrier].seat))
        if referee.in_contact(carrier, altar):
            referee.then(LookForGoal())


def _spans_spot_and_altar(referee: FootballReferee, model: str) -> bool:
    """Whether a base is so large that it could touch the artifact's spot and an altar at once."""
    board = referee.state.board
    return (
        2 * (board[model].radius + board[ARTIFACT].radius) + 3 * referee.tolerance >= referee.setup.options.altar_radius
    )
