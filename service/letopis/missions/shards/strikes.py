"""Blasts from the sky: Might of the Past and Punishment of the Weak."""

from itertools import zip_longest

from msgspec.structs import replace

from letopis.engine.geometry import Shape, rounded, shifted, vector
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.shards import layout, whereabouts
from letopis.missions.shards.actions import CallStrike
from letopis.missions.shards.bearer_death import BearerDeaths
from letopis.missions.shards.events import StrikeCalled, StrikeReadied
from letopis.missions.shards.flight import last_player
from letopis.missions.shards.layout import SQUARES, Square
from letopis.missions.shards.mends import THE_LOG_KNOWS_WHO_IS_NEAR
from letopis.missions.shards.play import ShardsReferee
from letopis.missions.shards.vehicles import Armour, HitVehicle, armour, models_within
from letopis.missions.shards.wounds import Harm, TakeHits
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.ground import side_toward
from letopis.missions.wh40k.orders import check_moment

ORBITAL_STRIKE = Clause("S113")
ONE_STRIKE_A_PHASE = Clause("S113", "once")
SHARD_WAS_HELD_AT_THE_START = Clause("S114")
TWO_ADJACENT_SQUARES = Clause("S115")
AIM_IS_IN_ITS_SQUARE = Clause("S115", "aim")
STRIKE_PROFILE = Clause("S116")
STRIKE_SCATTERS = Clause("S117")
PUNISHMENT = Clause("S118")
ARTIFACT_IS_WHOLE = Clause("S118", "whole")
PUNISHMENT_PROFILE = Clause("S119")
NO_COVER_SAVES = Clause("S120")
PUNISHMENT_SCATTERS = Clause("S121")

_STRIKE = Harm(STRIKE_PROFILE.id, strength=8, ap=2, cover=True, ordnance=True)
_PUNISHMENT = Harm(PUNISHMENT_PROFILE.id, strength=10, ap=1, ordnance=True, lance=True, rerolls_ones=True)
_SIDES: tuple[Armour, ...] = ("front", "side", "rear")


def ready_strike(referee: ShardsReferee, seat: str) -> None:
    if any(referee.play.held(unit) for unit in referee.play.army(seat)):
        referee.emit(StrikeReadied())


def call_strike(referee: ShardsReferee, action: CallStrike) -> None:
    seat, squares, table = action.seat, action.squares, referee.setup.table
    referee.insist(TWO_ADJACENT_SQUARES, len(squares) == 2 and len(action.aims) in (0, 2), *squares)
    check_moment(referee, seat, "shooting")
    if referee.expect(ONE_STRIKE_A_PHASE, referee.play.strike != "called"):
        referee.require(SHARD_WAS_HELD_AT_THE_START, referee.play.strike == "ready" and seat == referee.state.active)
    referee.require(TWO_ADJACENT_SQUARES, layout.adjacent(*squares), *squares)
    for square, (x, y) in zip(squares, action.aims, strict=False):
        (west, south), _, (east, north), _ = layout.corners(table, square)
        referee.require_length(
            AIM_IS_IN_ITS_SQUARE, max(0, west - x, x - east, south - y, y - north), "at_most", 0, square
        )
    referee.rule(ORBITAL_STRIKE, *squares, seat=seat)
    referee.rule(STRIKE_PROFILE, seat=seat)
    referee.emit(StrikeCalled())
    harm = replace(_STRIKE, roller=seat, killer=seat)
    for square, aim in zip_longest(squares, map(rounded, action.aims)):
        referee.then(Blast(STRIKE_SCATTERS, square, aim, 2.5, harm), BearerDeaths())


class Punishment(Step, frozen=True, tag="punishment"):
    """Six blasts: the south row from west to east, and then the north row."""

    def run(self, referee: ShardsReferee) -> None:
        if referee.play.is_whole:
            referee.rule(ARTIFACT_IS_WHOLE)
            return
        for clause in (PUNISHMENT, PUNISHMENT_PROFILE, NO_COVER_SAVES):
            referee.rule(clause)
        harm = replace(_PUNISHMENT, roller=last_player(referee))
        for square in SQUARES:
            referee.then(Blast(PUNISHMENT_SCATTERS, square, layout.centre(referee.setup.table, square), 5.0, harm))
            referee.then(BearerDeaths())


class Blast(Step, frozen=True, tag="blast"):
    """It always scatters 2D6, on a Hit by the small arrow. One that lands off the table is a miss."""

    clause: Clause
    square: Square
    aim: Point | None
    radius: float
    harm: Harm

    def run(self, referee: ShardsReferee) -> None:
        seat, table = self.harm.roller or referee.state.seats[0], referee.setup.table
        arrow = referee.scatter(self.clause, seat, self.square).arrow
        inches = sum(referee.roll(self.clause, seat, 2, self.square))
        at = None if self.aim is None or arrow is None else shifted(self.aim, vector(arrow, inches))
        if at is None:
            referee.instruct(self.clause, self.square, inches=inches)
        else:
            referee.rule(self.clause, self.square, inches=inches, at=at, radius=self.radius)
        missed = at is not None and table.overhang(Shape(at)) > 0
        gaps = {unit.id: whereabouts.gap(referee, at, unit.models) for unit in referee.play.on_table() if not missed}
        for name in referee.find_within(base.UNDER_THE_BLAST, seat, gaps, self.radius, self.square):
            unit = referee.play.units[name]
            if unit.is_vehicle:
                self._hit_vehicles(referee, unit, at)
            else:
                referee.then(TakeHits(name, models_within(referee, unit, at, self.radius, self.square), self.harm))

    def _hit_vehicles(self, referee: ShardsReferee, unit: FieldedUnit, at: Point | None) -> None:
        """Under the hole it is hit on its side. Elsewhere it is hit at half Strength, on the side facing the centre."""
        gaps, models = {model: referee.distance(at, model) for model in unit.models}, list(unit.models)
        if len(models) > 1:
            least = int(referee.has(THE_LOG_KNOWS_WHO_IS_NEAR))
            models = referee.find_within(
                base.UNDER_THE_BLAST, unit.seat, gaps, self.radius, self.square, unit.id, at_least=least
            )
        half = replace(self.harm, strength=(self.harm.strength or 0) // 2)
        for model in models:
            if referee.find_contact(base.HOLE_IS_OVER_THE_VEHICLE, unit.seat, gaps[model], model, self.square):
                referee.then(HitVehicle(model, 1, "side", self.harm))
                continue
            side: Armour = "side"
            if len({armour(referee, model, each, half) for each in _SIDES}) > 1:
                facing = at and side_toward(referee.state.board[model], at)
                known: Armour | None = "side" if facing in ("left", "right") else facing
                side = referee.find_one(base.SIDE_FACING_THE_BLAST, unit.seat, known, _SIDES, model, self.square)
            referee.then(HitVehicle(model, 1, side, half))
