"""Reserves: the roll, the edge that they come on by, Outflank, and Deep Strike with its mishaps."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from letopis.engine.board import Piece
from letopis.engine.geometry import Shape, Span, farthest, nearest_on_segment, shifted, trail, vector
from letopis.engine.referee import judge
from letopis.engine.rulings import Clause, Fact
from letopis.engine.table import Edge
from letopis.engine.values import Point
from letopis.missions.wh40k import charts, clauses
from letopis.missions.wh40k.actions import ArriveUnit, Ground
from letopis.missions.wh40k.battle import BattleReferee, FieldedUnit
from letopis.missions.wh40k.events import DeedMarked
from letopis.missions.wh40k.ground import Paths, arranged, check_formation, check_ground, is_mishap, set_down, shapes
from letopis.missions.wh40k.hooks import Hook, cited, home_edge
from letopis.missions.wh40k.mends import A_HIT_NEEDS_NO_MOVE, RESERVES_ARE_SLOWED
from letopis.missions.wh40k.pace import roll_for_terrain, travel
from letopis.missions.wh40k.steps import ReserveStep
from letopis.missions.wh40k.terrain import brave, check_route, is_hampered
from letopis.missions.wh40k.way import check_way_round
from letopis.missions.wh40k.wounds import destroy


class ReserveRoll(ReserveStep, frozen=True, tag="reserve_roll"):
    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        needing = 1 if "first_turn_arrival" in unit.rules else charts.reserve_roll(referee.state.turn)
        if needing is None:
            return
        if needing > 1:
            [face] = referee.roll(clauses.RESERVE_ROLL, unit.seat, 1, unit.id, needing=needing)
            if not referee.test(clauses.RESERVE_ROLL, face, "at_least", needing, unit.id):
                return
        if unit.arrival == "deep_strike":
            referee.then(AimDeepStrike(unit.id))
        else:
            referee.then(MoveOn(unit.id, self._flank(referee, unit) if unit.arrival == "outflank" else None))

    @staticmethod
    def _flank(referee: BattleReferee, unit: FieldedUnit) -> Edge:
        """Left and right are as seen from the player's own edge."""
        flanks: tuple[Edge, ...] = ("west", "east")
        if home_edge(referee, unit.seat) == "north":
            flanks = flanks[::-1]
        clause, choice = cited(referee, clauses.OUTFLANK), cited(referee, clauses.OUTFLANKING_EDGE)
        result = charts.d3(referee.roll(clause, unit.seat, 1, unit.id)[0])
        edge = flanks[result - 1] if result < 3 else referee.choose(choice, unit.seat, flanks, unit.id)
        referee.rule(clause, unit.id, edge=edge)
        return edge


def _awaited(referee: BattleReferee, clause: Clause, seat: str, unit: FieldedUnit, **facts: Fact) -> ArriveUnit:
    action = referee.wait_for(clause, seat, ArriveUnit, unit.id, choices={"unit": [unit.id]}, **facts)
    referee.insist(clauses.ARRIVING_UNIT_IS_THE_ONE_DUE, action.unit == unit.id, unit.id)
    return action


def _arrive(referee: BattleReferee, unit: FieldedUnit, pieces: Sequence[Piece]) -> None:
    referee.rule(clauses.ARRIVAL, unit.id, seat=unit.seat)
    set_down(referee, unit, pieces)
    referee.emit(DeedMarked("arrive", unit.models), DeedMarked("move", unit.models))
    if passengers := referee.play.passengers(unit):
        referee.emit(DeedMarked("ride", passengers.models))


class MoveOn(ReserveStep, frozen=True, tag="move_on"):
    """The unit makes its move from just off the table, so its far edge is what has travelled."""

    flank: Edge | None = None

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        entry = way_on(referee, unit, self.flank)
        route = _route(referee, unit, entry, _awaited(referee, entry.clause, unit.seat, unit, where=entry.where))
        legal = _check_entry(referee, unit, entry, route, referee.play.pace(unit, "move"))
        slowed = is_hampered(referee, unit, "move", route.paths, route.action.terrain, route.pieces)
        if slowed and referee.has(RESERVES_ARE_SLOWED):
            referee.then(MoveOnSlowly(unit.id, route.action, self.flank))
        else:
            _come_on(referee, unit, route, legal=legal)


class MoveOnSlowly(ReserveStep, frozen=True, tag="move_on_slowly"):
    """The unit was `placed` in or beyond difficult terrain, and is placed again if the dice do not take it so far."""

    placed: ArriveUnit
    flank: Edge | None = None

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        entry = way_on(referee, unit, self.flank)
        route, legal = _route(referee, unit, entry, self.placed), True
        rolled = roll_for_terrain(referee, unit, "move")
        # However low the dice, a reserve that is due gets its bases onto the table.
        pace = round(max(rolled, *(2 * referee.play.piece(model).radius for model in unit.models)), 3)
        if judge(route.longest or self.placed.distance, "at_most", pace, referee.tolerance) is False:
            action = _awaited(referee, clauses.TERRAIN_HOLDS_IT_BACK, unit.seat, unit, where=entry.where, inches=pace)
            route = _route(referee, unit, entry, action)
            legal = _check_entry(referee, unit, entry, route, pace)
        _come_on(referee, unit, route, legal=legal)

    def skip(self, referee: BattleReferee) -> None:
        if (unit := referee.play.units[self.unit]).station == "reserve":
            _come_on(referee, unit, _route(referee, unit, way_on(referee, unit, self.flank), self.placed), legal=True)


class Entry(NamedTuple):
    """The stretch of table `edge` that a unit may come on by, and its name."""

    clause: Clause
    edge: tuple[Point, Point]
    where: str


class Route(NamedTuple):
    """Where an action brings a unit on, and how far each model goes if its position is given."""

    action: ArriveUnit
    pieces: list[Piece]
    spans: dict[str, Span]

    @property
    def longest(self) -> Span | None:
        return max(self.spans.values(), default=None)

    @property
    def paths(self) -> Paths:
        return {piece.id: piece.at and (self.spans[piece.id].start, piece.at) for piece in self.pieces}


@Hook
def way_on(referee: BattleReferee, unit: FieldedUnit, flank: Edge | None) -> Entry:
    """Anywhere along a flank or, with none, along the unit's own edge."""
    table = referee.setup.table
    if flank is not None:
        x = 0.0 if flank == "west" else table.width
        return Entry(cited(referee, clauses.OUTFLANKERS_COME_ON), ((x, 0.0), (x, table.depth)), flank)
    edge = home_edge(referee, unit.seat)
    y = 0.0 if edge == "south" else table.depth
    return Entry(cited(referee, clauses.RESERVE_COMES_ON), ((0.0, y), (table.width, y)), edge)


def _route(referee: BattleReferee, unit: FieldedUnit, entry: Entry, action: ArriveUnit) -> Route:
    pieces = arranged(referee, unit, action.to, action.at, action.facing)
    spans = {m: farthest(shape, nearest_on_segment(shape.centre, *entry.edge)) for m, shape in shapes(pieces).items()}
    return Route(action, pieces, spans)


def _check_entry(referee: BattleReferee, unit: FieldedUnit, entry: Entry, route: Route, pace: float) -> bool:
    """Whether the move is within the unit's pace."""
    (clause, edge, where), stated = entry, route.action.distance
    legal = referee.require_length(clause, route.longest, "at_most", pace, unit.id, stated=stated, where=where)
    check_ground(referee, unit, shapes(route.pieces))
    if legal:
        backward = {model: path and path[::-1] for model, path in route.paths.items()}
        check_way_round(referee, unit, backward, trail(edge), pace)
    return legal


def _come_on(referee: BattleReferee, unit: FieldedUnit, route: Route, *, legal: bool) -> None:
    _arrive(referee, unit, route.pieces)
    unit, action, spans = referee.play.units[unit.id], route.action, route.spans
    if legal:
        travel(referee, unit, {model: spans[model].length if spans else None for model in unit.models}, action.distance)
    referee.emit(DeedMarked("moved", (unit.id,)), DeedMarked("slowed", (unit.id,)))
    check_route(referee, unit, "move", route.paths, action.terrain)
    brave(referee, unit, route.paths, action.terrain)


class AimDeepStrike(ReserveStep, frozen=True, tag="aim_deep_strike"):
    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        action = _awaited(referee, cited(referee, clauses.DEEP_STRIKE_IS_AIMED), unit.seat, unit)
        pieces = arranged(referee, unit, action.to, action.at, action.facing)
        if (aim := pieces[0].at) is not None:
            referee.insist(clauses.MODEL_STAYS_ON_THE_TABLE, not referee.setup.table.overhang(Shape(aim)), unit.id)
            check_formation(referee, cited(referee, clauses.DEEP_STRIKE_IS_IN_RINGS), unit, pieces, aim)
        referee.then(ScatterDeepStrike(unit.id, tuple(pieces), action.terrain))


class ScatterDeepStrike(ReserveStep, frozen=True, tag="scatter_deep_strike"):
    pieces: tuple[Piece, ...]
    terrain: Ground

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        clause = cited(referee, clauses.DEEP_STRIKE)
        die = referee.scatter(clause, unit.seat, unit.id)
        inches = 0 if die.hit else sum(referee.roll(clause, unit.seat, 2, unit.id))
        by = (0.0, 0.0) if die.hit else None if die.arrow is None else vector(die.arrow, inches)
        pieces = [replace(piece, at=piece.at and by and shifted(piece.at, by)) for piece in self.pieces]
        where = _footprint(pieces) if referee.has(A_HIT_NEEDS_NO_MOVE) else {}
        if die.hit and referee.has(A_HIT_NEEDS_NO_MOVE):
            referee.rule(Clause(clause.id, "on_target"), unit.id, **where)
        else:
            (referee.rule if pieces[0].at else referee.instruct)(clause, unit.id, inches=inches, **where)
        if suffers_mishap(referee, unit, pieces):
            referee.then(DeepStrikeMishap(unit.id))
        else:
            land(referee, unit, pieces, self.terrain)


def _footprint(pieces: Sequence[Piece]) -> dict[str, Any]:
    """The circle about the first model that holds the whole unit, if it is known where that has come down."""
    if (at := pieces[0].at) is None:
        return {}
    return {"at": at, "radius": round(max(farthest(shape, at).length for shape in shapes(pieces).values()), 3)}


@Hook
def suffers_mishap(referee: BattleReferee, unit: FieldedUnit, pieces: Sequence[Piece]) -> bool:
    return referee.find(clauses.MISHAP, unit.seat, is_mishap(referee, unit, pieces), unit.id)


def land(referee: BattleReferee, unit: FieldedUnit, pieces: Sequence[Piece], terrain: Ground) -> None:
    """A deep-striking unit neither moves on nor charges, and difficult terrain is dangerous to it."""
    _arrive(referee, unit, pieces)
    passengers = referee.play.passengers(unit)
    referee.emit(DeedMarked("deep_strike", unit.models + (passengers.models if passengers else ())))
    brave(referee, unit, {piece.id: piece.at and (piece.at, piece.at) for piece in pieces}, terrain, landing=True)


class DeepStrikeMishap(ReserveStep, frozen=True, tag="deep_strike_mishap"):
    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        result = charts.mishap(referee.roll(clauses.MISHAP_TABLE, unit.seat, 1, unit.id)[0])
        referee.rule(clauses.MISHAP_TABLE, unit.id, result=result)
        if result == "misplaced":
            referee.then(Misplace(unit.id))
        elif result == "destroyed":
            for lost in filter(None, (referee.play.passengers(unit), unit)):
                destroy(referee, lost)


class Misplace(ReserveStep, frozen=True, tag="misplace"):
    """The next player in the turn order sets the unit down, anywhere that it can stand."""

    def befall(self, referee: BattleReferee, unit: FieldedUnit) -> None:
        order = [seat for seat in referee.play.order if seat in referee.state.seats]
        action = _awaited(referee, clauses.MISPLACED, order[(order.index(unit.seat) + 1) % len(order)], unit)
        pieces = arranged(referee, unit, action.to, action.at, action.facing)
        check_ground(referee, unit, shapes(pieces))
        land(referee, unit, pieces, action.terrain)
