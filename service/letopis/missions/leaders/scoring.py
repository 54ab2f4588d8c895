"""The three objectives, scored when the game ends (L07-L10)."""

from letopis.engine.mission import places
from letopis.missions.anima.play import opponent
from letopis.missions.leaders import clauses
from letopis.missions.leaders.play import LeadersReferee, LeadersState, has_fallen


def award_points(referee: LeadersReferee) -> None:
    """Under succession the kill is of any model that has led, and the survival is of the one that leads now."""
    if referee.state.turn == 0:
        return  # Nobody has survived anything yet, and a leader may still be unnamed.
    play, options = referee.play, referee.setup.options
    for seat in referee.state.score:
        if fallen := [each for each in play.lines[opponent(referee.state, seat)] if has_fallen(play.models[each])]:
            referee.award(clauses.ENEMY_LEADER_KILLED, seat, options.kill_points, fallen[0])
        if (leader := play.leader(seat)) is not None and not has_fallen(leader):
            referee.award(clauses.OWN_LEADER_SURVIVED, seat, options.survival_points, leader.id)
    holder = max(play.zone_turns, key=play.zone_turns.__getitem__)
    turns, against = play.zone_turns[holder], play.zone_turns[opponent(referee.state, holder)]
    if turns == against:
        referee.rule(clauses.ZONE_IS_LEVEL, turns=turns)
    elif points := options.zone_points:
        referee.award(clauses.ZONE_HELD_LONGER, holder, points, turns=turns, against=against)
    else:
        referee.rule(clauses.ZONE_BREAKS_A_TIE, seat=holder, turns=turns, against=against)


def placing(state: LeadersState) -> dict[str, int]:
    """By points and, where the centre gives none, then by turns spent there."""
    breaks_ties = state.setup.options.zone_points == 0
    return places({seat: (state.score[seat], breaks_ties and turns) for seat, turns in state.play.zone_turns.items()})
