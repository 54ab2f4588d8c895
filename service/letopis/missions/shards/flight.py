"""Shards that move by themselves: the central one's arrival, the drift, and gift 5's flight."""

import math
from collections.abc import Collection

from letopis.engine.events import MarkerDropped, PiecesPlaced
from letopis.engine.geometry import Shape, clearance, shifted, toward, trail, vector
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.shards import layout
from letopis.missions.shards.holding import footprint
from letopis.missions.shards.opening import marker
from letopis.missions.shards.pick_up import TouchShards
from letopis.missions.shards.play import ShardsReferee, free_shards, pair
from letopis.missions.shards.release import settle
from letopis.missions.shards.victory import ReachShards
from letopis.missions.wh40k import ground, hooks, morale, orders, whereabouts
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.steps import TableStep

DRIFT = Clause("S71")
CENTRAL_SHARD_APPEARS = Clause("S90")
LAST_PLAYER_ROLLS = Clause("S91")
WHERE_IT_LANDS = Clause("S92")
UNITS_ON_THE_SPOT = Clause("S93", "under")
UNIT_GIVES_WAY = Clause("S93")
UNIT_ACTS_NORMALLY = Clause("S94")
SHARD_MEETS_ANOTHER = Clause("S102", "meets")


def last_player(referee: ShardsReferee) -> str:
    seats = [seat for seat in referee.play.order if seat in referee.state.seats]
    return next((seat for seat in reversed(seats) if referee.play.army(seat)), seats[-1])


def fly(
    referee: ShardsReferee,
    clause: Clause,
    seat: str,
    shard: layout.Shard,
    target: Point | None,
    inches: int,
    passing: Collection[layout.Shard] = (),
    heading: str | None = None,
) -> None:
    """Send a free shard at a target. It stops there, or on touching any shard but those that it is `passing`."""
    play, start, tolerance = referee.play, referee.shape(shard), referee.tolerance
    in_play = [other for other in layout.SHARDS if other != shard and other in referee.state.board]
    others = {other: footprint(referee, other) for other in in_play if not play.is_embarked(other)}
    end = None
    if start is not None and target is not None:
        ahead = (shape for other, shape in others.items() if shape is not None and other not in passing)
        stops = [ground.travel_to_contact(start, target, shape, tolerance) for shape in ahead]
        reach = min(inches, math.dist(start.centre, target), *stops)
        end = referee.setup.table.last_legal_point(start.centre, toward(start.centre, target, reach))
    certain = end is not None and None not in others.values()
    say = referee.rule if certain else referee.instruct
    say(clause, shard, inches=inches, to=end if certain else None, heading=heading)

    touches: dict[layout.Shard, bool | None] = dict.fromkeys(others)
    if start is not None and end is not None:
        for other, shape in others.items():
            if certain:
                touches[other] = referee.in_contact(Shape(end, start.radius), shape)
            elif shape is not None and clearance(trail([start.centre, end], start.radius), shape) > tolerance + 0.001:
                touches[other] = False
    met = referee.find_which(SHARD_MEETS_ANOTHER, seat, touches, shard) if touches else []
    referee.emit(MarkerDropped(shard, end if certain or not met else None))
    settle(referee, {pair(shard, other): other in met for other in in_play})


class Drift(Step, frozen=True, tag="drift"):
    shard: layout.Shard

    def run(self, referee: ShardsReferee) -> None:
        if self.shard in free_shards(referee.state):
            seat = last_player(referee)
            inches = sum(referee.roll(DRIFT, seat, 2, self.shard))
            fly(referee, DRIFT, seat, self.shard, referee.setup.table.centre, inches)


class Materialise(Step, frozen=True, tag="materialise"):
    """The central shard scatters from the centre of its square, where a Hit leaves it."""

    def run(self, referee: ShardsReferee) -> None:
        seat, table = last_player(referee), referee.setup.table
        referee.rule(CENTRAL_SHARD_APPEARS, layout.CENTRAL)
        referee.rule(LAST_PLAYER_ROLLS, seat=seat)
        home, die = layout.home(table, layout.CENTRAL), referee.scatter(WHERE_IT_LANDS, seat, layout.CENTRAL)
        inches = 0 if die.hit else sum(referee.roll(WHERE_IT_LANDS, seat, 2, layout.CENTRAL))
        if die.arrow is None and not die.hit:
            at = None
            referee.instruct(WHERE_IT_LANDS, layout.CENTRAL, inches=inches)
        else:
            at = table.last_legal_point(home, shifted(home, vector(die.arrow or 0.0, inches)))
            referee.rule(WHERE_IT_LANDS, layout.CENTRAL, inches=inches, to=at)
        self._place(referee, at)

    def skip(self, referee: ShardsReferee) -> None:
        self._place(referee, layout.home(referee.setup.table, layout.CENTRAL))

    @staticmethod
    def _place(referee: ShardsReferee, at: Point | None) -> None:
        referee.emit(PiecesPlaced((marker(referee, layout.CENTRAL, at),)))
        referee.then(ClearTheSpot())


class ClearTheSpot(Step, frozen=True, tag="clear_the_spot"):
    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        under = {unit.id: referee.in_contact(layout.CENTRAL, unit.models) for unit in play.on_table()}
        away = whereabouts.ruled_out(referee, [layout.CENTRAL], {unit.id: unit.models for unit in play.on_table()})
        found = referee.find_which(UNITS_ON_THE_SPOT, last_player(referee), under, layout.CENTRAL, inferred=away)
        referee.then(*map(GiveWay, found))
        # Only a daughter that has been carried off can lie anywhere near.
        daughters = [shard for shard in free_shards(referee.state) if shard != layout.CENTRAL]
        touches = {shard: referee.in_contact(layout.CENTRAL, shard) for shard in daughters}
        if touches := {shard: known for shard, known in touches.items() if known or shard in play.dropped}:
            met = referee.find_which(SHARD_MEETS_ANOTHER, last_player(referee), touches, layout.CENTRAL)
            settle(referee, {(layout.CENTRAL, shard): True for shard in met})


class GiveWay(TableStep, frozen=True, tag="give_way"):
    """A plain displacement toward the unit's own edge, where it stops. It is not broken, and keeps any shard."""

    def befall(self, referee: ShardsReferee, unit: FieldedUnit) -> None:
        inches, room = sum(hooks.roll_for(referee, UNIT_GIVES_WAY, unit, 2)), morale.room_behind(referee, unit)
        (referee.instruct if room is None else referee.rule)(UNIT_GIVES_WAY, unit.id, inches=inches)
        morale.step_back(referee, unit, None if room is None else min(inches, room))
        orders.disengage(referee, unit.id)
        referee.rule(UNIT_ACTS_NORMALLY, unit.id, seat=unit.seat)
        referee.then(ReachShards(unit.id, voluntary=False), TouchShards(unit.id))
