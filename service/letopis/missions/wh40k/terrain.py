"""Impassable, difficult and dangerous ground."""

from collections.abc import Collection, Sequence

from letopis.engine.board import Piece
from letopis.engine.table import STOPS_MOVEMENT, TerrainKind
from letopis.engine.values import Point
from letopis.missions.wh40k import charts, clauses
from letopis.missions.wh40k.actions import Ground
from letopis.missions.wh40k.battle import BattleReferee, FieldedUnit, MoveKind
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.ground import Paths, swept
from letopis.missions.wh40k.hooks import Hook, after_harm, roll_for
from letopis.missions.wh40k.pace import is_slowed
from letopis.missions.wh40k.profile import profile
from letopis.missions.wh40k.steps import UnitStep
from letopis.missions.wh40k.vehicles import damage_vehicle
from letopis.missions.wh40k.wounds import NO_ARMOUR_SAVE, failed_saves, lose_wounds


def check_route(referee: BattleReferee, unit: FieldedUnit, kind: MoveKind, paths: Paths, stated: Ground) -> None:
    """No path crosses impassable terrain, and difficult terrain was rolled for."""
    play = referee.play
    if blocked := _crossing(referee, {m: path for m, path in paths.items() if not play.flies(m)}, *STOPS_MOVEMENT):
        referee.require(clauses.NO_IMPASSABLE_TERRAIN, False, blocked[0])
    if is_hampered(referee, unit, kind, paths, stated):
        referee.require(clauses.DIFFICULT_TERRAIN_IS_ROLLED_FOR, play.marked(unit.id, "slowed"), unit.id)


def is_hampered(
    referee: BattleReferee,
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
    referee: BattleReferee,
    unit: FieldedUnit,
    paths: Paths,
    stated: Ground,
    beside: Sequence[str] = (),
    *,
    landing: bool = False,
) -> None:
    """Plan the dangerous terrain test of a move. A model takes one test a phase, however many reasons it has."""
    paths = {model: path for model, path in paths.items() if not referee.play.marked(model, "tested")}
    at_risk = set(paths if stated == "dangerous" else _crossing(referee, paths, "dangerous"))
    rough = set(paths if stated == "difficult" else _crossing(referee, paths, "difficult"))
    if landing or unit.type not in charts.SLOWED_BY_TERRAIN:
        at_risk |= rough
    meet_danger(referee, unit, paths, at_risk, rough, beside)


@Hook
def meet_danger(
    referee: BattleReferee, unit: FieldedUnit, paths: Paths, at_risk: set[str], rough: set[str], beside: Sequence[str]
) -> None:
    """The models `at_risk` test. The `rough` ones crossed difficult ground, and the move ended `beside` some pieces."""
    take_risk(referee, unit, at_risk)


def legs(referee: BattleReferee, model: str, path: Sequence[Point]) -> list[Sequence[Point]]:
    """What of a path counts: all of it, or the two ends for a model that flies."""
    return [(path[0], path[0]), (path[-1], path[-1])] if referee.play.flies(model) else [path]


def _crossing(referee: BattleReferee, paths: Paths, *kinds: TerrainKind, arriving: Sequence[Piece] = ()) -> list[str]:
    table = referee.setup.table
    if not any(area.kind in kinds for area in table.terrain):
        return []
    board = {piece.id: piece for piece in arriving} or referee.state.board
    return [
        model
        for model, path in paths.items()
        if path
        and any(table.crossed(swept(board[model], leg), kinds, referee.tolerance) for leg in legs(referee, model, path))
    ]


def take_risk(referee: BattleReferee, unit: FieldedUnit, at_risk: Collection[str]) -> None:
    if models := tuple(model for model in unit.models if model in at_risk):
        referee.emit(DeedMarked("tested", models))
        referee.then(DangerousTerrain(unit.id, models))
        after_harm(referee)


class DangerousTerrain(UnitStep, frozen=True, tag="dangerous_terrain"):
    """A die for each model in roster order. A 1 wounds it with no armour save, or immobilises a vehicle."""

    models: tuple[str, ...]

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        play = referee.play
        models = [model for model in self.models if model in unit.models]
        if not models:
            return
        faces = roll_for(referee, clauses.DANGEROUS_TERRAIN, unit, len(models), models=tuple(models))
        unlucky = tuple(model for model, face in zip(models, faces, strict=True) if face == 1)
        referee.rule(clauses.DANGEROUS_TERRAIN, unit.id, failed=len(unlucky))
        lost = {}
        for model in unlucky:
            if unit.is_vehicle:
                damage_vehicle(referee, model, "immobilised")
            elif failed_saves(referee, unit, 1, profile(play, model).best_save(NO_ARMOUR_SAVE), model):
                lost[model] = 1
        lose_wounds(referee, unit, lost)
