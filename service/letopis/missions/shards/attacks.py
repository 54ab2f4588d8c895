"""Ordinary shooting and blows, which the players roll and report, and what the mission forbids in them."""

from collections import Counter
from collections.abc import Sequence

from letopis.engine.rulings import Clause
from letopis.missions.shards.actions import Attack, DeclareTarget, ReportDamage, ReportWounds, SaveTaken
from letopis.missions.shards.bearer_death import BearerDeaths
from letopis.missions.shards.blows import note_blows
from letopis.missions.shards.layout import CENTRAL
from letopis.missions.shards.mends import NO_ATTACKER_IS_PRESUMED, WINNER_TAKES_EVERY_SHARD
from letopis.missions.shards.play import ShardsReferee
from letopis.missions.shards.profiles import CURSED_ARMOUR, GREAT_GIFT_SAVE, profile
from letopis.missions.shards.shooting import LOST_IN_THE_FOG, FogOfWar, check_victim, take_aim
from letopis.missions.shards.subjugation import WillToAttack
from letopis.missions.shards.vehicles import damage_vehicle
from letopis.missions.shards.wounds import GREAT_GIFT_SAVES, lose_wounds
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.orders import (
    PLAYER_PHASES,
    check_members,
    check_moment,
    check_party,
    enemy_unit,
    named_unit,
    own_unit,
)

FOG_IS_ROLLED_FIRST = Clause("S12", "unrolled")
NO_INVULNERABLE_SAVES = Clause("S59", "claimed")
WILL_IS_ROLLED_FIRST = Clause("S69", "unrolled")
SOME_MODEL_IS_WILLING = Clause("S69", "cowed")
BROKEN_BEARER_ATTACKS_NOBODY_ELSE = Clause("S70", "alone")
ARMOUR_IS_TEN = Clause("S80", "claimed")
NO_SAVES_FOR_A_CURSED_VEHICLE = Clause("S81", "claimed")
NO_HARM_FROM_A_CURSED_WRECK = Clause("S82", "claimed")
ATTACKER_HAS_ARRIVED = Clause("W11", "absent")

_NOBODY_COULD_HAVE = (Clause("S12", "nobody"), Clause("S69", "nobody"), Clause("W11", "nobody"))
_ATTACK_IN: dict[str, Attack] = {"shooting": "shooting", "assault": "melee"}


def check_may_attack(referee: ShardsReferee, unit: FieldedUnit, target: FieldedUnit) -> None:
    play, shooting = referee.play, referee.state.phase != "assault"
    check_moment(referee, unit.seat if shooting else None, "shooting", "assault")
    if shooting:
        hindrance = play.hindrance(unit)
        able = hindrance not in ("locked", "pinned", "stunned")
        referee.expect(base.UNIT_IS_FREE_TO_ACT, able, unit.id, hindrance=hindrance or ())
        ran = play.has_made(unit, "run") or "run" in play.distances.get(unit.id, {})
        referee.expect(base.SHOOT_OR_RUN, not ran, unit.id)
    else:
        referee.expect(base.UNITS_ARE_IN_ONE_COMBAT, target.id in play.combat(unit), unit.id, target.id)
    if referee.expect(LOST_IN_THE_FOG, not (shooting and play.marked(unit.id, "fogged")), unit.id):
        referee.expect(base.ONE_TARGET_A_PHASE, not play.marked(unit.id, "attacked"), unit.id)


def declare_target(referee: ShardsReferee, action: DeclareTarget) -> None:
    play, unit = referee.play, own_unit(referee, action.seat, action.unit, "table", "embarked")
    target, shooting = enemy_unit(referee, action.seat, action.target), referee.state.phase != "assault"
    check_may_attack(referee, unit, target)
    for trait, value in action.using.items():
        values = {getattr(profile(play, model), trait) for model in unit.models} - {None}
        facts = {"trait": trait, "given": value, "present": tuple(sorted(values))}
        referee.require(base.QUOTED_VALUE_IS_THE_PRESENT_ONE, value in values, unit.id, **facts)

    referee.rule(base.ATTACK, unit.id, target.id, seat=unit.seat)
    referee.emit(DeedMarked("attacked", (unit.id,)))
    if shooting:
        referee.emit(DeedMarked("shot", (unit.id,)))
        take_aim(referee, unit, target)
    if shooting and referee.state.turn == 1:
        referee.then(FogOfWar(unit.id, target.id))
    if play.thralls.get(unit.id) == "broken_will":
        referee.then(WillToAttack(unit.id))


def report_wounds(referee: ShardsReferee, action: ReportWounds) -> None:
    unit = named_unit(referee, action.unit, "table", "embarked")
    referee.insist(base.DAMAGE_SUITS_THE_UNIT, not unit.is_vehicle, unit.id)
    check_members(referee, unit, action.models)
    lost = Counter(action.models)
    for model, wounds in lost.items():
        left = referee.play.models[model].wounds
        referee.insist(base.WOUNDS_ARE_THERE_TO_LOSE, wounds <= left, model, left=left)
    kind, killer = _check_attack(referee, unit, action)
    referee.expect(
        NO_HARM_FROM_A_CURSED_WRECK, kind != "explosion" or not referee.play.marked(unit.id, "spared"), unit.id
    )
    _check_saves(referee, unit, action.saves)
    referee.emit(DeedMarked("hurt", (unit.id,)))
    if kind == "melee":
        note_blows(referee, unit, len(action.models), action.by)
    lose_wounds(referee, unit, lost, killer, in_melee=kind == "melee", shaking=kind != "melee")
    if kind == "melee" and not referee.play.units[unit.id].models:
        referee.emit(DeedMarked("slain", (unit.id,)))
    referee.then(BearerDeaths())


def report_damage(referee: ShardsReferee, action: ReportDamage) -> None:
    unit = named_unit(referee, action.unit, "table")
    referee.insist(base.DAMAGE_SUITS_THE_UNIT, unit.is_vehicle, unit.id)
    model = action.model or unit.models[0]
    check_members(referee, unit, [model])
    kind, _ = _check_attack(referee, unit, action)
    if kind == "melee" and referee.has(WINNER_TAKES_EVERY_SHARD):
        referee.emit(DeedMarked("hurt", (unit.id,)))
    if referee.play.aboard(unit):
        referee.require(ARMOUR_IS_TEN, action.armour in (None, CURSED_ARMOUR), unit.id)
        referee.forbid(NO_SAVES_FOR_A_CURSED_VEHICLE, bool(action.saves), unit.id)
    else:
        _check_saves(referee, unit, action.saves)
    if action.result is not None:
        damage_vehicle(referee, model, action.result)
        referee.then(BearerDeaths())


def _check_attack(
    referee: ShardsReferee, victim: FieldedUnit, action: ReportWounds | ReportDamage
) -> tuple[Attack, str | None]:
    """The attacker was allowed to attack. Gives the kind of attack, and the seat that made it if any did."""
    play, state = referee.play, referee.state
    check_moment(referee, None, *PLAYER_PHASES)
    kind = action.kind or _ATTACK_IN.get(state.phase, "other")
    if action.by is not None:
        suspects = [named_unit(referee, action.by)]
    elif kind == "melee":
        suspects = [play.units[name] for name in play.combat(victim) if play.units[name].seat != victim.seat]
    else:
        suspects = play.army(state.active or "") if kind == "shooting" else []
    if kind in ("shooting", "melee") and suspects:
        _check_suspects(referee, suspects, victim, kind, named=action.by is not None)
    seats = {unit.seat for unit in suspects}
    if action.seat not in seats:
        check_party(referee, action.seat, victim)
    return kind, seats.pop() if len(seats) == 1 else action.seat if action.seat in seats else None


def _check_suspects(
    referee: ShardsReferee, suspects: Sequence[FieldedUnit], victim: FieldedUnit, kind: Attack, *, named: bool
) -> None:
    """With no attacker named, the report stands if any unit could have made the attack, and else blames none."""
    bars = {unit.id: _bars(referee, unit, kind) for unit in suspects}
    if able := [unit for unit in suspects if not bars[unit.id]]:
        check_victim(referee, able if kind == "shooting" else (), victim)
    elif named or not referee.has(NO_ATTACKER_IS_PRESUMED):
        check_attacker(referee, min(suspects, key=lambda unit: len(bars[unit.id])), kind)
    elif aiming := [unit for unit in suspects if (aim := referee.play.aims.get(unit.id)) and aim.target == victim.id]:
        check_attacker(referee, aiming[0], kind)
    else:
        clauses = {bar.id for each in bars.values() for bar in each}
        nobody = next((each for each in _NOBODY_COULD_HAVE if each.id in clauses), _NOBODY_COULD_HAVE[-1])
        referee.require(nobody, False, victim.id)


def check_attacker(referee: ShardsReferee, unit: FieldedUnit, kind: Attack) -> None:
    for clause in _bars(referee, unit, kind):
        referee.require(clause, False, unit.id)


def _bars(referee: ShardsReferee, unit: FieldedUnit, kind: Attack) -> list[Clause]:
    """The clauses under which a unit may not have attacked in this phase."""
    play, declared = referee.play, referee.play.marked(unit.id, "attacked")
    fog = kind == "shooting" and referee.state.turn == 1
    mended = referee.has(NO_ATTACKER_IS_PRESUMED)
    bars = {
        ATTACKER_HAS_ARRIVED: mended and play.outermost(unit).station == "reserve",
        base.SHOOT_OR_RUN: mended and kind == "shooting" and play.has_made(unit, "run"),
        FOG_IS_ROLLED_FIRST: fog and not declared,
        LOST_IN_THE_FOG: fog and play.marked(unit.id, "fogged"),
        WILL_IS_ROLLED_FIRST: play.thralls.get(unit.id) == "broken_will" and not declared,
        SOME_MODEL_IS_WILLING: play.marked(unit.id, "cowed"),
        BROKEN_BEARER_ATTACKS_NOBODY_ELSE: bool(unit.models) and set(unit.models) <= set(play.broken),
    }
    return [clause for clause, barred in bars.items() if barred]


def _check_saves(referee: ShardsReferee, unit: FieldedUnit, saves: Sequence[SaveTaken]) -> None:
    play = referee.play
    for save in (save for save in saves if save.kind != "cover"):
        if save.kind == "invulnerable" and play.held(unit):
            gifted = CENTRAL in play.held(unit) and (save.needing or GREAT_GIFT_SAVE) >= GREAT_GIFT_SAVE
            if referee.expect(NO_INVULNERABLE_SAVES, gifted, unit.id):
                referee.rule(GREAT_GIFT_SAVES, unit.id, seat=unit.seat)
            continue
        profiles = [profile(play, model) for model in unit.models]
        best = min((now.save if save.kind == "armour" else now.invulnerable) or 7 for now in profiles)
        referee.require(base.SAVE_IS_ONE_THAT_THE_UNIT_HAS, best <= (save.needing or 6), unit.id, kind=save.kind)
