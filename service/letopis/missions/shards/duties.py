"""Compulsory moves: Desire for Power, Pull of Ages and Rage. They are checked when the phase ends."""

from msgspec.structs import replace

from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.missions.shards.actions import NameDesire, Obstacle
from letopis.missions.shards.allowance import CAP, allowance, cap_left, may_charge, needs_dice
from letopis.missions.shards.citations import cite_reading
from letopis.missions.shards.events import DutyOwed, ShardHeld
from letopis.missions.shards.holding import farther_daughters, footprint
from letopis.missions.shards.layout import CENTRAL, SHARDS
from letopis.missions.shards.pick_up import possible_bearers
from letopis.missions.shards.play import DutyProgress, MoveDuty, ShardsPlay, ShardsReferee, free_shards
from letopis.missions.shards.victory import body
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.charts import ACCESS_DISTANCE, ENEMY_DISTANCE
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.ground import to_access
from letopis.missions.wh40k.orders import own_unit

DESIRE_IS_NAMED = Clause("S34", "name")
DESIRING_UNIT_IS_ELIGIBLE = Clause("S34", "unit")
DESIRED_SHARD_IS_FREE = Clause("S34", "shard")
CENTRAL_SHARD_COMES_LATER = Clause("SA3")
DESIRE = Clause("S34")
DESIRE_DRIVES_THE_TRANSPORT = Clause("S35")
HOW_A_FORCED_MOVE_IS_CHECKED = Clause("SA21")
MUST_DISEMBARK = Clause("S38")
MUST_TAKE_THE_SHARD = Clause("S39")
MUST_GO_AND_TAKE_IT = Clause("S39", "reach")
RAGE = Clause("S66", "rage")
MUST_CHARGE = Clause("S67")
PULL = Clause("S72")
PULL_TO_THE_FARTHER_DAUGHTER = Clause("S73", options=("farther_daughter",))
STRANDED_PASSENGERS_GET_OUT = Clause("S79")
CARRIERS_COMBAT_IS_FOUGHT = Clause("S84", "fight")

NEAREST_ENEMY = "nearest_enemy"


def may_desire(play: ShardsPlay, unit: FieldedUnit) -> bool:
    """Infantry on the table that is free to move and holds no shard."""
    outer = play.outermost(unit)
    fresh = outer.station == "table" and not play.has_made(outer, "arrive")
    return fresh and unit.type == "infantry" and play.hindrance(unit) is None and not play.held(unit)


def _riding(play: ShardsPlay, unit: FieldedUnit) -> float | None:
    """The speed of the unit's transport, if it is in one that can move."""
    transport = play.outermost(unit)
    return None if transport is unit or play.hindrance(transport) else play.pace(transport, "move")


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
        unit = own_unit(referee, self.seat, action.unit, "table", "embarked")
        referee.expect(DESIRING_UNIT_IS_ELIGIBLE, unit.id in units, unit.id)
        is_free = referee.expect(DESIRED_SHARD_IS_FREE, action.shard in free, action.shard)
        if not is_free and action.shard not in referee.state.board:
            cite_reading(referee, CENTRAL_SHARD_COMES_LATER, action.shard)
        referee.rule(DESIRE_IS_NAMED, unit.id, action.shard, seat=self.seat)
        referee.emit(DeedMarked("desired", (unit.id,)))
        referee.emit(DutyOwed(MoveDuty("desire", unit.id, (action.shard,), _riding(play, unit))))


class PullCarriers(Step, frozen=True, tag="pull_carriers"):
    seat: str

    def run(self, referee: ShardsReferee) -> None:
        for unit in referee.play.army(self.seat):
            pull(referee, unit)


def pull(referee: ShardsReferee, unit: FieldedUnit) -> None:
    """Set a carrying unit's target for this Movement phase. Rage overrides it, except inside a vehicle."""
    play = referee.play
    if not play.held(unit) or play.hindrance(unit):
        return
    riding = _riding(play, unit)
    duty = MoveDuty("pull", unit.id, (CENTRAL,), riding, stranded=unit.station == "embarked" and riding is None)
    if play.is_frenzied(unit) and unit.station == "table":
        duty = MoveDuty("rage", unit.id, (NEAREST_ENEMY,) if play.enemies(unit) else ())
    elif CENTRAL in play.held(unit):
        fixed = tuple(shard for shard in play.holdings[CENTRAL].pulls if shard not in play.held(unit))
        duty = replace(duty, targets=fixed or farther_daughters(referee, unit, CENTRAL))
    if duty.targets:
        referee.rule(_clause(play, duty), unit.id, seat=unit.seat, targets=duty.targets)
        referee.emit(DutyOwed(duty))


def _clause(play: ShardsPlay, duty: MoveDuty) -> Clause:
    if duty.kind == "desire":
        return DESIRE if duty.riding is None else DESIRE_DRIVES_THE_TRANSPORT
    return RAGE if duty.kind == "rage" else PULL if duty.targets == (CENTRAL,) else PULL_TO_THE_FARTHER_DAUGHTER


def gap_to_enemy(referee: ShardsReferee, unit: FieldedUnit) -> float | None:
    span = referee.gap(unit.models, [model for enemy in referee.play.enemies(unit) for model in enemy.models])
    return span and span.length


def _bearing(referee: ShardsReferee, unit: FieldedUnit, target: str) -> tuple[float, float] | None:
    """The unit's gap to a target, and how much of it could be closed short of whoever stands there."""
    play = referee.play
    shard = next((shard for shard in SHARDS if shard == target), None)
    if shard is None:
        gap = gap_to_enemy(referee, play.outermost(unit))
        return None if gap is None else (gap, max(0.0, gap - ENEMY_DISTANCE))
    models, holder = play.outermost(unit).models, play.holder(shard)
    span = referee.gap(models, footprint(referee, shard))
    short = span if holder is None else referee.gap(models, body(referee, shard))
    if span is None or short is None:
        return None
    margin = ENEMY_DISTANCE if holder and holder.seat != unit.seat else 0.0
    return span.length, max(0.0, min(span.length, short.length - margin))


Bearings = dict[str, tuple[float, float] | None]


def _duty_of(play: ShardsPlay, mover: FieldedUnit) -> MoveDuty | None:
    """A transport inherits the duty of its passengers."""
    return play.duty(play.passengers(mover) or mover)


def bearings(referee: ShardsReferee, mover: FieldedUnit) -> Bearings:
    """Taken before a move, for `advance` after it."""
    duty = _duty_of(referee.play, mover)
    return {target: _bearing(referee, mover, target) for target in duty.targets} if duty else {}


def advance(referee: ShardsReferee, mover: FieldedUnit, before: Bearings, stated: float | None) -> None:
    """Count a move toward the duty. It is counted at once, so that the casualties of the move do not undo it."""
    duty = _duty_of(referee.play, mover)
    if duty is None:
        return
    progress = []
    for target, was in before.items():
        now = _bearing(referee, referee.play.units[mover.id], target)
        so_far = next((each for each in duty.progress if each.target == target), None)
        so_far = so_far or DutyProgress(target, was and round(was[1], 3), 0.0)
        closed = None if was is None or now is None or so_far.closed is None else so_far.closed + was[0] - now[0]
        progress.append(replace(so_far, closed=closed and round(closed, 3)))
    if duty.progress:
        stated = None if stated is None or duty.stated is None else duty.stated + stated
    referee.emit(DutyOwed(replace(duty, progress=tuple(progress), stated=stated)))


def board(referee: ShardsReferee, unit: FieldedUnit, inside: FieldedUnit, before: Bearings) -> None:
    """A unit has embarked, so its duty starts afresh from the transport, and is that of the unit now `inside`.

    Only a carrier may lose ground by it: a desiring unit's transport owes at least what the unit would have walked.
    """
    duty, speed = referee.play.duty(unit), _riding(referee.play, inside)
    if duty is not None and duty.kind == "pull":
        referee.emit(DutyOwed(MoveDuty("pull", inside.id, duty.targets, speed)))
    elif duty is not None and duty.kind == "desire" and not duty.progress and not referee.play.held(inside):
        was, now = before[duty.targets[0]], _bearing(referee, inside, duty.targets[0])
        least = allowance(referee.play, inside, "move") + (now[0] - was[0] if was and now else 0.0)
        riding = speed and round(max(least, min(speed, cap_left(referee, inside))), 3)
        referee.emit(DutyOwed(replace(duty, unit=inside.id, riding=riding)))
    else:
        inherit(referee, unit, inside)


def inherit(referee: ShardsReferee, character: FieldedUnit, host: FieldedUnit) -> None:
    """What a character still owes when it joins a unit, that unit owes."""
    duty = referee.play.duty(character)
    if duty is not None and referee.play.duty(host) is None:
        referee.emit(DutyOwed(replace(duty, unit=host.id)))


def check_movement(referee: ShardsReferee, obstacle: Obstacle | None) -> None:
    play = referee.play
    for duty in play.duties:
        unit = play.units[duty.unit]
        done = bool(play.held(unit)) == (duty.kind == "desire")
        if done or not unit.models or play.hindrance(unit):
            continue
        if duty.stranded:
            referee.require(STRANDED_PASSENGERS_GET_OUT, unit.station != "embarked", unit.id)
        if duty.kind == "desire" and not _check_taking(referee, duty, unit, obstacle):
            continue
        if not (duty.stranded and unit.station == "embarked") and not play.marked(unit.id, "took_shard"):
            _check_progress(referee, duty, unit, obstacle)


def _check_taking(referee: ShardsReferee, duty: MoveDuty, unit: FieldedUnit, obstacle: Obstacle | None) -> bool:
    """The desiring unit has not left a shard lying that it could have taken. False if its duty ends there."""
    play, shard = referee.play, duty.targets[0]
    if shard not in free_shards(referee.state):
        return False
    if unit.station == "table":
        touches = referee.in_contact(possible_bearers(play, unit), shard)
        if touches or (touches is None and shard in play.touching.get(unit.id, ())):
            return referee.require(MUST_TAKE_THE_SHARD, False, unit.id, shard)
    if not duty.within_reach and not (unit.station == "embarked" and _could_take(referee, unit, shard)):
        return True
    clause = MUST_DISEMBARK if unit.station == "embarked" else MUST_GO_AND_TAKE_IT
    if obstacle is None:
        referee.require(clause, False, unit.id, shard)
    else:
        excuse(referee, clause, unit, obstacle)
    return False


def _could_take(referee: ShardsReferee, unit: FieldedUnit, shard: str) -> bool:
    """Whether passengers could get out and touch a shard in this phase, by the board or by their owner's word."""
    play, transport = referee.play, referee.play.outermost(unit)
    if play.has_made(unit, "embark"):
        return False
    hull, door = referee.gap(transport.models, shard), to_access(referee, transport, referee.shape(shard))
    if hull is None or door is None:
        return shard in play.touching.get(transport.id, ())
    walk = 0.0 if play.has_made(unit, "ride") else allowance(play, unit, "move")
    base = max(2 * play.piece(model).radius for model in unit.models)
    return round(max(door.length - ACCESS_DISTANCE - walk, hull.length - cap_left(referee, unit)) - base, 3) <= 0


def alight(referee: ShardsReferee, unit: FieldedUnit) -> None:
    """A unit is about to disembark. If it can reach a desired shard from there, getting out is not enough.

    Rage takes hold of a frenzied one, unless its ride has used up its move.
    """
    play, duty = referee.play, referee.play.duty(unit)
    if duty is not None and play.is_frenzied(unit) and play.enemies(unit) and not play.has_made(unit, "ride"):
        referee.rule(RAGE, unit.id, seat=unit.seat, targets=(NEAREST_ENEMY,))
        referee.emit(DutyOwed(MoveDuty("rage", unit.id, (NEAREST_ENEMY,))))
    if duty is not None and duty.kind == "desire" and _could_take(referee, unit, duty.targets[0]):
        referee.emit(DutyOwed(replace(duty, within_reach=True)))


def _pace(referee: ShardsReferee, duty: MoveDuty, unit: FieldedUnit) -> float:
    """A carrier that got out of its transport is judged on foot, but Desire drives a transport at full speed."""
    play, on_foot = referee.play, allowance(referee.play, unit, "move")
    if duty.kind == "desire":
        return min(CAP, on_foot if duty.riding is None else duty.riding)
    rode = unit.station == "embarked" or play.has_made(unit, "ride")
    return duty.riding if rode and duty.riding is not None else on_foot


def _check_progress(referee: ShardsReferee, duty: MoveDuty, unit: FieldedUnit, obstacle: Obstacle | None) -> None:
    play, pace = referee.play, _pace(referee, duty, unit)
    clause, progress = _clause(play, duty), duty.progress
    if not progress:
        now = {target: _bearing(referee, unit, target) for target in duty.targets}
        progress = tuple(DutyProgress(target, gap and gap[1], gap and 0.0) for target, gap in now.items())

    def owed(each: DutyProgress) -> float:
        return pace if each.room is None else min(pace, each.room)

    best = max(progress, key=lambda each: (each.closed or 0.0) - owed(each))
    arrived = any(target in play.touching.get(play.outermost(unit).id, ()) for target in duty.targets)
    stated = None if arrived else duty.stated if duty.progress else 0.0
    closed = stated if best.closed is None else best.closed
    unrolled = unit.station == "table" and not play.has_made(unit, "move") and needs_dice(play, unit, "move")
    if obstacle is not None and (closed is None or round(closed + referee.tolerance - owed(best), 3) < 0):
        excuse(referee, clause, unit, obstacle)
        return
    limit = round(owed(best), 3)
    if unrolled and limit > referee.tolerance:
        referee.require(Clause(clause.id, "roll_first", clause.options), False, unit.id, targets=duty.targets)
    elif not referee.require_length(
        clause, best.closed, "at_least", limit, unit.id, stated=stated, targets=duty.targets, inches=limit
    ):
        if duty.kind == "desire":
            cite_reading(referee, HOW_A_FORCED_MOVE_IS_CHECKED, unit.id)
    elif best.closed and CENTRAL in play.held(unit) and len(play.holdings[CENTRAL].pulls) > 1:
        # Daughters that tied at the pick-up are told apart by the one that the owner first made for.
        pulls = tuple(shard for shard in play.holdings[CENTRAL].pulls if shard == best.target)
        referee.emit(ShardHeld(CENTRAL, replace(play.holdings[CENTRAL], pulls=pulls or play.holdings[CENTRAL].pulls)))


def check_assault(referee: ShardsReferee, seat: str, obstacle: Obstacle | None) -> None:
    """A frenzied unit has charged, and every combat over a shard has been fought."""
    play = referee.play
    for unit in play.army(seat):
        able = play.is_frenzied(unit) and unit.station == "table" and not play.hindrance(unit)
        if able and play.enemies(unit) and may_charge(play, unit) and not play.has_made(unit, "charge"):
            if obstacle is None:
                referee.require(MUST_CHARGE, False, unit.id)
            else:
                excuse(referee, MUST_CHARGE, unit, obstacle)
    for combat in play.combats:
        units = [play.units[name] for name in combat]
        at_stake = [unit for unit in units if play.held(unit) or unit.id in play.spoils.values()]
        if at_stake and any(unit.seat == seat for unit in units):
            fought = any(play.marked(name, "fought") for name in combat)
            referee.expect(CARRIERS_COMBAT_IS_FOUGHT, fought, at_stake[0].id)


def excuse(referee: ShardsReferee, clause: Clause, unit: FieldedUnit, obstacle: Obstacle) -> None:
    """A shortfall stands on its owner's word, which an opponent may dispute."""
    referee.report(Clause(clause.id, "obstacle", clause.options), unit.id, obstacle=obstacle)
