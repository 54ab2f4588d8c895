"""A unit's own move, of any kind, and what it sets off."""

import math

from letopis.engine.events import PiecesMoved
from letopis.engine.geometry import Shape, along, rounded, shifted
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.shards import frenzy, whereabouts
from letopis.missions.shards.actions import Ground, MoveUnit, Obstacle
from letopis.missions.shards.allowance import (
    PHASE_OF,
    allowance,
    check_may_move,
    due_to_move,
    kind_now,
    needs_dice,
    travel,
)
from letopis.missions.shards.duties import excuse
from letopis.missions.shards.events import ShardsReached
from letopis.missions.shards.layout import SHARDS
from letopis.missions.shards.pick_up import OfferPickUp, TouchShards
from letopis.missions.shards.play import ShardsReferee
from letopis.missions.shards.progress import advance, bearings, gap_to_enemy
from letopis.missions.shards.terrain import Paths, brave, check_route
from letopis.missions.shards.victory import ReachShards, body, is_stated, is_touching
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit, MoveKind
from letopis.missions.wh40k.charts import ENEMY_DISTANCE, SCOUTING_DISTANCE
from letopis.missions.wh40k.coherency import check_coherency, is_coherent, spread
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.ground import check_ground, check_way, shapes, touching_units
from letopis.missions.wh40k.orders import check_members, enemy_unit, engage, named_unit, own_unit

SCOUTS_KEEP_THEIR_DISTANCE = Clause("S11")
TOUCHED_IS_WITHIN_REACH = Clause("W03", "too_far")
SHARD_GOES_WITH_ITS_BEARER = Clause("S17")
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
    check_way(referee, unit, paths)
    if kind != "pile_in":
        travel(referee, unit, lengths, stated)

    before = bearings(referee, unit)
    frenzied = frenzy.outset(referee, unit, target) if referee.play.is_frenzied(unit) else None
    split = 0.0 if referee.play.has_made(unit, kind) else spread(referee, unit).length
    facing = {} if action.facing is None else dict.fromkeys(ends, action.facing)
    board, most = referee.state.board, allowance(referee.play, unit, kind) if stated is None else stated
    referee.emit(PiecesMoved(ends, facing, dict(action.via)), DeedMarked(kind, tuple(ends)))
    whereabouts.follow(referee, board, tuple(ends), most)
    moved = shapes([referee.state.board[model] for model in ends])
    check_ground(referee, unit, moved, closing=closing)
    if kind != "pile_in":
        _check_keeps_together(referee, unit, kind, split)
    advance(referee, before, stated)

    if kind == "scout":
        _check_scouting(referee, unit)
    elif target is not None and frenzied:
        frenzy.check_charge(referee, unit, target, frenzied, action.obstacle)
    elif target is not None:
        referee.require_contact(
            base.CHARGE_ENDS_IN_CONTACT, referee.gap(unit.models, target.models), unit.id, target.id, models=True
        )
    elif frenzied and kind in ("run", "consolidate"):
        frenzy.check_direction(referee, unit, frenzied, action.obstacle)

    referee.rule(base.MOVE, unit.id, seat=unit.seat, kind=kind)
    if target is not None:
        length = (
            frenzy.length_to_check(referee, frenzied, lengths, stated) if frenzied and not action.obstacle else None
        )
        referee.then(Engage(unit.id, target.id, action.touching, attested=not frenzied, length=length))
    charged = target.id if target and not frenzied else None
    reach = ReachShards(unit.id, kind not in ("scout", "pile_in"), action.touching, charged=charged)
    after_move(referee, unit, {} if kind == "pile_in" else paths, action.terrain, reach)


def after_move(referee: ShardsReferee, unit: FieldedUnit, paths: Paths, terrain: Ground, reach: ReachShards) -> None:
    """The win comes first, then dangerous terrain, then a pick-up, and then any Release."""
    play, voluntary, touching = referee.play, reach.voluntary, reach.stated
    touched = {name: _pieces(referee, name) for name in (*(touching or ()), *filter(None, [reach.charged]))}
    for name, pieces in touched.items():
        whereabouts.check_reach(referee, TOUCHED_IS_WITHIN_REACH, unit.models, pieces, unit.id, name)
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
    brave(referee, unit, paths, terrain, beside=[piece for pieces in touched.values() for piece in pieces])
    if play.held(unit):
        referee.then(OfferPickUp(unit.id) if voluntary else TouchShards(unit.id))


def _pieces(referee: ShardsReferee, name: str) -> tuple[str, ...]:
    """What stands on the table for a shard or a unit."""
    if name not in SHARDS:
        return referee.play.outermost(referee.play.units[name]).models
    return body(referee, name) if name in referee.state.board else ()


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
    gap = gap_to_enemy(referee, unit.models)
    referee.require_length(SCOUTS_KEEP_THEIR_DISTANCE, gap, "more_than", SCOUTING_DISTANCE, unit.id)


def _check_keeps_together(referee: ShardsReferee, unit: FieldedUnit, kind: MoveKind, split: float) -> None:
    """The unit is in coherency, or will be when the rest have followed.

    One that was `split` before it began may move no wider apart, and must close up to come to a shard.
    """
    play, board = referee.play, referee.state.board
    others = (shard for shard in SHARDS if shard in board and shard not in play.held(unit))
    link = spread(referee, unit, (m for m in unit.models if not play.marked(m, kind)), allowance(play, unit, kind))
    if not is_coherent(referee, unit, link):
        at_a_shard = any(is_touching(referee, unit, shard) for shard in others)
        check_coherency(referee, unit, link, 0.0 if at_a_shard else split)


def check_stragglers(referee: ShardsReferee, seat: str, phase: str, obstacle: Obstacle | None) -> None:
    """A unit that only some models have moved is not left strung out when the phase ends, unless it is fighting."""
    play, kinds = referee.play, [kind for kind, when in PHASE_OF.items() if when == phase and kind != "pile_in"]
    for unit in play.army(seat):
        own = [model for model in unit.models if not play.marked(model, "joined_late")]
        in_part = any(0 < sum(play.marked(model, kind) for model in own) < len(own) for kind in kinds)
        free = in_part and unit.station == "table" and not play.hindrance(unit) and not play.marked(unit.id, "fought")
        if free and not is_coherent(referee, unit, spread(referee, unit)):
            if obstacle is None:
                referee.breach(base.UNIT_HAS_CLOSED_UP, unit.id)
            else:
                excuse(referee, base.UNIT_HAS_CLOSED_UP, unit.id, obstacle)


class Engage(Step, frozen=True, tag="engage"):
    """A charge locks its unit with every enemy that it touches. Only a frenzied one can have fallen short.

    If it has, and the board cannot tell by how much, its `length` is checked.
    """

    unit: str
    target: str
    stated: tuple[str, ...] | None
    attested: bool
    length: float | None = None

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
            gap = whereabouts.gap(referee, unit.models, target.models)
            arrives = referee.find_contact(FRENZIED_CHARGE_ARRIVES, unit.seat, gap, unit.id, target.id, models=True)
        if not arrives and self.length is not None and referee.gap(unit.models, target.models) is None:
            frenzy.check_fell_short(referee, unit, self.length)
        engaged = [target.id] if arrives else []
        touched = touching_units(referee, unit)
        for enemy in play.enemies(unit):
            unknown = any(referee.position(model) is None for model in (*unit.models, *enemy.models))
            if enemy is not target and (enemy.id in touched or (unknown and enemy.id in (stated or ()))):
                engaged.append(enemy.id)
        if engaged:
            referee.rule(base.COMBAT_BEGINS, unit.id, seat=unit.seat, enemies=tuple(engaged))
            engage(referee, unit.id, *engaged)
