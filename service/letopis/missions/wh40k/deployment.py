"""Setting the armies up: on the table, in transports or in reserve."""

from letopis.engine.board import Piece
from letopis.engine.events import PhaseStarted
from letopis.missions.wh40k import clauses
from letopis.missions.wh40k.actions import DeployArmy, DeployUnit
from letopis.missions.wh40k.battle import BattleReferee, FieldedUnit
from letopis.missions.wh40k.events import UnitStationed
from letopis.missions.wh40k.ground import arranged, check_ground, set_down, shapes
from letopis.missions.wh40k.hooks import Hook, cited
from letopis.missions.wh40k.orders import check_moment, own_unit
from letopis.missions.wh40k.pace import scouts
from letopis.missions.wh40k.roster import ReserveMode
from letopis.missions.wh40k.transports import check_infantry, check_room, put_aboard


def open_deployment(referee: BattleReferee) -> bool:
    """Hand the table to the first seat that has units left to deploy, if there is one."""
    seat = next((seat for seat in referee.play.order if referee.play.stationed(seat, "undeployed")), None)
    if seat is not None and (referee.state.phase, referee.state.active) != ("deployment", seat):
        referee.emit(PhaseStarted("deployment", seat))
    return seat is not None


def deploy_unit(referee: BattleReferee, action: DeployUnit) -> None:
    unit = own_unit(referee, action.seat, action.unit, "undeployed")
    _check_deploying(referee, action.seat)
    ways = (bool(action.to) or action.at is not None, action.aboard is not None, action.reserve is not None)
    referee.insist(clauses.POSITIONS_ARE_GIVEN_ONE_WAY, sum(ways) <= 1, unit.id)
    if action.aboard is not None:
        _put_aboard(referee, unit, action.aboard)
    elif action.reserve is not None:
        _hold_back(referee, unit, action.reserve)
    else:
        place(referee, unit, arranged(referee, unit, action.to, action.at, action.facing))


def deploy_army(referee: BattleReferee, action: DeployArmy) -> None:
    _check_deploying(referee, action.seat)
    passengers = [own_unit(referee, action.seat, name, "undeployed") for name in action.aboard]
    for unit in referee.play.stationed(action.seat, "undeployed"):
        if unit in passengers:
            continue
        if unit.arrival == "none":
            place(referee, unit, arranged(referee, unit, {}, None))
        else:
            _hold_back(referee, unit, unit.arrival)
    for unit in sorted(passengers, key=lambda unit: "independent_character" in unit.rules):
        _put_aboard(referee, unit, action.aboard[unit.id])


def _check_deploying(referee: BattleReferee, seat: str) -> None:
    phase = referee.state.phase
    referee.insist(clauses.RIGHT_PHASE, phase == "deployment", phase=phase, phases=("deployment",))
    check_moment(referee, seat, "deployment")


@Hook
def place(referee: BattleReferee, unit: FieldedUnit, pieces: list[Piece]) -> None:
    """Deploy a unit on the table, anywhere that it can stand."""
    check_ground(referee, unit, shapes(pieces))
    set_down(referee, unit, pieces)


def _put_aboard(referee: BattleReferee, unit: FieldedUnit, name: str) -> None:
    transport = own_unit(referee, unit.seat, name, "undeployed", "table", "reserve")
    check_room(referee, unit, transport)
    check_infantry(referee, unit)
    put_aboard(referee, unit, transport)


def _hold_back(referee: BattleReferee, unit: FieldedUnit, arrival: ReserveMode) -> None:
    """The roster's own word on how a unit arrives stands for any rule that allows it."""
    if arrival == "deep_strike" and unit.arrival != arrival:
        able = all("deep_strike" in referee.play.home(model).rules for model in unit.models)
        referee.require(cited(referee, clauses.DEEP_STRIKE_NEEDS_THE_RULE), able, unit.id)
    if arrival == "outflank" and unit.arrival != arrival:
        referee.require(cited(referee, clauses.OUTFLANK_NEEDS_THE_RULE), scouts(referee.play, unit), unit.id)
    referee.rule(cited(referee, clauses.UNIT_IS_HELD_BACK), unit.id, seat=unit.seat, arrival=arrival)
    referee.emit(UnitStationed(unit.id, "reserve", arrival=arrival))
