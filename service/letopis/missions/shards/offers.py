"""What a seat may do in Shards, besides what the base game offers, and what would meet each of its duties."""

from collections.abc import Sequence

from letopis.engine.mission import Offer, narrowed
from letopis.engine.referee import Context
from letopis.engine.rulings import Clause, Remark
from letopis.engine.trial import Trial
from letopis.missions.shards import actions
from letopis.missions.shards.duties import can_drive
from letopis.missions.shards.frenzy import CARRIERS_COMBAT_IS_FOUGHT
from letopis.missions.shards.layout import SHARDS, SQUARES, Shard
from letopis.missions.shards.pick_up import is_moment_to_take, possible_bearers
from letopis.missions.shards.play import ShardsReferee, ShardsState, free_shards
from letopis.missions.shards.progress import MUST_DISEMBARK, MUST_TAKE_THE_SHARD, STRANDED_PASSENGERS_GET_OUT
from letopis.missions.wh40k import orders, whereabouts
from letopis.missions.wh40k.actions import DisembarkUnit, MoveUnit, ReportCombat, RollDistance
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.offers import base_offers, offered


def offers(state: ShardsState, seat: str) -> list[Offer]:
    play, standing, rules = state.play, state.play.stationed(seat, "table"), Trial(state, Context(0), None, 1)
    takers = [unit for unit in standing if len(play.held(unit)) < 2 and is_moment_to_take(state, unit)]
    near = {unit.id: _within_reach(rules, unit) for unit in takers}
    bearers = [model for unit in takers if near[unit.id] for model in possible_bearers(play, unit)]
    shards = [shard for shard in free_shards(state) if any(shard in each for each in near.values())]
    ready = (state.phase, state.active, play.strike) == ("shooting", seat, "ready")
    lucky = [unit for unit in play.army(seat) if play.has_gift(unit, "reroll") and state.phase in orders.PLAYER_PHASES]
    return base_offers(
        state,
        seat,
        moving=offered(actions.TakeShard, bearer=bearers, shard=shards),
        fighting=offered(actions.CallStrike, squares=SQUARES if ready else ()),
        reporting=offered(actions.SpendReroll, unit=lucky),
    )


def _within_reach(rules: ShardsReferee, unit: FieldedUnit) -> list[Shard]:
    """The free shards that the log does not put too far from a unit whose position is unknown."""
    return [shard for shard in free_shards(rules.state) if not whereabouts.is_apart(rules, unit.models, [shard])]


def _may_touch(rules: ShardsReferee, unit: FieldedUnit, shard: str) -> bool:
    """Whether a shard is free, and neither the log nor the board shows it apart from the unit."""
    gap = rules.gap(unit.models, [shard])
    return shard in _within_reach(rules, unit) and (gap is None or round(gap.length, 3) <= rules.tolerance)


def ways_to_meet(state: ShardsState, duty: Remark, offers: Sequence[Offer]) -> list[Offer]:
    play, clause = state.play, Clause(duty.clause, duty.code)
    unit, rules = play.host(duty.subjects[0]), Trial(state, Context(0), None, 1)
    getting_out = narrowed(offers, DisembarkUnit, unit=[unit.id])
    mover = play.outermost(unit)
    is_stuck = unit.station == "embarked" and not can_drive(rules, mover)
    if is_stuck or clause in (MUST_DISEMBARK, STRANDED_PASSENGERS_GET_OUT):
        return getting_out
    if clause == CARRIERS_COMBAT_IS_FOUGHT:
        return narrowed(offers, ReportCombat, caused=play.combat(unit))
    desired = [each.targets[0] for each in play.duties if each.kind == "desire" and each.unit == duty.subjects[0]]
    shards = [shard for shard in desired if unit.station == "table" and _may_touch(rules, unit, shard)]
    taking = narrowed(offers, actions.TakeShard, bearer=unit.models, shard=shards)
    if clause == MUST_TAKE_THE_SHARD:
        return taking
    # A carrier's move leads to the question of what it touches, unless it says so itself.
    others = [(holder.id if (holder := play.holder(shard)) else shard) for shard in SHARDS if shard in state.board]
    touching = [each for each in dict.fromkeys(others) if each != mover.id]
    asked = {"touching": touching} if play.held(mover) and touching and state.phase == "movement" else {}
    moving = narrowed(offers, MoveUnit, unit=[mover.id], **asked) or narrowed(offers, RollDistance, unit=[mover.id])
    return [*(moving or getting_out), *taking]
