"""Shards of the Armageddon Artifact, as the engine takes it."""

from letopis.engine.mission import Mission
from letopis.missions.shards import (
    actions,
    bans,
    carrying,
    joining,
    opening,
    passengers,
    perils,  # noqa: F401 (imported for its override alone)
    pick_up,
    rolls,
    spoils,
    strikes,
    turns,
)
from letopis.missions.shards.citations import RESTATED
from letopis.missions.shards.controls import CONTROLS, ROLES
from letopis.missions.shards.offers import offers, ways_to_meet
from letopis.missions.shards.play import opening_play
from letopis.missions.shards.setup import ShardsSetup, prepare
from letopis.missions.shards.victory import placing
from letopis.missions.shards.view import display, summary, view, zones
from letopis.missions.wh40k import actions as base
from letopis.missions.wh40k import clauses, placement, rules
from letopis.missions.wh40k.offers import duties
from letopis.missions.wh40k.roster import Wh40kRoster

_RULES: rules.Rules = {
    actions.TakeSquare: rules.only_when_asked,
    actions.NameDesire: rules.only_when_asked,
    actions.TakeShard: pick_up.take_shard,
    actions.ChooseBoons: rules.only_when_asked,
    actions.SpendReroll: rolls.spend_reroll,
    actions.CallStrike: strikes.call_strike,
    base.DeployUnit: opening.deploy_unit,
    base.DeployArmy: opening.deploy_army,
    base.MoveUnit: carrying.move_unit,
    base.EmbarkUnit: passengers.embark_unit,
    base.DisembarkUnit: passengers.disembark_unit,
    base.JoinUnit: joining.join_unit,
    base.LeaveUnit: joining.leave_unit,
    base.DeclareTarget: bans.declare_target,
    base.ReportCombat: spoils.report_combat,
    base.TakeTest: bans.take_test,
}

SHARDS = Mission(
    revision=1,
    packages=("letopis.missions.shards", "letopis.missions.wh40k"),
    setup=ShardsSetup,
    roster=Wh40kRoster,
    prepare=prepare,
    play=opening_play,
    begin=turns.begin,
    rules=rules.battle_rules(_RULES),
    restated=RESTATED,
    offers=offers,
    view=view,
    summary=summary,
    zones=zones,
    display=display,
    controls=CONTROLS,
    field_roles=ROLES,
    formation=placement.formation,
    with_only=placement.with_only,
    mishaps=(clauses.MISHAP, opening.DEEP_STRIKE_BAN),
    seats=("red", "blue", "green"),
    fewest_seats=3,
    duties=duties,
    ways_to_meet=ways_to_meet,
    review=turns.review,
    placing=placing,
    withdraw=turns.withdraw,
)
