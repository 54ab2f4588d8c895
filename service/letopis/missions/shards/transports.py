"""Getting into and out of vehicles."""

from letopis.engine.events import MarkerTaken, PiecesRemoved
from letopis.engine.geometry import Span, toward
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.shards import duty_changes, frenzy, whereabouts
from letopis.missions.shards.actions import DisembarkUnit, EmbarkUnit
from letopis.missions.shards.allowance import allowance, cover_ground, needs_dice
from letopis.missions.shards.characters import attach, is_lone_character
from letopis.missions.shards.duties import can_drive
from letopis.missions.shards.holding import part
from letopis.missions.shards.mends import STATED_PARTS_ADD_UP
from letopis.missions.shards.moves import after_move, check_touching
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.shards.progress import advance, bearings
from letopis.missions.shards.terrain import brave, check_route
from letopis.missions.shards.vehicles import CURSED_ARMOUR, take_out
from letopis.missions.shards.victory import ReachShards
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.charts import ACCESS_DISTANCE
from letopis.missions.wh40k.events import DeedMarked, UnitStationed
from letopis.missions.wh40k.ground import arranged, check_ground, set_down, shapes, to_access
from letopis.missions.wh40k.orders import check_moment, check_unhindered, own_unit

EMBARKING_IS_A_CHOICE = Clause("S74")
VEHICLE_CAN_MOVE_AFTERWARDS = Clause("S75")
WALKING_AWAY_TO_EMBARK = Clause("S76")
REACH_IS_MEASURED_FIRST = Clause("S77")
SHARDS_DO_NOT_MEET_INSIDE = Clause("S78", "board")


def capacity(play: ShardsPlay, transport: FieldedUnit) -> int:
    vehicle = play.models[transport.models[0]].card.vehicle
    return vehicle.capacity if vehicle and len(transport.models) == 1 else 0


def is_open_to(play: ShardsPlay, unit: FieldedUnit, transport: FieldedUnit) -> bool:
    """A transport is empty, or the unit is a character that can join those inside."""
    return capacity(play, transport) > 0 and (play.passengers(transport) is None or is_lone_character(play, unit))


def is_infantry(play: ShardsPlay, unit: FieldedUnit) -> bool:
    return all(play.home(model).type == "infantry" for model in unit.models)


def put_aboard(referee: ShardsReferee, unit: FieldedUnit, transport: FieldedUnit) -> FieldedUnit:
    """Gives the unit that is now inside, which a character has joined if it was there first."""
    host = referee.play.passengers(transport)
    referee.rule(base.EMBARKING, unit.id, transport.id, seat=unit.seat)
    if host is None:
        referee.emit(UnitStationed(unit.id, "embarked", transport.id))
    else:
        attach(referee, unit, host)
    return referee.play.units[(host or unit).id]


def check_room(referee: ShardsReferee, unit: FieldedUnit, transport: FieldedUnit) -> None:
    """A transport takes one unit of infantry, with its characters."""
    play, passengers = referee.play, referee.play.passengers(transport)
    room = capacity(play, transport) - (len(passengers.models) if passengers else 0)
    referee.insist(base.TRANSPORT_HAS_ROOM, is_open_to(play, unit, transport), transport.id, unit.id)
    referee.insist(base.PASSENGERS_ARE_INFANTRY, not unit.is_vehicle, unit.id)
    referee.expect(base.TRANSPORT_HAS_ROOM, len(unit.models) <= room, transport.id, unit.id)
    referee.insist(SHARDS_DO_NOT_MEET_INSIDE, not (play.held(unit) and play.aboard(transport)), unit.id, transport.id)
    referee.expect(base.PASSENGERS_ARE_INFANTRY, is_infantry(play, unit), unit.id)


def check_may_embark(referee: ShardsReferee, unit: FieldedUnit) -> None:
    check_moment(referee, unit.seat, "movement")
    check_unhindered(referee, unit)
    got_out = referee.play.has_made(unit, "disembark", "deep_strike")
    referee.expect(base.NOT_IN_AND_OUT_IN_ONE_TURN, not got_out, unit.id)
    duty_changes.check_nothing_left_lying(referee, unit)
    frenzy.check_boarding(referee, unit)


def embark_unit(referee: ShardsReferee, action: EmbarkUnit) -> None:
    play, unit = referee.play, own_unit(referee, action.seat, action.unit, "table")
    transport = own_unit(referee, action.seat, action.transport, "table")
    check_room(referee, unit, transport)
    check_may_embark(referee, unit)
    carrying, walks = bool(play.held(unit)), not play.has_made(unit, "move")
    if carrying or play.aboard(transport):
        able = can_drive(referee, transport) and not play.has_made(transport, "move")
        referee.require(VEHICLE_CAN_MOVE_AFTERWARDS, able, unit.id, transport.id)

    spans = {model: to_access(referee, transport, referee.shape(model)) for model in unit.models}
    farthest = None if None in spans.values() else max(filter(None, spans.values()))
    reach = ACCESS_DISTANCE + (allowance(play, unit, "move") if walks else 0.0)
    referee.expect(base.DISTANCE_IS_ROLLED_FIRST, not (walks and needs_dice(play, unit, "move")), unit.id, kind="move")
    clause = REACH_IS_MEASURED_FIRST if carrying else base.ACCESS_POINT_IS_NEAR
    length = farthest or whereabouts.at_least(referee, unit.models, transport.models)
    referee.require_length(clause, length, "at_most", reach, unit.id, transport.id, stated=action.distance)
    if carrying:
        referee.rule(EMBARKING_IS_A_CHOICE, unit.id, transport.id, seat=unit.seat)
    if carrying and walks:
        referee.rule(WALKING_AWAY_TO_EMBARK, unit.id, transport.id, seat=unit.seat)
    if walks:
        _walk_to(referee, unit, transport, spans, action)
    referee.emit(DeedMarked("embark", unit.models), DeedMarked("move", unit.models))
    referee.then(Embark(unit.id, transport.id))


def _walk_to(
    referee: ShardsReferee, unit: FieldedUnit, transport: FieldedUnit, spans: dict[str, Span | None], action: EmbarkUnit
) -> None:
    """Each model walks straight at the vehicle until it is near enough."""
    lengths, paths = {}, {}
    for model, span in spans.items():
        at, inches = referee.position(model), span and max(0.0, span.length - ACCESS_DISTANCE)
        lengths[model] = inches
        paths[model] = None if at is None or span is None else (at, toward(at, span.end, inches or 0.0))
    check_route(referee, unit, "move", paths, action.terrain)
    cover_ground(referee, unit, lengths, action.distance and max(0.0, action.distance - ACCESS_DISTANCE))
    brave(referee, unit, paths, action.terrain, beside=transport.models)


class Embark(Step, frozen=True, tag="embark"):
    """Whoever survived the walk gets in. A shard inside a vehicle touches no other."""

    unit: str
    transport: str

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        unit, transport = play.units[self.unit], play.units[self.transport]
        if not unit.models or not transport.models:
            return
        held, before = play.held(unit), bearings(referee, unit)
        duties = duty_changes.before_boarding(referee, unit)
        referee.emit(*(MarkerTaken(shard, transport.models[0]) for shard in held), PiecesRemoved(unit.models))
        inside = put_aboard(referee, unit, transport)
        part(referee, [(a, b) for a, b in play.together if (a in held) != (b in held)])
        if held:
            referee.rule(CURSED_ARMOUR, transport.id, seat=unit.seat)
        duty_changes.after_boarding(referee, duties, inside, before)


def check_may_disembark(referee: ShardsReferee, unit: FieldedUnit, touching: tuple[str, ...] | None = None) -> None:
    check_moment(referee, unit.seat, "movement")
    check_unhindered(referee, unit)
    check_touching(referee, unit, touching)
    referee.expect(base.NOT_IN_AND_OUT_IN_ONE_TURN, not referee.play.has_made(unit, "embark"), unit.id)


def disembark_unit(referee: ShardsReferee, action: DisembarkUnit) -> None:
    play, unit = referee.play, own_unit(referee, action.seat, action.unit, "embarked")
    transport = play.outermost(unit)
    check_may_disembark(referee, unit, action.touching)
    duty_changes.before_disembarking(referee, unit)
    pieces = arranged(referee, unit, action.to, action.at)
    standing = shapes(pieces)
    doors = [to_access(referee, transport, standing.get(model)) for model in unit.models]
    farthest = None if None in doors else max(filter(None, doors))
    referee.require_length(
        base.ACCESS_POINT_IS_NEAR, farthest, "at_most", ACCESS_DISTANCE, unit.id, transport.id, stated=action.distance
    )
    gaps = {model: referee.gap(standing.get(model), transport.models) for model in unit.models}
    cover_ground(referee, unit, {model: gap and gap.length for model, gap in gaps.items()}, action.distance)
    check_ground(referee, unit, standing)

    before = bearings(referee, unit)
    set_down(referee, unit, pieces)
    take_out(referee, unit)
    step = ACCESS_DISTANCE if action.distance is None else action.distance
    whereabouts.follow_out(referee, unit.models, transport.models[0], step)
    # Getting out does not attest a whole compulsory move: after a ride it adds a step at most, and otherwise nothing.
    rode, stated = play.has_made(unit, "ride"), action.distance
    if stated is None and rode and referee.has(STATED_PARTS_ADD_UP):
        stated = ACCESS_DISTANCE
    if standing or stated is not None or rode:
        advance(referee, before, stated)
    referee.rule(base.DISEMBARKING, unit.id, transport.id, seat=unit.seat)
    referee.emit(DeedMarked("disembark", unit.models))
    if rode:
        vehicle = play.models[transport.models[0]].card.vehicle
        referee.emit(DeedMarked("move", unit.models))
        if vehicle and not vehicle.open_topped:
            referee.emit(DeedMarked("jolted", unit.models))
    paths = {piece.id: piece.at and (piece.at, piece.at) for piece in pieces}
    after_move(
        referee, referee.play.units[unit.id], paths, action.terrain, ReachShards(unit.id, stated=action.touching)
    )
