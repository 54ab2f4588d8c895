"""Rolls that no rule asks for. They are logged and audited like any other, and decide nothing."""

from letopis.engine import clauses
from letopis.engine.actions import RollDice
from letopis.engine.dice import Roll, roll_dice
from letopis.engine.events import DiceRolled
from letopis.engine.mission import AnyMission
from letopis.engine.referee import AnyReferee


def roll_freely(referee: AnyReferee, mission: AnyMission, action: RollDice) -> None:
    """A preview has no dice of the service's, and so shows none."""
    faces, sides, dice = action.faces, action.sides, referee.context.dice
    count, key = action.count or (len(faces) if faces else 1), referee.context.rolled_as or _next_key(referee, action)
    if faces:
        referee.insist(clauses.DICE_ARE_FROM_THE_SERVICE, referee.setup.dice != "service")
        possible = len(faces) == count and all(1 <= face <= sides for face in faces)
        referee.insist(clauses.DICE_ARE_THOSE_ASKED, possible, count=count, sides=sides, given=faces)
        roll: Roll | None = Roll(key, action.seat, "table", sides, faces)
    else:
        referee.insist(clauses.DICE_ARE_FROM_THE_TABLE, referee.setup.dice != "table")
        roll = roll_dice(dice, key, action.seat, count, sides) if dice else None
    if roll:
        referee.emit(DiceRolled(roll))
        referee.show(roll)
    clause = clauses.ROLLED_ON_THE_TABLE if faces else clauses.ROLLED_BY_THE_SERVICE
    referee.rule(clause, seat=action.seat, count=count, sides=sides)


def _next_key(referee: AnyReferee, action: RollDice) -> str:
    """A seat's free rolls are counted through each turn, so one that is undone and made again shows the same faces."""
    topic = f"G05.free:{referee.state.turn}:{action.seat}"
    return f"{topic}#{referee.state.rolls.get(topic, 0) + 1}"
