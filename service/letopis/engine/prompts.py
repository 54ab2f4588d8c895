"""What the referee can ask of a seat. A prompt blocks play until its owner answers or a judge waives it."""

from typing import Any

from msgspec.structs import replace

from letopis.engine.dice import Roll
from letopis.engine.rulings import Fact, Origin
from letopis.engine.values import Value


class Answer(Value, frozen=True, omit_defaults=True):
    """What a waiting step has been told. `topic` is the prompt's key without its repeat number."""

    topic: str
    """The prompt's key without its repeat number."""
    origin: Origin
    roll: Roll | None = None
    choices: tuple[str, ...] = ()
    """What was chosen or named."""
    holds: bool | None = None
    """The yes or no."""
    number: float | None = None
    """The distance or the count."""
    action: dict[str, Any] | None = None
    """The action that answered."""


class Prompt(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    """`key` is made of clause, turn and subject, so that an answer still fits after a correction."""

    key: str
    """Names the prompt by its clause, turn and subject."""
    seat: str
    clause: str
    code: str = ""
    """Which of the clause's wordings applies."""
    subjects: tuple[str, ...] = ()
    """The ids of the pieces or units concerned."""
    facts: dict[str, Fact] = {}
    """The values that the wording quotes."""

    @property
    def topic(self) -> str:
        return self.key.partition("#")[0]

    @property
    def answers(self) -> tuple[str, ...]:
        """The types of action that answer it."""
        return ("attest",)

    def fits(self, answer: Answer) -> bool:
        """Whether an answer given earlier still serves: setting the board can change the question."""
        return True


class DicePrompt(Prompt, frozen=True, kw_only=True, tag="dice"):
    """Roll `count` dice. Answer with `roll`, or with `request_roll` to have the service roll them."""

    count: int
    """How many dice."""
    sides: int
    """How many sides each die has."""

    @property
    def answers(self) -> tuple[str, ...]:
        return "roll", "request_roll"

    def fits(self, answer: Answer) -> bool:
        return answer.roll is not None and len(answer.roll.faces) == self.count


class ScatterPrompt(Prompt, frozen=True, kw_only=True, tag="scatter"):
    """Roll the scatter die. Answer with `scatter`, or with `request_roll`."""

    @property
    def answers(self) -> tuple[str, ...]:
        return "scatter", "request_roll"

    def fits(self, answer: Answer) -> bool:
        return answer.roll is not None and answer.roll.hit is not None


class OptionsPrompt(Prompt, frozen=True, kw_only=True):
    """Name from `least` to `most` of the options. One that is listed twice may be named twice."""

    options: tuple[str, ...]
    """What may go in `choices`."""
    least: int
    """The fewest to name."""
    most: int
    """The most to name."""

    def fits(self, answer: Answer) -> bool:
        named = answer.choices
        return self.least <= len(named) <= self.most and all(named.count(x) <= self.options.count(x) for x in named)


class ChoicePrompt(OptionsPrompt, frozen=True, kw_only=True, tag="choice"):
    """A player's own choice of `least` to `most` options. Answer with `choose`, or with `decline` for none."""

    @property
    def answers(self) -> tuple[str, ...]:
        return ("choose",) if self.least else ("choose", "decline")


class WhichPrompt(OptionsPrompt, frozen=True, kw_only=True, tag="which"):
    """Which of the options is it true of, on the table? Answer with `attest` and `choices`.

    The `known` ones count whether or not the answer names them.
    """

    known: tuple[str, ...] = ()
    """Those that the log shows it to be true of."""

    def fits(self, answer: Answer) -> bool:
        return super().fits(replace(answer, choices=tuple(name for name in answer.choices if name not in self.known)))


class YesNoPrompt(Prompt, frozen=True, kw_only=True, tag="yes_no"):
    """Is it so, on the table? Answer with `attest` and `holds` or, if it has a `limit`, the distance as `number`."""

    limit: float | None = None
    """The distance in question, in inches."""


class NumberPrompt(Prompt, frozen=True, kw_only=True, tag="number"):
    """How many, on the table? Answer with `attest` and a whole `number` from `least` to `most`."""

    most: int
    """The highest answer."""
    least: int = 0
    """The lowest answer."""

    def fits(self, answer: Answer) -> bool:
        return answer.number is not None and answer.number.is_integer() and self.least <= answer.number <= self.most


class ActionPrompt(Prompt, frozen=True, kw_only=True, tag="action"):
    """Post an action of the type `action`, whose fields take the given `choices`. If `optional`, or `decline`."""

    action: str
    """The `type` of the action that answers."""
    optional: bool
    """Whether `decline` answers too."""
    choices: dict[str, tuple[str, ...]] = {}
    """By field of the action, the values that it may take."""

    @property
    def answers(self) -> tuple[str, ...]:
        return (self.action, "decline") if self.optional else (self.action,)


RollPrompt = DicePrompt | ScatterPrompt
AnyPrompt = RollPrompt | ChoicePrompt | WhichPrompt | YesNoPrompt | NumberPrompt | ActionPrompt
