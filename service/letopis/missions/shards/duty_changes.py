"""What becomes of a compulsory move when its unit boards, gets out, is joined or is left. None of these sheds it."""

from msgspec.structs import replace

from letopis.missions.shards import duties
from letopis.missions.shards.events import DutyOwed
from letopis.missions.shards.mends import BOARDING_KEEPS_DESIRE, JOINING_KEEPS_DUTIES
from letopis.missions.shards.play import MoveDuty, ShardsPlay, ShardsReferee
from letopis.missions.shards.progress import (
    MUST_TAKE_THE_SHARD,
    MUST_WALK_AND_TAKE_IT,
    Bearings,
    bearing,
    movers,
    pace_on_foot,
    tally,
    touches_desired_shard,
)
from letopis.missions.shards.weight import cap_left
from letopis.missions.wh40k import characters
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.pace import allowance


def check_nothing_left_lying(referee: ShardsReferee, unit: FieldedUnit) -> None:
    """A unit does not board while it touches the shard that it desires."""
    for duty in duties.movement_duties(referee, unit) if referee.has(BOARDING_KEEPS_DESIRE) else ():
        if duty.kind == "desire" and not duties.has_lapsed(referee, duty):
            referee.expect(MUST_TAKE_THE_SHARD, not touches_desired_shard(referee, duty), duty.unit, duty.targets[0])


def before_boarding(referee: ShardsReferee, unit: FieldedUnit) -> list[MoveDuty]:
    """The duties that a unit takes aboard. A Desire that it has not met on foot is to be met all over again."""
    return [_unmet(referee, duty) if duty.kind == "desire" else duty for duty in duties.movement_duties(referee, unit)]


def _unmet(referee: ShardsReferee, duty: MoveDuty) -> MoveDuty:
    if not referee.has(BOARDING_KEEPS_DESIRE):
        return duty
    made, duty = tally(referee, duty), replace(duty, pace=pace_on_foot(referee.play, duty))
    if not made.falls_short(referee.tolerance):
        return duty
    if made.best.room is None and not duties.has_lapsed(referee, duty):
        referee.require(MUST_WALK_AND_TAKE_IT, None, duty.unit, duty.targets[0])
    near = made.best.room is not None and made.best.room <= made.owed
    rest = round(pace_on_foot(referee.play, duty) - (made.best.closed or made.stated or 0.0), 3)
    return replace(duty, within_reach=near, pace=rest, progress=(), stated=None)


def after_boarding(referee: ShardsReferee, owed: list[MoveDuty], inside: FieldedUnit, before: Bearings) -> None:
    """The transport takes the duties over, and starts afresh.

    Only a carrier may lose ground by it: a desiring unit's transport owes at least what the unit would have walked.
    """
    speed, keeps = duties.riding_speed(referee, inside), referee.has(JOINING_KEEPS_DUTIES)
    for duty in owed:
        name = duty.unit if keeps else inside.id
        if duty.kind == "pull":
            referee.emit(DutyOwed(MoveDuty("pull", name, duty.targets, speed)))
        elif duty.kind == "rage" and keeps:
            duties.impose(referee, replace(duties.carriers_duty(referee, inside), unit=name))
        elif duty.kind == "desire" and not duty.progress and (keeps or not referee.play.held(inside)):
            was, now = before[duty.unit][duty.targets[0]], bearing(referee, duty, duty.targets[0])
            least = pace_on_foot(referee.play, duty) + (now.gap - was.gap if was and now else 0.0)
            riding = speed and round(max(least, min(speed, cap_left(referee, inside))), 3)
            referee.emit(DutyOwed(replace(duty, unit=name, riding=riding)))
        elif keeps or referee.play.duty(inside) is None:
            referee.emit(DutyOwed(replace(duty, unit=name)))


def before_disembarking(referee: ShardsReferee, unit: FieldedUnit) -> None:
    """If a unit can reach a desired shard from its transport, getting out is not enough.

    Rage takes hold of a frenzied one, unless its ride has used up its move.
    """
    play, duty = referee.play, referee.play.duty(unit)
    if duty is not None and play.is_frenzied(unit) and play.enemies(unit) and not play.has_made(unit, "ride"):
        duties.impose(referee, MoveDuty("rage", unit.id, (duties.NEAREST_ENEMY,)))
    if duty is not None and duty.kind == "desire" and duties.could_get_out_and_take(referee, unit, duty.targets[0]):
        referee.emit(DutyOwed(replace(duty, within_reach=True)))


def after_joining(referee: ShardsReferee, before: ShardsPlay, character: FieldedUnit, host: FieldedUnit) -> None:
    if not referee.has(JOINING_KEEPS_DUTIES):
        referee.emit(DeedMarked("move", character.models))
        if (duty := before.duty(character)) is not None and before.duty(host) is None:
            referee.emit(DutyOwed(replace(duty, unit=host.id)))
        return
    characters.mark_joining(referee, character, host)
    _rework(referee, before, referee.play.units[host.id])


def after_leaving(referee: ShardsReferee, before: ShardsPlay, character: FieldedUnit, host: FieldedUnit) -> None:
    """The character owes what its own shards demand, and the unit's Desire if it was the last model of it."""
    duties.pull(referee, character)
    if not referee.has(JOINING_KEEPS_DUTIES):
        return
    if host.models:
        _rework(referee, before, host)
    elif (duty := before.duty(host)) is not None and duty.kind == "desire":
        referee.emit(DeedMarked("desired", (character.id,)), DutyOwed(replace(duty, unit=character.id)))


def _rework(referee: ShardsReferee, before: ShardsPlay, unit: FieldedUnit) -> None:
    """A unit's make-up has changed. A move yet to be made gets the target that suits it now, and loses no pace."""
    play = referee.play
    for duty in duties.movement_duties(referee, unit):
        was, pace = before.host(duty.unit), pace_on_foot(before, duty)
        moved = any(before.marked(model, "move") for model in movers(before, duty))
        # Desire is never slowed by terrain, and two shards move by the dice alone.
        slowed = allowance(play, unit, "move") < pace and len(play.held(unit)) < 2
        keeps_pace = moved or slowed or (duty.kind == "desire" and duty.unit != unit.id)
        duty = replace(duty, pace=pace if keeps_pace else None)
        referee.emit(DutyOwed(duty))
        changed = (before.held(was), before.is_frenzied(was)) != (play.held(unit), play.is_frenzied(unit))
        if changed and play.held(unit) and duty.kind != "desire" and not moved:
            now = duties.carriers_duty(referee, unit)
            if now.targets != duty.targets:
                duties.impose(referee, replace(now, unit=duty.unit, pace=duty.pace))
