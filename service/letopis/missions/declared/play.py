"""The state of a game of a mission from a file."""

from typing import Literal

from msgspec import field

from letopis.engine.referee import Referee
from letopis.engine.rulings import Origin
from letopis.engine.state import Reason, State
from letopis.engine.values import Value
from letopis.missions.declared.format.definition import Definition
from letopis.missions.declared.setup import DeclaredSetup

Whereabouts = Literal["table", "reserve", "left", "destroyed"]
Sums = dict[str, int]


class Force(Value, frozen=True):
    """A unit in play. `models` are those alive, and `tags` include its statuses."""

    id: str
    seat: str
    size: int
    base: float
    numbers: dict[str, int]
    models: tuple[str, ...]
    tags: tuple[str, ...]
    where: Whereabouts
    damage: int = 0


class PlaceState(Value, frozen=True, omit_defaults=True):
    """How a marker or an area stands."""

    in_play: bool = True
    """False once it has been removed, or before it is put out."""
    holder: str | None = None
    """The seat that held it when that was last found."""
    carried_by: str | None = None
    """The seat that carries it."""
    carrier: str | None = None
    """The unit that carries it, if that seat has a roster."""
    off_table: bool = False
    """True once it has left the table with its carrier."""
    marks: tuple[str, ...] = ()
    """Its marks. One that is a seat's own is written `mark:seat`."""
    run: dict[str, int] = {}
    """For the seat that held it as the last round ended, how many rounds in a row it has."""
    rounds: dict[str, int] = {}
    """By seat, at the end of how many rounds it has held it."""

    @property
    def is_free(self) -> bool:
        """Whether it is in play, and not in somebody's hands."""
        return self.in_play and self.carried_by is None


class Chosen(Value, frozen=True, omit_defaults=True):
    """A seat's choice."""

    options: tuple[str, ...] = ()
    """What it took. Empty while that is secret."""
    commitment: str | None = None
    """While it is secret: the SHA-256 of `salt:options`, the options sorted and joined by commas."""
    key: str | None = None
    """While it is secret: what makes its salt unlike that of any other choice."""


class Hand(Value, frozen=True, omit_defaults=True):
    """A seat's cards of one deck."""

    held: tuple[str, ...] = ()
    """In its hand."""
    discarded: tuple[str, ...] = ()
    """Those that it has had, since the last shuffle."""
    drawn: int = 0
    """How many it has drawn in the game."""


class Sighting(Value, frozen=True):
    """Something found out about the table."""

    value: int
    """The count, or 1 for yes."""
    origin: Origin
    """What it rests on."""


class Ledger(Value, frozen=True):
    """Sums of points, casualties and reports over each period, under keys that `entry` makes."""

    game: Sums = {}
    round: Sums = {}
    turn: Sums = {}
    now: Sums = {}
    last_round: Sums = {}
    last_turn: Sums = {}
    last_turns: dict[str, Sums] = {}
    """By seat, the sums of its own last turn."""

    def of(self, period: str, seat: str) -> Sums:
        if period == "my last turn":
            return self.last_turns.get(seat, {})
        sums: Sums = getattr(self, period.replace(" ", "_"))
        return sums


def entry(seat: str, kind: str, what: str | int = "") -> str:
    """A key of the ledger, such as `red:points:3` for the points from the fourth rule."""
    return f"{seat}:{kind}:{what}"


class Ending(Value, frozen=True, omit_defaults=True):
    """An end that has been called for."""

    clause: str
    reason: Reason
    """How the game ends."""
    begun: bool = False
    """Whether the final scoring has begun."""
    decided: dict[str, int] = {}
    """1 for each seat that a rule made win, and -1 for each that it made lose."""


class Reckoning(Value, frozen=True, omit_defaults=True):
    """What the result was worked out from."""

    measures: tuple[dict[str, int], ...] = ()
    """For each step of the victory's order that was needed, each seat's amount."""
    margin: int = 1
    """The lead that a win needed."""
    grade: str | None = None
    """The name of the winner's grade."""
    score: dict[str, int] = {}
    """The score that earned that grade."""


class DeclaredPlay(Value, frozen=True):
    """`turns` counts the turns or activations of the whole game, and `turn_of` is whose the latest was.
    `acting` made the latest report, and is asked what concerns the whole table.

    `seen` is what is known of the table until play moves on, and `told` what was asked once for the whole game.
    """

    order: tuple[str, ...]
    roles: dict[str, str]
    units: dict[str, Force]
    places: dict[str, PlaceState]
    tallies: dict[str, dict[str, int]]
    choices: dict[str, dict[str, Chosen]]
    hands: dict[str, dict[str, Hand]]
    turns: int = 0
    turn_of: str | None = None
    acting: str | None = None
    ledger: Ledger = field(default_factory=Ledger)
    seen: dict[str, Sighting] = {}
    told: dict[str, Sighting] = {}
    ending: Ending | None = None
    reckoning: Reckoning = field(default_factory=Reckoning)

    def on_table(self, seat: str) -> list[Force]:
        return [unit for unit in self.units.values() if unit.seat == seat and unit.where == "table"]


DeclaredState = State[DeclaredSetup, DeclaredPlay]
DeclaredReferee = Referee[DeclaredSetup, DeclaredPlay]


def new_play(setup: DeclaredSetup) -> DeclaredPlay:
    definition, seats = setup.definition, tuple(entrant.seat for entrant in setup.seats)
    units = [
        Force(
            str(unit.id),
            entrant.seat,
            unit.models,
            unit.base,
            unit.numbers,
            unit.pieces,
            unit.tags,
            "reserve" if unit.reserve else "table",
        )
        for entrant in setup.seats
        for unit in (entrant.roster.units if entrant.roster else ())
    ]
    return DeclaredPlay(
        order=seats,
        roles=cast_roles(definition, seats) if definition.roles_given == "by seat" else {},
        units={unit.id: unit for unit in units},
        places={name: PlaceState(definition.rule_of(name).in_play) for name in definition.spots},
        tallies={name: dict.fromkeys(seats, tally.start) for name, tally in definition.tallies.items()},
        choices={name: {} for name in definition.choices},
        hands={name: dict.fromkeys(seats, Hand()) for name in definition.decks},
    )


def cast_roles(definition: Definition, seats: tuple[str, ...]) -> dict[str, str]:
    roles = list(definition.roles)
    return {seat: roles[min(index, len(roles) - 1)] for index, seat in enumerate(seats) if roles}


def players(state: DeclaredState) -> list[str]:
    """The seats still playing, in this round's order. A game that a concession ends is scored for all."""
    gone = state.withdrawn if len(state.seats) > 1 else ()
    return [seat for seat in state.play.order if seat not in gone]


def rivals(state: DeclaredState, seat: str) -> list[str]:
    return [other for other in players(state) if other != seat]


def has_roster(state: DeclaredState, seat: str) -> bool:
    return any(entrant.seat == seat and entrant.roster for entrant in state.setup.seats)


def spokesman(state: DeclaredState) -> str:
    """Who answers for the whole table: whoever has just acted is holding the phone."""
    return state.play.acting if state.play.acting in state.seats else state.seats[0]
