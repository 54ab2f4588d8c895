"""Who owes a compulsory move, and toward what: Desire for Power, the Pull of Ages and Rage.

A duty stays under the name of the unit that owed it when the phase began, whatever that unit boards or joins.
It binds the `host` of that name: the unit itself, or the one which that character has joined since.
"""

from msgspec.structs import replace

from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.shards.actions import NameDesire
from letopis.missions.shards.citations import cite_reading
from letopis.missions.shards.events import DutyOwed
from letopis.missions.shards.holding import farther_daughters
from letopis.missions.shards.layout import CENTRAL
from letopis.missions.shards.mends import BOARDING_KEEPS_DESIRE, JOINING_KEEPS_DUTIES, NO_SPEED_IS_NO_TRANSPORT
from letopis.missions.shards.play import MoveDuty, ShardsPlay, ShardsReferee, free_shards
from letopis.missions.shards.weight import cap_left
from letopis.missions.wh40k import charts, ground, orders, pace
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked

DESIRE_IS_NAMED = Clause("S34", "name")
DESIRING_UNIT_IS_ELIGIBLE = Clause("S34", "unit")
DESIRED_SHARD_IS_FREE = Clause("S34", "shard")
CENTRAL_SHARD_COMES_LATER = Clause("SA3")
DESIRE = Clause("S34")
DESIRE_DRIVES_THE_TRANSPORT = Clause("S35")
RAGE = Clause("S66", "rage")
PULL = Clause("S72")
PULL_TO_THE_FARTHER_DAUGHTER = Clause("S73", options=("farther_daughter",))

NEAREST_ENEMY = "nearest_enemy"


def may_desire(play: ShardsPlay, unit: FieldedUnit) -> bool:
    """Infantry on the table that is free to move and holds no shard."""
    outer = play.outermost(unit)
    fresh = outer.station == "table" and not play.has_made(outer, "arrive")
    return fresh and unit.type == "infantry" and play.hindrance(unit) is None and not play.held(unit)


def can_drive(referee: ShardsReferee, transport: FieldedUnit) -> bool:
    standing = referee.has(NO_SPEED_IS_NO_TRANSPORT) and referee.play.pace(transport, "move") == 0
    return not standing and referee.play.hindrance(transport) is None


def riding_speed(referee: ShardsReferee, unit: FieldedUnit) -> float | None:
    """The speed of the unit's transport, if it is in one that can drive."""
    transport = referee.play.outermost(unit)
    return referee.play.pace(transport, "move") if transport.id != unit.id and can_drive(referee, transport) else None


class NameDesiringUnit(Step, frozen=True, tag="name_desiring_unit"):
    seat: str

    def run(self, referee: ShardsReferee) -> None:
        play, free = referee.play, free_shards(referee.state)
        units = [unit.id for unit in play.army(self.seat) if may_desire(play, unit)]
        if not units or not free:
            return
        action = NameDesire(seat=self.seat, unit=units[0], shard=free[0])
        if len(units) * len(free) > 1:
            action = referee.wait_for(DESIRE_IS_NAMED, self.seat, NameDesire, choices={"unit": units, "shard": free})
        unit = orders.own_unit(referee, self.seat, action.unit, "table", "embarked")
        referee.expect(DESIRING_UNIT_IS_ELIGIBLE, unit.id in units, unit.id)
        is_free = referee.expect(DESIRED_SHARD_IS_FREE, action.shard in free, action.shard)
        if not is_free and action.shard not in referee.state.board:
            cite_reading(referee, CENTRAL_SHARD_COMES_LATER, action.shard)
        referee.rule(DESIRE_IS_NAMED, unit.id, action.shard, seat=self.seat)
        referee.emit(DeedMarked("desired", (unit.id,)))
        near = referee.has(BOARDING_KEEPS_DESIRE) and could_get_out_and_take(referee, unit, action.shard)
        duty = MoveDuty("desire", unit.id, (action.shard,), riding_speed(referee, unit), within_reach=near)
        referee.emit(DutyOwed(duty))


def could_get_out_and_take(referee: ShardsReferee, unit: FieldedUnit, shard: str) -> bool:
    """Whether passengers could get out and touch a shard in this phase, by the board or by their owner's word."""
    play, transport = referee.play, referee.play.outermost(unit)
    if unit.station != "embarked" or play.has_made(unit, "embark"):
        return False
    hull, door = referee.gap(transport.models, shard), ground.to_access(referee, transport, referee.shape(shard))
    if hull is None or door is None:
        return shard in play.touching.get(transport.id, ())
    walk = 0.0 if play.has_made(unit, "ride") else pace.allowance(play, unit, "move")
    base = max(2 * play.piece(model).radius for model in unit.models)
    return round(max(door.length - charts.ACCESS_DISTANCE - walk, hull.length - cap_left(referee, unit)) - base, 3) <= 0


class PullCarriers(Step, frozen=True, tag="pull_carriers"):
    seat: str

    def run(self, referee: ShardsReferee) -> None:
        for unit in referee.play.army(self.seat):
            pull(referee, unit)


def pull(referee: ShardsReferee, unit: FieldedUnit) -> None:
    """Set a carrying unit's target for this Movement phase."""
    if referee.play.held(unit) and not referee.play.hindrance(unit):
        impose(referee, carriers_duty(referee, unit))


def carriers_duty(referee: ShardsReferee, unit: FieldedUnit) -> MoveDuty:
    """What a unit owes for the shards that it holds now. Rage overrides the Pull, except inside a vehicle."""
    play, riding = referee.play, riding_speed(referee, unit)
    if play.is_frenzied(unit) and unit.station == "table":
        return MoveDuty("rage", unit.id, (NEAREST_ENEMY,) if play.enemies(unit) else ())
    duty = MoveDuty("pull", unit.id, (CENTRAL,), riding, stranded=unit.station == "embarked" and riding is None)
    if CENTRAL not in play.held(unit):
        return duty
    fixed = tuple(shard for shard in play.holdings[CENTRAL].pulls if shard not in play.held(unit))
    return replace(duty, targets=fixed or farther_daughters(referee, unit, CENTRAL))


def impose(referee: ShardsReferee, duty: MoveDuty) -> None:
    if duty.targets:
        referee.rule(clause_of(duty), duty.unit, seat=referee.play.units[duty.unit].seat, targets=duty.targets)
        referee.emit(DutyOwed(duty))


def clause_of(duty: MoveDuty) -> Clause:
    if duty.kind == "desire":
        return DESIRE if duty.riding is None else DESIRE_DRIVES_THE_TRANSPORT
    return RAGE if duty.kind == "rage" else PULL if duty.targets == (CENTRAL,) else PULL_TO_THE_FARTHER_DAUGHTER


def movement_duties(referee: ShardsReferee, unit: FieldedUnit | None = None) -> list[MoveDuty]:
    """The duties of this Movement phase: all of them, or those that bind one unit."""
    play = referee.play
    return [
        duty
        for duty in play.duties
        if duty.kind != "charge"
        and (referee.has(JOINING_KEEPS_DUTIES) or play.units[duty.unit].station != "joined")
        and (unit is None or play.host(duty.unit).id == unit.id)
    ]


def has_lapsed(referee: ShardsReferee, duty: MoveDuty) -> bool:
    """Desire ends with a pick-up. The Pull ends with the shard, or once a daughter is in one unit with the central."""
    play, held = referee.play, referee.play.held(referee.play.host(duty.unit))
    if not referee.has(JOINING_KEEPS_DUTIES):
        return bool(held) == (duty.kind == "desire")
    if duty.kind != "desire":
        return not held or (duty.targets == (CENTRAL,) and CENTRAL in held)
    bearers = (play.home(holding.bearer) for holding in play.holdings.values())
    return play.marked(duty.unit, "took_shard") or any(home.id == duty.unit for home in bearers)
