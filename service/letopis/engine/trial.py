"""Trying a rule out, so that an offer asks the rule instead of restating it."""

from collections.abc import Callable
from typing import Any, TypeVar

from letopis.engine.actions import Action
from letopis.engine.referee import Context, Impossible, Referee
from letopis.engine.rulings import Clause, Verdict
from letopis.engine.state import P, S, State

A = TypeVar("A", bound=Action)


class Trial(Referee[S, P]):
    """Writes no rulings, and stops at the first broken clause."""

    def allows(self, check: Callable[..., object], *arguments: object) -> bool:
        """Whether a check finds nothing to refuse. One trial serves any number of checks that emit no events."""
        try:
            check(self, *arguments)
        except Impossible:
            return False
        return True

    def record(self, clause: Clause, verdict: Verdict, *_: Any, **__: Any) -> str:
        if verdict in ("violated", "foul"):
            raise Impossible
        return ""


def permits(state: State[S, P], rule: Callable[[Referee[S, P], A], object], action: A) -> bool:
    """Whether a rule, or a part of one, finds nothing against an action. The steps that it plans are not run."""
    return Trial(state, Context(0), action.seat, 1).allows(rule, action)
