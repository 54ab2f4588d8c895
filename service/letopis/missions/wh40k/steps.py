"""Steps that befall one unit, which may have died or moved on by the time that the agenda reaches them."""

from typing import ClassVar

from letopis.engine.referee import AnyReferee, Step
from letopis.missions.wh40k.battle import BattleReferee, FieldedUnit, Station


class UnitStep(Step, frozen=True):
    """Passed over unless its unit still has models, and is at the `station` if the kind of step names one."""

    station: ClassVar[Station | None] = None

    unit: str

    def run(self, referee: BattleReferee) -> None:
        unit = referee.play.units[self.unit]
        if unit.models and self.station in (None, unit.station):
            self.befall(referee, unit)

    def befall(self, referee: AnyReferee, unit: FieldedUnit) -> None:
        """Do it, to the unit as it is now."""


class TableStep(UnitStep, frozen=True):
    station = "table"


class ReserveStep(UnitStep, frozen=True):
    station = "reserve"
