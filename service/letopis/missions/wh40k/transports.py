"""Getting into and out of vehicles."""

from msgspec.structs import replace

from letopis.engine.events import PiecesRemoved
from letopis.engine.geometry import toward
from letopis.engine.rulings import Clause
from letopis.missions.wh40k import clauses, whereabouts
from letopis.missions.wh40k.actions import DisembarkUnit, EmbarkUnit
from letopis.missions.wh40k.battle import Battle, BattleReferee, FieldedUnit
from letopis.missions.wh40k.characters import attach, is_lone_character
from letopis.missions.wh40k.charts import ACCESS_DISTANCE
from letopis.missions.wh40k.events import DeedMarked, UnitStationed
from letopis.missions.wh40k.ground import Paths, arranged, check_ground, set_down, shapes, to_access
from letopis.missions.wh40k.hooks import Hook
from letopis.missions.wh40k.moves import check_touched, check_touching
from letopis.missions.wh40k.orders import check_moment, check_unhindered, own_unit
from letopis.missions.wh40k.pace import allowance, cover_ground, needs_dice
from letopis.missions.wh40k.steps import UnitStep
from letopis.missions.wh40k.terrain import brave, check_route
from letopis.missions.wh40k.way import check_way_round


def capacity(play: Battle, transport: FieldedUnit) -> int:
    vehicle = play.models[transport.models[0]].card.vehicle
    return vehicle.capacity if vehicle and len(transport.models) == 1 else 0


def is_open_to(play: Battle, unit: FieldedUnit, transport: FieldedUnit) -> bool:
    """A transport is empty, or the unit is a character that can join those inside."""
    return capacity(play, transport) > 0 and (play.passengers(transport) is None or is_lone_character(play, unit))


def put_aboard(referee: BattleReferee, unit: FieldedUnit, transport: FieldedUnit) -> FieldedUnit:
    """Gives the unit that is now inside, which a character has joined if it was there first."""
    host = referee.play.passengers(transport)
    referee.rule(clauses.EMBARKING, unit.id, transport.id, seat=unit.seat)
    if host is None:
        referee.emit(UnitStationed(unit.id, "embarked", transport.id))
    else:
        attach(referee, unit, host)
    return referee.play.units[(host or unit).id]


def check_room(referee: BattleReferee, unit: FieldedUnit, transport: FieldedUnit) -> None:
    """A transport takes one unit, with its characters."""
    play = referee.play
    referee.insist(clauses.TRANSPORT_HAS_ROOM, is_open_to(play, unit, transport), transport.id, unit.id)
    referee.insist(clauses.PASSENGERS_ARE_INFANTRY, not unit.is_vehicle, unit.id)
    referee.expect(clauses.TRANSPORT_HAS_ROOM, _fits(play, unit, transport), transport.id, unit.id)


def check_infantry(referee: BattleReferee, unit: FieldedUnit) -> None:
    referee.expect(clauses.PASSENGERS_ARE_INFANTRY, _is_infantry(referee.play, unit), unit.id)


def may_board(play: Battle, unit: FieldedUnit, transport: FieldedUnit) -> bool:
    return is_open_to(play, unit, transport) and _fits(play, unit, transport) and _is_infantry(play, unit)


def _fits(play: Battle, unit: FieldedUnit, transport: FieldedUnit) -> bool:
    passengers = play.passengers(transport)
    return len(unit.models) + (len(passengers.models) if passengers else 0) <= capacity(play, transport)


def _is_infantry(play: Battle, unit: FieldedUnit) -> bool:
    return all(play.home(model).type == "infantry" for model in unit.models)


@Hook
def check_may_embark(referee: BattleReferee, unit: FieldedUnit) -> None:
    check_infantry(referee, unit)
    check_moment(referee, unit.seat, "movement")
    check_unhindered(referee, unit)
    got_out = referee.play.has_made(unit, "disembark", "deep_strike")
    referee.expect(clauses.NOT_IN_AND_OUT_IN_ONE_TURN, not got_out, unit.id)


def embark_unit(referee: BattleReferee, action: EmbarkUnit) -> None:
    unit, transport = (own_unit(referee, action.seat, name, "table") for name in (action.unit, action.transport))
    check_room(referee, unit, transport)
    check_may_embark(referee, unit)
    check_access(referee, clauses.ACCESS_POINT_IS_NEAR, unit, transport, action.distance)
    walk_aboard(referee, unit, transport, action)


def check_access(
    referee: BattleReferee, clause: Clause, unit: FieldedUnit, transport: FieldedUnit, stated: float | None
) -> None:
    """Every model is near an access point, or can walk there if the unit has not moved."""
    play, walks = referee.play, not referee.play.has_made(unit, "move")
    spans = [to_access(referee, transport, referee.shape(model)) for model in unit.models]
    farthest = None if None in spans else max(filter(None, spans))
    reach = ACCESS_DISTANCE + (allowance(play, unit, "move") if walks else 0.0)
    unrolled = walks and needs_dice(play, unit, "move")
    referee.expect(clauses.DISTANCE_IS_ROLLED_FIRST, not unrolled, unit.id, kind="move")
    length = farthest or whereabouts.at_least(referee, unit.models, transport.models)
    referee.require_length(clause, length, "at_most", reach, unit.id, transport.id, stated=stated)


def walk_aboard(referee: BattleReferee, unit: FieldedUnit, transport: FieldedUnit, action: EmbarkUnit) -> None:
    """If the unit has not moved, each model walks straight at the vehicle until it is near enough."""
    if not referee.play.has_made(unit, "move"):
        lengths, paths = {}, {}
        for model in unit.models:
            at, span = referee.position(model), to_access(referee, transport, referee.shape(model))
            lengths[model] = inches = span and max(0.0, span.length - ACCESS_DISTANCE)
            paths[model] = None if at is None or span is None else (at, toward(at, span.end, inches or 0.0))
        check_route(referee, unit, "move", paths, action.terrain)
        if hull := referee.shape(transport.models[0]):
            near = replace(hull, radius=hull.radius + ACCESS_DISTANCE)
            check_way_round(referee, unit, paths, near, allowance(referee.play, unit, "move"))
        cover_ground(referee, unit, lengths, action.distance and max(0.0, action.distance - ACCESS_DISTANCE))
        brave(referee, unit, paths, action.terrain, beside=transport.models)
    referee.emit(DeedMarked("embark", unit.models), DeedMarked("move", unit.models))
    referee.then(Embark(unit.id, transport.id))


class Embark(UnitStep, frozen=True, tag="embark"):
    """Whoever survived the walk gets in."""

    transport: str

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        if (transport := referee.play.units[self.transport]).models:
            get_in(referee, unit, transport)


@Hook
def get_in(referee: BattleReferee, unit: FieldedUnit, transport: FieldedUnit) -> FieldedUnit:
    referee.emit(PiecesRemoved(unit.models))
    return put_aboard(referee, unit, transport)


def check_may_disembark(referee: BattleReferee, unit: FieldedUnit, touching: tuple[str, ...] | None = None) -> None:
    check_moment(referee, unit.seat, "movement")
    check_unhindered(referee, unit)
    check_touching(referee, unit, touching)
    referee.expect(clauses.NOT_IN_AND_OUT_IN_ONE_TURN, not referee.play.has_made(unit, "embark"), unit.id)


def disembark_unit(referee: BattleReferee, action: DisembarkUnit) -> None:
    unit = own_unit(referee, action.seat, action.unit, "embarked")
    check_may_disembark(referee, unit, action.touching)
    paths = get_out(referee, unit, action)
    mark_getting_out(referee, unit)
    check_touched(referee, unit, action.touching or ())
    brave(referee, unit, paths, action.terrain)


def get_out(referee: BattleReferee, unit: FieldedUnit, action: DisembarkUnit) -> Paths:
    """The passengers are set down near an access point. Gives the ground that each has stepped on."""
    transport, pieces = referee.play.outermost(unit), arranged(referee, unit, action.to, action.at)
    standing, stated = shapes(pieces), action.distance
    doors = [to_access(referee, transport, standing.get(model)) for model in unit.models]
    farthest = None if None in doors else max(filter(None, doors))
    referee.require_length(
        clauses.ACCESS_POINT_IS_NEAR, farthest, "at_most", ACCESS_DISTANCE, unit.id, transport.id, stated=stated
    )
    gaps = {model: referee.gap(standing.get(model), transport.models) for model in unit.models}
    cover_ground(referee, unit, {model: gap and gap.length for model, gap in gaps.items()}, stated)
    check_ground(referee, unit, standing)
    set_down(referee, unit, pieces)
    whereabouts.follow_out(referee, unit.models, transport.models[0], ACCESS_DISTANCE if stated is None else stated)
    return {piece.id: piece.at and (piece.at, piece.at) for piece in pieces}


def mark_getting_out(referee: BattleReferee, unit: FieldedUnit) -> None:
    """After a ride the passengers cannot move, nor charge unless the vehicle is open-topped."""
    play, transport = referee.play, referee.play.outermost(unit)
    referee.rule(clauses.DISEMBARKING, unit.id, transport.id, seat=unit.seat)
    referee.emit(DeedMarked("disembark", unit.models))
    if play.has_made(unit, "ride"):
        referee.emit(DeedMarked("move", unit.models))
        if (vehicle := play.models[transport.models[0]].card.vehicle) and not vehicle.open_topped:
            referee.emit(DeedMarked("jolted", unit.models))
