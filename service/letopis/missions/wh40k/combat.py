"""The result of a close combat, which must agree with the losses reported in it, and the sweeping advance."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import multimode
from typing import NamedTuple

from letopis.missions.wh40k import clauses
from letopis.missions.wh40k.actions import ReportCombat, SweepUnit
from letopis.missions.wh40k.attacks import check_attacker
from letopis.missions.wh40k.battle import Battle, BattleReferee, Blows, FieldedUnit
from letopis.missions.wh40k.events import CombatCounted, DeedMarked
from letopis.missions.wh40k.hooks import Hook, check_deed, cited, roll_for
from letopis.missions.wh40k.mends import RESULT_AGREES_WITH_THE_WOUNDS
from letopis.missions.wh40k.morale import LeadershipTest
from letopis.missions.wh40k.orders import check_moment, disengage, enemy_unit, engage, named_unit, own_unit
from letopis.missions.wh40k.profile import profile
from letopis.missions.wh40k.steps import UnitStep
from letopis.missions.wh40k.wounds import destroy


class CombatResult(NamedTuple):
    """By unit: the wounds that each in the combat `caused`, those of the living `winners`, and each loser's margin."""

    caused: dict[str, int]
    winners: dict[str, int]
    losers: dict[str, int]


def report_combat(referee: BattleReferee, action: ReportCombat) -> None:
    shake_losers(referee, decide_combat(referee, action).losers)


def check_may_report(referee: BattleReferee, seat: str, units: list[FieldedUnit], named: FieldedUnit) -> None:
    """A combat is reported once, by a side in it, in the Assault phase of any of them."""
    sides, fought = {unit.seat for unit in units}, any(referee.play.marked(unit.id, "fought") for unit in units)
    referee.insist(clauses.UNIT_IS_OWN, seat in sides, named.id, owner=named.seat)
    check_moment(referee, None, "assault")
    referee.expect(clauses.OWN_TURN, referee.state.active in sides, active=referee.state.active or ())
    referee.expect(clauses.COMBAT_IS_FOUGHT_ONCE, not fought, units[0].id)


def decide_combat(referee: BattleReferee, action: ReportCombat) -> CombatResult:
    play = referee.play
    named = [named_unit(referee, name, "table", "destroyed") for name in action.caused]
    combat = next((combat for unit in named if (combat := play.combat(unit))), ())
    units = [play.units[name] for name in dict.fromkeys((*combat, *action.caused))]
    totals = Counter({unit.seat: 0 for unit in units})
    referee.insist(clauses.UNITS_ARE_IN_ONE_COMBAT, len(totals) > 1, *action.caused)
    referee.expect(clauses.UNITS_ARE_IN_ONE_COMBAT, len(units) == len(combat), *action.caused)
    check_may_report(referee, action.seat, units, named[0])

    for unit in (unit for unit in named if action.caused[unit.id]):
        check_attacker(referee, unit, "melee")
    caused = _count_wounds(referee, units, action.caused)
    for unit in units:
        totals[unit.seat] += caused[unit.id]
    # A side that is cut down to the last model has lost, however many wounds it caused.
    standing = {unit.seat for unit in units if not play.marked(unit.id, "slain")} or set(totals)
    best, names = max(totals[seat] for seat in standing), tuple(unit.id for unit in units)
    losers = {u.id: totals[u.seat] - best for u in units if u.seat not in standing or totals[u.seat] < best}
    winners = {unit.id: caused[unit.id] for unit in units if losers and unit.id not in losers and unit.models}
    engage(referee, *names)
    referee.emit(DeedMarked("fought", names), DeedMarked("won", tuple(winners)))
    referee.rule(clauses.COMBAT_RESULT, *names, losers=tuple(losers) or None)
    return CombatResult(caused, winners, losers)


def shake_losers(referee: BattleReferee, margins: Mapping[str, int]) -> None:
    for name, margin in margins.items():
        if referee.play.units[name].models and not referee.play.units[name].is_vehicle:
            referee.then(LeadershipTest(name, "morale", margin))


def _count_wounds(referee: BattleReferee, units: Sequence[FieldedUnit], stated: Mapping[str, int]) -> dict[str, int]:
    """The wounds that each unit of a combat caused: as stated or, for one that is left out, as the log has them.

    A table that has reported none of the combat's losses is taken at its word.
    """
    if not referee.has(RESULT_AGREES_WITH_THE_WOUNDS):
        return {unit.id: stated.get(unit.id, 0) for unit in units}
    play, blows = referee.play, [each for each in referee.play.blows if referee.play.units[each.unit] in units]
    suspects = [(each.wounds, _suspects(play, each, units)) for each in blows]
    caused = {
        unit.id: stated.get(unit.id, sum(wounds for wounds, names in suspects if names == {unit.id})) for unit in units
    }
    sides = [{unit.id for unit in units if unit.seat == seat} for seat in dict.fromkeys(unit.seat for unit in units)]
    groups = [*({unit.id} for unit in units), *sides, set(caused)]
    for group in groups:
        names, total = tuple(name for name in caused if name in group), sum(caused[name] for name in group)
        seats = {play.units[name].seat for name in group}
        foes = [unit for unit in units if seats != {unit.seat}]
        least = sum(wounds for wounds, by in suspects if by <= group)
        most = sum(wounds for wounds, by in suspects if by & group)
        agrees = referee.expect(
            clauses.REPORTED_WOUNDS_ARE_COUNTED, total >= least, *names, stated=total, reported=least
        )
        # Hits on a vehicle count toward the result, and are not reported as wounds.
        if agrees and not any(foe.is_vehicle for foe in foes):
            clause = clauses.ONLY_REPORTED_WOUNDS_ARE_COUNTED if blows else clauses.WOUNDS_WERE_THERE_TO_CAUSE
            most = most if blows else sum(play.models[model].wounds for foe in foes for model in foe.models)
            agrees = referee.expect(clause, total <= most, *names, stated=total, reported=most)
        if not agrees:
            break
    referee.emit(CombatCounted(caused))
    return caused


def _suspects(play: Battle, blows: Blows, units: Sequence[FieldedUnit]) -> set[str]:
    """The units that may have struck some blows: the one that was named, or any enemy in the combat."""
    enemies = {unit.id for unit in units if unit.seat != play.units[blows.unit].seat}
    named = play.outermost(play.units[blows.by]).id if blows.by else None
    return enemies & {named} or enemies


@Hook
def check_may_sweep(referee: BattleReferee, unit: FieldedUnit, target: FieldedUnit) -> None:
    play = referee.play
    check_moment(referee, None, "assault")
    check_deed(referee, unit, "sweep")
    pursues = play.marked(unit.id, "won") and unit.type != "vehicle" and play.hindrance(unit) is None
    fresh = not play.has_made(unit, "consolidate") and not play.marked(unit.id, "swept")
    referee.expect(clauses.ONLY_A_WINNER_FOLLOWS_UP, pursues and fresh and play.marked(target.id, "routed"), unit.id)
    referee.insist(clauses.ONLY_A_WINNER_FOLLOWS_UP, target.falling_back, unit.id)


def sweep_unit(referee: BattleReferee, action: SweepUnit) -> None:
    unit = own_unit(referee, action.seat, action.unit, "table")
    target = enemy_unit(referee, action.seat, action.target)
    check_may_sweep(referee, unit, target)
    referee.emit(DeedMarked("swept", (unit.id,)))
    referee.then(SweepingAdvance(unit.id, target.id))


class SweepingAdvance(UnitStep, frozen=True, tag="sweeping_advance"):
    """A D6 and Initiative each. The winner catches and destroys the loser on an equal or higher total."""

    target: str

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        if (target := referee.play.units[self.target]).models:
            pursuit, flight = self._total(referee, unit), self._total(referee, target)
            if referee.test(clauses.SWEEPING_ADVANCE, pursuit, "at_least", flight, unit.id, target.id):
                destroy(referee, target)

    @staticmethod
    def _total(referee: BattleReferee, unit: FieldedUnit) -> int:
        play = referee.play
        initiative = max(multimode(play.models[model].card.i or 0 for model in unit.models))
        if any(profile(play, model).i != play.models[model].card.i for model in unit.models):
            referee.rule(cited(referee, clauses.SWEEP_IS_UNBOOSTED), unit.id, seat=unit.seat, initiative=initiative)
        return initiative + roll_for(referee, clauses.SWEEPING_ADVANCE, unit, 1)[0]


def clear_the_dead(referee: BattleReferee) -> None:
    """When the Assault phase ends, so does any combat that has lost a side, or that locks nobody."""
    play = referee.play
    fighting = (play.units[name] for combat in play.combats for name in combat)
    disengage(referee, *(unit.id for unit in fighting if not unit.models or unit.type == "vehicle"))
