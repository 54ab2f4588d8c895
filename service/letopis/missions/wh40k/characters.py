"""Independent characters join units and leave them."""

from letopis.missions.wh40k import charts, clauses, whereabouts
from letopis.missions.wh40k.actions import JoinUnit, LeaveUnit
from letopis.missions.wh40k.battle import Battle, BattleReferee, FieldedUnit
from letopis.missions.wh40k.events import CharacterJoined, CharacterLeft, DeedMarked
from letopis.missions.wh40k.hooks import Hook
from letopis.missions.wh40k.orders import check_moment, check_unhindered, disengage, own_unit


def is_lone_character(play: Battle, unit: FieldedUnit) -> bool:
    alone = len(unit.models) == 1 and play.home(unit.models[0]).id == unit.id
    return alone and "independent_character" in unit.rules and not unit.is_vehicle


def can_be_joined(unit: FieldedUnit) -> bool:
    return not unit.is_vehicle and (unit.type != "monster" or unit.full_strength > 1)


def join_unit(referee: BattleReferee, action: JoinUnit) -> None:
    character, host = check_may_join(referee, action)
    check_meeting(referee, character, host, action.distance)
    attach(referee, character, host)
    if character.station == "table":
        mark_joining(referee, character, host)


def check_may_join(referee: BattleReferee, action: JoinUnit) -> tuple[FieldedUnit, FieldedUnit]:
    """Gives the character and its host."""
    play, deploying = referee.play, referee.state.phase == "deployment"
    character = own_unit(referee, action.seat, action.character, "undeployed" if deploying else "table")
    host = own_unit(referee, action.seat, action.unit, character.station)
    referee.insist(clauses.ONLY_A_CHARACTER_JOINS, is_lone_character(play, character), character.id)
    referee.insist(clauses.HOST_CAN_BE_JOINED, host is not character and not host.is_vehicle, host.id)
    referee.expect(clauses.HOST_CAN_BE_JOINED, can_be_joined(host), host.id)
    check_moment(referee, action.seat, "deployment", "movement")
    return character, host


def check_meeting(referee: BattleReferee, character: FieldedUnit, host: FieldedUnit, stated: float | None) -> None:
    """On the table, both are free to move and near enough."""
    if character.station == "table":
        check_unhindered(referee, character)
        check_unhindered(referee, host)
        gap, limit = whereabouts.gap(referee, character.models, host.models), charts.JOINING_DISTANCE
        referee.require_length(clauses.CHARACTER_IS_NEAR, gap, "at_most", limit, character.id, host.id, stated=stated)


@Hook
def attach(referee: BattleReferee, character: FieldedUnit, host: FieldedUnit) -> None:
    referee.rule(clauses.CHARACTER_JOINS, character.id, host.id, seat=host.seat)
    disengage(referee, character.id)
    referee.emit(CharacterJoined(character.id, host.id))


def mark_joining(referee: BattleReferee, character: FieldedUnit, host: FieldedUnit) -> None:
    """If neither has moved, the two move as one. Otherwise the character's move is over, as much of it as it made."""
    referee.emit(DeedMarked("joined", character.models))
    if referee.play.has_made(character, "move") or referee.play.has_made(host, "move"):
        referee.emit(DeedMarked("move", character.models), DeedMarked("joined_late", character.models))


@Hook
def check_may_leave(referee: BattleReferee, character: FieldedUnit) -> tuple[FieldedUnit, str]:
    """Gives the unit that a character has joined, and its model there."""
    play = referee.play
    host = own_unit(referee, character.seat, character.within or "", "table", "undeployed")
    [model] = (model for model in host.models if play.home(model) is character)
    check_moment(referee, character.seat, "deployment", "movement")
    check_unhindered(referee, host)
    if referee.expect(clauses.ONE_MOVE_OF_A_KIND, not play.marked(model, "move"), character.id, kind="move"):
        committed = play.marked(model, "joined")
        referee.expect(clauses.CHARACTER_LEAVES_BEFORE_THE_MOVE, not committed, character.id, host.id)
    return host, model


def leave_unit(referee: BattleReferee, action: LeaveUnit) -> None:
    character = own_unit(referee, action.seat, action.character)
    referee.insist(clauses.ONLY_A_CHARACTER_JOINS, "independent_character" in character.rules, character.id)
    own_unit(referee, action.seat, character.id, "joined")
    host, _ = check_may_leave(referee, character)
    referee.rule(clauses.CHARACTER_LEAVES, character.id, host.id, seat=host.seat)
    referee.emit(CharacterLeft(character.id, host.id))
