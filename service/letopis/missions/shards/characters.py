"""Independent characters. While one is joined, its unit carries whatever it bears."""

from msgspec.structs import replace

from letopis.missions.shards import whereabouts
from letopis.missions.shards.actions import JoinUnit, LeaveUnit
from letopis.missions.shards.duty_changes import after_joining, after_leaving
from letopis.missions.shards.events import LoyaltyRewarded, ShardHeld, UnitSubjugated
from letopis.missions.shards.frenzy import check_joining
from letopis.missions.shards.holding import CheckParting
from letopis.missions.shards.mends import JOINING_KEEPS_DUTIES
from letopis.missions.shards.pick_up import TWO_SHARDS_AT_MOST, unite
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.shards.victory import ReachShards
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.charts import JOINING_DISTANCE
from letopis.missions.wh40k.coherency import check_coherency, spread
from letopis.missions.wh40k.events import CharacterJoined, CharacterLeft
from letopis.missions.wh40k.orders import check_moment, check_unhindered, disengage, own_unit


def is_lone_character(play: ShardsPlay, unit: FieldedUnit) -> bool:
    alone = len(unit.models) == 1 and play.home(unit.models[0]).id == unit.id
    return alone and "independent_character" in unit.rules and not unit.is_vehicle


def can_be_joined(unit: FieldedUnit) -> bool:
    return not unit.is_vehicle and (unit.type != "monster" or unit.full_strength > 1)


def join_unit(referee: ShardsReferee, action: JoinUnit) -> None:
    play, deploying = referee.play, referee.state.phase == "deployment"
    character = own_unit(referee, action.seat, action.character, "undeployed" if deploying else "table")
    host = own_unit(referee, action.seat, action.unit, character.station)
    referee.insist(base.ONLY_A_CHARACTER_JOINS, is_lone_character(play, character), character.id)
    referee.insist(base.HOST_CAN_BE_JOINED, host is not character and not host.is_vehicle, host.id)
    referee.expect(base.HOST_CAN_BE_JOINED, can_be_joined(host), host.id)
    check_moment(referee, action.seat, "deployment", "movement")
    brought = play.held(character)
    referee.expect(TWO_SHARDS_AT_MOST, len(brought + play.held(host)) <= 2, host.id)
    if not deploying:
        check_unhindered(referee, character)
        check_unhindered(referee, host)
        gap, limit = whereabouts.gap(referee, character.models, host.models), JOINING_DISTANCE
        referee.require_length(
            base.CHARACTER_IS_NEAR, gap, "at_most", limit, character.id, host.id, stated=action.distance
        )

    attach(referee, character, host)
    if not deploying:
        check_joining(referee, play, character, host)
        after_joining(referee, play, character, host)
    if brought:
        if play.held(host):
            check_coherency(referee, host, spread(referee, host))
            referee.then(ReachShards(host.id, stated=play.touching.get(character.id)))
        unite(referee, referee.play.units[host.id], {shard: referee.position(shard) for shard in brought})


def attach(referee: ShardsReferee, character: FieldedUnit, host: FieldedUnit) -> None:
    before = referee.play
    referee.rule(base.CHARACTER_JOINS, character.id, host.id, seat=host.seat)
    disengage(referee, character.id)
    referee.emit(CharacterJoined(character.id, host.id))
    _pass_on(referee, before, character, host, character.models[0])


def check_may_leave(referee: ShardsReferee, character: FieldedUnit) -> tuple[FieldedUnit, str]:
    """Gives the unit that a character has joined, and its model there."""
    play = referee.play
    host = own_unit(referee, character.seat, character.within or "", "table", "undeployed")
    [model] = (model for model in host.models if play.home(model) is character)
    check_moment(referee, character.seat, "deployment", "movement")
    check_unhindered(referee, host)
    referee.expect(base.ONE_MOVE_OF_A_KIND, not play.marked(model, "move"), character.id, kind="move")
    if referee.has(JOINING_KEEPS_DUTIES) and not play.marked(model, "move"):
        committed = play.marked(model, "joined") or (play.borne(model) and "move" in play.distances.get(host.id, {}))
        referee.expect(base.CHARACTER_LEAVES_BEFORE_THE_MOVE, not committed, character.id, host.id)
    return host, model


def leave_unit(referee: ShardsReferee, action: LeaveUnit) -> None:
    play, character = referee.play, own_unit(referee, action.seat, action.character)
    referee.insist(base.ONLY_A_CHARACTER_JOINS, "independent_character" in character.rules, character.id)
    own_unit(referee, action.seat, character.id, "joined")
    host, model = check_may_leave(referee, character)
    referee.rule(base.CHARACTER_LEAVES, character.id, host.id, seat=host.seat)
    referee.emit(CharacterLeft(character.id, host.id))
    _pass_on(referee, play, host, character, model)
    after_leaving(referee, play, referee.play.units[character.id], referee.play.units[host.id])
    taken = play.borne(model)
    referee.then(*(CheckParting((a, b)) for a, b in play.together if (a in taken) != (b in taken)))


def _pass_on(referee: ShardsReferee, before: ShardsPlay, source: FieldedUnit, to: FieldedUnit, model: str) -> None:
    """A model's shards change unit with it, and bring along this turn's Subjugation."""
    for shard in before.borne(model):
        referee.emit(ShardHeld(shard, replace(before.holdings[shard], unit=to.id)))
    if before.borne(model) and source.id in before.thralls and to.id not in before.thralls:
        referee.emit(UnitSubjugated(to.id, before.thralls[source.id]))
    if len(before.borne(model)) > 1 and source.id in before.rewards:
        referee.emit(LoyaltyRewarded(to.id, before.rewards[source.id]))
