"""A unit's own move, of any kind. A mission that adds to it calls the stages of `move_unit` itself."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from letopis.engine.events import PiecesMoved
from letopis.engine.geometry import Shape, along, rounded, shifted
from letopis.engine.values import Point
from letopis.missions.wh40k import charts, clauses, pace, whereabouts
from letopis.missions.wh40k.actions import MoveUnit, Obstacle
from letopis.missions.wh40k.battle import BattleReferee, FieldedUnit, MoveKind
from letopis.missions.wh40k.coherency import check_coherency, is_coherent, spread
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.ground import Paths, check_ground, shapes, touching_units
from letopis.missions.wh40k.hooks import Hook, cited
from letopis.missions.wh40k.orders import check_members, enemy_unit, engage, excuse, named_unit, own_unit
from letopis.missions.wh40k.steps import UnitStep
from letopis.missions.wh40k.terrain import brave, check_route
from letopis.missions.wh40k.way import check_way


class Move(NamedTuple):
    """An action worked out: where each moving model `ends`, by what path, and the length `stated` for them."""

    action: MoveUnit
    unit: FieldedUnit
    kind: MoveKind
    target: FieldedUnit | None
    ends: dict[str, Point | None]
    paths: Paths
    stated: float | None

    @property
    def lengths(self) -> pace.Lengths:
        return {model: along(path).length if path else None for model, path in self.paths.items()}


def move_unit(referee: BattleReferee, action: MoveUnit) -> None:
    move = check_move(referee, action)
    make_move(referee, move)
    check_arrival(referee, move)
    finish_move(referee, move)
    check_touched(referee, move.unit, (*(action.touching or ()), *([move.target.id] if move.target else ())))
    brave(referee, move.unit, {} if move.kind == "pile_in" else move.paths, action.terrain)


def check_move(referee: BattleReferee, action: MoveUnit) -> Move:
    """The unit may make such a move, as far, and by that way."""
    unit = own_unit(referee, action.seat, action.unit, "table")
    kind = action.kind or ("charge" if action.target else pace.kind_now(referee.state, unit))
    target = _target(referee, action) if kind == "charge" else None
    check_touching(referee, unit, action.touching, closing=kind in ("charge", "pile_in"))
    ends, paths = _route(referee, unit, kind, action)
    stated = action.distance if action.by is None else math.hypot(*action.by)
    _check_mover(referee, unit, kind, paths)
    _check_length(referee, unit, kind, paths, stated)
    check_route(referee, unit, kind, paths, action.terrain)
    check_way(referee, unit, paths)
    return Move(action, unit, kind, target, ends, paths, stated)


def make_move(referee: BattleReferee, move: Move) -> None:
    """The models go, and must be able to stand where they end."""
    action, unit, kind, _, ends, _, stated = move
    if kind != "pile_in":
        pace.travel(referee, unit, move.lengths, stated)
    split = 0.0 if referee.play.has_made(unit, kind) else spread(referee, unit).length
    facing = {} if action.facing is None else dict.fromkeys(ends, action.facing)
    board, most = referee.state.board, pace.allowance(referee.play, unit, kind) if stated is None else stated
    referee.emit(PiecesMoved(ends, facing, dict(action.via)), DeedMarked(kind, tuple(ends)))
    whereabouts.follow(referee, board, tuple(ends), most)
    moved = shapes([referee.state.board[model] for model in ends])
    check_ground(referee, unit, moved, closing=kind in ("charge", "pile_in"))
    if kind != "pile_in":
        _check_keeps_together(referee, unit, kind, split)


def check_arrival(referee: BattleReferee, move: Move) -> None:
    """A Scout move keeps its distance from the enemy, and a charge ends in contact."""
    unit, target = move.unit, move.target
    if move.kind == "scout":
        clause, gap = cited(referee, clauses.SCOUTS_KEEP_THEIR_DISTANCE), gap_to_enemy(referee, unit.models)
        referee.require_length(clause, gap, "more_than", charts.SCOUTING_DISTANCE, unit.id)
    elif target is not None:
        span = referee.gap(unit.models, target.models)
        referee.require_contact(clauses.CHARGE_ENDS_IN_CONTACT, span, unit.id, target.id, models=True)


def finish_move(referee: BattleReferee, move: Move, *, attested: bool = True, length: float | None = None) -> None:
    referee.rule(clauses.MOVE, move.unit.id, seat=move.unit.seat, kind=move.kind)
    if move.target is not None:
        referee.then(Engage(move.unit.id, move.target.id, move.action.touching, attested, length))


def gap_to_enemy(referee: BattleReferee, models: tuple[str, ...]) -> float | None:
    enemies = referee.play.enemies(referee.play.home(models[0]))
    span = referee.gap(models, [model for enemy in enemies for model in enemy.models])
    return span and span.length


@Hook
def touched_unit(referee: BattleReferee, name: str) -> FieldedUnit | None:
    """The unit that is touched by touching what an action names. None is a marker that lies free."""
    return named_unit(referee, name, "table", "embarked", "joined")


def check_touching(
    referee: BattleReferee, unit: FieldedUnit, touching: tuple[str, ...] | None, *, closing: bool = False
) -> None:
    """What a unit is said to touch is there to be touched, and is no enemy unless the unit is `closing` with it."""
    play = referee.play
    for name in touching or ():
        other = touched_unit(referee, name)
        if other is not None and other.seat != unit.seat and not closing:
            names = unit.id, play.outermost(other).id
            referee.require_length(
                clauses.MODEL_KEEPS_OFF_THE_ENEMY, None, "at_least", charts.ENEMY_DISTANCE, *names, stated=0
            )


def check_touched(referee: BattleReferee, unit: FieldedUnit, names: Iterable[str]) -> list[str]:
    """The unit could have got to what it is said to have ended its move touching. Gives the pieces of those."""
    touched: list[str] = []
    for name in dict.fromkeys(names):
        other = touched_unit(referee, name)
        pieces = referee.play.outermost(other).models if other else [name] * (name in referee.state.board)
        whereabouts.check_reach(referee, clauses.TOUCHED_IS_WITHIN_REACH, unit.models, pieces, unit.id, name)
        touched += pieces
    return touched


def _target(referee: BattleReferee, action: MoveUnit) -> FieldedUnit:
    named = action.target or next((name for name in action.touching or () if name in referee.play.units), None)
    if named is None:
        raise referee.impossible(clauses.CHARGE_HAS_A_TARGET, action.unit)
    return enemy_unit(referee, action.seat, named)


def _route(
    referee: BattleReferee, unit: FieldedUnit, kind: MoveKind, action: MoveUnit
) -> tuple[dict[str, Point | None], Paths]:
    """Where each moving model ends, and its path. With `to`, the models left out stay where they are."""
    referee.insist(clauses.POSITIONS_ARE_GIVEN_ONE_WAY, not action.to or action.by is None, unit.id)
    check_members(referee, unit, (*action.to, *action.via))
    play = referee.play
    due = pace.due_to_move(play, unit, kind)
    able = [model for model in due if not (play.models[model].immobilised or play.models[model].stunned)]
    movers = [model for model in unit.models if model in action.to] or able or unit.models
    for model, corners in action.via.items():
        outside = any(referee.setup.table.overhang(Shape(corner)) for corner in corners)
        referee.expect(clauses.MODEL_STAYS_ON_THE_TABLE, not outside, model)
    pivots = action.facing is not None and action.distance is None and action.touching is None
    by = action.by or ((0.0, 0.0) if pivots else None)
    ends: dict[str, Point | None] = {}
    paths = {}
    for model in movers:
        start = referee.position(model)
        end = rounded(action.to[model]) if action.to else start and by and shifted(start, by)
        ends[model], paths[model] = end, start and end and (start, *action.via.get(model, ()), end)
    return ends, paths


def _check_mover(referee: BattleReferee, unit: FieldedUnit, kind: MoveKind, paths: Paths) -> None:
    play = referee.play
    pace.check_may_move(referee, unit, kind)
    referee.expect(clauses.ONE_MOVE_OF_A_KIND, not any(play.marked(model, kind) for model in paths), unit.id, kind=kind)
    for model in paths if unit.is_vehicle and not play.hindrance(unit) else ():
        stuck = "immobilised" if play.models[model].immobilised else "stunned" if play.models[model].stunned else ""
        referee.expect(clauses.UNIT_IS_FREE_TO_ACT, not stuck, model, hindrance=stuck)


def _check_length(
    referee: BattleReferee, unit: FieldedUnit, kind: MoveKind, paths: Paths, stated: float | None
) -> None:
    unrolled = pace.needs_dice(referee.play, unit, kind)
    if referee.expect(clauses.DISTANCE_IS_ROLLED_FIRST, not unrolled, unit.id, kind=kind):
        spans = [along(path) for path in paths.values() if path]
        limit, longest = pace.allowance(referee.play, unit, kind), max(spans, default=None)
        known = longest if longest and (len(spans) == len(paths) or longest.length > limit) else None
        referee.require_length(
            clauses.MOVE_IS_WITHIN_ALLOWANCE, known, "at_most", limit, unit.id, stated=stated, kind=kind
        )


def _check_keeps_together(referee: BattleReferee, unit: FieldedUnit, kind: MoveKind, split: float) -> None:
    """The unit is in coherency, or will be when the rest have followed.

    One that was `split` before it began may move no wider apart, and must close up to come to an objective.
    """
    play = referee.play
    link = spread(referee, unit, (m for m in unit.models if not play.marked(m, kind)), pace.allowance(play, unit, kind))
    if not is_coherent(referee, unit, link):
        check_coherency(referee, unit, link, 0.0 if is_at_an_objective(referee, unit) else split)


@Hook
def is_at_an_objective(referee: BattleReferee, unit: FieldedUnit) -> bool:
    """Whether the unit touches something that the mission is played for."""
    return False


def check_stragglers(referee: BattleReferee, seat: str, phase: str, obstacle: Obstacle | None) -> None:
    """A unit that only some models have moved is not left strung out when the phase ends, unless it is fighting."""
    play, kinds = referee.play, [kind for kind, when in pace.PHASE_OF.items() if when == phase and kind != "pile_in"]
    for unit in play.army(seat):
        own = [model for model in unit.models if not play.marked(model, "joined_late")]
        in_part = any(0 < sum(play.marked(model, kind) for model in own) < len(own) for kind in kinds)
        free = in_part and unit.station == "table" and not play.hindrance(unit) and not play.marked(unit.id, "fought")
        if free and not is_coherent(referee, unit, spread(referee, unit)):
            if obstacle is None:
                referee.breach(clauses.UNIT_HAS_CLOSED_UP, unit.id)
            else:
                excuse(referee, clauses.UNIT_HAS_CLOSED_UP, unit.id, obstacle)


class Engage(UnitStep, frozen=True, tag="engage"):
    """A charge locks its unit with every enemy that it touches.

    One that a mission compels is not `attested` by the action, and may have fallen short after going this `length`.
    """

    target: str
    stated: tuple[str, ...] | None
    attested: bool
    length: float | None = None

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        play, target = referee.play, referee.play.units[self.target]
        if not target.models:
            return
        engaged = [target.id] if self.attested or charge_arrives(referee, self) else []
        touched = touching_units(referee, unit)
        for enemy in play.enemies(unit):
            unknown = any(referee.position(model) is None for model in (*unit.models, *enemy.models))
            if enemy is not target and (enemy.id in touched or (unknown and enemy.id in (self.stated or ()))):
                engaged.append(enemy.id)
        if engaged:
            referee.rule(clauses.COMBAT_BEGINS, unit.id, seat=unit.seat, enemies=tuple(engaged))
            engage(referee, unit.id, *engaged)


@Hook
def charge_arrives(referee: BattleReferee, charge: Engage) -> bool:
    """Whether a charge that its action did not attest has reached its target."""
    return True
