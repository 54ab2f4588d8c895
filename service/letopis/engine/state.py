"""A game's set-up and its state at one moment. Both are plain data, and neither is ever changed in place."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from msgspec import UNSET, Meta, UnsetType, ValidationError, convert, field, to_builtins
from msgspec.structs import replace

from letopis.engine.board import Board
from letopis.engine.mends import CONTACT_IS_NOT_LEEWAY
from letopis.engine.options import Options
from letopis.engine.prompts import Answer, AnyPrompt
from letopis.engine.revisions import Mend
from letopis.engine.slips import GameResult, Slip, SlipAgreement, shifted, whole
from letopis.engine.table import Table
from letopis.engine.values import ExternalId, Id, Invalid, Name, Value

Mode = Literal["enforce", "record"]
DiceRule = Literal["either", "table", "service"]
RulesRevision = Annotated[
    int, Meta(ge=1, le=1000, description="A revision of the mission's rules. Left out, it is the newest.")
]
Reason = Literal["points", "objective", "concession", "forfeit", "time", "abandonment", "result"]


class Entrant(Value, frozen=True):
    """A seat at the table, and the name of the person in it."""

    seat: Id
    player: Name | None = None
    """The player's name. An entry holds its digest."""


class Setup(Value, frozen=True, kw_only=True, tag_field="mission"):
    """What is declared once. A mission's set-up narrows `seats` and `options`, and gives them its defaults."""

    seats: tuple[Entrant, ...] = ()
    options: Options = field(default_factory=Options)
    table: Table = field(default_factory=Table)
    mode: Mode = "enforce"
    """Whether an illegal action is refused, or kept as a foul."""
    dice: DiceRule = "either"
    """Who may roll the dice."""
    public: bool = False
    """Whether anyone may read the game without a token."""
    rules_revision: RulesRevision | UnsetType = UNSET
    title: Name | UnsetType = UNSET
    """What the game is called, in place of its mission's name. An entry holds its digest."""
    external_id: ExternalId | UnsetType = UNSET

    @property
    def mission(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def mission_id(self) -> str:
        """What people call the mission by. For one from a file, that is the file's id and not the tag."""
        return self.mission

    @property
    def own_options(self) -> Mapping[str, int | bool]:
        """The options that the set-up declares for itself. Requests and views have them among `options`."""
        return {}

    def with_options(self, changes: Mapping[str, Any]) -> Self:
        """The set-up with these options changed, not yet prepared. Raises `Invalid`."""
        try:
            return replace(self, options=convert(to_builtins(self.options) | dict(changes), type(self.options)))
        except ValidationError as error:
            raise Invalid.of(error, "options.") from None


class Outcome(Value, frozen=True, omit_defaults=True):
    """How a game ended, and under which clause. `winner` is null in a draw; seats that tie share a place.

    `forfeited` names the seats that forfeited, since at a table of three the others may have played to the end.
    """

    winner: str | None
    """The winning seat, or null."""
    reason: Reason
    """How the game ended."""
    placing: dict[str, int]
    """By seat, its place from 1."""
    clause: str
    forfeited: tuple[str, ...] = ()
    """The seats that forfeited."""
    exact_score: dict[str, float] = {}
    """The points by seat, if a slip gave any that are not whole. The game's `score` has them rounded."""
    slip: SlipAgreement | None = None
    called_off: bool = False
    """Whether it was abandoned because its round was cancelled."""


class Waiver(Value, frozen=True):
    """A judge's leave for a seat to break a clause, `once` or for the rest of the game."""

    seat: str
    clause: str
    once: bool
    """Whether it serves one action, rather than the rest of the game."""


class Task(Value, frozen=True, omit_defaults=True):
    """A step waiting on the agenda, with the answers that it has had and the rulings that it has published.

    The names and arguments of steps belong to a revision of the rules, not to the API.
    """

    step: str
    """The step's name."""
    args: dict[str, Any] = {}
    """The step's arguments."""
    cause: str | None = None
    """The id of the ruling that led to it."""
    answers: tuple[Answer, ...] = ()
    """What it has been told so far."""
    published: tuple[tuple[str, str], ...] = ()
    """A signature and an id for each ruling that it has made."""


S = TypeVar("S", bound=Setup, covariant=True)
P = TypeVar("P", covariant=True)


class State(Value, Generic[S, P], frozen=True):
    """A game at one moment. `play` is the mission's own part; turn 0 is the set-up.

    The first task of the `agenda` is waiting for the answer to `prompt`. `rolls` counts this turn's rolls by topic.
    """

    setup: S
    play: P
    score: dict[str, int]
    rules_revision: int
    board: Board = {}
    turn: int = 0
    phase: str = "setup"
    active: str | None = None
    agenda: tuple[Task, ...] = ()
    prompt: AnyPrompt | None = None
    rolls: dict[str, int] = {}
    waivers: tuple[Waiver, ...] = ()
    withdrawn: tuple[str, ...] = ()
    forfeited: tuple[str, ...] = ()
    outcome: Outcome | None = None
    slip: Slip | None = None

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats still in the game, in the order of the set-up."""
        return tuple(seat for seat in self.score if seat not in self.withdrawn)

    @property
    def exact_score(self) -> dict[str, float]:
        """The score with the fractions that a slip gave it."""
        typed = self.slip.result.score if self.slip else dict.fromkeys(self.score, 0.0)
        return {seat: shifted(typed[seat], points - whole(typed[seat])) for seat, points in self.score.items()}

    @property
    def result(self) -> GameResult:
        """How the game stands, in the terms of a slip."""
        if (outcome := self.outcome) is None:
            return GameResult(self.exact_score)
        forfeited = tuple(seat for seat in self.score if seat in outcome.forfeited)
        return GameResult(self.exact_score, outcome.placing, forfeited, outcome.reason == "abandonment")

    @property
    def recorded(self) -> GameResult | None:
        """What the game itself has recorded, apart from any slip."""
        if self.slip:
            return self.slip.recorded
        return self.result if self.outcome or any(self.score.values()) else None

    @property
    def contact(self) -> float:
        """The widest gap across which two models touch."""
        options = self.setup.options
        return options.contact if self.has(CONTACT_IS_NOT_LEEWAY) else options.tolerance

    def has(self, mend: Mend) -> bool:
        """Whether the game's revision of the rules has this mend."""
        return self.rules_revision >= mend.revision


AnyState = State[Any, Any]
