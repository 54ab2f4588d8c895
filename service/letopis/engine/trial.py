"""Trying a rule out, so that an offer or a placement asks the rule instead of restating it."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from letopis.engine.actions import Action, ReportScatter
from letopis.engine.game import decide
from letopis.engine.mission import AnyMission
from letopis.engine.prompts import ScatterPrompt
from letopis.engine.referee import Context, Impossible, Referee
from letopis.engine.rulings import Clause, Ruling, Verdict
from letopis.engine.state import AnyState, P, S, State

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


class Rehearsal(NamedTuple):
    """What speaks against an action, and the `state` that it would lead to if it stood even so."""

    faults: tuple[Ruling, ...]
    state: AnyState


def rehearse(mission: AnyMission, state: AnyState, action: Action) -> Rehearsal:
    """Decide a whole action, steps and all, as far as its first question. Its rulings are those of an entry 0.

    The faults are the clauses that it breaks or else, if it is to scatter, the mishaps that even a Hit would bring.
    """
    decision = decide(mission, state, action, Context(0, lenient=True))
    after, rulings = decision.state, decision.rulings
    faults = tuple(replace(each, verdict="violated") for each in rulings if each.verdict in ("violated", "foul"))
    if not faults and state.prompt != after.prompt and isinstance(after.prompt, ScatterPrompt):
        by_hand = replace(after, setup=replace(after.setup, dice="either"))
        landing = decide(mission, by_hand, ReportScatter(seat=after.prompt.seat, hit=True), Context(0, lenient=True))
        mishaps = {(clause.id, clause.code, "met") for clause in mission.mishaps}
        faults = tuple(each for each in landing.rulings if (each.clause, each.code, each.verdict) in mishaps)
    return Rehearsal(faults, after)
