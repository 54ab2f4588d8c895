"""The referee's second layer: questions. Only a step may ask: an action's rule checks, and leaves that to its steps."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from letopis.engine.actions import Action, type_of
from letopis.engine.dice import Roll
from letopis.engine.prompts import ActionPrompt, Answer, AnyPrompt, ChoicePrompt, DicePrompt, RollPrompt, ScatterPrompt
from letopis.engine.referee.recording import Recording
from letopis.engine.rulings import Clause, Fact
from letopis.engine.state import P, S

A = TypeVar("A", bound=Action)
T = TypeVar("T", bound=str)


class Unanswered(Exception):
    """The step cannot go on until this prompt is answered."""

    def __init__(self, prompt: AnyPrompt) -> None:
        self.prompt = prompt


class Asking(Recording[S, P]):
    """Gives a step the answers that it has had, and suspends it at the first that it lacks."""

    answers: tuple[Answer, ...] = ()

    def roll(
        self, clause: Clause, seat: str, count: int, /, *subjects: str, sides: int = 6, **facts: Fact
    ) -> list[int]:
        """The faces of `count` dice. The next ruling shows them."""
        if count <= 0:
            return []
        prompt = DicePrompt(count=count, sides=sides, **self.about(clause, seat, subjects, facts))
        return list(self.throw(prompt).faces)

    def scatter(self, clause: Clause, seat: str, /, *subjects: str, **facts: Fact) -> Roll:
        """The scatter die: `hit`, and the `arrow` if the table gave it."""
        return self.throw(ScatterPrompt(**self.about(clause, seat, subjects, facts)))

    def choose(self, clause: Clause, seat: str, options: Sequence[T], /, *subjects: str, **facts: Fact) -> T:
        return self.choose_some(clause, seat, options, 1, 1, *subjects, **facts)[0]

    def choose_some(
        self, clause: Clause, seat: str, options: Sequence[T], least: int, most: int, /, *subjects: str, **facts: Fact
    ) -> list[T]:
        """From `least` to `most` of the options. Where there is no real choice, nobody is asked."""
        if least >= len(options) or (least == most and len(set(options)) == 1):
            return list(options[:least])
        prompt = ChoicePrompt(
            options=tuple(options), least=least, most=most, **self.about(clause, seat, subjects, facts)
        )
        named = {str(option): option for option in options}
        return [named[choice] for choice in self.ask(prompt).choices]

    def wait_for(
        self,
        clause: Clause,
        seat: str,
        kind: type[A],
        /,
        *subjects: str,
        choices: Mapping[str, Sequence[str]] | None = None,
        **facts: Fact,
    ) -> A:
        """An action that the seat must take now. The step checks it, and a violation refuses it."""
        prompt = self._action_prompt(kind, False, choices, self.about(clause, seat, subjects, facts))
        return msgspec.convert(self.ask(prompt).action, kind)

    def window(
        self,
        clause: Clause,
        seat: str,
        kind: type[A],
        /,
        *subjects: str,
        choices: Mapping[str, Sequence[str]] | None = None,
        **facts: Fact,
    ) -> A | None:
        """An action that the seat may take now, or None if it declines."""
        action = self.ask(self._action_prompt(kind, True, choices, self.about(clause, seat, subjects, facts))).action
        return None if action is None else msgspec.convert(action, kind)

    def about(self, clause: Clause, seat: str, subjects: tuple[str, ...], facts: dict[str, Fact]) -> dict[str, Any]:
        """The fields that every prompt has. What a withdrawn seat would owe falls to the first one still playing."""
        return {
            "key": self.topic(clause, seat, subjects),
            "seat": self.state.seats[0] if seat in self.state.withdrawn else seat,
            "clause": clause.id,
            "code": clause.code,
            "subjects": subjects,
            "facts": facts,
        }

    def topic(self, clause: Clause, seat: str, subjects: tuple[str, ...]) -> str:
        return f"{clause.key}:{self.state.turn}:{'+'.join(subjects[:3]) or seat}"

    def ask(self, prompt: AnyPrompt) -> Answer:
        for index, answer in enumerate(self.answers):
            if answer.topic == prompt.key and prompt.fits(answer):
                self.answers = self.answers[:index] + self.answers[index + 1 :]
                return answer
        # The service's dice follow from the key, so no two rolls of a game may share one.
        repeats = self.state.rolls.get(prompt.key) if isinstance(prompt, RollPrompt) else None
        raise Unanswered(replace(prompt, key=f"{prompt.key}#{repeats + 1}") if repeats else prompt)

    def throw(self, prompt: RollPrompt) -> Roll:
        """The roll for a prompt, whose key decides the service's faces. The next ruling shows it."""
        roll = self.ask(prompt).roll
        assert roll is not None, "only an answer with a roll fits a prompt for dice"
        self.show(roll)
        return roll

    def show(self, roll: Roll) -> None:
        """Has the next ruling show a roll."""
        self._dice += (roll,)

    @staticmethod
    def _action_prompt(
        kind: type[Action], optional: bool, choices: Mapping[str, Sequence[str]] | None, about: dict[str, Any]
    ) -> ActionPrompt:
        fields = {name: tuple(values) for name, values in (choices or {}).items()}
        return ActionPrompt(action=type_of(kind), optional=optional, choices=fields, **about)
