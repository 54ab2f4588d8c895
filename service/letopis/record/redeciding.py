"""Deciding recorded actions again, with recorded dice alone, and telling whether they come out the same."""

from collections.abc import Hashable, Iterable, Mapping

import msgspec
from msgspec.structs import replace

from letopis.engine.actions import RollDice
from letopis.engine.events import AgendaChanged, Event, PointsScored
from letopis.engine.game import Decision, decide
from letopis.engine.mission import AnyMission
from letopis.engine.referee import Context
from letopis.engine.rulings import Ruling
from letopis.engine.state import AnyState
from letopis.record.bodies import RuledAction
from letopis.record.clauses import NO_ROLL_IS_INVENTED
from letopis.record.history import keys_answered, pinned_to_its_prompt


class NeverRolled(Exception):
    """A die that the record does not hold."""


class RecordedDice:
    """The service's dice as they fell. It can give no others, so whoever decides again cannot peek at the seed."""

    def __init__(self, faces: Mapping[tuple[str, int, int], int]) -> None:
        self._faces = faces

    def __call__(self, key: str, index: int, sides: int) -> int:
        if (key, index, sides) not in self._faces:
            raise NeverRolled
        return self._faces[key, index, sides]


class Redecider:
    """Decides actions one after another from `state`, numbering their rulings as those of entry `seq`."""

    def __init__(
        self, mission: AnyMission, state: AnyState, dice: RecordedDice, waived: frozenset[str], seq: int, first: int = 1
    ) -> None:
        self.state = state
        self._mission = mission
        self._context = Context(seq, first, dice, waived=waived)

    def attempt(self, ruled: RuledAction) -> Decision:
        """What the action would lead to now. Nothing moves on."""
        action = pinned_to_its_prompt(ruled)
        rolled_as = next(keys_answered(ruled), None) if isinstance(action, RollDice) else None
        context = replace(self._context, lenient=ruled.lenient, judged=ruled.judged, rolled_as=rolled_as)
        try:
            return decide(self._mission, self.state, action, context)
        except NeverRolled:
            ruling = Ruling(f"{context.seq}.{context.first}", NO_ROLL_IS_INVENTED.id, "violated", "computed")
            return Decision(self.state, (), (replace(ruling, seat=action.seat),), refused=True)

    def keep(self, ruled: RuledAction, decision: Decision) -> RuledAction:
        """Moves on past an action that stands."""
        self.state = decision.state
        self._context = replace(self._context, first=self._context.first + len(decision.rulings))
        return replace(ruled, events=decision.events, rulings=decision.rulings)


def gist_of(ruling: Ruling) -> Hashable:
    """What a ruling decides, apart from its number and from the limits and options that it was decided under."""
    found = [(each.subject, each.value, each.holds) for each in ruling.measurements]
    return msgspec.json.encode((replace(ruling, id="", cause=None, options={}, measurements=()), found))


def has_the_same_effect(was: RuledAction, now: Decision) -> bool:
    same_rulings = list(map(gist_of, was.rulings)) == list(map(gist_of, now.rulings))
    return same_rulings and _effects(was.events) == _effects(now.events)


def _effects(events: Iterable[Event]) -> list[object]:
    """The events without the ids of rulings, which change whenever an action is decided again."""
    effects: list[object] = []
    for event in events:
        if isinstance(event, AgendaChanged):
            effects.append(event.prompt)
        else:
            effects.append(replace(event, ruling="") if isinstance(event, PointsScored) else event)
    return effects
