"""Joining the three shards, and how a game ends when nobody does."""

from letopis.engine.geometry import Interval
from letopis.engine.mission import places
from letopis.engine.officials import final_placing
from letopis.engine.referee import Length, Step
from letopis.engine.rulings import Clause
from letopis.missions.shards.events import ShardsReached
from letopis.missions.shards.layout import SHARDS, Shard
from letopis.missions.shards.play import ShardsPlay, ShardsReferee, ShardsState, pair
from letopis.missions.wh40k import charts, whereabouts
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.mends import THE_LOG_KNOWS_WHO_IS_NEAR
from letopis.missions.wh40k.steps import TableStep

SHARDS_ARE_JOINED = Clause("S18")
SHARDS_REACHED = Clause("S18", "touching")
OTHER_TWO_ARE_LINKED = Clause("S18", "linked")
CHARGER_WINS = Clause("S19")
LAST_TURN_IS_OVER = Clause("S29", options=("no_winner",))
NO_JOINING_FROM_A_VEHICLE = Clause("S78")


def win(referee: ShardsReferee, unit: FieldedUnit) -> None:
    referee.award(SHARDS_ARE_JOINED, unit.seat, len(SHARDS) - referee.state.score[unit.seat], unit.id)
    merit = {seat: (seat == unit.seat, score) for seat, score in referee.state.score.items()}
    referee.finish(SHARDS_ARE_JOINED, "objective", final_placing(referee.state, places(merit)))


def placing(state: ShardsState) -> dict[str, int]:
    """The places when nobody has joined the shards."""
    return places(state.score) if state.setup.options.no_winner == "most_shards" else dict.fromkeys(state.score, 1)


class EndGame(Step, frozen=True, tag="end_game"):
    def run(self, referee: ShardsReferee) -> None:
        referee.finish(LAST_TURN_IS_OVER, "points", final_placing(referee.state, placing(referee.state)))


def body(referee: ShardsReferee, shard: Shard) -> tuple[str, ...]:
    """What connects to a shard by touch: any model of its unit, or the marker if it lies free."""
    holder = referee.play.holder(shard)
    return (shard,) if holder is None else referee.play.outermost(holder).models


def is_touching(referee: ShardsReferee, unit: FieldedUnit, shard: Shard) -> bool | None:
    """Whether the board shows a unit touching a free shard, or the unit that holds it."""
    return referee.in_contact(unit.models, body(referee, shard), models=shard in referee.play.holdings)


def has_reached(play: ShardsPlay, unit: FieldedUnit | None, shard: Shard) -> bool:
    """Whether a unit ended its move touching a shard, and nothing has happened since that could have parted them."""
    undisturbed = unit is not None and not (play.marked(unit.id, "out_of_touch") or play.dead.get(unit.id))
    return unit is not None and undisturbed and shard in play.touching.get(unit.id, ())


def is_stated(referee: ShardsReferee, shard: Shard, stated: tuple[str, ...]) -> bool:
    play, holder = referee.play, referee.play.holder(shard)
    touched = {play.outermost(play.units[name]).id for name in stated if name in play.units}
    return shard in stated or (holder is not None and play.outermost(holder).id in touched)


class ReachShards(TableStep, frozen=True, tag="reach_shards"):
    """After a unit with a shard has moved: which other shards does it touch, and has it won?

    `stated` is all that its owner said it touches, and it has `charged` into contact with that unit. The `linked`
    shards were touching the one that it has just picked up.
    """

    voluntary: bool = True
    stated: tuple[str, ...] | None = None
    linked: tuple[Shard, ...] = ()
    charged: str | None = None

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        play = referee.play
        held, aboard = play.held(unit), play.aboard(unit)
        if not (held or aboard):
            return
        others = [shard for shard in SHARDS if shard in referee.state.board and shard not in held + aboard]
        touches = {shard: is_touching(referee, unit, shard) for shard in others}
        for shard in [shard for shard in others if aboard or play.is_embarked(shard)]:
            if (known := touches.pop(shard)) or (known is None and is_stated(referee, shard, self.stated or ())):
                referee.rule(NO_JOINING_FROM_A_VEHICLE, unit.id, shard, seat=unit.seat)
        if aboard:
            return
        reached = self._reached(referee, unit, touches)
        referee.emit(ShardsReached(unit.id, reached))
        if (
            self.voluntary
            and len(held) + len(touches) == len(SHARDS)
            and self._joins(referee, unit, [*touches], reached)
        ):
            if play.has_made(unit, "charge") and any(play.holder(shard) in play.foes(unit) for shard in reached):
                referee.rule(CHARGER_WINS, unit.id, seat=unit.seat)
            win(referee, unit)

    def _reached(self, referee: ShardsReferee, unit: FieldedUnit, known: dict[Shard, bool | None]) -> tuple[Shard, ...]:
        """By the board where it knows, then by the owner's word, and only then by asking."""
        play, said = referee.play, {}
        closing = play.has_made(unit, "charge", "pile_in")
        unsaid: dict[Shard, bool | None] = {}
        for shard, touches in known.items():
            holder = play.holder(shard)
            if touches is not None:
                unsaid[shard] = touches
            elif holder is not None and holder.id == self.charged:
                said[shard] = True
            elif self.stated is not None:
                said[shard] = is_stated(referee, shard, self.stated)
            # Any other move keeps an inch from an enemy that the unit is not fighting, so there is nothing to ask.
            elif closing or holder is None or holder.seat == unit.seat or holder in play.foes(unit):
                unsaid[shard] = None
        found = tuple(shard for shard, touches in said.items() if touches)
        if found:
            referee.record(SHARDS_REACHED, "met", (unit.id,), {"found": found}, origin="attested", seat=unit.seat)
        if unsaid:
            away = whereabouts.ruled_out(referee, unit.models, {shard: body(referee, shard) for shard in unsaid})
            found += tuple(referee.find_which(SHARDS_REACHED, unit.seat, unsaid, unit.id, inferred=away))
        return tuple(shard for shard in known if shard in found)

    def _joins(
        self, referee: ShardsReferee, unit: FieldedUnit, others: list[Shard], reached: tuple[Shard, ...]
    ) -> bool:
        """Whether the shards that the unit does not hold form one group with those that it does."""
        play, apart = referee.play, [shard for shard in others if shard not in reached + self.linked]
        if len(apart) in (0, len(others)):
            return not apart
        a, b = others
        if pair(a, b) in play.together:
            return True
        if a not in play.holdings and b not in play.holdings:
            return False
        both_held = a in play.holdings and b in play.holdings
        return referee.find_contact(OTHER_TWO_ARE_LINKED, unit.seat, _link(referee, a, b), a, b, models=both_held)


def _link(referee: ShardsReferee, a: Shard, b: Shard) -> Length:
    """The gap between two shards' bodies. Enemies that are not fighting keep their distance."""
    play, gap = referee.play, whereabouts.gap(referee, body(referee, a), body(referee, b))
    one, other = play.holder(a), play.holder(b)
    if isinstance(gap, Interval) and referee.has(THE_LOG_KNOWS_WHO_IS_NEAR):
        if has_reached(play, one, b) or has_reached(play, other, a):
            return Interval(0.0, 0.0)
        if one and other and one.seat != other.seat and other.id not in play.combat(one):
            return Interval(max(gap.least, charts.ENEMY_DISTANCE))
    return gap
