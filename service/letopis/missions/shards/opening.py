"""The table, the seats' squares, and where their armies may be deployed and come on."""

from collections.abc import Sequence

from letopis.engine.board import Circle, Piece
from letopis.engine.events import PiecesPlaced
from letopis.engine.geometry import Shape, between, farthest
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.table import STOPS_MOVEMENT, Edge
from letopis.engine.values import Point
from letopis.missions.shards import layout
from letopis.missions.shards.actions import TakeSquare
from letopis.missions.shards.citations import cite_reading
from letopis.missions.shards.events import SquareTaken
from letopis.missions.shards.holding import spot
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.shards.rolls import ranked
from letopis.missions.wh40k import deployment, ground, hooks, reserves, whereabouts
from letopis.missions.wh40k.actions import DeployArmy, DeployUnit
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import SeatsOrdered

SIX_SQUARES = Clause("S01")
TABLE_IS_THREE_BY_TWO = Clause("S01", "shape")
TABLE_IS_LARGE_ENOUGH = Clause("SA1")
SEAT_ROLL_OFF = Clause("SA4")
SEAT_ROLL_OFF_TIE = Clause("SA4", "tie")
CHEQUERWISE = Clause("S02")
NEAR_THE_CENTRE = Clause("S03")
ZONE_HAS_ROOM = Clause("S03", "terrain")
AWAY_FROM_THE_SHARDS = Clause("S04")
HALF_THE_ARMY = Clause("S05")
ROUNDING_IS_THE_PLAYERS = Clause("S06")
OWN_SQUARE_AT_FIRST = Clause("S08")
NO_INFILTRATION = Clause("S11", "infiltrate")
SHARDS_IN_THE_EMPTY_SQUARES = Clause("S14")
SHARDS_CAN_BE_REACHED = Clause("S14", "terrain")
ONE_CENTRAL_TWO_DAUGHTERS = Clause("S15")
DEEP_STRIKE_BAN = Clause("S101", options=("deep_strike_ban",))

SMALLEST_SQUARE = 24.0


def lay_out_table(referee: ShardsReferee) -> None:
    table, radius = referee.setup.table, referee.setup.options.deployment_radius
    side, size = table.depth / 2, {"width": table.width, "depth": table.depth}
    referee.insist(TABLE_IS_THREE_BY_TWO, abs(table.width - 3 * side) <= referee.tolerance, **size)
    referee.insist(TABLE_IS_LARGE_ENOUGH, side >= SMALLEST_SQUARE, **size)
    for shard in layout.SHARDS:
        buried = table.crossed(Shape(layout.home(table, shard)), STOPS_MOVEMENT, 0.0)
        referee.insist(SHARDS_CAN_BE_REACHED, not buried, shard, *buried)
    for square in layout.PLAYER_SQUARES:
        referee.insist(ZONE_HAS_ROOM, not ground.is_walled_up(table, layout.centre(table, square), radius), square)
    referee.rule(SIX_SQUARES, side=side)
    referee.rule(SHARDS_IN_THE_EMPTY_SQUARES, *layout.HOMES.values())
    referee.rule(ONE_CENTRAL_TWO_DAUGHTERS, layout.CENTRAL, *layout.DAUGHTERS)
    referee.emit(PiecesPlaced(tuple(marker(referee, shard, spot(referee, shard)) for shard in layout.DAUGHTERS)))


def marker(referee: ShardsReferee, shard: str, at: Point | None) -> Piece:
    return Piece(shard, "shard", referee.setup.shard_base, at, marker=True)


class RollForSeats(Step, frozen=True, tag="roll_for_seats"):
    """The highest roller chooses a square and deploys first."""

    def run(self, referee: ShardsReferee) -> None:
        seats = referee.state.seats
        faces = {seat: referee.roll(SEAT_ROLL_OFF, seat, 1)[0] for seat in seats}
        order = ranked(referee, SEAT_ROLL_OFF_TIE, faces, {seat: seat for seat in seats})
        referee.rule(SEAT_ROLL_OFF, *order, seat=order[0])
        referee.emit(SeatsOrdered((*order, *referee.state.withdrawn)))


class ChooseSquare(Step, frozen=True, tag="choose_square"):
    """The seat in this place of the order takes its square. The last one has no choice."""

    place: int

    def run(self, referee: ShardsReferee) -> None:
        seat, vacant = referee.play.order[self.place], self._vacant(referee)
        square = vacant[0]
        if len(vacant) > 1 and seat in referee.state.seats:
            square = referee.wait_for(CHEQUERWISE, seat, TakeSquare, choices={"square": vacant}).square
            referee.insist(CHEQUERWISE, square in vacant, square, vacant=tuple(vacant))
        self._take(referee, square)

    def skip(self, referee: ShardsReferee) -> None:
        self._take(referee, self._vacant(referee)[0])

    def _take(self, referee: ShardsReferee, square: layout.Square) -> None:
        seat = referee.play.order[self.place]
        referee.rule(CHEQUERWISE, square, seat=seat)
        referee.emit(SquareTaken(seat, square))

    @staticmethod
    def _vacant(referee: ShardsReferee) -> list[layout.Square]:
        return [square for square in layout.PLAYER_SQUARES if square not in referee.play.squares.values()]


@deployment.place.override(ShardsPlay)
def _keep_to_the_zone(referee: ShardsReferee, unit: FieldedUnit, pieces: list[Piece]) -> None:
    standing, centre = ground.shapes(pieces), layout.centre(referee.setup.table, referee.play.squares[unit.seat])
    options = referee.setup.options
    reach = max((farthest(shape, centre) for shape in standing.values()), default=None)
    inside = referee.require_length(NEAR_THE_CENTRE, reach, "at_most", options.deployment_radius, unit.id)
    if not inside and "infiltrate" in unit.rules:
        cite_reading(referee, NO_INFILTRATION, unit.id)
    points = [Shape(point) for shard in layout.SHARDS if (point := spot(referee, shard))]
    nearest = min((between(shape, point) for shape in standing.values() for point in points), default=None)
    referee.require_length(AWAY_FROM_THE_SHARDS, nearest, "at_least", options.shard_clearance, unit.id)
    deployment.place.usual(referee, unit, pieces)
    whereabouts.confine(referee, unit.models, Circle(centre, options.deployment_radius))


def deploy_unit(referee: ShardsReferee, action: DeployUnit) -> None:
    deployment.deploy_unit(referee, action)
    _check_half(referee, action.seat, referee.play.units[action.unit])


def deploy_army(referee: ShardsReferee, action: DeployArmy) -> None:
    deployment.deploy_army(referee, action)
    _check_half(referee, action.seat)


def _check_half(referee: ShardsReferee, seat: str, latest: FieldedUnit | None = None) -> None:
    """Checked whenever a unit is held back, so that a deployment which has begun can always be finished."""
    play = referee.play
    units = [unit for unit in play.units.values() if unit.seat == seat]
    present = sum(play.outermost(unit).station != "reserve" for unit in units)
    least, finished = max(1, len(units) // 2), not play.stationed(seat, "undeployed")
    if latest is None or play.outermost(latest).station == "reserve" or (finished and present >= least):
        referee.require_count(HALF_THE_ARMY, present, "at_least", least, "units", total=len(units))
    if finished and len(units) % 2:
        referee.rule(ROUNDING_IS_THE_PLAYERS, seat=seat, present=present, total=len(units))


@hooks.home_edge.override(ShardsPlay)
def _edge_of_its_square(referee: ShardsReferee, seat: str) -> Edge:
    return layout.long_edge(referee.play.squares[seat])


@reserves.way_on.override(ShardsPlay)
def _own_square_at_first(referee: ShardsReferee, unit: FieldedUnit, flank: Edge | None) -> reserves.Entry:
    entry, square = reserves.way_on.usual(referee, unit, flank), referee.play.squares[unit.seat]
    if flank is not None or referee.state.turn >= referee.setup.options.whole_edge_turn:
        return entry
    (west, _), (east, _), *_ = layout.corners(referee.setup.table, square)
    (_, y), _ = entry.edge
    return reserves.Entry(OWN_SQUARE_AT_FIRST, ((west, y), (east, y)), square)


@reserves.suffers_mishap.override(ShardsPlay)
def _keep_off_the_central_shard(referee: ShardsReferee, unit: FieldedUnit, pieces: Sequence[Piece]) -> bool:
    options, centre = referee.setup.options, layout.home(referee.setup.table, layout.CENTRAL)
    if layout.CENTRAL not in referee.state.board or options.deep_strike_ban == "whole_game":
        nearest = min((between(shape, Shape(centre)) for shape in ground.shapes(pieces).values()), default=None)
        if referee.find_length(DEEP_STRIKE_BAN, unit.seat, nearest, "at_most", options.deep_strike_radius, unit.id):
            return True
    return reserves.suffers_mishap.usual(referee, unit, pieces)
