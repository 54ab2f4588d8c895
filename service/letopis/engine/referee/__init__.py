"""The referee, which every rule is written against, and the steps that it takes by itself.

It is one object. Its verbs are kept in three layers, each a base class that knows only the one before it: `recording`
writes rulings and events, `asking` adds dice and questions, and `measuring` adds geometry.
"""

from typing import Any

from letopis.engine.referee.asking import Unanswered
from letopis.engine.referee.lengths import Length, judge
from letopis.engine.referee.measuring import Measuring, Place
from letopis.engine.referee.recording import Context, Impossible
from letopis.engine.state import P, S, State
from letopis.engine.values import Value

__all__ = ["AnyReferee", "Context", "Impossible", "Length", "Place", "Referee", "Step", "Unanswered", "judge"]


class Step(Value, frozen=True, omit_defaults=True, tag_field="step"):
    """Something that the referee does by itself, when the agenda reaches it.

    A step that asks for an answer is run again from its start once the answer is in, and its events take effect
    only when it reaches its end. So it reads as straight-line code, and the agenda stays plain data.
    """

    def run(self, referee: "AnyReferee") -> None:
        """Do it, if its precondition still holds."""

    def skip(self, referee: "AnyReferee") -> None:
        """Whatever must happen even so, when a judge waives a roll or an action that this step waits for."""


class Referee(Measuring[S, P]):
    """Decides one run of an action's rule or of a step, and collects the steps that are to follow it."""

    def __init__(self, state: State[S, P], context: Context, seat: str | None, first: int) -> None:
        super().__init__(state, context, seat, first)
        self.steps: list[tuple[Step, str | None]] = []

    def then(self, *steps: Step) -> None:
        """Put consequences of the latest ruling at the front of the agenda, in the order that they are given."""
        self.steps += [(step, self._latest) for step in steps]

    def plan(self, *steps: Step) -> None:
        """Like `then`, for steps that are simply due and have no cause."""
        self.steps += [(step, None) for step in steps]


AnyReferee = Referee[Any, Any]
