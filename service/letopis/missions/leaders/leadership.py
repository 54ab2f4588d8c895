"""Who leads, at the start and after a leader falls (L11, LA8, LA9)."""

from collections.abc import Sequence

from letopis.engine.referee import Step
from letopis.missions.anima import life
from letopis.missions.anima.actions import GainLp, LoseLp, Revive, Slay
from letopis.missions.anima.play import Character
from letopis.missions.anima.rules import BASE_RULES
from letopis.missions.leaders import clauses
from letopis.missions.leaders.events import LeaderNamed
from letopis.missions.leaders.play import LeadersReferee, has_fallen
from letopis.missions.leaders.zone import note_approach


class NameLeader(Step, frozen=True, tag="name_leader"):
    seat: str

    def run(self, referee: LeadersReferee) -> None:
        leader = _fittest(referee, self.seat, referee.play.undeployed(self.seat))
        clause = clauses.LEADER_BY_KEYWORD if leader.card.leader else clauses.LEADER_BY_LEVEL
        referee.rule(clause, leader.id, seat=self.seat, level=leader.card.level)
        referee.emit(LeaderNamed(self.seat, leader.id))


class SucceedLeader(Step, frozen=True, tag="succeed_leader"):
    seat: str

    def run(self, referee: LeadersReferee) -> None:
        leader = referee.play.leader(self.seat)
        party = [model for model in referee.play.models.values() if model.seat == self.seat]
        survivors = [model for model in party if not model.card.summon and not has_fallen(model)]
        if leader is not None and has_fallen(leader) and survivors:
            heir = _fittest(referee, self.seat, survivors)
            referee.rule(clauses.SUCCESSION, heir.id, leader.id, seat=self.seat)
            referee.emit(LeaderNamed(self.seat, heir.id))
            note_approach(referee, heir.id)


def strike(referee: LeadersReferee, action: LoseLp | Slay) -> None:
    killed = life.strike(referee, action)
    if killed:
        referee.then(life.Perish(action.model))
    if referee.play.leads(action.model) and (killed or has_fallen(referee.play.models[action.model])):
        referee.rule(clauses.NO_POINTS_YET, action.model)
        _look_for_heir(referee, action.model)


def restore(referee: LeadersReferee, action: GainLp | Revive) -> None:
    BASE_RULES[type(action)](referee, action)
    note_approach(referee, action.model)
    _look_for_heir(referee, action.model)


def _look_for_heir(referee: LeadersReferee, model: str) -> None:
    if referee.setup.options.succession:
        referee.then(SucceedLeader(referee.play.models[model].seat))


def _fittest(referee: LeadersReferee, seat: str, models: Sequence[Character]) -> Character:
    """A model with the Leader keyword or, only if there is none, the costliest. The owner settles a tie."""
    highest = max(model.card.level for model in models)
    titled = [model.id for model in models if model.card.leader]
    candidates = titled or [model.id for model in models if model.card.level == highest]
    return referee.play.models[referee.choose(clauses.OWNER_NAMES_THE_LEADER, seat, candidates)]
