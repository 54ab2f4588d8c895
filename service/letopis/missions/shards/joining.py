"""Independent characters in Shards. While one is joined, its unit carries whatever it bears."""

from msgspec.structs import replace

from letopis.missions.shards.duty_changes import after_joining, after_leaving
from letopis.missions.shards.events import LoyaltyRewarded, ShardHeld, UnitSubjugated
from letopis.missions.shards.frenzy import check_joining
from letopis.missions.shards.holding import CheckParting
from letopis.missions.shards.mends import JOINING_KEEPS_DUTIES
from letopis.missions.shards.pick_up import TWO_SHARDS_AT_MOST, unite
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.shards.victory import ReachShards
from letopis.missions.wh40k import characters, coherency
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.actions import JoinUnit, LeaveUnit
from letopis.missions.wh40k.battle import FieldedUnit


def join_unit(referee: ShardsReferee, action: JoinUnit) -> None:
    play, (character, host) = referee.play, characters.check_may_join(referee, action)
    brought = play.held(character)
    referee.expect(TWO_SHARDS_AT_MOST, len(brought + play.held(host)) <= 2, host.id)
    characters.check_meeting(referee, character, host, action.distance)
    characters.attach(referee, character, host)
    if character.station == "table":
        check_joining(referee, play, character, host)
        after_joining(referee, play, character, host)
    if brought:
        if play.held(host):
            coherency.check_coherency(referee, host, coherency.spread(referee, host))
            referee.then(ReachShards(host.id, stated=play.touching.get(character.id)))
        unite(referee, referee.play.units[host.id], {shard: referee.position(shard) for shard in brought})


@characters.attach.override(ShardsPlay)
def _bring_shards(referee: ShardsReferee, character: FieldedUnit, host: FieldedUnit) -> None:
    before = referee.play
    characters.attach.usual(referee, character, host)
    _pass_on(referee, before, character, host, character.models[0])


@characters.check_may_leave.override(ShardsPlay)
def _stay_once_rolled(referee: ShardsReferee, character: FieldedUnit) -> tuple[FieldedUnit, str]:
    """A character does not take a shard out of a unit whose move has been rolled."""
    play, (host, model) = referee.play, characters.check_may_leave.usual(referee, character)
    if referee.has(JOINING_KEEPS_DUTIES) and not (play.marked(model, "move") or play.marked(model, "joined")):
        committed = play.borne(model) and "move" in play.distances.get(host.id, {})
        referee.expect(base.CHARACTER_LEAVES_BEFORE_THE_MOVE, not committed, character.id, host.id)
    return host, model


def leave_unit(referee: ShardsReferee, action: LeaveUnit) -> None:
    before = referee.play
    characters.leave_unit(referee, action)
    character = referee.play.units[action.character]
    [model] = character.models
    host, taken = referee.play.units[before.unit_of(model).id], before.borne(model)
    _pass_on(referee, before, host, character, model)
    after_leaving(referee, before, character, host)
    referee.then(*(CheckParting((a, b)) for a, b in before.together if (a in taken) != (b in taken)))


def _pass_on(referee: ShardsReferee, before: ShardsPlay, source: FieldedUnit, to: FieldedUnit, model: str) -> None:
    """A model's shards change unit with it, and bring along this turn's Subjugation."""
    for shard in before.borne(model):
        referee.emit(ShardHeld(shard, replace(before.holdings[shard], unit=to.id)))
    if before.borne(model) and source.id in before.thralls and to.id not in before.thralls:
        referee.emit(UnitSubjugated(to.id, before.thralls[source.id]))
    if len(before.borne(model)) > 1 and source.id in before.rewards:
        referee.emit(LoyaltyRewarded(to.id, before.rewards[source.id]))
