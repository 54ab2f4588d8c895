"""What Shards adds to a unit's move: its duties, a frenzy, and whatever touching a shard sets off."""

from letopis.engine.rulings import Clause
from letopis.missions.shards import frenzy
from letopis.missions.shards.events import ShardsReached
from letopis.missions.shards.layout import SHARDS
from letopis.missions.shards.pick_up import OfferPickUp, TouchShards
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.shards.progress import advance, bearings
from letopis.missions.shards.victory import ReachShards, is_stated, is_touching
from letopis.missions.wh40k import moves, terrain
from letopis.missions.wh40k.actions import Ground, MoveUnit
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.ground import Paths

SHARD_GOES_WITH_ITS_BEARER = Clause("S17")


def move_unit(referee: ShardsReferee, action: MoveUnit) -> None:
    move = moves.check_move(referee, action)
    unit, kind, target = move.unit, move.kind, move.target
    before = bearings(referee, unit)
    frenzied = frenzy.outset(referee, unit, target) if referee.play.is_frenzied(unit) else None
    moves.make_move(referee, move)
    advance(referee, before, move.stated)

    if frenzied and target is not None:
        frenzy.check_charge(referee, unit, target, frenzied, action.obstacle)
    elif frenzied and kind in ("run", "consolidate"):
        frenzy.check_direction(referee, unit, frenzied, action.obstacle)
    else:
        moves.check_arrival(referee, move)

    length = frenzy.length_to_check(referee, frenzied, move) if frenzied else None
    moves.finish_move(referee, move, attested=not frenzied, length=length)
    charged = target.id if target and not frenzied else None
    reach = ReachShards(unit.id, kind not in ("scout", "pile_in"), action.touching, charged=charged)
    after_move(referee, unit, {} if kind == "pile_in" else move.paths, action.terrain, reach)


def after_move(referee: ShardsReferee, unit: FieldedUnit, paths: Paths, ground: Ground, reach: ReachShards) -> None:
    """The win comes first, then dangerous terrain, then a pick-up, and then any Release."""
    play, voluntary, touching = referee.play, reach.voluntary, reach.stated
    touched = moves.check_touched(referee, unit, (*(touching or ()), *filter(None, [reach.charged])))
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
    terrain.brave(referee, unit, paths, ground, beside=touched)
    if play.held(unit):
        referee.then(OfferPickUp(unit.id) if voluntary else TouchShards(unit.id))


@moves.touched_unit.override(ShardsPlay)
def _holder_or_unit(referee: ShardsReferee, name: str) -> FieldedUnit | None:
    return referee.play.holder(name) if name in SHARDS else moves.touched_unit.usual(referee, name)


@moves.is_at_an_objective.override(ShardsPlay)
def _is_at_a_shard(referee: ShardsReferee, unit: FieldedUnit) -> bool:
    others = (shard for shard in SHARDS if shard in referee.state.board and shard not in referee.play.held(unit))
    return any(is_touching(referee, unit, shard) for shard in others)
