"""The wounds of a close combat are reported twice, as losses and as its result, and the two must agree."""

from collections.abc import Mapping, Sequence

from letopis.engine.rulings import Clause
from letopis.missions.shards.events import BlowsStruck, CombatCounted
from letopis.missions.shards.mends import RESULT_AGREES_WITH_THE_WOUNDS
from letopis.missions.shards.play import Blows, ShardsPlay, ShardsReferee
from letopis.missions.wh40k.battle import FieldedUnit

REPORTED_WOUNDS_ARE_COUNTED = Clause("W12", "too_few")
ONLY_REPORTED_WOUNDS_ARE_COUNTED = Clause("W12", "too_many")
WOUNDS_WERE_THERE_TO_CAUSE = Clause("W12", "overkill")
LATE_WOUNDS_FIT_THE_RESULT = Clause("S84", "late")


def note_blows(referee: ShardsReferee, victim: FieldedUnit, wounds: int, by: str | None) -> None:
    """A unit has lost wounds in melee. If it has kept a shard through the result, that result had counted them."""
    if not wounds or not referee.has(RESULT_AGREES_WITH_THE_WOUNDS):
        return
    referee.emit(BlowsStruck(Blows(victim.id, wounds, by)))
    play = referee.play
    if play.held(victim) and play.marked(victim.id, "fought"):
        units, caused = next(((_units(play, each), each) for each in play.results if victim.id in each), ([], {}))
        lost = sum(each.wounds for each in _blows(play, units) if play.units[each.unit].seat == victim.seat)
        counted = sum(caused[unit.id] for unit in units if unit.seat != victim.seat)
        referee.expect(LATE_WOUNDS_FIT_THE_RESULT, lost <= counted, victim.id, lost=lost, counted=counted)


def count_wounds(referee: ShardsReferee, units: Sequence[FieldedUnit], stated: Mapping[str, int]) -> dict[str, int]:
    """The wounds that each unit of a combat caused: as stated or, for one that is left out, as the log has them.

    A table that has reported none of the combat's losses is taken at its word.
    """
    if not referee.has(RESULT_AGREES_WITH_THE_WOUNDS):
        return {unit.id: stated.get(unit.id, 0) for unit in units}
    play, blows = referee.play, _blows(referee.play, units)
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
        agrees = referee.expect(REPORTED_WOUNDS_ARE_COUNTED, total >= least, *names, stated=total, reported=least)
        # Hits on a vehicle count toward the result, and are not reported as wounds.
        if agrees and not any(foe.is_vehicle for foe in foes):
            clause = ONLY_REPORTED_WOUNDS_ARE_COUNTED if blows else WOUNDS_WERE_THERE_TO_CAUSE
            most = most if blows else sum(play.models[model].wounds for foe in foes for model in foe.models)
            agrees = referee.expect(clause, total <= most, *names, stated=total, reported=most)
        if not agrees:
            break
    referee.emit(CombatCounted(caused))
    return caused


def _units(play: ShardsPlay, names: Mapping[str, int]) -> list[FieldedUnit]:
    return [play.units[name] for name in names]


def _blows(play: ShardsPlay, units: Sequence[FieldedUnit]) -> list[Blows]:
    names = {unit.id for unit in units}
    return [each for each in play.blows if each.unit in names]


def _suspects(play: ShardsPlay, blows: Blows, units: Sequence[FieldedUnit]) -> set[str]:
    """The units that may have struck some blows: the one that was named, or any enemy in the combat."""
    enemies = {unit.id for unit in units if unit.seat != play.units[blows.unit].seat}
    named = play.outermost(play.units[blows.by]).id if blows.by else None
    return enemies & {named} or enemies
