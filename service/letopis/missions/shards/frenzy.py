"""What a frenzied unit owes after its Movement phase: the direction of a run, and its charge."""

from typing import NamedTuple

from letopis.engine.geometry import Span
from letopis.engine.rulings import Clause, compare
from letopis.missions.shards.duties import RAGE
from letopis.missions.shards.events import DutyOwed
from letopis.missions.shards.mends import CHARGE_MODEL_BY_MODEL, FRENZY_KEEPS_ITS_CHARGE, STATED_CHARGE_IS_CHECKED
from letopis.missions.shards.play import DutyProgress, MoveDuty, ShardsPlay, ShardsReferee
from letopis.missions.wh40k import charts, moves, orders, whereabouts
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.actions import Obstacle
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.pace import allowance, may_charge

RAGE_SETS_THE_DIRECTION = Clause("S66", "direction")
MUST_CHARGE = Clause("S67")
NEAREST_TARGET = Clause("S67", "nearest")
NO_BOARDING_IN_A_FRENZY = Clause("S67", "board")
NO_JOINING_OUT_OF_A_FRENZY = Clause("S67", "join")
SHORT_CHARGE_IS_MADE_IN_FULL = Clause("S68")
FRENZIED_CHARGE_ARRIVES = Clause("S68", "contact")
STATED_CHARGE_IS_MADE_IN_FULL = Clause("S68", "stated")
CHARGE_IS_FINISHED = Clause("S68", "unfinished")
CARRIERS_COMBAT_IS_FOUGHT = Clause("S84", "fight")


class Outset(NamedTuple):
    """Before a frenzied move: the gaps to the `nearest` enemy and to the `target`, and if a charge has `begun`."""

    nearest: float | None
    target: Span | None
    begun: bool


def outset(referee: ShardsReferee, unit: FieldedUnit, target: FieldedUnit | None) -> Outset:
    begun = referee.has(CHARGE_MODEL_BY_MODEL) and referee.play.has_made(unit, "charge")
    gap = None if target is None else referee.gap(unit.models, target.models)
    return Outset(moves.gap_to_enemy(referee, unit.models), gap, begun)


def must_charge(play: ShardsPlay, unit: FieldedUnit) -> bool:
    able = play.is_frenzied(unit) and unit.station == "table" and not play.hindrance(unit)
    return able and bool(play.enemies(unit)) and may_charge(play, unit)


def check_boarding(referee: ShardsReferee, unit: FieldedUnit) -> None:
    if referee.has(FRENZY_KEEPS_ITS_CHARGE):
        referee.expect(NO_BOARDING_IN_A_FRENZY, not must_charge(referee.play, unit), unit.id)


def check_joining(referee: ShardsReferee, before: ShardsPlay, character: FieldedUnit, host: FieldedUnit) -> None:
    """If either had to charge, so must the unit that they now make."""
    if referee.has(FRENZY_KEEPS_ITS_CHARGE) and (must_charge(before, character) or must_charge(before, host)):
        charges = must_charge(referee.play, referee.play.units[host.id])
        referee.expect(NO_JOINING_OUT_OF_A_FRENZY, charges, character.id, host.id)


def check_direction(referee: ShardsReferee, unit: FieldedUnit, before: Outset, obstacle: Obstacle | None) -> None:
    """A frenzied unit need not run or consolidate, but it may not do so away from the enemy."""
    if obstacle is not None:
        orders.excuse(referee, RAGE, unit.id, obstacle)
    elif before.nearest is not None:
        gap = moves.gap_to_enemy(referee, unit.models)
        referee.require_length(RAGE_SETS_THE_DIRECTION, gap, "at_most", before.nearest, unit.id)


def check_charge(
    referee: ShardsReferee, unit: FieldedUnit, target: FieldedUnit, before: Outset, obstacle: Obstacle | None
) -> None:
    """It charges the nearest enemy and, if it cannot get there, goes as far as it can and stops an inch short."""
    after, pace = referee.gap(unit.models, target.models), allowance(referee.play, unit, "charge")
    if before.begun:
        _follow(referee, unit, target, before, obstacle)
        return
    if obstacle is not None:
        orders.excuse(referee, NEAREST_TARGET, unit.id, obstacle)
        return
    if before.target is None or before.nearest is None:
        referee.require(NEAREST_TARGET, None, unit.id, target.id)
    else:
        referee.require_length(NEAREST_TARGET, before.target, "at_most", before.nearest, unit.id, target.id)
    if before.target is None or after is None:
        referee.require(SHORT_CHARGE_IS_MADE_IN_FULL, None, unit.id)
        return
    gap = before.target.length
    reaches, closed = round(gap, 3) <= pace, gap - after.length
    owed = gap if reaches else min(pace, gap - charts.ENEMY_DISTANCE)
    if referee.has(CHARGE_MODEL_BY_MODEL) and _yet_to_charge(referee.play, unit):
        _count(referee, unit, DutyProgress(target.id, round(owed, 3), round(closed, 3)))
    elif reaches:
        referee.require_contact(base.CHARGE_ENDS_IN_CONTACT, after, unit.id, target.id, models=True)
    elif not referee.in_contact(unit.models, target.models, models=True):
        referee.require_length(SHORT_CHARGE_IS_MADE_IN_FULL, closed, "at_least", owed, unit.id)
        _check_stops_short(referee, unit)


def _yet_to_charge(play: ShardsPlay, unit: FieldedUnit) -> list[str]:
    return [model for model in unit.models if not play.marked(model, "charge")]


def _follow(
    referee: ShardsReferee, unit: FieldedUnit, target: FieldedUnit, before: Outset, obstacle: Obstacle | None
) -> None:
    """More models of a unit join its charge, which is judged as a whole from where the unit began it."""
    duty, after = referee.play.duty(unit), referee.gap(unit.models, target.models)
    if duty is None or duty.kind != "charge" or not duty.progress:
        return
    [so_far] = duty.progress
    referee.expect(NEAREST_TARGET, target.id == so_far.target, unit.id, target.id)
    if obstacle is not None:
        orders.excuse(referee, NEAREST_TARGET, unit.id, obstacle)
    if obstacle is not None or before.target is None or after is None or target.id != so_far.target:
        referee.emit(DutyOwed(MoveDuty("charge", unit.id, duty.targets)))
    else:
        closed = (so_far.closed or 0.0) + before.target.length - after.length
        _count(referee, unit, DutyProgress(target.id, so_far.room, round(closed, 3)))


def _count(referee: ShardsReferee, unit: FieldedUnit, so_far: DutyProgress) -> None:
    """Part of a charge stands if the models that are yet to move can make up whatever is lacking."""
    play, target = referee.play, referee.play.units[so_far.target]
    owed, closed = so_far.room or 0.0, so_far.closed or 0.0
    referee.emit(DutyOwed(MoveDuty("charge", unit.id, (target.id,), progress=(so_far,))))
    now, rest = referee.gap(unit.models, target.models), referee.gap(_yet_to_charge(play, unit), target.models)
    more = now.length - max(0.0, rest.length - allowance(play, unit, "charge")) if now and rest else 0.0
    if compare(round(closed, 3), "at_least", owed, referee.tolerance) or closed + more + referee.tolerance < owed:
        referee.require_length(SHORT_CHARGE_IS_MADE_IN_FULL, closed, "at_least", owed, unit.id)
    falls_short = now is not None and now.length + closed - owed > referee.tolerance
    if falls_short and not referee.in_contact(unit.models, target.models, models=True):
        _check_stops_short(referee, unit)


def _check_stops_short(referee: ShardsReferee, unit: FieldedUnit) -> None:
    gaps = {enemy.id: referee.gap(unit.models, enemy.models) for enemy in referee.play.enemies(unit)}
    gap, enemy = min((gap, enemy) for enemy, gap in gaps.items() if gap is not None)
    referee.require_length(base.MODEL_KEEPS_OFF_THE_ENEMY, gap, "at_least", charts.ENEMY_DISTANCE, unit.id, enemy)


def length_to_check(referee: ShardsReferee, before: Outset, move: moves.Move) -> float | None:
    """How long a charge was, if that is known and not excused, and its models are the first of their unit to go."""
    measured = [length for length in move.lengths.values() if length is not None]
    if not referee.has(STATED_CHARGE_IS_CHECKED) or before.begun or move.action.obstacle:
        return None
    return max(measured) if len(measured) == len(move.paths) else move.stated


@moves.charge_arrives.override(ShardsPlay)
def _may_fall_short(referee: ShardsReferee, charge: moves.Engage) -> bool:
    """A charge that did not arrive went its full distance, or stopped an inch from an enemy that was beyond that."""
    unit, target = referee.play.units[charge.unit], referee.play.units[charge.target]
    unmeasured = referee.gap(unit.models, target.models) is None
    if unmeasured and charge.stated is not None:
        arrives = target.id in charge.stated
    else:
        gap = whereabouts.gap(referee, unit.models, target.models)
        arrives = referee.find_contact(FRENZIED_CHARGE_ARRIVES, unit.seat, gap, unit.id, target.id, models=True)
    if unmeasured and not arrives and charge.length is not None:
        least = allowance(referee.play, unit, "charge") - charts.ENEMY_DISTANCE
        referee.require_length(STATED_CHARGE_IS_MADE_IN_FULL, None, "at_least", least, unit.id, stated=charge.length)
    return arrives


def check_assault(referee: ShardsReferee, seat: str, obstacle: Obstacle | None) -> None:
    """A frenzied unit has made the whole of its charge, and every combat over a shard has been fought."""
    play = referee.play
    for unit in play.army(seat):
        if must_charge(play, unit) and (owed := _charge_owed(referee, unit)):
            if obstacle is None:
                referee.require(owed, False, unit.id)
            else:
                orders.excuse(referee, owed, unit.id, obstacle)
    for combat in play.combats:
        units = [play.units[name] for name in combat]
        at_stake = [unit for unit in units if play.held(unit) or unit.id in play.spoils.values()]
        if at_stake and any(unit.seat == seat for unit in units):
            fought = any(play.marked(name, "fought") for name in combat)
            referee.expect(CARRIERS_COMBAT_IS_FOUGHT, fought, at_stake[0].id)


def _charge_owed(referee: ShardsReferee, unit: FieldedUnit) -> Clause | None:
    if not referee.play.has_made(unit, "charge"):
        return MUST_CHARGE
    duty = referee.play.duty(unit)
    parts = duty.progress if duty and duty.kind == "charge" else ()
    met = all(compare(each.closed or 0.0, "at_least", each.room or 0.0, referee.tolerance) for each in parts)
    return None if met else CHARGE_IS_FINISHED
