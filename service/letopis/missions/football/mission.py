"""Football, put together for the engine."""

from letopis.engine.mission import Mission
from letopis.missions.anima import actions as base
from letopis.missions.anima.activation import going
from letopis.missions.anima.roster import AnimaRoster
from letopis.missions.anima.rules import BASE_RULES
from letopis.missions.anima.setup import base_numbers
from letopis.missions.football import (
    actions,
    artifact,
    carrier,
    drops,
    goals,
    interception,
    kickoff,
    passing,
    turns,
    view,
)
from letopis.missions.football.controls import CONTROLS, ROLES
from letopis.missions.football.offers import offers
from letopis.missions.football.play import FootballPlay, new_play
from letopis.missions.football.setup import FootballSetup, prepare

FOOTBALL: Mission[FootballSetup, FootballPlay] = Mission(
    revision=1,
    packages=("letopis.missions.football", "letopis.missions.anima"),
    setup=FootballSetup,
    base_numbers=base_numbers,
    roster=AnimaRoster,
    prepare=prepare,
    play=new_play,
    begin=kickoff.begin,
    rules={
        **BASE_RULES,
        actions.PlaceAltar: kickoff.place_altar,
        base.Deploy: kickoff.deploy,
        base.Infiltrate: kickoff.infiltrate,
        base.PlaceCounter: kickoff.place_counter,
        base.EndDeployment: kickoff.end_deployment,
        base.Move: carrier.move,
        base.Displace: carrier.displace,
        base.Hide: carrier.hide,
        base.Hypnotise: carrier.hypnotise,
        base.LoseLp: carrier.strike,
        base.Slay: carrier.strike,
        actions.PickUp: artifact.pick_up,
        actions.PlaceArtifact: drops.place_artifact,
        actions.Pass: passing.pass_artifact,
        actions.Intercept: interception.intercept,
        base.EndTurn: turns.end_turn,
    },
    offers=offers,
    view=view.view,
    summary=view.summary,
    zones=view.zones,
    display=view.display,
    controls=CONTROLS,
    field_roles=ROLES,
    going=going,
    review=goals.review,
)
