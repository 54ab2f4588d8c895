"""Before the first turn: the table, the seats, the armies and the Scout moves."""

from letopis.engine.board import Circle, Piece
from letopis.engine.events import PhaseStarted, PiecesPlaced
from letopis.engine.geometry import Shape, between, farthest
from letopis.engine.referee import Step
from letopis.engine.rulings import Clause
from letopis.engine.table import STOPS_MOVEMENT
from letopis.engine.values import Point
from letopis.missions.shards import layout, whereabouts
from letopis.missions.shards.actions import DeployArmy, DeployUnit, TakeSquare
from letopis.missions.shards.allowance import scouts
from letopis.missions.shards.citations import cite_reading
from letopis.missions.shards.events import SquareTaken
from letopis.missions.shards.holding import spot
from letopis.missions.shards.layout import CENTRAL, DAUGHTERS, HOMES, PLAYER_SQUARES, SHARDS, Square
from letopis.missions.shards.play import ShardsPlay, ShardsReferee
from letopis.missions.shards.rolls import ranked
from letopis.missions.shards.transports import check_room, put_aboard
from letopis.missions.wh40k import clauses as base
from letopis.missions.wh40k.battle import FieldedUnit
from letopis.missions.wh40k.events import SeatsOrdered, UnitStationed
from letopis.missions.wh40k.ground import arranged, check_ground, is_walled_up, set_down, shapes
from letopis.missions.wh40k.orders import check_moment, own_unit
from letopis.missions.wh40k.roster import ReserveMode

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
RESERVES = Clause("S07")
DEEP_STRIKE_NEEDS_THE_RULE = Clause("S09", "rule")
OUTFLANK_NEEDS_THE_RULE = Clause("S10", "rule")
NO_INFILTRATION = Clause("S11", "infiltrate")
SHARDS_IN_THE_EMPTY_SQUARES = Clause("S14")
SHARDS_CAN_BE_REACHED = Clause("S14", "terrain")
ONE_CENTRAL_TWO_DAUGHTERS = Clause("S15")

SMALLEST_SQUARE = 24.0


def lay_out_table(referee: ShardsReferee) -> None:
    table, radius = referee.setup.table, referee.setup.options.deployment_radius
    side, size = table.depth / 2, {"width": table.width, "depth": table.depth}
    referee.insist(TABLE_IS_THREE_BY_TWO, abs(table.width - 3 * side) <= referee.tolerance, **size)
    referee.insist(TABLE_IS_LARGE_ENOUGH, side >= SMALLEST_SQUARE, **size)
    for shard, square in HOMES.items():
        buried = table.crossed(Shape(layout.centre(table, square)), STOPS_MOVEMENT, 0.0)
        referee.insist(SHARDS_CAN_BE_REACHED, not buried, shard, *buried)
    for square in PLAYER_SQUARES:
        referee.insist(ZONE_HAS_ROOM, not is_walled_up(table, layout.centre(table, square), radius), square)
    referee.rule(SIX_SQUARES, side=side)
    referee.rule(SHARDS_IN_THE_EMPTY_SQUARES, *HOMES.values())
    referee.rule(ONE_CENTRAL_TWO_DAUGHTERS, CENTRAL, *DAUGHTERS)
    referee.emit(PiecesPlaced(tuple(marker(referee, shard, spot(referee, shard)) for shard in DAUGHTERS)))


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

    def _take(self, referee: ShardsReferee, square: Square) -> None:
        seat = referee.play.order[self.place]
        referee.rule(CHEQUERWISE, square, seat=seat)
        referee.emit(SquareTaken(seat, square))

    @staticmethod
    def _vacant(referee: ShardsReferee) -> list[Square]:
        return [square for square in PLAYER_SQUARES if square not in referee.play.squares.values()]


def undeployed(play: ShardsPlay, seat: str) -> list[FieldedUnit]:
    return [unit for unit in play.army(seat) if unit.station == "undeployed"]


def open_deployment(referee: ShardsReferee) -> bool:
    """Hand the table to the first seat that has units left to deploy, if there is one."""
    seat = next((seat for seat in referee.play.order if undeployed(referee.play, seat)), None)
    if seat is not None and (referee.state.phase, referee.state.active) != ("deployment", seat):
        referee.emit(PhaseStarted("deployment", seat))
    return seat is not None


def scouting_units(play: ShardsPlay, seat: str) -> list[FieldedUnit]:
    return [unit for unit in play.army(seat) if unit.station == "table" and scouts(play, unit)]


def deploy_unit(referee: ShardsReferee, action: DeployUnit) -> None:
    unit = own_unit(referee, action.seat, action.unit, "undeployed")
    _check_deploying(referee, action.seat)
    ways = (bool(action.to) or action.at is not None, action.aboard is not None, action.reserve is not None)
    referee.insist(base.POSITIONS_ARE_GIVEN_ONE_WAY, sum(ways) <= 1, unit.id)
    if action.aboard is not None:
        _put_aboard(referee, unit, action.aboard)
    elif action.reserve is not None:
        _hold_back(referee, unit, action.reserve)
    else:
        _place(referee, unit, arranged(referee, unit, action.to, action.at, action.facing))
    _check_half(referee, action.seat, referee.play.units[unit.id])


def deploy_army(referee: ShardsReferee, action: DeployArmy) -> None:
    _check_deploying(referee, action.seat)
    passengers = [own_unit(referee, action.seat, name, "undeployed") for name in action.aboard]
    for unit in undeployed(referee.play, action.seat):
        if unit in passengers:
            continue
        if unit.arrival == "none":
            _place(referee, unit, arranged(referee, unit, {}, None))
        else:
            _hold_back(referee, unit, unit.arrival)
    for unit in sorted(passengers, key=lambda unit: "independent_character" in unit.rules):
        _put_aboard(referee, unit, action.aboard[unit.id])
    _check_half(referee, action.seat)


def _check_deploying(referee: ShardsReferee, seat: str) -> None:
    phase = referee.state.phase
    referee.insist(base.RIGHT_PHASE, phase == "deployment", phase=phase, phases=("deployment",))
    check_moment(referee, seat, "deployment")


def _place(referee: ShardsReferee, unit: FieldedUnit, pieces: list[Piece]) -> None:
    standing, centre = shapes(pieces), layout.centre(referee.setup.table, referee.play.squares[unit.seat])
    options = referee.setup.options
    reach = max((farthest(shape, centre) for shape in standing.values()), default=None)
    inside = referee.require_length(NEAR_THE_CENTRE, reach, "at_most", options.deployment_radius, unit.id)
    if not inside and "infiltrate" in unit.rules:
        cite_reading(referee, NO_INFILTRATION, unit.id)
    points = [Shape(point) for shard in SHARDS if (point := spot(referee, shard))]
    nearest = min((between(shape, point) for shape in standing.values() for point in points), default=None)
    referee.require_length(AWAY_FROM_THE_SHARDS, nearest, "at_least", options.shard_clearance, unit.id)
    check_ground(referee, unit, standing)
    set_down(referee, unit, pieces)
    whereabouts.confine(referee, unit.models, Circle(centre, options.deployment_radius))


def _put_aboard(referee: ShardsReferee, unit: FieldedUnit, name: str) -> None:
    transport = own_unit(referee, unit.seat, name, "undeployed", "table", "reserve")
    check_room(referee, unit, transport)
    put_aboard(referee, unit, transport)


def _hold_back(referee: ShardsReferee, unit: FieldedUnit, arrival: ReserveMode) -> None:
    """The roster's own word on how a unit arrives stands for any rule that allows it."""
    if arrival == "deep_strike" and unit.arrival != arrival:
        able = all("deep_strike" in referee.play.home(model).rules for model in unit.models)
        referee.require(DEEP_STRIKE_NEEDS_THE_RULE, able, unit.id)
    if arrival == "outflank" and unit.arrival != arrival:
        referee.require(OUTFLANK_NEEDS_THE_RULE, scouts(referee.play, unit), unit.id)
    referee.rule(RESERVES, unit.id, seat=unit.seat, arrival=arrival)
    referee.emit(UnitStationed(unit.id, "reserve", arrival=arrival))


def _check_half(referee: ShardsReferee, seat: str, latest: FieldedUnit | None = None) -> None:
    """Checked whenever a unit is held back, so that a deployment which has begun can always be finished."""
    play = referee.play
    units = [unit for unit in play.units.values() if unit.seat == seat]
    present = sum(play.outermost(unit).station != "reserve" for unit in units)
    least, finished = max(1, len(units) // 2), not undeployed(play, seat)
    if latest is None or play.outermost(latest).station == "reserve" or (finished and present >= least):
        referee.require_count(HALF_THE_ARMY, present, "at_least", least, "units", total=len(units))
    if finished and len(units) % 2:
        referee.rule(ROUNDING_IS_THE_PLAYERS, seat=seat, present=present, total=len(units))
