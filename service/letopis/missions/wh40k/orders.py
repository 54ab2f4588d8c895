"""The checks that nearly every action opens with: whose unit, where, and when."""

from collections.abc import Iterable

from letopis.engine.rulings import Clause
from letopis.missions.wh40k import clauses
from letopis.missions.wh40k.actions import Obstacle
from letopis.missions.wh40k.battle import BattleReferee, FieldedUnit, Station
from letopis.missions.wh40k.events import CombatsChanged

PLAYER_PHASES = ("movement", "shooting", "assault")


def named_unit(referee: BattleReferee, name: str, *stations: Station) -> FieldedUnit:
    """The unit that an action names, which must be at one of the stations if any are given."""
    if name not in referee.play.units and name in referee.play.models:
        raise referee.impossible(clauses.UNIT_IS_NOT_A_MODEL, name, referee.play.unit_of(name).id)
    referee.insist(clauses.UNIT_EXISTS, name in referee.play.units, name)
    unit = referee.play.units[name]
    referee.insist(clauses.UNIT_IS_IN_PLACE, not stations or unit.station in stations, name, station=unit.station)
    if stations and unit.station == "embarked":
        # Passengers are not in the battle until their transport is.
        station = referee.play.outermost(unit).station
        referee.insist(clauses.UNIT_IS_IN_PLACE, station == "table", name, station=station)
    return unit


def unit_of_model(referee: BattleReferee, name: str) -> FieldedUnit:
    """The unit of the model that an action names."""
    play = referee.play
    if name not in play.models and name in play.units:
        raise referee.impossible(clauses.MODEL_IS_NOT_A_UNIT, name, models=play.units[name].models)
    referee.insist(clauses.UNIT_EXISTS, name in play.models, name)
    return play.unit_of(name)


def own_unit(referee: BattleReferee, seat: str, name: str, *stations: Station) -> FieldedUnit:
    unit = named_unit(referee, name, *stations)
    referee.insist(clauses.UNIT_IS_OWN, unit.seat == seat, name, owner=unit.seat)
    return unit


def enemy_unit(referee: BattleReferee, seat: str, name: str) -> FieldedUnit:
    unit = named_unit(referee, name, "table")
    referee.insist(clauses.UNIT_IS_AN_ENEMY, unit.seat != seat, name)
    return unit


def check_members(referee: BattleReferee, unit: FieldedUnit, models: Iterable[str]) -> None:
    for model in models:
        referee.insist(clauses.MODEL_IS_OF_THE_UNIT, model in unit.models, model, unit.id)


def check_moment(referee: BattleReferee, seat: str | None, *phases: str) -> None:
    """It is one of these phases and, unless `seat` is None, that seat's turn."""
    state = referee.state
    referee.expect(clauses.OWN_TURN, seat in (None, state.active), active=state.active or ())
    referee.expect(clauses.RIGHT_PHASE, state.phase in phases, phase=state.phase, phases=phases)


def check_party(referee: BattleReferee, seat: str, unit: FieldedUnit) -> None:
    parties = referee.play.parties(unit, referee.state.active)
    referee.expect(clauses.REPORT_IS_FROM_A_PARTY, seat in parties, unit.id, parties=parties)


def check_unhindered(referee: BattleReferee, unit: FieldedUnit) -> None:
    hindrance = referee.play.hindrance(unit)
    referee.expect(clauses.UNIT_IS_FREE_TO_ACT, hindrance is None, unit.id, hindrance=hindrance or ())


def excuse(referee: BattleReferee, clause: Clause, unit: str, obstacle: Obstacle) -> None:
    """A shortfall stands on its owner's word, which an opponent may dispute."""
    referee.report(Clause(clause.id, "obstacle", clause.options), unit, obstacle=obstacle)


def engage(referee: BattleReferee, *units: str) -> None:
    """Make one close combat of these units and of all that they are fighting."""
    combats = referee.play.combats
    merged = dict.fromkeys([*(unit for combat in combats if set(combat) & set(units) for unit in combat), *units])
    referee.emit(CombatsChanged((*(combat for combat in combats if combat[0] not in merged), tuple(merged))))


def disengage(referee: BattleReferee, *units: str) -> None:
    """Take units out of their close combats, and end those that have one side left."""
    play = referee.play
    left = (tuple(unit for unit in combat if unit not in units) for combat in play.combats)
    combats = tuple(combat for combat in left if len({play.units[unit].seat for unit in combat}) > 1)
    if combats != play.combats:
        referee.emit(CombatsChanged(combats))
