"""Ground that a shard makes dangerous: to a desiring unit, to the central shard's holder, and around gift 1."""

import math
from collections.abc import Sequence

from letopis.engine.rulings import Clause, compare
from letopis.engine.values import Point
from letopis.missions.shards.layout import CENTRAL
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.shards.weight import DESIRE_IS_NOT_SLOWED
from letopis.missions.wh40k import charts, ground, terrain, whereabouts
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.ground import Paths
from letopis.missions.wh40k.mends import THE_LOG_KNOWS_WHO_IS_NEAR
from letopis.missions.wh40k.steps import UnitStep

DESIRE_TAKES_THE_RISK = Clause("S37")
IN_THE_AURA = Clause("S46", "within")
PRICE_OF_THE_GREAT_GIFT = Clause("S99")


@terrain.meet_danger.override(ShardsPlay)
def _add_perils(
    referee: ShardsReferee,
    unit: FieldedUnit,
    paths: Paths,
    at_risk: set[str],
    rough: set[str],
    beside: Sequence[str],
) -> None:
    play, certain = referee.play, set(at_risk)
    if rough and play.marked(unit.id, "desired"):
        referee.rule(DESIRE_IS_NOT_SLOWED, unit.id, seat=unit.seat)
        referee.rule(DESIRE_TAKES_THE_RISK, unit.id, seat=unit.seat)
        certain.update(rough)
    if paths and CENTRAL in play.held(unit):
        referee.rule(PRICE_OF_THE_GREAT_GIFT, unit.id, seat=unit.seat)
        certain.update(paths)
    near = _in_an_aura(referee, unit, {model: path for model, path in paths.items() if model not in certain})
    if certain or near:
        met = (source.id for source in _sources(play) if set(source.models) & set(beside))
        known = tuple(met) if referee.has(THE_LOG_KNOWS_WHO_IS_NEAR) else ()
        referee.then(FindDanger(unit.id, tuple(model for model in paths if model in certain), near, known))


def _sources(play: ShardsPlay) -> list[FieldedUnit]:
    """What stands on the table for each unit with gift 1."""
    sources = [play.outermost(play.units[name]) for name, gifts in play.gifts.items() if "aura" in gifts]
    return [source for source in sources if source.station == "table"]


def _in_an_aura(referee: ShardsReferee, unit: FieldedUnit, paths: Paths) -> dict[str, bool | None]:
    """For each model, whether it passes within reach of gift 1. Empty while no unit has that gift."""
    sources, board = _sources(referee.play), referee.state.board
    if not sources:
        return {}
    if any(source.id == unit.id for source in sources):
        return dict.fromkeys(paths, True)
    shapes = [referee.shape(model) for source in sources for model in source.models]

    def within(model: str, path: Sequence[Point] | None) -> bool | None:
        if path is None:
            return None
        parts = terrain.legs(referee, model, path)
        gaps = (ground.nearest_approach(board[model], leg, shape) for shape in shapes if shape for leg in parts)
        if any(compare(round(gap, 3), "at_most", referee.setup.options.aura_radius, referee.tolerance) for gap in gaps):
            return True
        return None if None in shapes else False

    return {model: within(model, path) for model, path in paths.items()}


class FindDanger(UnitStep, frozen=True, tag="find_danger"):
    """The models that must test: the `certain` ones, and those of the others that came `near` gift 1.

    The unit ended its move `beside` those units with the gift, or as near as it must be to board one.
    """

    certain: tuple[str, ...]
    near: dict[str, bool | None]
    beside: tuple[str, ...] = ()

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        near = {model: known for model, known in self.near.items() if model in unit.models}
        found = self._in_reach(referee, unit, near) if near else []
        terrain.take_risk(referee, unit, {*self.certain, *found})

    def _in_reach(self, referee: ShardsReferee, unit: FieldedUnit, near: dict[str, bool | None]) -> list[str]:
        """A unit that has come up to the gift has some model in its reach, and all if it cannot stretch beyond."""
        play, radius = referee.play, referee.setup.options.aura_radius
        limits = [whereabouts.in_combat(play, unit, source) for source in _sources(play)]
        limits += [whereabouts.stretch(play, unit) + charts.ACCESS_DISTANCE] * len(self.beside)
        most = min(limits, default=math.inf) if referee.has(THE_LOG_KNOWS_WHO_IS_NEAR) else math.inf
        inferred = dict.fromkeys(near, True) if most <= radius else {}
        some = (self.beside or (math.isfinite(most) and len(play.combat(unit)) == 2)) and len(near) == len(unit.models)
        return referee.find_which(
            IN_THE_AURA, unit.seat, near, unit.id, inferred=inferred, at_least=int(bool(some)), limit=radius
        )
