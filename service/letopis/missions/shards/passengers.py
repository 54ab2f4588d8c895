"""Shards in transports: getting in and out with one, and the Curse of the Machine."""

from collections.abc import Sequence

from letopis.engine.board import Piece
from letopis.engine.events import MarkerTaken
from letopis.engine.rulings import Clause
from letopis.missions.shards import duty_changes, frenzy
from letopis.missions.shards.carrying import after_move
from letopis.missions.shards.duties import can_drive
from letopis.missions.shards.holding import part
from letopis.missions.shards.mends import STATED_PARTS_ADD_UP
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.shards.progress import advance, bearings
from letopis.missions.shards.victory import ReachShards
from letopis.missions.wh40k import charts, ground, orders, transports, vehicles
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.actions import DisembarkUnit, EmbarkUnit
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked

EMBARKING_IS_A_CHOICE = Clause("S74")
VEHICLE_CAN_MOVE_AFTERWARDS = Clause("S75")
WALKING_AWAY_TO_EMBARK = Clause("S76")
REACH_IS_MEASURED_FIRST = Clause("S77")
SHARDS_DO_NOT_MEET_INSIDE = Clause("S78", "board")
ARMOUR_IS_CURSED = Clause("S80")
NO_SAVES = Clause("S81")
PASSENGERS_ARE_UNHARMED = Clause("S82")
PASSENGERS_TAKE_NO_TEST = Clause("S83")


@transports.check_may_embark.override(ShardsPlay)
def _shed_no_duty(referee: ShardsReferee, unit: FieldedUnit) -> None:
    transports.check_may_embark.usual(referee, unit)
    duty_changes.check_nothing_left_lying(referee, unit)
    frenzy.check_boarding(referee, unit)


def embark_unit(referee: ShardsReferee, action: EmbarkUnit) -> None:
    unit, transport = (orders.own_unit(referee, action.seat, name, "table") for name in (action.unit, action.transport))
    play, carrying = referee.play, bool(referee.play.held(unit))
    transports.check_room(referee, unit, transport)
    referee.insist(SHARDS_DO_NOT_MEET_INSIDE, not (carrying and play.aboard(transport)), unit.id, transport.id)
    transports.check_may_embark(referee, unit)
    if carrying or play.aboard(transport):
        able = can_drive(referee, transport) and not play.has_made(transport, "move")
        referee.require(VEHICLE_CAN_MOVE_AFTERWARDS, able, unit.id, transport.id)
    clause = REACH_IS_MEASURED_FIRST if carrying else base.ACCESS_POINT_IS_NEAR
    transports.check_access(referee, clause, unit, transport, action.distance)
    if carrying:
        referee.rule(EMBARKING_IS_A_CHOICE, unit.id, transport.id, seat=unit.seat)
    if carrying and not play.has_made(unit, "move"):
        referee.rule(WALKING_AWAY_TO_EMBARK, unit.id, transport.id, seat=unit.seat)
    transports.walk_aboard(referee, unit, transport, action)


@transports.get_in.override(ShardsPlay)
def _take_shards_in(referee: ShardsReferee, unit: FieldedUnit, transport: FieldedUnit) -> FieldedUnit:
    """A shard inside a vehicle touches no other."""
    play, held, before = referee.play, referee.play.held(unit), bearings(referee, unit)
    owed = duty_changes.before_boarding(referee, unit)
    referee.emit(*(MarkerTaken(shard, transport.models[0]) for shard in held))
    inside = transports.get_in.usual(referee, unit, transport)
    part(referee, [(a, b) for a, b in play.together if (a in held) != (b in held)])
    if held:
        referee.rule(ARMOUR_IS_CURSED, transport.id, seat=unit.seat)
    duty_changes.after_boarding(referee, owed, inside, before)
    return inside


def disembark_unit(referee: ShardsReferee, action: DisembarkUnit) -> None:
    unit = orders.own_unit(referee, action.seat, action.unit, "embarked")
    transports.check_may_disembark(referee, unit, action.touching)
    duty_changes.before_disembarking(referee, unit)
    before = bearings(referee, unit)
    paths = transports.get_out(referee, unit, action)
    # Getting out does not attest a whole compulsory move: after a ride it adds a step at most, and otherwise nothing.
    rode, stated = referee.play.has_made(unit, "ride"), action.distance
    if stated is None and rode and referee.has(STATED_PARTS_ADD_UP):
        stated = charts.ACCESS_DISTANCE
    if any(paths.values()) or stated is not None or rode:
        advance(referee, before, stated)
    transports.mark_getting_out(referee, unit)
    reach = ReachShards(unit.id, stated=action.touching)
    after_move(referee, referee.play.units[unit.id], paths, action.terrain, reach)


@ground.set_down.override(ShardsPlay)
def _take_shards_out(referee: ShardsReferee, unit: FieldedUnit, pieces: Sequence[Piece]) -> None:
    """Shards that rode in a vehicle are with their bearers again."""
    ground.set_down.usual(referee, unit, pieces)
    bearers = {shard: referee.play.holdings[shard].bearer for shard in referee.play.held(unit)}
    referee.emit(*(MarkerTaken(shard, model) for shard, model in bearers.items() if referee.play.models[model].wounds))


@vehicles.penetrate.override(ShardsPlay)
def _cite_the_curse(referee: ShardsReferee, unit: FieldedUnit, hit: vehicles.HitVehicle) -> list[int]:
    if referee.play.aboard(unit):
        referee.rule(ARMOUR_IS_CURSED, unit.id, seat=unit.seat)
    return vehicles.penetrate.usual(referee, unit, hit)


@vehicles.is_saved.override(ShardsPlay)
def _deny_saves(referee: ShardsReferee, unit: FieldedUnit, hit: vehicles.HitVehicle) -> bool:
    if cursed := referee.play.aboard(unit):
        referee.rule(NO_SAVES, unit.id, seat=unit.seat)
    return not cursed and vehicles.is_saved.usual(referee, unit, hit)


@vehicles.shake_passengers.override(ShardsPlay)
def _spare_carriers(referee: ShardsReferee, unit: FieldedUnit, exploded: bool) -> None:
    if referee.play.held(unit):
        referee.rule(PASSENGERS_ARE_UNHARMED, unit.id, seat=unit.seat)
        referee.rule(PASSENGERS_TAKE_NO_TEST, unit.id, seat=unit.seat)
        referee.emit(DeedMarked("spared", (unit.id,)))
    else:
        vehicles.shake_passengers.usual(referee, unit, exploded)
