"""Ordinary shooting and blows, which the players roll and report."""

from collections import Counter
from collections.abc import Sequence

from letopis.engine.geometry import Interval, Span
from letopis.engine.referee import Length
from letopis.engine.rulings import Clause
from letopis.missions.wh40k import charts, clauses, mends, orders, whereabouts
from letopis.missions.wh40k.actions import Attack, DeclareTarget, ReportDamage, ReportWounds, SaveTaken
from letopis.missions.wh40k.battle import Aim, BattleReferee, Blows, FieldedUnit
from letopis.missions.wh40k.events import AimTaken, BlowsStruck, DeedMarked
from letopis.missions.wh40k.hooks import Hook, after_harm, check_deed, cited
from letopis.missions.wh40k.profile import profile
from letopis.missions.wh40k.vehicles import damage_vehicle
from letopis.missions.wh40k.wounds import lose_wounds

Report = ReportWounds | ReportDamage

_ATTACK_IN: dict[str, Attack] = {"shooting": "shooting", "assault": "melee"}


def check_may_attack(referee: BattleReferee, unit: FieldedUnit, target: FieldedUnit) -> None:
    play, shooting = referee.play, referee.state.phase != "assault"
    orders.check_moment(referee, unit.seat if shooting else None, "shooting", "assault")
    if shooting:
        hindrance = play.hindrance(unit)
        able = hindrance not in ("locked", "pinned", "stunned")
        referee.expect(clauses.UNIT_IS_FREE_TO_ACT, able, unit.id, hindrance=hindrance or ())
        ran = play.has_made(unit, "run") or "run" in play.distances.get(unit.id, {})
        referee.expect(clauses.SHOOT_OR_RUN, not ran, unit.id)
    else:
        referee.expect(clauses.UNITS_ARE_IN_ONE_COMBAT, target.id in play.combat(unit), unit.id, target.id)
    if not shooting or check_deed(referee, unit, "shoot"):
        referee.expect(clauses.ONE_TARGET_A_PHASE, not play.marked(unit.id, "attacked"), unit.id)


def declare_target(referee: BattleReferee, action: DeclareTarget) -> None:
    play, unit = referee.play, orders.own_unit(referee, action.seat, action.unit, "table", "embarked")
    target, shooting = orders.enemy_unit(referee, action.seat, action.target), referee.state.phase != "assault"
    check_may_attack(referee, unit, target)
    for trait, value in action.using.items():
        values = {getattr(profile(play, model), trait) for model in unit.models} - {None}
        facts = {"trait": trait, "given": value, "present": tuple(sorted(values))}
        referee.require(clauses.QUOTED_VALUE_IS_THE_PRESENT_ONE, value in values, unit.id, **facts)

    referee.rule(clauses.ATTACK, unit.id, target.id, seat=unit.seat)
    referee.emit(DeedMarked("attacked", (unit.id,)))
    if shooting:
        referee.emit(DeedMarked("shot", (unit.id,)))
    if shooting and referee.has(mends.LOSSES_FOLLOW_THE_TARGET):
        # The target may be gone by the time that a stray shot is reported.
        referee.emit(AimTaken(unit.id, Aim(target.id, whereabouts.enclosing(referee, target.models))))


def report_wounds(referee: BattleReferee, action: ReportWounds) -> None:
    unit = orders.named_unit(referee, action.unit, "table", "embarked")
    referee.insist(clauses.DAMAGE_SUITS_THE_UNIT, not unit.is_vehicle, unit.id)
    orders.check_members(referee, unit, action.models)
    lost = Counter(action.models)
    for model, wounds in lost.items():
        left = referee.play.models[model].wounds
        referee.insist(clauses.WOUNDS_ARE_THERE_TO_LOSE, wounds <= left, model, left=left)
    kind, killer = _check_attack(referee, unit, action)
    check_defence(referee, unit, action, kind)
    referee.emit(DeedMarked("hurt", (unit.id,)))
    if kind == "melee" and action.models and referee.has(mends.RESULT_AGREES_WITH_THE_WOUNDS):
        note_blows(referee, Blows(unit.id, len(action.models), action.by))
    lose_wounds(referee, unit, lost, killer, kind)
    if kind == "melee" and not referee.play.units[unit.id].models:
        referee.emit(DeedMarked("slain", (unit.id,)))
    after_harm(referee)


def report_damage(referee: BattleReferee, action: ReportDamage) -> None:
    unit = orders.named_unit(referee, action.unit, "table")
    referee.insist(clauses.DAMAGE_SUITS_THE_UNIT, unit.is_vehicle, unit.id)
    model = action.model or unit.models[0]
    orders.check_members(referee, unit, [model])
    kind, _ = _check_attack(referee, unit, action)
    check_defence(referee, unit, action, kind)
    if action.result is not None:
        damage_vehicle(referee, model, action.result)
        after_harm(referee)


def _check_attack(referee: BattleReferee, victim: FieldedUnit, action: Report) -> tuple[Attack, str | None]:
    """The attacker was allowed to attack. Gives the kind of attack, and the seat that made it if any did."""
    play, state = referee.play, referee.state
    orders.check_moment(referee, None, *orders.PLAYER_PHASES)
    kind = action.kind or _ATTACK_IN.get(state.phase, "other")
    if action.by is not None:
        suspects = [orders.named_unit(referee, action.by)]
    elif kind == "melee":
        suspects = [play.units[name] for name in play.combat(victim) if play.units[name].seat != victim.seat]
    else:
        suspects = play.army(state.active or "") if kind == "shooting" else []
    if kind in ("shooting", "melee") and suspects:
        _check_suspects(referee, suspects, victim, kind, named=action.by is not None)
    seats = {unit.seat for unit in suspects}
    if action.seat not in seats:
        orders.check_party(referee, action.seat, victim)
    return kind, seats.pop() if len(seats) == 1 else action.seat if action.seat in seats else None


def _check_suspects(
    referee: BattleReferee, suspects: Sequence[FieldedUnit], victim: FieldedUnit, kind: Attack, *, named: bool
) -> None:
    """With no attacker named, the report stands if any unit could have made the attack, and else blames none."""
    bans = {unit.id: attack_bans(referee, unit, kind) for unit in suspects}
    if able := [unit for unit in suspects if not bans[unit.id]]:
        _check_victim(referee, able if kind == "shooting" else (), victim)
    elif named or not referee.has(mends.NO_ATTACKER_IS_PRESUMED):
        check_attacker(referee, min(suspects, key=lambda unit: len(bans[unit.id])), kind)
    elif aiming := [unit for unit in suspects if (aim := referee.play.aims.get(unit.id)) and aim.target == victim.id]:
        check_attacker(referee, aiming[0], kind)
    else:
        referee.require(why_nobody(referee, {ban.id for each in bans.values() for ban in each}), False, victim.id)


@Hook
def why_nobody(referee: BattleReferee, bans: set[str]) -> Clause:
    """What to cite when every unit that might have attacked is banned, under the clauses with these ids."""
    return clauses.SOMEBODY_COULD_ATTACK


def check_attacker(referee: BattleReferee, unit: FieldedUnit, kind: Attack) -> None:
    for clause in attack_bans(referee, unit, kind):
        referee.require(clause, False, unit.id)


@Hook
def attack_bans(referee: BattleReferee, unit: FieldedUnit, kind: Attack) -> list[Clause]:
    """The clauses under which a unit may not have attacked in this phase."""
    bans = {
        clauses.ATTACKER_HAS_ARRIVED: referee.play.outermost(unit).station == "reserve",
        clauses.SHOOT_OR_RUN: kind == "shooting" and referee.play.has_made(unit, "run"),
    }
    return [clause for clause, banned in bans.items() if banned and referee.has(mends.NO_ATTACKER_IS_PRESUMED)]


def _check_victim(referee: BattleReferee, shooters: Sequence[FieldedUnit], victim: FieldedUnit) -> None:
    """One of the shooters aimed at the victim, or near enough for a blast to have scattered onto it."""
    play, struck = referee.play, referee.play.outermost(victim)
    aims = {unit.id: play.aims.get(unit.id) for unit in shooters}
    # A unit can be hurt by its own weapon, and one that has declared no target may have shot at anything.
    if not aims or victim.id in aims or any(aim is None or aim.target == struck.id for aim in aims.values()):
        return
    strays = [(whereabouts.gap(referee, aim.area, struck.models), name, aim) for name, aim in aims.items() if aim]
    gap, name, aim = min(strays, key=lambda stray: _least(stray[0]))
    clause = cited(referee, clauses.SHOTS_FALL_NEAR_THE_TARGET)
    referee.require_length(clause, gap, "at_most", charts.FARTHEST_STRAY, name, aim.target, victim.id)


def _least(gap: Length) -> float:
    return gap.least if isinstance(gap, Interval) else gap.length if isinstance(gap, Span) else gap or 0.0


@Hook
def check_defence(referee: BattleReferee, unit: FieldedUnit, report: Report, kind: Attack) -> None:
    """What a report says of its victim can be so."""
    for save in report.saves:
        check_save(referee, unit, save)


def check_save(referee: BattleReferee, unit: FieldedUnit, save: SaveTaken) -> None:
    if save.kind != "cover":
        profiles = [profile(referee.play, model) for model in unit.models]
        best = min((now.save if save.kind == "armour" else now.invulnerable) or 7 for now in profiles)
        referee.require(clauses.SAVE_IS_ONE_THAT_THE_UNIT_HAS, best <= (save.needing or 6), unit.id, kind=save.kind)


@Hook
def note_blows(referee: BattleReferee, blows: Blows) -> None:
    referee.emit(BlowsStruck(blows))
