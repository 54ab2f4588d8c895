"""A declared target: the Fog of War, and whose losses the shots at it can account for."""

from collections.abc import Sequence

from letopis.engine.geometry import Interval, Span
from letopis.engine.referee import Length, Step
from letopis.engine.rulings import Clause
from letopis.missions.shards import whereabouts
from letopis.missions.shards.events import AimTaken
from letopis.missions.shards.mends import LOSSES_FOLLOW_THE_TARGET
from letopis.missions.shards.play import Aim, ShardsReferee
from letopis.missions.shards.rolls import roll_for
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.charts import FARTHEST_STRAY
from letopis.missions.wh40k.events import DeedMarked

FOG = Clause("S12")
LOST_IN_THE_FOG = Clause("S13")
ROLL_COVERS_ONE_TARGET = Clause("S12", "stray")
SHOTS_FALL_NEAR_THE_TARGET = Clause("W11", "stray")


def take_aim(referee: ShardsReferee, unit: FieldedUnit, target: FieldedUnit) -> None:
    """Note where the target stands, since it may be gone by the time that a stray shot is reported."""
    if referee.has(LOSSES_FOLLOW_THE_TARGET):
        referee.emit(AimTaken(unit.id, Aim(target.id, whereabouts.enclosing(referee, target.models))))


class FogOfWar(Step, frozen=True, tag="fog_of_war"):
    """On turn 1 a unit sees a multiple of 2D6 inches, to the nearest model of its target."""

    unit: str
    target: str

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        unit, target = play.units[self.unit], play.units[self.target]
        if not unit.models or not target.models:
            return
        sight = referee.setup.options.fog_multiplier * sum(roll_for(referee, FOG, unit, 2, target.id))
        shooters = play.outermost(unit).models
        gap = whereabouts.gap(referee, shooters, target.models)
        if not referee.find_length(FOG, unit.seat, gap, "at_most", sight, unit.id, target.id):
            referee.rule(LOST_IN_THE_FOG, unit.id, seat=unit.seat)
            referee.emit(DeedMarked("fogged", (unit.id,)))
        elif unit.id in play.aims and play.aims[unit.id].area is None:
            reach = sight + whereabouts.width(play, target)
            if area := whereabouts.grown(whereabouts.enclosing(referee, shooters), reach):
                referee.emit(AimTaken(unit.id, Aim(target.id, area)))


def check_victim(referee: ShardsReferee, shooters: Sequence[FieldedUnit], victim: FieldedUnit) -> None:
    """One of the shooters aimed at the victim, or near enough for a blast to have scattered onto it."""
    play, struck = referee.play, referee.play.outermost(victim)
    aims = {unit.id: play.aims.get(unit.id) for unit in shooters}
    # A unit can be hurt by its own weapon, and one that has declared no target may have shot at anything.
    if not aims or victim.id in aims or any(aim is None or aim.target == struck.id for aim in aims.values()):
        return
    strays = [(whereabouts.gap(referee, aim.area, struck.models), name, aim) for name, aim in aims.items() if aim]
    gap, name, aim = min(strays, key=lambda stray: _least(stray[0]))
    clause = ROLL_COVERS_ONE_TARGET if referee.state.turn == 1 else SHOTS_FALL_NEAR_THE_TARGET
    referee.require_length(clause, gap, "at_most", FARTHEST_STRAY, name, aim.target, victim.id)


def _least(gap: Length) -> float:
    return gap.least if isinstance(gap, Interval) else gap.length if isinstance(gap, Span) else gap or 0.0
