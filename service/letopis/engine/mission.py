"""What the engine needs from a mission."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from msgspec import structs
from msgspec.structs import asdict, fields

from letopis.engine.actions import Action, type_of
from letopis.engine.board import Piece, Zone
from letopis.engine.controls import ActionControl, FieldRoles
from letopis.engine.display import Display, display_of_board
from letopis.engine.events import Event
from letopis.engine.naming import Named, figure_names, player_names
from letopis.engine.options import Options
from letopis.engine.order import LoggedMove, seats_going
from letopis.engine.referee import Referee, Step
from letopis.engine.revisions import Mend, mends_of
from letopis.engine.rulings import Clause, Remark
from letopis.engine.state import AnyState, P, S, Setup, State
from letopis.engine.values import Language, Point, Value
from letopis.engine.words import Words, texts

K = TypeVar("K")


class Offer(Value, frozen=True, omit_defaults=True):
    """A type of action that a seat may take now. `choices` gives the values that its fields of ids may hold."""

    type: str
    """The action's `type`."""
    choices: dict[str, tuple[str, ...]] = {}
    """By field of the action, the values that it may take."""


def offer(kind: type[Action], /, **choices: Sequence[str]) -> Offer:
    return Offer(type_of(kind), {name: tuple(values) for name, values in choices.items()})


def narrowed(offers: Sequence[Offer], kind: type[Action], /, **wanted: Sequence[str]) -> list[Offer]:
    """The offers of a type with only the `wanted` values in these fields, unless that leaves one of them empty."""
    found = []
    for each in offers:
        if each.type == type_of(kind):
            kept = {name: tuple(id for id in ids if id in each.choices.get(name, ids)) for name, ids in wanted.items()}
            found += [Offer(each.type, each.choices | kept)] * all(kept.values())
    return found


def places(merit: Mapping[str, Any]) -> dict[str, int]:
    """Each seat's place, the greatest merit first. Seats that tie share a place."""
    return {seat: 1 + sum(other > own for other in merit.values()) for seat, own in merit.items()}


def placing_by_score(state: AnyState) -> dict[str, int]:
    return places(state.score)


def _nothing(*_: object) -> Any:
    return ()


@dataclass(frozen=True, eq=False)
class Mission(Generic[S, P]):
    """A mission's rules. A change to what `decide` returns is a `Mend`, which makes a new revision."""

    revision: int
    """As declared, the revision that the mission first came with. `revisions` gives it under each later one."""
    packages: tuple[str, ...]
    """Where its events, steps, mends and texts are: its own package, then its base game's."""
    setup: type[S]
    prepare: Callable[[S], S]
    """Resolves a set-up's defaults, or raises `Invalid`. A prepared set-up comes back unchanged."""
    play: Callable[[S], P]
    """The mission's part of the state before anything has happened."""
    begin: Callable[[Referee[S, P]], None]
    """Checks the table and plans the first steps."""
    rules: Mapping[type[Action], Callable[[Referee[S, P], Any], object]]
    """The rule for each action. For one that only answers a prompt, it says why it cannot be taken otherwise."""
    offers: Callable[[State[S, P], str], Sequence[Offer]]
    """What a seat may do while nothing is being asked."""
    view: Callable[[State[S, P]], Value]
    """The mission's part of the game as the API shows it."""
    summary: Callable[[State[S, P]], Sequence[Remark]]
    """Who holds what, for a game that has no positions to draw."""
    zones: Callable[[State[S, P]], Sequence[Zone]]
    duties: Callable[[State[S, P]], Sequence[Remark]] = _nothing
    """What must be done before the phase ends."""
    ways_to_meet: Callable[[State[S, P], Remark, Sequence[Offer]], Sequence[Offer]] = _nothing
    """Those of a seat's offers that would go toward one of its duties, cut down to the ids that it concerns."""
    review: Callable[[Referee[S, P]], None] = _nothing
    """Looks for consequences once the board has been set."""
    conclude: Callable[[Referee[S, P]], None] = _nothing
    """Awards the points that come at the end, when time, a concession or a forfeit brings it early."""
    overtime: Callable[[Referee[S, P]], bool] = _nothing
    """When time is called: whether it takes the ending over, having questions to ask before it can score."""
    placing: Callable[[State[S, P]], dict[str, int]] = placing_by_score
    """The places if the game were decided on points now."""
    going: Callable[[Sequence[str], Iterable[LoggedMove]], Iterable[str]] = seats_going
    """Of these seats, who went in these moves, in order. The statistics take the order of play from it."""
    withdraw: Callable[[Referee[S, P], str], None] = _nothing
    """Takes a seat's army off a table at which the others play on."""
    display: Callable[[State[S, P]], Display] = display_of_board
    """What the picture and the pages show. They never read `view`."""
    controls: tuple[ActionControl, ...] = ()
    """In the order of their buttons. If none that has a button is on offer, every action on offer gets one."""
    field_roles: FieldRoles = field(default_factory=FieldRoles)
    formation: Callable[[State[S, P], str, Point], Sequence[Piece]] = _nothing
    """A unit's pieces as an action sets them down `at` a point, whether or not it may. For the placement search."""
    with_only: Callable[[State[S, P], str, Collection[str]], State[S, P]] = lambda state, unit, models: state
    """The state as if a unit had only these models, so that the search can have the rules judge a part of it."""
    mishaps: tuple[Clause, ...] = ()
    """The findings of a scatter's landing that the search keeps clear of, though no rule forbids them."""
    seats: tuple[str, ...] = ("red", "blue")
    """The usual names of the seats, as many as may play."""
    fewest_seats: int = 2
    has_board: bool = True
    refereed: bool = True
    """False if it rolls and checks nothing. Its forms then ask for a title, and not for dice, fouls or options."""
    roster: type[Value] | None = None
    """The type of roster that its seats take, if they take any."""
    base_numbers: Callable[[S | None], Mapping[str, float]] = lambda setup: {}
    """What its texts may name beside the options: the numbers of a set-up's base game, or else the usual ones."""
    restated: Mapping[Clause, Clause] = field(default_factory=dict)
    """By clause of its base game, its own that is cited instead. Rulings under that one are worded the same."""
    reword: Callable[[Words, S], Words] | None = None
    """Adds the texts that a game's set-up brings with it."""
    tallies: Callable[[State[S, P]], dict[str, dict[str, int]]] = lambda state: {}
    """By name and then by seat, numbers beside the score that a tournament may count."""

    @property
    def id(self) -> str:
        return str(self.setup.__struct_config__.tag)

    @cached_property
    def mends(self) -> tuple[Mend, ...]:
        """Those of its packages and of the engine, whichever revision has them. The first of a name stands."""
        found: dict[str, Mend] = {}
        for mend in (mend for package in (*self.packages, "letopis.engine") for mend in mends_of(package)):
            found.setdefault(mend.name, mend)
        return tuple(found.values())

    def revisions(self) -> dict[int, "Mission[S, P]"]:
        """The mission under this revision and each later one, oldest first."""
        numbers = {self.revision, *(mend.revision for mend in self.mends if mend.revision > self.revision)}
        return {number: replace(self, revision=number) for number in sorted(numbers)}

    def words(self, language: Language, setup: S | None = None) -> Words:
        """The texts of this revision, with the numbers of a game's set-up or else the usual ones."""
        options = self.usual_options if setup is None else setup.options
        words = _words(self, language, options, tuple(self.base_numbers(setup).items()))
        return words if setup is None or self.reword is None else self.reword(words, setup)

    def table_words(self, language: Language, setup: S | Any, players: Mapping[str, str]) -> Words:
        """A game's texts, which call its units by their names, and its seats by those of the `players`."""
        words = self.words(language, setup)
        seats = {each.seat: words.term(each.seat) for each in setup.seats}
        return structs.replace(words, names=_figure_names(self, _Same(setup)) | player_names(seats, players))

    @cached_property
    def usual_options(self) -> Options:
        [kind] = [each.type for each in fields(self.setup) if each.name == "options"]
        options: Options = kind()
        return options.in_force()

    @cached_property
    def events(self) -> tuple[type[Event], ...]:
        """Every event that its games can hold."""
        return tuple(self._declared(Event))

    @cached_property
    def steps(self) -> dict[str, type[Step]]:
        return {str(kind.__struct_config__.tag): kind for kind in self._declared(Step)}

    def _declared(self, base: type[K]) -> Iterator[type[K]]:
        """The kinds in its packages. One that others extend is only their base."""
        homes = tuple(f"{package}." for package in (*self.packages, "letopis.engine"))
        for kind in sorted(base.__subclasses__(), key=lambda kind: kind.__name__):
            if kind.__subclasses__():
                yield from self._declared(kind)
            elif f"{kind.__module__}.".startswith(homes):
                yield kind


AnyMission = Mission[Any, Any]


@lru_cache(maxsize=256)
def _words(mission: AnyMission, language: Language, options: Options, numbers: tuple[tuple[str, float], ...]) -> Words:
    lacking = [mend for mend in mission.mends if mend.revision > mission.revision]
    words = texts(mission.packages, language).without(lacking).with_numbers(dict(numbers) | asdict(options.in_force()))
    borrowed = {own.key: words.wordings[base.key] for base, own in mission.restated.items()}
    return structs.replace(words, wordings=borrowed | words.wordings)


class _Same:
    """A set-up as the key of a cache. Hashing one by its value would cost as much as the cache saves."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def __hash__(self) -> int:
        return id(self.setup)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.setup is self.setup


@lru_cache(maxsize=1024)
def _figure_names(mission: AnyMission, key: _Same) -> dict[str, Named]:
    """From the state before play, which still has the models that die later."""
    setup = structs.replace(key.setup, options=key.setup.options.in_force())
    score = {each.seat: 0 for each in setup.seats}
    return figure_names(mission.display(State(setup, mission.play(setup), score, mission.revision)))
