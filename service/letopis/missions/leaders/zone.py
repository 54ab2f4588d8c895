"""Counting the turns that each leader spends near the centre (L10, LA6)."""

from collections.abc import Sequence
from itertools import pairwise

from letopis.engine.geometry import Interval, Shape, between, nearest_on_segment
from letopis.engine.referee import Length, Step, judge
from letopis.engine.values import Point
from letopis.missions.anima import bounds, contact, movement
from letopis.missions.anima.actions import Displace, Move
from letopis.missions.anima.play import Character
from letopis.missions.leaders import clauses
from letopis.missions.leaders.events import ApproachesChanged, ZoneTurnCounted
from letopis.missions.leaders.play import LeadersReferee, has_fallen


class CountZoneTurn(Step, frozen=True, tag="count_zone_turn"):
    seat: str
    settled: bool = False
    """One leader is too far ahead to be caught, so the count is not worth a question."""

    def run(self, referee: LeadersReferee) -> None:
        play, leader = referee.play, referee.play.leader(self.seat)
        assert leader is not None, "leaders are named before the first turn"
        length: Length
        radius = referee.setup.options.zone_radius
        if self.seat in play.approaches:
            clause, at_the_end = clauses.LEADER_CAME_INTO_THE_ZONE, _from_centre(referee, leader)
            length = bounds.or_bounded(referee, play.approaches[self.seat], Interval(0.0, at_the_end.most))
        elif _can_hold(leader):
            clause, measured = clauses.LEADER_IS_IN_THE_ZONE, referee.distance(leader.id, referee.setup.table.centre)
            length = bounds.or_bounded(referee, measured, _from_centre(referee, leader))
        else:
            return
        is_open = judge(length, "at_most", radius, referee.tolerance) is None
        if is_open and self.settled:
            referee.rule(clauses.ZONE_IS_SETTLED, leader.id, seat=self.seat)
            return
        stated = next((answer.number for answer in referee.answers), None)
        holds = referee.find_length(clause, self.seat, length, "at_most", radius, leader.id)
        if holds:
            referee.emit(ZoneTurnCounted(self.seat, play.zone_turns[self.seat] + 1))
        if is_open and clause == clauses.LEADER_IS_IN_THE_ZONE:
            answer = bounds.told(referee, holds, "at_most", radius, stated)
            bounds.narrow(referee, leader.id, bounds.to_centre_of(answer, referee.state.board[leader.id].radius))


def count_zone_turns(referee: LeadersReferee) -> None:
    first, second = referee.play.zone_turns.values()
    uncounted = referee.setup.options.turns - referee.state.turn + 1
    referee.plan(*(CountZoneTurn(seat, abs(first - second) > uncounted) for seat in referee.state.seats))


def move(referee: LeadersReferee, action: Move) -> None:
    path = movement.move(referee, action)
    if path is None:
        _note(referee, action.model, None)
    note_approach(referee, action.model, path or ())


def displace(referee: LeadersReferee, action: Displace) -> None:
    movement.displace(referee, action)
    note_approach(referee, action.model)


def review(referee: LeadersReferee) -> None:
    contact.review(referee)
    note_leaders(referee)


def note_leaders(referee: LeadersReferee) -> None:
    """Note where both leaders stand, once play has begun."""
    for line in referee.play.lines.values() if referee.state.turn else ():
        note_approach(referee, line[-1])


def forget_approaches(referee: LeadersReferee) -> None:
    if referee.play.approaches:
        referee.emit(ApproachesChanged())


def note_approach(referee: LeadersReferee, model: str, path: Sequence[Point] = ()) -> None:
    """Where any moment of a turn counts, note how near the centre a leader stands or has just passed."""
    if not _is_watched(referee, model):
        return
    centre, base = referee.setup.table.centre, referee.shape(model)
    if base is None:
        _note(referee, model, None)
    else:
        points = [base.centre, *(nearest_on_segment(centre, start, end) for start, end in pairwise(path))]
        _note(referee, model, round(min(between(Shape(at, base.radius), Shape(centre)).length for at in points), 3))


def _from_centre(referee: LeadersReferee, leader: Character) -> Interval:
    """How far from the centre the log puts the nearest edge of a leader's base."""
    if not _can_hold(leader):
        return Interval()
    return bounds.plus(bounds.from_centre(referee.state, leader.id), -referee.state.board[leader.id].radius)


def _can_hold(leader: Character) -> bool:
    """An heir that is still infiltrating holds nothing, and asking where it stands would give its secret away."""
    return leader.status == "on_table" and not has_fallen(leader)


def _is_watched(referee: LeadersReferee, model: str) -> bool:
    play = referee.play
    return referee.setup.options.zone_counted == "any_time" and play.leads(model) and _can_hold(play.models[model])


def _note(referee: LeadersReferee, model: str, distance: float | None) -> None:
    """One moment inside the zone settles the turn. Short of that, one unknown moment leaves it unknown."""
    if not _is_watched(referee, model):
        return
    seat, before = referee.play.models[model].seat, referee.play.approaches
    moments = [distance, before.get(seat, distance)]
    nearest = min((moment for moment in moments if moment is not None), default=None)
    if None in moments and not judge(nearest, "at_most", referee.setup.options.zone_radius, referee.tolerance):
        nearest = None
    if (after := before | {seat: nearest}) != before:
        referee.emit(ApproachesChanged(after))
