"""The turns of Leaders."""

from letopis.engine.referee import Step
from letopis.missions.anima import turns
from letopis.missions.anima.actions import EndTurn
from letopis.missions.leaders import clauses
from letopis.missions.leaders.play import LeadersReferee
from letopis.missions.leaders.scoring import award_points, placing
from letopis.missions.leaders.zone import count_zone_turns, forget_approaches, note_leaders


class BeginTurn(Step, frozen=True, tag="begin_turn"):
    def run(self, referee: LeadersReferee) -> None:
        turns.start_turn(referee)
        forget_approaches(referee)
        note_leaders(referee)
        turns.start_activations(referee)


class CountPoints(Step, frozen=True, tag="count_points"):
    def run(self, referee: LeadersReferee) -> None:
        award_points(referee)
        referee.finish(clauses.POINTS_COME_AT_THE_END, "points", placing(referee.state))


def end_turn(referee: LeadersReferee, action: EndTurn) -> None:
    if turns.finish_turn(referee, action):
        count_zone_turns(referee)
        referee.plan(CountPoints() if turns.is_last_turn(referee) else BeginTurn())
