"""Difficult and dangerous ground, from the table itself or from a shard."""

import math
from collections.abc import Mapping, Sequence

from letopis.engine.board import Piece
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause, compare
from letopis.engine.table import STOPS_MOVEMENT, TerrainKind
from letopis.engine.values import Point
from letopis.missions.shards import whereabouts
from letopis.missions.shards.actions import Ground
from letopis.missions.shards.allowance import DESIRE_IS_NOT_SLOWED, is_desired, is_slowed
from letopis.missions.shards.bearer_death import BearerDeaths
from letopis.missions.shards.layout import CENTRAL
from letopis.missions.shards.mends import THE_LOG_KNOWS_WHO_IS_NEAR
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.shards.profiles import profile
from letopis.missions.shards.rolls import roll_for
from letopis.missions.shards.vehicles import damage_vehicle
from letopis.missions.shards.wounds import NO_ARMOUR_SAVE, failed_saves, lose_wounds
from letopis.missions.wh40k import charts
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit, MoveKind
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.ground import nearest_approach, swept

DESIRE_TAKES_THE_RISK = Clause("S37")
IN_THE_AURA = Clause("S46", "within")
PRICE_OF_THE_GREAT_GIFT = Clause("S99")

Paths = Mapping[str, Sequence[Point] | None]
"""Each moving model's path from start to end, where it is known."""


def check_route(referee: ShardsReferee, unit: FieldedUnit, kind: MoveKind, paths: Paths, stated: Ground) -> None:
    """No path crosses impassable terrain, and difficult terrain was rolled for."""
    play = referee.play
    if blocked := _crossing(referee, {m: path for m, path in paths.items() if not play.flies(m)}, *STOPS_MOVEMENT):
        referee.require(base.NO_IMPASSABLE_TERRAIN, False, blocked[0])
    if is_hampered(referee, unit, kind, paths, stated):
        referee.require(base.DIFFICULT_TERRAIN_IS_ROLLED_FOR, play.marked(unit.id, "slowed"), unit.id)


def is_hampered(
    referee: ShardsReferee,
    unit: FieldedUnit,
    kind: MoveKind,
    paths: Paths,
    stated: Ground,
    arriving: Sequence[Piece] = (),
) -> bool:
    """Whether a move crosses difficult terrain that slows the unit. `arriving` pieces are not on the board yet."""
    if not is_slowed(referee.play, unit, kind):
        return False
    return stated == "difficult" or bool(_crossing(referee, paths, "difficult", arriving=arriving))


def brave(
    referee: ShardsReferee,
    unit: FieldedUnit,
    paths: Paths,
    stated: Ground,
    *,
    landing: bool = False,
    beside: Sequence[str] = (),
) -> None:
    """Plan the dangerous terrain test of a move, which is known to have ended `beside` some pieces.

    A model takes one test a phase, however many reasons it has.
    """
    play = referee.play
    paths = {model: path for model, path in paths.items() if not play.marked(model, "tested")}
    certain = set(paths if stated == "dangerous" else _crossing(referee, paths, "dangerous"))
    if rough := list(paths) if stated == "difficult" else _crossing(referee, paths, "difficult"):
        if is_desired(play, unit):
            referee.rule(DESIRE_IS_NOT_SLOWED, unit.id, seat=unit.seat)
            referee.rule(DESIRE_TAKES_THE_RISK, unit.id, seat=unit.seat)
        if is_desired(play, unit) or landing or unit.type not in charts.SLOWED_BY_TERRAIN:
            certain.update(rough)
    if paths and CENTRAL in play.held(unit):
        referee.rule(PRICE_OF_THE_GREAT_GIFT, unit.id, seat=unit.seat)
        certain.update(paths)
    near = _in_an_aura(referee, unit, {model: path for model, path in paths.items() if model not in certain})
    if certain or near:
        met = (source.id for source in _sources(play) if set(source.models) & set(beside))
        known = tuple(met) if referee.has(THE_LOG_KNOWS_WHO_IS_NEAR) else ()
        referee.then(FindDanger(unit.id, tuple(model for model in paths if model in certain), near, known))


def _legs(referee: ShardsReferee, model: str, path: Sequence[Point]) -> list[Sequence[Point]]:
    """What of a path counts: all of it, or the two ends for a model that flies."""
    return [(path[0], path[0]), (path[-1], path[-1])] if referee.play.flies(model) else [path]


def _crossing(referee: ShardsReferee, paths: Paths, *kinds: TerrainKind, arriving: Sequence[Piece] = ()) -> list[str]:
    table = referee.setup.table
    if not any(area.kind in kinds for area in table.terrain):
        return []
    board = {piece.id: piece for piece in arriving} or referee.state.board
    return [
        model
        for model, path in paths.items()
        if path
        and any(
            table.crossed(swept(board[model], leg), kinds, referee.tolerance) for leg in _legs(referee, model, path)
        )
    ]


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
        legs = _legs(referee, model, path)
        gaps = (nearest_approach(board[model], leg, shape) for shape in shapes if shape for leg in legs)
        if any(compare(round(gap, 3), "at_most", referee.setup.options.aura_radius, referee.tolerance) for gap in gaps):
            return True
        return None if None in shapes else False

    return {model: within(model, path) for model, path in paths.items()}


class FindDanger(Step, frozen=True, tag="find_danger"):
    """The models that must test: the `certain` ones, and those of the others that came `near` gift 1.

    The unit ended its move `beside` those units with the gift, or as near as it must be to board one.
    """

    unit: str
    certain: tuple[str, ...]
    near: dict[str, bool | None]
    beside: tuple[str, ...] = ()

    def run(self, referee: ShardsReferee) -> None:
        unit = referee.play.units[self.unit]
        near = {model: known for model, known in self.near.items() if model in unit.models}
        found = self._in_reach(referee, unit, near) if near else []
        if models := tuple(model for model in unit.models if model in self.certain or model in found):
            referee.emit(DeedMarked("tested", models))
            referee.then(DangerousTerrain(unit.id, models), BearerDeaths())

    def _in_reach(self, referee: ShardsReferee, unit: FieldedUnit, near: dict[str, bool | None]) -> list[str]:
        """A unit that has come up to the gift has some model in its reach, and all if it cannot stretch beyond."""
        play, radius = referee.play, referee.setup.options.aura_radius
        limits = [whereabouts.in_combat(play, unit, source) for source in _sources(play)]
        limits += [whereabouts.spread(play, unit) + charts.ACCESS_DISTANCE] * len(self.beside)
        most = min(limits, default=math.inf) if referee.has(THE_LOG_KNOWS_WHO_IS_NEAR) else math.inf
        inferred = dict.fromkeys(near, True) if most <= radius else {}
        some = (self.beside or (math.isfinite(most) and len(play.combat(unit)) == 2)) and len(near) == len(unit.models)
        return referee.find_which(
            IN_THE_AURA, unit.seat, near, unit.id, inferred=inferred, at_least=int(bool(some)), limit=radius
        )


class DangerousTerrain(Step, frozen=True, tag="dangerous_terrain"):
    """A die for each model in roster order. A 1 wounds it with no armour save, or immobilises a vehicle."""

    unit: str
    models: tuple[str, ...]

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        unit = play.units[self.unit]
        models = [model for model in self.models if model in unit.models]
        if not models:
            return
        faces = roll_for(referee, base.DANGEROUS_TERRAIN, unit, len(models), models=tuple(models))
        unlucky = tuple(model for model, face in zip(models, faces, strict=True) if face == 1)
        referee.rule(base.DANGEROUS_TERRAIN, unit.id, failed=len(unlucky))
        lost = {}
        for model in unlucky:
            if unit.is_vehicle:
                damage_vehicle(referee, model, "immobilised")
            elif failed_saves(referee, unit, 1, profile(play, model).best_save(NO_ARMOUR_SAVE), model):
                lost[model] = 1
        lose_wounds(referee, unit, lost)
