"""Reserves: the roll, the edge that they come on by, Outflank, and Deep Strike with its mishaps."""

from collections.abc import Sequence

from msgspec.structs import replace

from letopis.engine.board import Piece
from letopis.engine.geometry import Shape, Span, farthest, nearest_on_segment, shifted, vector
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.table import Edge
from letopis.engine.values import Point
from letopis.missions.shards import layout
from letopis.missions.shards.actions import ArriveUnit, Ground
from letopis.missions.shards.allowance import travel
from letopis.missions.shards.layout import CENTRAL, HOMES
from letopis.missions.shards.play import ShardsReferee
from letopis.missions.shards.terrain import brave, check_route
from letopis.missions.shards.wounds import destroy
from letopis.missions.wh40k import charts
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.ground import arranged, check_formation, check_ground, is_mishap, set_down, shapes

OWN_SQUARE_UNTIL_TURN_FOUR = Clause("S08")
WHOLE_EDGE_FROM_TURN_FOUR = Clause("S08", "edge")
DEEP_STRIKE = Clause("S09")
DEEP_STRIKE_IS_AIMED = Clause("S09", "aim")
DEEP_STRIKE_IS_IN_RINGS = Clause("S09", "formation")
OUTFLANK = Clause("S10")
OUTFLANKING_EDGE = Clause("S10", "edge")
OUTFLANKERS_COME_ON = Clause("S10", "enter")
DEEP_STRIKE_BAN = Clause("S101", options=("deep_strike_ban",))

BAN_RADIUS = 6.0


class ReserveRoll(Step, frozen=True, tag="reserve_roll"):
    unit: str

    def run(self, referee: ShardsReferee) -> None:
        unit = referee.play.units[self.unit]
        needing = 1 if "first_turn_arrival" in unit.rules else charts.reserve_roll(referee.state.turn)
        if unit.station != "reserve" or needing is None:
            return
        if needing > 1:
            [face] = referee.roll(base.RESERVE_ROLL, unit.seat, 1, unit.id, needing=needing)
            if not referee.test(base.RESERVE_ROLL, face, "at_least", needing, unit.id):
                return
        if unit.arrival == "deep_strike":
            referee.then(AimDeepStrike(unit.id))
        else:
            referee.then(MoveOn(unit.id, self._flank(referee, unit) if unit.arrival == "outflank" else None))

    @staticmethod
    def _flank(referee: ShardsReferee, unit: FieldedUnit) -> Edge:
        """Left and right are as seen from the player's own edge."""
        flanks: tuple[Edge, ...] = ("west", "east")
        if layout.long_edge(referee.play.squares[unit.seat]) == "north":
            flanks = flanks[::-1]
        result = charts.d3(referee.roll(OUTFLANK, unit.seat, 1, unit.id)[0])
        edge = flanks[result - 1] if result < 3 else referee.choose(OUTFLANKING_EDGE, unit.seat, flanks, unit.id)
        referee.rule(OUTFLANK, unit.id, edge=edge)
        return edge


def _awaited(referee: ShardsReferee, clause: Clause, seat: str, unit: FieldedUnit, **facts: str) -> ArriveUnit:
    action = referee.wait_for(clause, seat, ArriveUnit, unit.id, choices={"unit": [unit.id]}, **facts)
    referee.insist(base.ARRIVING_UNIT_IS_THE_ONE_DUE, action.unit == unit.id, unit.id)
    return action


def _arrive(referee: ShardsReferee, unit: FieldedUnit, pieces: Sequence[Piece]) -> None:
    referee.rule(base.ARRIVAL, unit.id, seat=unit.seat)
    set_down(referee, unit, pieces)
    referee.emit(DeedMarked("arrive", unit.models), DeedMarked("move", unit.models))
    if passengers := referee.play.passengers(unit):
        referee.emit(DeedMarked("ride", passengers.models))


class MoveOn(Step, frozen=True, tag="move_on"):
    """The unit makes its move from just off the table, so its far edge is what has travelled."""

    unit: str
    flank: Edge | None = None

    def run(self, referee: ShardsReferee) -> None:
        play = referee.play
        unit = play.units[self.unit]
        if unit.station != "reserve":
            return
        clause, entry, where = self._entry(referee, unit)
        action = _awaited(referee, clause, unit.seat, unit, where=where)
        pieces = arranged(referee, unit, action.to, action.at, action.facing)
        standing = shapes(pieces)
        spans: dict[str, Span] = {
            model: farthest(shape, nearest_on_segment(shape.centre, *entry)) for model, shape in standing.items()
        }
        pace, longest = play.pace(unit, "move"), max(spans.values(), default=None)
        legal = referee.require_length(clause, longest, "at_most", pace, unit.id, stated=action.distance, where=where)
        check_ground(referee, unit, standing)
        _arrive(referee, unit, pieces)
        unit = referee.play.units[unit.id]
        if legal:
            travel(
                referee, unit, {model: spans[model].length if spans else None for model in unit.models}, action.distance
            )
        paths = {piece.id: piece.at and (spans[piece.id].start, piece.at) for piece in pieces}
        referee.emit(DeedMarked("moved", (unit.id,)), DeedMarked("slowed", (unit.id,)))
        check_route(referee, unit, "move", paths, action.terrain)
        brave(referee, unit, paths, action.terrain)

    def _entry(self, referee: ShardsReferee, unit: FieldedUnit) -> tuple[Clause, tuple[Point, Point], str]:
        """The stretch of table edge that the unit may come on by, and its name."""
        table, square = referee.setup.table, referee.play.squares[unit.seat]
        if self.flank is not None:
            x = 0.0 if self.flank == "west" else table.width
            return OUTFLANKERS_COME_ON, ((x, 0.0), (x, table.depth)), self.flank
        edge = layout.long_edge(square)
        y = 0.0 if edge == "south" else table.depth
        if referee.state.turn >= 4:
            return WHOLE_EDGE_FROM_TURN_FOUR, ((0.0, y), (table.width, y)), edge
        (west, _), (east, _), *_ = layout.corners(table, square)
        return OWN_SQUARE_UNTIL_TURN_FOUR, ((west, y), (east, y)), square


class AimDeepStrike(Step, frozen=True, tag="aim_deep_strike"):
    unit: str

    def run(self, referee: ShardsReferee) -> None:
        unit = referee.play.units[self.unit]
        if unit.station != "reserve":
            return
        action = _awaited(referee, DEEP_STRIKE_IS_AIMED, unit.seat, unit)
        pieces = arranged(referee, unit, action.to, action.at, action.facing)
        if (aim := pieces[0].at) is not None:
            referee.insist(base.MODEL_STAYS_ON_THE_TABLE, not referee.setup.table.overhang(Shape(aim)), unit.id)
            check_formation(referee, DEEP_STRIKE_IS_IN_RINGS, unit, pieces, aim)
        referee.then(ScatterDeepStrike(unit.id, tuple(pieces), action.terrain))


class ScatterDeepStrike(Step, frozen=True, tag="scatter_deep_strike"):
    unit: str
    pieces: tuple[Piece, ...]
    terrain: Ground

    def run(self, referee: ShardsReferee) -> None:
        unit = referee.play.units[self.unit]
        if unit.station != "reserve":
            return
        die = referee.scatter(DEEP_STRIKE, unit.seat, unit.id)
        inches = 0 if die.hit else sum(referee.roll(DEEP_STRIKE, unit.seat, 2, unit.id))
        by = (0.0, 0.0) if die.hit else None if die.arrow is None else vector(die.arrow, inches)
        pieces = [replace(piece, at=piece.at and by and shifted(piece.at, by)) for piece in self.pieces]
        (referee.rule if pieces[0].at else referee.instruct)(DEEP_STRIKE, unit.id, inches=inches)
        if self._is_banned(referee, unit, pieces) or referee.find(
            base.MISHAP, unit.seat, is_mishap(referee, unit, pieces), unit.id
        ):
            referee.then(DeepStrikeMishap(unit.id))
        else:
            land(referee, unit, pieces, self.terrain)

    @staticmethod
    def _is_banned(referee: ShardsReferee, unit: FieldedUnit, pieces: Sequence[Piece]) -> bool:
        if CENTRAL in referee.state.board and referee.setup.options.deep_strike_ban == "until_it_appears":
            return False
        centre = layout.centre(referee.setup.table, HOMES[CENTRAL])
        gaps = (referee.distance(shape, centre) for shape in shapes(pieces).values())
        nearest = min(filter(None, gaps), default=None)
        return referee.find_length(DEEP_STRIKE_BAN, unit.seat, nearest, "at_most", BAN_RADIUS, unit.id)


def land(referee: ShardsReferee, unit: FieldedUnit, pieces: Sequence[Piece], terrain: Ground) -> None:
    """A deep-striking unit neither moves on nor charges, and difficult terrain is dangerous to it."""
    _arrive(referee, unit, pieces)
    passengers = referee.play.passengers(unit)
    referee.emit(DeedMarked("deep_strike", unit.models + (passengers.models if passengers else ())))
    brave(referee, unit, {piece.id: piece.at and (piece.at, piece.at) for piece in pieces}, terrain, landing=True)


class DeepStrikeMishap(Step, frozen=True, tag="deep_strike_mishap"):
    unit: str

    def run(self, referee: ShardsReferee) -> None:
        unit = referee.play.units[self.unit]
        if unit.station != "reserve":
            return
        result = charts.mishap(referee.roll(base.MISHAP_TABLE, unit.seat, 1, unit.id)[0])
        referee.rule(base.MISHAP_TABLE, unit.id, result=result)
        if result == "misplaced":
            referee.then(Misplace(unit.id))
        elif result == "destroyed":
            for lost in filter(None, (referee.play.passengers(unit), unit)):
                destroy(referee, lost)


class Misplace(Step, frozen=True, tag="misplace"):
    """The next player in the turn order sets the unit down, anywhere that it can stand."""

    unit: str

    def run(self, referee: ShardsReferee) -> None:
        unit = referee.play.units[self.unit]
        if unit.station != "reserve":
            return
        order = [seat for seat in referee.play.order if seat in referee.state.seats]
        action = _awaited(referee, base.MISPLACED, order[(order.index(unit.seat) + 1) % len(order)], unit)
        pieces = arranged(referee, unit, action.to, action.at, action.facing)
        check_ground(referee, unit, shapes(pieces))
        land(referee, unit, pieces, action.terrain)
