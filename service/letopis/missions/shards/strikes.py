"""Blasts from the sky: Might of the Past and Punishment of the Weak."""

from itertools import zip_longest

from msgspec.structs import replace

from letopis.engine.geometry import rounded, shifted, vector
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.values import Point
from letopis.missions.shards import layout
from letopis.missions.shards.actions import CallStrike
from letopis.missions.shards.bearer_death import BearerDeaths
from letopis.missions.shards.events import StrikeCalled, StrikeReadied
from letopis.missions.shards.flight import last_player
from letopis.missions.shards.play import ShardsReferee
from letopis.missions.wh40k import orders, vehicles, wounds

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

_STRIKE = wounds.Harm(STRIKE_PROFILE.id, strength=8, ap=2, cover=True, ordnance=True)
_PUNISHMENT = wounds.Harm(PUNISHMENT_PROFILE.id, strength=10, ap=1, ordnance=True, lance=True, rerolls_ones=True)


def ready_strike(referee: ShardsReferee, seat: str) -> None:
    if any(referee.play.held(unit) for unit in referee.play.army(seat)):
        referee.emit(StrikeReadied())


def call_strike(referee: ShardsReferee, action: CallStrike) -> None:
    seat, squares, table = action.seat, action.squares, referee.setup.table
    referee.insist(TWO_ADJACENT_SQUARES, len(squares) == 2 and len(action.aims) in (0, 2), *squares)
    orders.check_moment(referee, seat, "shooting")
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
        for square in layout.SQUARES:
            referee.then(Blast(PUNISHMENT_SCATTERS, square, layout.centre(referee.setup.table, square), 5.0, harm))
            referee.then(BearerDeaths())


class Blast(Step, frozen=True, tag="blast"):
    """It always scatters 2D6, on a Hit by the small arrow."""

    clause: Clause
    square: layout.Square
    aim: Point | None
    radius: float
    harm: wounds.Harm

    def run(self, referee: ShardsReferee) -> None:
        seat = self.harm.roller or referee.state.seats[0]
        arrow = referee.scatter(self.clause, seat, self.square).arrow
        inches = sum(referee.roll(self.clause, seat, 2, self.square))
        at = None if self.aim is None or arrow is None else shifted(self.aim, vector(arrow, inches))
        if at is None:
            referee.instruct(self.clause, self.square, inches=inches)
        else:
            referee.rule(self.clause, self.square, inches=inches, at=at, radius=self.radius)
        vehicles.lay_blast(referee, seat, self.square, at, self.radius, self.harm)
