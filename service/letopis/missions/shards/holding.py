"""Where a shard is, and letting go of one."""

from collections.abc import Iterable

from letopis.engine.events import MarkerDropped
from letopis.engine.geometry import Shape
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.shards import layout
from letopis.missions.shards.events import ShardLost, ShardsPaired
from letopis.missions.shards.play import Pair, ShardsPlay, ShardsReferee
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k import morale
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked

SHARD_IS_LEFT_BEHIND = Clause("S27")
STILL_TOUCHING = Clause("S102", "still")


def spot(referee: ShardsReferee, shard: layout.Shard) -> Point | None:
    """A shard's centre. Until the central one appears, the centre of its square stands in for it."""
    return referee.position(shard) if shard in referee.state.board else layout.home(referee.setup.table, shard)


def footprint(referee: ShardsReferee, shard: layout.Shard) -> Shape | None:
    """What must be touched to touch a shard: its marker, its bearer's base, or the hull that it rides in."""
    piece = referee.state.board.get(shard)
    return Shape(layout.home(referee.setup.table, shard)) if piece is None else referee.shape(piece.bearer or shard)


def farther_daughters(referee: ShardsReferee, unit: FieldedUnit, origin: layout.Shard) -> tuple[layout.Shard, ...]:
    """Of the daughters that the unit does not hold, the farther from `origin`; both if they tie or nobody knows."""
    daughters = tuple(shard for shard in layout.DAUGHTERS if shard not in referee.play.held(unit))
    spans = {shard: referee.distance(origin, shard) for shard in daughters}
    lengths = {shard: span.length for shard, span in spans.items() if span is not None}
    if len(lengths) < 2:
        return daughters
    return tuple(shard for shard in daughters if lengths[shard] >= max(lengths.values()) - referee.tolerance)


def let_go(referee: ShardsReferee, clause: Clause, shard: layout.Shard, *, in_melee: bool = False) -> None:
    """The shard lies free where its bearer is, or was."""
    unit = referee.play.units[referee.play.holdings[shard].unit]
    referee.award(clause, unit.seat, -1, unit.id, shard)
    referee.emit(MarkerDropped(shard, referee.position(shard)), ShardLost(shard, in_melee))
    if near := tuple(name for name, reached in referee.play.touching.items() if name == unit.id or shard in reached):
        referee.emit(DeedMarked("out_of_touch", near))


def drop(referee: ShardsReferee, clause: Clause, shards: Iterable[layout.Shard], *, in_melee: bool = False) -> None:
    """Let shards go, and see whether they are still together with any other."""
    bearers = {shard: referee.play.holdings[shard].bearer for shard in shards}
    for shard in bearers:
        let_go(referee, clause, shard, in_melee=in_melee)
    for a, b in referee.play.together:
        if bearers.get(a) != bearers.get(b):
            referee.then(CheckParting((a, b)))


@morale.fall_back.override(ShardsPlay)
def _leave_shards(referee: ShardsReferee, unit: FieldedUnit, clause: Clause = base.FALL_BACK, dice: int = 0) -> None:
    drop(referee, SHARD_IS_LEFT_BEHIND, referee.play.held(unit))
    morale.fall_back.usual(referee, unit, clause, dice)


def part(referee: ShardsReferee, pairs: Iterable[Pair]) -> None:
    apart = set(pairs)
    if apart.intersection(referee.play.together):
        referee.emit(ShardsPaired(tuple(each for each in referee.play.together if each not in apart)))


class CheckParting(Step, frozen=True, tag="check_parting"):
    """Two shards that were together stay so only while they touch."""

    shards: Pair

    def run(self, referee: ShardsReferee) -> None:
        play, (a, b) = referee.play, self.shards
        if self.shards not in play.together:
            return
        gap = referee.gap(footprint(referee, a), footprint(referee, b))
        hidden = play.is_embarked(a) or play.is_embarked(b)
        if hidden or not referee.find_contact(STILL_TOUCHING, referee.state.active or play.order[0], gap, a, b):
            part(referee, [self.shards])
