"""A unit's own move, of any kind, and what it sets off."""

import math

from letopis.engine.events import PiecesMoved
from letopis.engine.geometry import Shape, Span, along, rounded, shifted
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.shards.actions import Ground, MoveUnit
from letopis.missions.shards.allowance import allowance, check_may_move, due_to_move, kind_now, needs_dice, travel
from letopis.missions.shards.duties import RAGE, advance, bearings, excuse, gap_to_enemy
from letopis.missions.shards.events import ShardsReached
from letopis.missions.shards.layout import SHARDS
from letopis.missions.shards.pick_up import OfferPickUp, TouchShards
from letopis.missions.shards.play import ShardsReferee
from letopis.missions.shards.terrain import Paths, brave, check_route
from letopis.missions.shards.victory import ReachShards, is_stated
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit, MoveKind
from letopis.missions.wh40k.charts import ENEMY_DISTANCE, SCOUTING_DISTANCE
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.ground import check_ground, shapes, touching_units
from letopis.missions.wh40k.orders import check_members, enemy_unit, engage, named_unit, own_unit

SCOUTS_KEEP_THEIR_DISTANCE = Clause("S11")
SHARD_GOES_WITH_ITS_BEARER = Clause("S17")
RAGE_SETS_THE_DIRECTION = Clause("S66", "direction")
NEAREST_TARGET = Clause("S67", "nearest")
SHORT_CHARGE_IS_MADE_IN_FULL = Clause("S68")
FRENZIED_CHARGE_ARRIVES = Clause("S68", "contact")


def move_unit(referee: ShardsReferee, action: MoveUnit) -> None:
    unit = own_unit(referee, action.seat, action.unit, "table")
    kind = action.kind or ("charge" if action.target else kind_now(referee.state, unit))
    target = _target(referee, action) if kind == "charge" else None
    closing = kind in ("charge", "pile_in")
    check_touching(referee, unit, action.touching, closing=closing)
    ends, paths = _route(referee, unit, kind, action)
    lengths = {model: along(path).length if path else None for model, path in paths.items()}
    stated = action.distance if action.by is None else math.hypot(*action.by)

    _check_mover(referee, unit, kind, paths)
    _check_length(referee, unit, kind, paths, stated)
    check_route(referee, unit, kind, paths, action.terrain)
    if kind != "pile_in":
        travel(referee, unit, lengths, stated)

    before = bearings(referee, unit)
    frenzied = referee.play.is_frenzied(unit)
    enemy_gap = gap_to_enemy(referee, unit) if frenzied else None
    target_gap = referee.gap(unit.models, target.models) if frenzied and target else None
    facing = {} if action.facing is None else dict.fromkeys(ends, action.facing)
    referee.emit(PiecesMoved(ends, facing, dict(action.via)), DeedMarked(kind, tuple(ends)))
    moved = shapes([referee.state.board[model] for model in ends])
    check_ground(referee, unit, moved, closing=closing)
    advance(referee, unit, before, stated)

    if kind == "scout":
        _check_scouting(referee, unit)
    elif target is not None and frenzied:
        _check_frenzied_charge(referee, unit, target, action, enemy_gap, target_gap)
    elif target is not None:
        referee.require_contact(
            base.CHARGE_ENDS_IN_CONTACT, referee.gap(unit.models, target.models), unit.id, target.id
        )
    elif frenzied and kind in ("run", "consolidate"):
        _check_rage(referee, unit, action, enemy_gap)

    referee.rule(base.MOVE, unit.id, seat=unit.seat, kind=kind)
    if target is not None:
        referee.then(Engage(unit.id, target.id, action.touching, attested=not frenzied))
    charged = target.id if target and not frenzied else None
    reach = ReachShards(unit.id, kind not in ("scout", "pile_in"), action.touching, charged=charged)
    after_move(referee, unit, {} if kind == "pile_in" else paths, action.terrain, reach)


def after_move(referee: ShardsReferee, unit: FieldedUnit, paths: Paths, terrain: Ground, reach: ReachShards) -> None:
    """The win comes first, then dangerous terrain, then a pick-up, and then any Release."""
    play, voluntary, touching = referee.play, reach.voluntary, reach.stated
    if voluntary:
        referee.emit(DeedMarked("moved", (unit.id,)))
    if touching is not None:
        referee.emit(ShardsReached(unit.id, tuple(shard for shard in SHARDS if is_stated(referee, shard, touching))))
    elif unit.id in play.touching:
        referee.emit(ShardsReached(unit.id, None))
    if carried := play.held(unit) + play.aboard(unit):
        referee.rule(SHARD_GOES_WITH_ITS_BEARER, unit.id, seat=unit.seat, shards=carried)
        if others := tuple(name for name in play.touching if name != unit.id):
            referee.emit(DeedMarked("out_of_touch", others))
        referee.then(reach)
    brave(referee, unit, paths, terrain)
    if play.held(unit):
        referee.then(OfferPickUp(unit.id) if voluntary else TouchShards(unit.id))


def check_touching(
    referee: ShardsReferee, unit: FieldedUnit, touching: tuple[str, ...] | None, *, closing: bool = False
) -> None:
    """What a unit is said to touch is there to be touched, and is no enemy unless the unit is `closing` with it."""
    play = referee.play
    for name in touching or ():
        other = play.holder(name) if name in SHARDS else named_unit(referee, name, "table", "embarked", "joined")
        if other is not None and other.seat != unit.seat and not closing:
            names = unit.id, play.outermost(other).id
            referee.require_length(base.MODEL_KEEPS_OFF_THE_ENEMY, None, "at_least", ENEMY_DISTANCE, *names, stated=0)


def _target(referee: ShardsReferee, action: MoveUnit) -> FieldedUnit:
    named = action.target or next((name for name in action.touching or () if name in referee.play.units), None)
    if named is None:
        raise referee.impossible(base.CHARGE_HAS_A_TARGET, action.unit)
    return enemy_unit(referee, action.seat, named)


def _route(
    referee: ShardsReferee, unit: FieldedUnit, kind: MoveKind, action: MoveUnit
) -> tuple[dict[str, Point | None], Paths]:
    """Where each moving model ends, and its path. With `to`, the models left out stay where they are."""
    referee.insist(base.POSITIONS_ARE_GIVEN_ONE_WAY, not action.to or action.by is None, unit.id)
    check_members(referee, unit, (*action.to, *action.via))
    play = referee.play
    due = due_to_move(play, unit, kind)
    able = [model for model in due if not (play.models[model].immobilised or play.models[model].stunned)]
    movers = [model for model in unit.models if model in action.to] or able or unit.models
    for model, corners in action.via.items():
        outside = any(referee.setup.table.overhang(Shape(corner)) for corner in corners)
        referee.expect(base.MODEL_STAYS_ON_THE_TABLE, not outside, model)
    pivots = action.facing is not None and action.distance is None and action.touching is None
    by = action.by or ((0.0, 0.0) if pivots else None)
    ends: dict[str, Point | None] = {}
    paths = {}
    for model in movers:
        start = referee.position(model)
        end = rounded(action.to[model]) if action.to else start and by and shifted(start, by)
        ends[model], paths[model] = end, start and end and (start, *action.via.get(model, ()), end)
    return ends, paths


def _check_mover(referee: ShardsReferee, unit: FieldedUnit, kind: MoveKind, paths: Paths) -> None:
    play = referee.play
    check_may_move(referee, unit, kind)
    referee.expect(base.ONE_MOVE_OF_A_KIND, not any(play.marked(model, kind) for model in paths), unit.id, kind=kind)
    for model in paths if unit.is_vehicle and not play.hindrance(unit) else ():
        stuck = "immobilised" if play.models[model].immobilised else "stunned" if play.models[model].stunned else ""
        referee.expect(base.UNIT_IS_FREE_TO_ACT, not stuck, model, hindrance=stuck)


def _check_length(
    referee: ShardsReferee, unit: FieldedUnit, kind: MoveKind, paths: Paths, stated: float | None
) -> None:
    if referee.expect(base.DISTANCE_IS_ROLLED_FIRST, not needs_dice(referee.play, unit, kind), unit.id, kind=kind):
        spans = [along(path) for path in paths.values() if path]
        limit, longest = allowance(referee.play, unit, kind), max(spans, default=None)
        known = longest if longest and (len(spans) == len(paths) or longest.length > limit) else None
        referee.require_length(
            base.MOVE_IS_WITHIN_ALLOWANCE, known, "at_most", limit, unit.id, stated=stated, kind=kind
        )


def _check_scouting(referee: ShardsReferee, unit: FieldedUnit) -> None:
    gap = gap_to_enemy(referee, unit)
    referee.require_length(SCOUTS_KEEP_THEIR_DISTANCE, gap, "more_than", SCOUTING_DISTANCE, unit.id)


def _check_rage(referee: ShardsReferee, unit: FieldedUnit, action: MoveUnit, before: float | None) -> None:
    """A frenzied unit need not run or consolidate, but it may not do so away from the enemy."""
    if action.obstacle is not None:
        excuse(referee, RAGE, unit, action.obstacle)
    elif before is not None:
        referee.require_length(RAGE_SETS_THE_DIRECTION, gap_to_enemy(referee, unit), "at_most", before, unit.id)


def _check_frenzied_charge(
    referee: ShardsReferee,
    unit: FieldedUnit,
    target: FieldedUnit,
    action: MoveUnit,
    nearest: float | None,
    before: Span | None,
) -> None:
    """It charges the nearest enemy and, if it cannot get there, goes as far as it can and stops an inch short."""
    after, pace = referee.gap(unit.models, target.models), allowance(referee.play, unit, "charge")
    if action.obstacle is not None:
        excuse(referee, NEAREST_TARGET, unit, action.obstacle)
        return
    if before is None or nearest is None:
        referee.require(NEAREST_TARGET, None, unit.id, target.id)
    else:
        referee.require_length(NEAREST_TARGET, before, "at_most", nearest, unit.id, target.id)
    if before is None or after is None:
        referee.require(SHORT_CHARGE_IS_MADE_IN_FULL, None, unit.id)
    elif round(before.length, 3) <= pace:
        referee.require_contact(base.CHARGE_ENDS_IN_CONTACT, after, unit.id, target.id)
    elif not referee.in_contact(unit.models, target.models):
        owed = min(pace, before.length - ENEMY_DISTANCE)
        referee.require_length(SHORT_CHARGE_IS_MADE_IN_FULL, before.length - after.length, "at_least", owed, unit.id)
        gaps = {enemy.id: referee.gap(unit.models, enemy.models) for enemy in referee.play.enemies(unit)}
        gap, enemy = min((gap, enemy) for enemy, gap in gaps.items() if gap is not None)
        referee.require_length(base.MODEL_KEEPS_OFF_THE_ENEMY, gap, "at_least", ENEMY_DISTANCE, unit.id, enemy)


class Engage(Step, frozen=True, tag="engage"):
    """A charge locks its unit with every enemy that it touches. Only a frenzied one can have fallen short."""

    unit: str
    target: str
    stated: tuple[str, ...] | None
    attested: bool

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        unit, target, stated = play.units[self.unit], play.units[self.target], self.stated
        if not unit.models or not target.models:
            return
        if self.attested:
            arrives = True
        elif stated is not None and referee.gap(unit.models, target.models) is None:
            arrives = target.id in stated
        else:
            gap = referee.gap(unit.models, target.models)
            arrives = referee.find_contact(FRENZIED_CHARGE_ARRIVES, unit.seat, gap, unit.id, target.id)
        engaged = [target.id] if arrives else []
        touched = touching_units(referee, unit)
        for enemy in play.enemies(unit):
            unknown = any(referee.position(model) is None for model in (*unit.models, *enemy.models))
            if enemy is not target and (enemy.id in touched or (unknown and enemy.id in (stated or ()))):
                engaged.append(enemy.id)
        if engaged:
            referee.rule(base.COMBAT_BEGINS, unit.id, seat=unit.seat, enemies=tuple(engaged))
            engage(referee, unit.id, *engaged)
