"""Shards of the Armageddon Artifact, as the engine takes it."""

from collections.abc import Callable
from typing import Any

from letopis.engine.actions import Action
from letopis.engine.clauses import SOMETHING_WAS_ASKED
from letopis.engine.mission import Mission
from letopis.missions.shards import actions, turns
from letopis.missions.shards.allowance import roll_distance
from letopis.missions.shards.attacks import declare_target, report_damage, report_wounds
from letopis.missions.shards.characters import join_unit, leave_unit
from letopis.missions.shards.combat import report_combat, sweep_unit
from letopis.missions.shards.controls import CONTROLS, ROLES
from letopis.missions.shards.deployment import deploy_army, deploy_unit
from letopis.missions.shards.morale import report_fall_back, take_test
from letopis.missions.shards.moves import move_unit
from letopis.missions.shards.offers import duties, offers
from letopis.missions.shards.pick_up import take_shard
from letopis.missions.shards.play import ShardsReferee, opening_play
from letopis.missions.shards.rolls import spend_reroll
from letopis.missions.shards.setup import ShardsSetup, prepare
from letopis.missions.shards.strikes import call_strike
from letopis.missions.shards.transports import disembark_unit, embark_unit
from letopis.missions.shards.victory import placing
from letopis.missions.shards.view import display, summary, view, zones
from letopis.missions.wh40k.roster import Wh40kRoster

Rule = Callable[[ShardsReferee, Any], None]


def _only_when_asked(referee: ShardsReferee, action: Action) -> None:
    raise referee.impossible(SOMETHING_WAS_ASKED)


def _carrying_on(rule: Rule) -> Rule:
    def ruled(referee: ShardsReferee, action: Action) -> None:
        rule(referee, action)
        referee.plan(turns.CarryOn())

    return ruled


_RULES: dict[type[Action], Rule] = {
    actions.TakeSquare: _only_when_asked,
    actions.DeployUnit: deploy_unit,
    actions.DeployArmy: deploy_army,
    actions.ArriveUnit: _only_when_asked,
    actions.NameDesire: _only_when_asked,
    actions.RollDistance: roll_distance,
    actions.MoveUnit: move_unit,
    actions.EmbarkUnit: embark_unit,
    actions.DisembarkUnit: disembark_unit,
    actions.JoinUnit: join_unit,
    actions.LeaveUnit: leave_unit,
    actions.TakeShard: take_shard,
    actions.ChooseBoons: _only_when_asked,
    actions.DeclareTarget: declare_target,
    actions.ReportWounds: report_wounds,
    actions.ReportDamage: report_damage,
    actions.ReportCombat: report_combat,
    actions.SweepUnit: sweep_unit,
    actions.TakeTest: take_test,
    actions.ReportFallBack: report_fall_back,
    actions.SpendReroll: spend_reroll,
    actions.CallStrike: call_strike,
    actions.EndPhase: turns.end_phase,
    actions.EndPlayerTurn: turns.end_phase,
}

SHARDS = Mission(
    revision=1,
    packages=("letopis.missions.shards", "letopis.missions.wh40k"),
    setup=ShardsSetup,
    roster=Wh40kRoster,
    prepare=prepare,
    play=opening_play,
    begin=turns.begin,
    rules={kind: _carrying_on(rule) for kind, rule in _RULES.items()},
    offers=offers,
    view=view,
    summary=summary,
    zones=zones,
    display=display,
    controls=CONTROLS,
    field_roles=ROLES,
    seats=("red", "blue", "green"),
    fewest_seats=3,
    duties=duties,
    review=turns.review,
    placing=placing,
    withdraw=turns.withdraw,
)
