"""The named points at which a mission changes the base game.

A function marked `@Hook` is the base game's own rule. A mission puts another in its place for the games whose state is
of its own type, and may call the `usual` one from it:

    @fall_back.override(RelicPlay)
    def leave_the_relic(referee, unit, ...):
        drop_relic(referee, unit)
        fall_back.usual(referee, unit, ...)

Those that several rules call are here. Each of the others stands among the rules of its subject.
"""

from collections.abc import Callable
from functools import singledispatch
from typing import Any, Concatenate, Generic, Literal, ParamSpec, TypeVar

from letopis.engine.referee import Referee
from letopis.engine.rulings import Clause, Fact
from letopis.engine.table import Edge
from letopis.missions.wh40k.battle import Battle, BattleReferee, FieldedUnit

Game = TypeVar("Game", bound=BattleReferee | Battle)
Rest = ParamSpec("Rest")
Result = TypeVar("Result")

Deed = Literal["run", "shoot", "consolidate", "sweep"]


class Hook(Generic[Game, Rest, Result]):
    """A function of the referee, or of the battle, that is chosen by the type of the battle."""

    def __init__(self, usual: Callable[Concatenate[Game, Rest], Result]) -> None:
        self.usual, self._rules = usual, singledispatch(usual)

    def __call__(self, game: Game, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Result:
        return self._rules.dispatch(type(game.play if isinstance(game, Referee) else game))(game, *args, **kwargs)

    def override(self, play: type[Battle]) -> Callable[[Callable[Concatenate[Any, Rest], Result]], object]:
        return self._rules.register(play)


@Hook
def cited(referee: BattleReferee, clause: Clause) -> Clause:
    """What a ruling cites for a rule that missions tend to restate in a clause of their own."""
    return clause


@Hook
def check_deed(referee: BattleReferee, unit: FieldedUnit, deed: Deed) -> bool:
    """Rules on any ban that the mission has put on a unit. False if there is one."""
    return True


@Hook
def roll_for(
    referee: BattleReferee, clause: Clause, unit: FieldedUnit, count: int, /, *subjects: str, **facts: Fact
) -> list[int]:
    """Dice that a unit's owner rolls for it."""
    return referee.roll(clause, unit.seat, count, unit.id, *subjects, sides=6, **facts)


@Hook
def after_harm(referee: BattleReferee) -> None:
    """Plans whatever follows from the casualties of the steps just planned."""


@Hook
def home_edge(referee: BattleReferee, seat: str) -> Edge:
    """The long edge that a seat's reserves come from and its broken units run to."""
    return "north" if list(referee.state.score).index(seat) % 2 else "south"
