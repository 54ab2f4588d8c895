"""Leaders, put together for the engine."""

from letopis.engine.mission import Mission
from letopis.missions.anima import actions as base
from letopis.missions.anima.activation import going
from letopis.missions.anima.controls import BASE_CONTROLS, BASE_ROLES
from letopis.missions.anima.roster import AnimaRoster
from letopis.missions.anima.rules import BASE_RULES
from letopis.missions.anima.setup import base_numbers
from letopis.missions.leaders import leadership, opening, scoring, turns, view, zone
from letopis.missions.leaders.offers import offers
from letopis.missions.leaders.play import LeadersPlay, new_play
from letopis.missions.leaders.setup import LeadersSetup, prepare

LEADERS: Mission[LeadersSetup, LeadersPlay] = Mission(
    revision=1,
    packages=("letopis.missions.leaders", "letopis.missions.anima"),
    setup=LeadersSetup,
    base_numbers=base_numbers,
    roster=AnimaRoster,
    prepare=prepare,
    play=new_play,
    begin=opening.begin,
    rules={
        **BASE_RULES,
        base.Deploy: opening.deploy,
        base.Infiltrate: opening.infiltrate,
        base.EndDeployment: opening.end_deployment,
        base.Move: zone.move,
        base.Displace: zone.displace,
        base.LoseLp: leadership.strike,
        base.Slay: leadership.strike,
        base.GainLp: leadership.restore,
        base.Revive: leadership.restore,
        base.EndTurn: turns.end_turn,
    },
    offers=offers,
    view=view.view,
    summary=view.summary,
    zones=view.zones,
    display=view.display,
    controls=BASE_CONTROLS,
    field_roles=BASE_ROLES,
    going=going,
    review=zone.review,
    conclude=scoring.award_points,
    placing=scoring.placing,
)
