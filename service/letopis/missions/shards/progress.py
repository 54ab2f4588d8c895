"""How much of a compulsory move has been made. Each move is counted at once, and the sum checked as the phase ends."""

from typing import NamedTuple

from msgspec.structs import replace

from letopis.engine.rulings import Clause
from letopis.missions.shards.citations import cite_reading
from letopis.missions.shards.duties import clause_of, could_get_out_and_take, has_lapsed, movement_duties
from letopis.missions.shards.events import DutyOwed, ShardHeld
from letopis.missions.shards.holding import footprint
from letopis.missions.shards.layout import CENTRAL, SHARDS
from letopis.missions.shards.mends import BOARDING_KEEPS_DESIRE, STATED_PARTS_ADD_UP
from letopis.missions.shards.pick_up import possible_bearers
from letopis.missions.shards.play import DutyProgress, MoveDuty, ShardsPlay, ShardsReferee, free_shards
from letopis.missions.shards.victory import body
from letopis.missions.wh40k import charts, moves, orders
from letopis.missions.wh40k.actions import Obstacle
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.pace import allowance, needs_dice

HOW_A_FORCED_MOVE_IS_CHECKED = Clause("SA21")
MUST_DISEMBARK = Clause("S38")
MUST_TAKE_THE_SHARD = Clause("S39")
MUST_GO_AND_TAKE_IT = Clause("S39", "reach")
MUST_WALK_AND_TAKE_IT = Clause("S39", "boarded")
STRANDED_PASSENGERS_GET_OUT = Clause("S79")


class Bearing(NamedTuple):
    """The `gap` to a target, and the `room` in it that could be closed short of whoever stands there."""

    gap: float
    room: float


Bearings = dict[str, dict[str, Bearing | None]]
"""By the unit that owes a duty, and then by target."""


class DutyTally(NamedTuple):
    """The inches `owed` toward the `best` served of a duty's targets, and those `stated` in place of a measurement."""

    best: DutyProgress
    owed: float
    stated: float | None

    def falls_short(self, tolerance: float) -> bool | None:
        closed = self.stated if self.best.closed is None else self.best.closed
        return None if closed is None else round(closed + tolerance - self.owed, 3) < 0


def _is_left_behind(play: ShardsPlay, duty: MoveDuty) -> bool:
    """The duty is that of a character whose move ended when it joined a unit, and which has not boarded since."""
    unit = play.host(duty.unit)
    late = (model for model in unit.models if play.marked(model, "joined_late"))
    return unit.station == "table" and any(play.home(model).id == duty.unit for model in late)


def movers(play: ShardsPlay, duty: MoveDuty) -> tuple[str, ...]:
    """The models that make a compulsory move. A character that joined late and its unit each answer for their own."""
    models = play.outermost(play.host(duty.unit)).models
    if _is_left_behind(play, duty):
        return tuple(model for model in models if play.home(model).id == duty.unit)
    return tuple(model for model in models if not play.marked(model, "joined_late")) or models


def bearing(referee: ShardsReferee, duty: MoveDuty, target: str) -> Bearing | None:
    play, models = referee.play, movers(referee.play, duty)
    shard = next((shard for shard in SHARDS if shard == target), None)
    if shard is None:
        gap = moves.gap_to_enemy(referee, models)
        return None if gap is None else Bearing(gap, max(0.0, gap - charts.ENEMY_DISTANCE))
    span, holder = referee.gap(models, footprint(referee, shard)), play.holder(shard)
    short = span if holder is None else referee.gap(models, body(referee, shard))
    if span is None or short is None:
        return None
    margin = charts.ENEMY_DISTANCE if holder and holder.seat != play.units[duty.unit].seat else 0.0
    return Bearing(span.length, max(0.0, min(span.length, short.length - margin)))


def bearings(referee: ShardsReferee, mover: FieldedUnit) -> Bearings:
    """Taken before a move, for `advance` after it. A transport has the duties of its passengers."""
    duties = movement_duties(referee, referee.play.passengers(mover) or mover)
    return {duty.unit: {target: bearing(referee, duty, target) for target in duty.targets} for duty in duties}


def advance(referee: ShardsReferee, before: Bearings, stated: float | None) -> None:
    """Count a move toward the duties. It is counted at once, so that the casualties of the move do not undo it."""
    for duty in movement_duties(referee):
        if duty.unit in before and not _is_left_behind(referee.play, duty):
            progress = tuple(_advanced(referee, duty, target, was) for target, was in before[duty.unit].items())
            referee.emit(DutyOwed(replace(duty, progress=progress, stated=_stated_in_all(referee, duty, stated))))


def _advanced(referee: ShardsReferee, duty: MoveDuty, target: str, was: Bearing | None) -> DutyProgress:
    now = bearing(referee, duty, target)
    so_far = next((each for each in duty.progress if each.target == target), None)
    so_far = so_far or DutyProgress(target, was and round(was.room, 3), 0.0)
    closed = None if was is None or now is None or so_far.closed is None else so_far.closed + was.gap - now.gap
    return replace(so_far, closed=closed and round(closed, 3))


def _stated_in_all(referee: ShardsReferee, duty: MoveDuty, stated: float | None) -> float | None:
    if not duty.progress:
        return stated
    measured = [each.closed for each in duty.progress if each.closed is not None]
    so_far = max(measured) if measured and referee.has(STATED_PARTS_ADD_UP) else duty.stated
    return None if stated is None or so_far is None else so_far + stated


def pace_on_foot(play: ShardsPlay, duty: MoveDuty) -> float:
    return allowance(play, play.host(duty.unit), "move") if duty.pace is None else duty.pace


def _pace(referee: ShardsReferee, duty: MoveDuty) -> float:
    """A carrier that got out of its transport is judged on foot, but Desire drives a transport at full speed."""
    play, unit, on_foot = referee.play, referee.play.host(duty.unit), pace_on_foot(referee.play, duty)
    if duty.kind == "desire":
        return min(referee.setup.options.movement_limit, on_foot if duty.riding is None else duty.riding)
    rode = unit.station == "embarked" or play.has_made(unit, "ride")
    return duty.riding if rode and duty.riding is not None else on_foot


def tally(referee: ShardsReferee, duty: MoveDuty) -> DutyTally:
    pace, progress = _pace(referee, duty), duty.progress
    if not progress:
        now = {target: bearing(referee, duty, target) for target in duty.targets}
        progress = tuple(DutyProgress(target, found and found.room, found and 0.0) for target, found in now.items())

    def owed(each: DutyProgress) -> float:
        return pace if each.room is None else min(pace, each.room)

    best = max(progress, key=lambda each: (each.closed or 0.0) - owed(each))
    return DutyTally(best, owed(best), None if _has_arrived(referee, duty) else duty.stated if duty.progress else 0.0)


def _has_arrived(referee: ShardsReferee, duty: MoveDuty) -> bool:
    """Whether its movers are said to touch the target. Where a transport had got to before it was boarded is no use."""
    play, unit = referee.play, referee.play.host(duty.unit)
    if referee.has(BOARDING_KEEPS_DESIRE) and unit.station == "embarked" and not duty.progress:
        return False
    mover = duty.unit if _is_left_behind(play, duty) else play.outermost(unit).id
    return any(target in play.touching.get(mover, ()) for target in duty.targets)


def check_movement(referee: ShardsReferee, obstacle: Obstacle | None) -> None:
    play = referee.play
    for duty in movement_duties(referee):
        unit = play.host(duty.unit)
        if not unit.models or play.hindrance(unit) or has_lapsed(referee, duty):
            continue
        if duty.stranded and not referee.require(STRANDED_PASSENGERS_GET_OUT, unit.station != "embarked", unit.id):
            continue
        if duty.kind == "desire" and not _check_taking(referee, duty, obstacle):
            continue
        if not _ended_in_a_pick_up(play, duty):
            _check_progress(referee, duty, obstacle)


def _ended_in_a_pick_up(play: ShardsPlay, duty: MoveDuty) -> bool:
    shares_the_move = duty.kind != "desire" and not _is_left_behind(play, duty)
    by_its_unit = shares_the_move and play.marked(play.host(duty.unit).id, "took_shard")
    return by_its_unit or play.marked(duty.unit, "took_shard")


def touches_desired_shard(referee: ShardsReferee, duty: MoveDuty) -> bool:
    play, unit, shard = referee.play, referee.play.host(duty.unit), duty.targets[0]
    if unit.station != "table" or shard not in free_shards(referee.state):
        return False
    touches = referee.in_contact(possible_bearers(play, unit), shard)
    return any(shard in play.touching.get(name, ()) for name in (unit.id, duty.unit)) if touches is None else touches


def _check_taking(referee: ShardsReferee, duty: MoveDuty, obstacle: Obstacle | None) -> bool:
    """The desiring unit has not left a shard lying that it could have taken. False if its duty ends there."""
    unit, shard = referee.play.host(duty.unit), duty.targets[0]
    if shard not in free_shards(referee.state):
        return False
    if touches_desired_shard(referee, duty):
        return referee.require(MUST_TAKE_THE_SHARD, False, duty.unit, shard)
    if not duty.within_reach and not could_get_out_and_take(referee, unit, shard):
        return True
    clause = MUST_DISEMBARK if unit.station == "embarked" else MUST_GO_AND_TAKE_IT
    if referee.has(BOARDING_KEEPS_DESIRE) and referee.play.has_made(unit, "embark"):
        clause = MUST_WALK_AND_TAKE_IT
    if obstacle is None:
        referee.require(clause, False, duty.unit, shard)
    else:
        orders.excuse(referee, clause, duty.unit, obstacle)
    return False


def _check_progress(referee: ShardsReferee, duty: MoveDuty, obstacle: Obstacle | None) -> None:
    play, unit, clause, made = referee.play, referee.play.host(duty.unit), clause_of(duty), tally(referee, duty)
    if obstacle is not None and made.falls_short(referee.tolerance) is not False:
        orders.excuse(referee, clause, duty.unit, obstacle)
        return
    best, limit = made.best, round(made.owed, 3)
    unrolled = unit.station == "table" and not play.has_made(unit, "move") and needs_dice(play, unit, "move")
    if unrolled and limit > referee.tolerance:
        referee.require(Clause(clause.id, "roll_first", clause.options), False, duty.unit, targets=duty.targets)
    elif not referee.require_length(
        clause, best.closed, "at_least", limit, duty.unit, stated=made.stated, targets=duty.targets, inches=limit
    ):
        if duty.kind == "desire":
            cite_reading(referee, HOW_A_FORCED_MOVE_IS_CHECKED, duty.unit)
    elif best.closed and CENTRAL in play.held(unit) and len(play.holdings[CENTRAL].pulls) > 1:
        # Daughters that tied at the pick-up are told apart by the one that the owner first made for.
        pulls = tuple(shard for shard in play.holdings[CENTRAL].pulls if shard == best.target)
        referee.emit(ShardHeld(CENTRAL, replace(play.holdings[CENTRAL], pulls=pulls or play.holdings[CENTRAL].pulls)))
