"""The actions that every mission shares: answers to prompts, and what is done to the game rather than in it."""

from collections.abc import Callable
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.slips import GameResult
from letopis.engine.state import AnyState
from letopis.engine.values import Count, Degrees, Id, Name, Point, Text, Value

Authority = Literal["seat", "table", "judge"]
"""Who may post an action: the seat itself; whoever keeps the whole table's record; or only a judge."""

Choices = Annotated[tuple[Name, ...], Meta(max_length=1000)]
GREATEST_ANSWER = 100_000
"""Room for the cost of an army."""

MOST_DICE = 200

Points = Annotated[int, Meta(ge=-1000, le=1000)]


class Action(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    """What a seat does or reports. `note` is free text for the record, which no rule reads."""

    authority: ClassVar[Authority] = "seat"
    impersonal: ClassVar[bool] = False
    """Whether it is no seat's doing, so that its `seat` may be any, and its entry names no actor."""

    seat: Id
    note: Text | None = None
    """Free text. An entry holds its digest, and the words are in `texts`."""

    @property
    def type(self) -> str:
        return type_of(type(self))

    @property
    def actor(self) -> str | None:
        return None if self.impersonal else self.seat

    def with_words(self, swap: Callable[[str], str | None]) -> Self:
        """The action with a person's own words swapped for their digest, or left out."""
        return self if self.note is None else replace(self, note=swap(self.note))

    def concealed(self, state: AnyState, salt: Callable[[str], str]) -> Self:
        """The action as it may be decided and logged: a secret gives way to its commitment, or a reveal gains its salt.

        `salt` gives the same unguessable text whenever this seat of this game asks with the same label.
        """
        return self


def type_of(kind: type[Action]) -> str:
    return str(kind.__struct_config__.tag)


class Reply(Action, frozen=True, kw_only=True):
    """An answer to the pending prompt. If it names a `prompt` key, it is refused as an answer to any other."""

    prompt: Annotated[str, Meta(max_length=400, pattern=r"^[^\x00-\x1f]*$")] | None = None
    """The `key` of the prompt that it answers. If given, it cannot answer any other by mistake."""


class ReportRoll(Reply, frozen=True, tag="roll"):
    """Report dice rolled on the table, a face for each die."""

    faces: Annotated[tuple[Count, ...], Meta(max_length=1000)]
    """What each die shows."""


class ReportScatter(Reply, frozen=True, tag="scatter"):
    """Report the scatter die. Without the `arrow`, whatever it moves has no known position afterwards."""

    hit: bool = False
    """Whether the scatter die shows a Hit."""
    arrow: Degrees | None = None


class RequestRoll(Reply, frozen=True, tag="request_roll"):
    """Have the service roll what is asked or, with `all`, everything that is due up to the next real choice."""

    all: bool = False
    """Rolls everything that is due, up to the next real choice."""


class Choose(Reply, frozen=True, tag="choose"):
    """Make the choice that is asked."""

    choices: Choices
    """Some of the prompt's `options`."""


class Attest(Reply, frozen=True, tag="attest"):
    """Say how things stand on the table: yes or no in `holds`, a distance or count in `number`, or `choices`."""

    holds: bool | None = None
    """The answer to a `yes_no` prompt."""
    number: Annotated[float, Meta(ge=0, le=GREATEST_ANSWER)] | None = None
    """The distance in inches, or the count."""
    choices: Choices | None = None
    """The options of a `which` prompt that it is true of."""


class Decline(Reply, frozen=True, tag="decline"):
    """Let an optional reaction or choice go by.

    In `record` mode it also says that the table left out a roll or an action that is owed, which stands as a foul,
    or that it cannot answer a question, which is noted.
    """


class RollDice(Action, frozen=True, tag="roll_dice"):
    """Log a roll that the referee has not asked for, such as to hit or to wound. It changes nothing in the game.

    Give the `faces` that were rolled on the table, or a `count` of dice for the service to roll.
    """

    label: Name | None = None
    """What it is for. An entry holds its digest, and the words are in `texts`."""
    faces: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=MOST_DICE)] | None = None
    """What each die shows."""
    count: Annotated[int, Meta(ge=1, le=MOST_DICE)] | None = None
    """How many dice. One, if neither this nor `faces` is given."""
    sides: Annotated[int, Meta(ge=2, le=1000)] = 6
    """How many sides each die has."""

    def with_words(self, swap: Callable[[str], str | None]) -> Self:
        return replace(super().with_words(swap), label=self.label and swap(self.label))


class SetBoard(Action, frozen=True, tag="set_board"):
    """The table now stands like this. Pieces left out stay as they are, and null forgets a position."""

    pieces: Annotated[dict[Id, Point | None], Meta(max_length=1100)]
    """By piece, where it stands, or null to forget that."""
    facing: Annotated[dict[Id, Degrees], Meta(max_length=1100)] = {}
    """By piece, its bearing in degrees clockwise from north."""


class Concede(Action, frozen=True, tag="concede"):
    """Give the game up. At a table of three the other two play on."""


class Forfeit(Action, frozen=True, tag="forfeit"):
    """The seat loses by forfeit. At a table of three the other two play on."""

    authority: ClassVar[Authority] = "table"


class CallTime(Action, frozen=True, tag="call_time"):
    """Time is up: score the game as it stands."""

    authority: ClassVar[Authority] = "table"


class Abandon(Action, frozen=True, tag="abandon"):
    """End the game with no winner."""

    authority: ClassVar[Authority] = "table"


class EnterResult(Action, frozen=True, tag="enter_result"):
    """End the game with a result that was not refereed here. Seats are placed by `score`, below any named `winner`."""

    authority: ClassVar[Authority] = "table"

    score: Annotated[dict[Id, Points], Meta(max_length=8)]
    """Points by seat."""
    winner: Id | None = None
    """The seat that wins, whatever the score."""


class EnterSlip(Action, frozen=True, tag="enter_slip"):
    """End the game, or change its result, as an official's slip says. A tournament's `POST .../results` posts this."""

    authority: ClassVar[Authority] = "judge"
    impersonal: ClassVar[bool] = True

    result: GameResult
    over: GameResult | None = None
    """How the game stood when the slip was typed. The service fills it in."""

    def concealed(self, state: AnyState, salt: Callable[[str], str]) -> Self:
        return replace(self, over=state.result)


class CallOff(Action, frozen=True, tag="call_off"):
    """Abandon the game because its round is cancelled. A tournament's `DELETE .../rounds/{round}` posts this."""

    authority: ClassVar[Authority] = "judge"
    impersonal: ClassVar[bool] = True

    round: Count


class AdjustScore(Action, frozen=True, tag="adjust_score"):
    """Add points to the seat's score, or take them away."""

    authority: ClassVar[Authority] = "judge"

    points: Points
    """The change in the score. It is negative for a loss."""


class WaiveClause(Action, frozen=True, tag="waive_clause"):
    """Let the seat break a clause, `once` or for the rest of the game."""

    authority: ClassVar[Authority] = "judge"

    clause: Id
    once: bool = True
    """Whether it serves one action, rather than the rest of the game."""


class WaivePrompt(Action, frozen=True, tag="waive_prompt"):
    """Go on without the answer that the seat owes."""

    authority: ClassVar[Authority] = "judge"
