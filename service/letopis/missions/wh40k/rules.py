"""The rule for each action of the base game."""

from collections.abc import Callable, Mapping
from typing import Any

from letopis.engine.actions import Action
from letopis.engine.clauses import SOMETHING_WAS_ASKED
from letopis.missions.wh40k import (
    actions,
    attacks,
    characters,
    combat,
    deployment,
    morale,
    moves,
    pace,
    transports,
    turns,
)
from letopis.missions.wh40k.battle import BattleReferee

Rules = Mapping[type[Action], Callable[[Any, Any], None]]


def only_when_asked(referee: BattleReferee, action: Action) -> None:
    raise referee.impossible(SOMETHING_WAS_ASKED)


_BASE_RULES: Rules = {
    actions.DeployUnit: deployment.deploy_unit,
    actions.DeployArmy: deployment.deploy_army,
    actions.ArriveUnit: only_when_asked,
    actions.RollDistance: pace.roll_distance,
    actions.MoveUnit: moves.move_unit,
    actions.EmbarkUnit: transports.embark_unit,
    actions.DisembarkUnit: transports.disembark_unit,
    actions.JoinUnit: characters.join_unit,
    actions.LeaveUnit: characters.leave_unit,
    actions.DeclareTarget: attacks.declare_target,
    actions.ReportWounds: attacks.report_wounds,
    actions.ReportDamage: attacks.report_damage,
    actions.ReportCombat: combat.report_combat,
    actions.SweepUnit: combat.sweep_unit,
    actions.TakeTest: morale.take_test,
    actions.ReportFallBack: morale.report_fall_back,
    actions.EndPhase: turns.end_phase,
    actions.EndPlayerTurn: turns.end_phase,
}


def battle_rules(own: Rules) -> Rules:
    """Those of the base game, with a mission's `own` beside them or in their place. Play carries on after each."""
    rules = {**_BASE_RULES, **own}

    def take(referee: BattleReferee, action: Action) -> None:
        rules[type(action)](referee, action)
        referee.plan(turns.CarryOn())

    return dict.fromkeys(rules, take)
