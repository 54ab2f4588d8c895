"""Release of Power: what happens when two shards come together."""

import math
from collections.abc import Mapping
from itertools import combinations

from letopis.engine.geometry import rounded
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.shards.bearer_death import BearerDeaths
from letopis.missions.shards.events import ShardsPaired
from letopis.missions.shards.holding import footprint, part
from letopis.missions.shards.layout import SHARDS
from letopis.missions.shards.play import Pair, ShardsPlay, ShardsReferee
from letopis.missions.wh40k import charts, hooks, vehicles, whereabouts, wounds
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.steps import TableStep

RELEASE = Clause("S102")
UNITS_IN_THE_RELEASE = Clause("S102", "within")
RELEASE_HITS = Clause("S103")
OWNER_ROLLS = Clause("S104")
REAR_ARMOUR = Clause("S105")
WHOLE_BY_NOBODYS_WILL = Clause("SA16")

_HARM = wounds.Harm(RELEASE_HITS.id, strength=4, ap=2)


def bring_together(referee: ShardsReferee, shards: Pair, at: Point | None) -> None:
    """Two shards meet at a point. They set off a Release unless they are together already."""
    if shards not in referee.play.together:
        referee.emit(ShardsPaired((*referee.play.together, shards)))
        referee.then(ReleaseOfPower(shards, at))


def settle(referee: ShardsReferee, touching: Mapping[Pair, bool]) -> None:
    """Take note of which pairs of shards touch after something has moved."""
    was_whole = referee.play.is_whole
    part(referee, [shards for shards, touches in touching.items() if not touches])
    for shards in (shards for shards, touches in touching.items() if touches):
        gap = referee.gap(*(footprint(referee, shard) for shard in shards))
        at = gap and rounded(((gap.start[0] + gap.end[0]) / 2, (gap.start[1] + gap.end[1]) / 2))
        bring_together(referee, shards, at)
    if referee.play.is_whole and not was_whole:
        referee.rule(WHOLE_BY_NOBODYS_WILL)


def review_board(referee: ShardsReferee) -> None:
    """Once the board has been set, shards are together or apart as it shows. That is nobody's move, so nobody wins."""
    play, touching = referee.play, {}
    for a, b in combinations([shard for shard in SHARDS if shard in referee.state.board], 2):
        in_one_unit = a in play.holdings and play.holder(a) == play.holder(b)
        if not (in_one_unit or play.is_embarked(a) or play.is_embarked(b)):
            touching[a, b] = referee.in_contact(footprint(referee, a), footprint(referee, b))
    settle(referee, {shards: touches for shards, touches in touching.items() if touches is not None})


class ReleaseOfPower(Step, frozen=True, tag="release_of_power"):
    """Every unit in range is hit, and only then does any bearer that it killed blow up."""

    shards: Pair
    at: Point | None = None

    def run(self, referee: ShardsReferee) -> None:
        play, radius = referee.play, referee.setup.options.release_radius
        referee.rule(RELEASE, *self.shards, at=self.at, radius=radius)
        gaps = {
            unit.id: whereabouts.gap(referee, self.at, unit.models, self._most(play, unit)) for unit in play.on_table()
        }
        asked = referee.state.active or play.order[0]
        caught = referee.find_within(UNITS_IN_THE_RELEASE, asked, gaps, radius, *self.shards)
        referee.then(*map(ReleaseHits, caught), BearerDeaths())

    def _most(self, play: ShardsPlay, unit: FieldedUnit) -> float:
        """A carrier is where the shards met, and whoever is fighting one cannot be far."""
        carriers = [holder for shard in self.shards if (holder := play.holder(shard))]
        if unit in carriers:
            return 0.0
        reaches = (whereabouts.in_combat(play, each, unit) + charts.COHERENCY for each in carriers)
        return min(reaches, default=math.inf)


class ReleaseHits(TableStep, frozen=True, tag="release_hits"):
    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        [hits] = hooks.roll_for(referee, RELEASE_HITS, unit, 1)
        referee.rule(RELEASE_HITS, unit.id, hits=hits)
        referee.rule(OWNER_ROLLS, unit.id, seat=unit.seat)
        if not unit.is_vehicle:
            referee.then(wounds.TakeHits(unit.id, hits, _HARM))
            return
        referee.rule(REAR_ARMOUR, unit.id, seat=unit.seat)
        for index, model in enumerate(unit.models[:hits]):
            referee.then(vehicles.HitVehicle(model, len(range(index, hits, len(unit.models))), "rear", _HARM))
