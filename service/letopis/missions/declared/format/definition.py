"""A whole definition, and the names that it declares."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, field

from letopis.engine.table import Side
from letopis.missions.declared.format.basics import (
    MAX_NAMES,
    MAX_PLACES,
    MAX_ROUNDS,
    MAX_RULES,
    MAX_SEATS,
    Cited,
    Conditions,
    DeclaredText,
    Labels,
    Part,
    Selection,
    Whole,
    Word,
)
from letopis.missions.declared.format.counts import DeclaredCount
from letopis.missions.declared.format.places import DeclaredArea, DeclaredExit, DeclaredMarker, DeclaredPlaces
from letopis.missions.declared.format.rules import DeclaredCap, DeclaredRule, DeclaredVictory

BUILT_IN = {
    "score": "The player's score.",
    "lead": "That, less the best of the other scores.",
    "round": "The number of the round, from 1.",
    "turn": "The number of the turn, counting every player's from the start of the game.",
    "order": "The player's place in this round's order of play, from 1.",
    "active": "1 in the player's own turn.",
    "players": "How many are still playing.",
}
"""The names that every mission has."""
OF_THE_CLOCK = {
    "start of game": "Before round 1.",
    "start of round": "Once its order of play is settled.",
    "end of round": "After its last turn or phase.",
    "end of game": "The final scoring: after the last round, after a rule's `end`, or when time is called.",
}
OF_TURNS = {"start of turn": "The player's turn begins.", "end of turn": "It ends, after its last phase."}
OF_REPORTS = {
    "end of activation": "The player ended an activation.",
    "kill": "The player destroyed enemy models.",
    "loss": "The player lost models.",
    "damage": "The player dealt damage.",
    "exit": "A unit of the player's left the table.",
    "arrival": "The player brought a unit on from reserve.",
    "claim": "The player claimed `this` place.",
    "pick up": "The player picked `this` marker up.",
    "drop": "The player put `this` marker down, or lost its carrier.",
}

Seats = Annotated[int, Meta(ge=2, le=MAX_SEATS)]
MissionId = Annotated[str, Meta(title="id", pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$(?!\n)")]
Citing = DeclaredPlaces | DeclaredExit | DeclaredRule | Cited


class DeclaredNumber(Part, frozen=True, kw_only=True):
    """A number that an event or a game may change, without editing the file."""

    short: ClassVar[str | None] = "default"

    default: Whole
    """Its usual value."""
    least: Whole = field(default=0, name="from")
    """The least that it may be."""
    most: Whole = field(default=100_000, name="to")
    """The most that it may be."""
    label: DeclaredText | None = None
    """What players call it."""


class DeclaredOption(Part, frozen=True, kw_only=True):
    """An optional rule. Its name is 1 if it is on, and 0 if not."""

    short: ClassVar[str | None] = "default"

    default: bool = False
    """Whether it is usually on."""
    label: DeclaredText | None = None
    """What players call it."""


class DeclaredStat(Part, frozen=True, kw_only=True):
    """A number that each unit of a roster has."""

    each_model: bool = False
    """Whether it is one model's, as wounds are. Otherwise it is the whole unit's, and dies with its last model."""
    default: Annotated[int, Meta(ge=0, le=100_000)] | None = None
    """Its value for a unit that does not give it. Left out, every unit must."""
    label: DeclaredText | None = None
    """What players call it."""


class DeclaredForces(Part, frozen=True, kw_only=True):
    """What the mission needs to know of units. A player who brings no roster is asked when it matters."""

    tags: Labels = {}
    """What a unit is, such as `leader`."""
    statuses: Labels = {}
    """Tags that come and go in play, such as `airborne`."""
    numbers: Annotated[dict[Word, DeclaredStat], Meta(max_length=12)] = {}
    """By name, such as `cost`."""
    health: Word | None = None
    """The number that says how much damage destroys a model or unit."""


class DeclaredTally(Part, frozen=True, kw_only=True):
    """A number beside the score, which rules change."""

    short: ClassVar[str | None] = "start"

    start: Whole = 0
    """Its first value."""
    shared: bool = False
    """Whether there is one for the table, rather than one for each player."""
    label: DeclaredText | None = None
    """What players call it."""


class DeclaredMark(Part, frozen=True, kw_only=True):
    """Something that rules can make true of a place, such as being the prize. Its name picks those places."""

    shared: bool = True
    """False if each player marks places of their own."""
    label: DeclaredText | None = None
    """What players call it."""


class DeclaredReport(Cited, frozen=True, kw_only=True):
    """Something that a player says has happened. Its name is a moment for rules."""

    label: DeclaredText | None = None
    """The words on its button."""
    up_to: Annotated[int, Meta(ge=1, le=1000)] = 1
    """The greatest number that comes with it."""
    at: Selection = ()
    """The places that it can be about. Its rules know the one that is named as `this`."""
    conditions: Conditions = field(default=(), name="if")
    """When it is allowed. These may use only what the log always knows."""


class DeclaredChoice(Part, frozen=True, kw_only=True):
    """A choice that a rule has players make. `choice.option` is 1 for a player who took that option."""

    options: Annotated[dict[Word, DeclaredText], Meta(min_length=2, max_length=16)]
    """By name."""
    take: Annotated[int, Meta(ge=1, le=4)] = 1
    """How many of them a player takes."""
    secret: bool = False
    """Whether the log holds only a commitment, until the choice is shown."""
    label: DeclaredText | None = None
    """What players call it."""


class DeclaredDeck(Part, frozen=True, kw_only=True):
    """Cards, drawn face up. `deck.card` is 1 for a player who holds that card, and `deck` is the size of the hand."""

    cards: Annotated[dict[Word, DeclaredText], Meta(min_length=1, max_length=MAX_NAMES)]
    """By name."""
    shared: bool = False
    """Whether all draw from one deck, rather than each from a copy."""
    reshuffle: bool = False
    """Whether the discards make a new deck when it runs out."""
    label: DeclaredText | None = None
    """What players call it."""


class Definition(Part, frozen=True, kw_only=True, dict=True, gc=True):
    """A mission, as read from its file."""

    format: Literal[1]
    """The number of the format."""
    id: MissionId
    """What games and tournaments call the mission."""
    title: DeclaredText
    """Its name."""
    summary: DeclaredText | None = None
    """A few lines for the top of the sheet."""
    game: DeclaredText | None = None
    """The game that it is for."""
    credit: DeclaredText | None = None
    """Who wrote it, and what it is drawn from."""
    players: Annotated[tuple[Seats, ...], Meta(min_length=1, max_length=MAX_SEATS - 1)] = (2,)
    """How many play. A list gives each number that can, the usual one first."""
    roles: Annotated[dict[Word, DeclaredText], Meta(max_length=MAX_SEATS)] = {}
    """One for each seat in order, the last serving any further seats. A role's name is 1 for its players."""
    roles_given: Literal["by seat", "at the table"] = "by seat"
    """Whether the table is asked who has which role."""
    table: tuple[Side, Side] = (48.0, 48.0)
    """Its width and depth in inches."""
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | Word | None = None
    """The last round, as a number or an adjustable one. Left out, a rule must end the game."""
    play: Literal["turns", "activations"] = "turns"
    """Whether a round gives each player a turn, or is shared by all in alternating activations."""
    turn_order: Literal["fixed", "roll once", "roll every round", "ask once", "ask every round"] = "fixed"
    """Who goes first: by seat; by a D6 each, with ties rolled again; or as the table says."""
    phases: Annotated[dict[Word, DeclaredText], Meta(max_length=12)] = {}
    """The parts of a turn, or of a round of activations, in order. Name only those that rules need."""
    numbers: Annotated[dict[Word, DeclaredNumber], Meta(max_length=MAX_NAMES)] = {}
    """Adjustable numbers, by name."""
    options: Annotated[dict[Word, DeclaredOption], Meta(max_length=MAX_NAMES)] = {}
    """Optional rules, by name."""
    roster: DeclaredForces = field(default_factory=DeclaredForces)
    """The tags and numbers of units."""
    places: Annotated[dict[Word, DeclaredPlaces], Meta(max_length=MAX_PLACES)] = {}
    """Groups of markers and areas, by name."""
    exit: DeclaredExit | None = None
    """The terms of leaving the table. Left out, any unit may leave at any time."""
    marks: Annotated[dict[Word, DeclaredMark], Meta(max_length=12)] = {}
    """By name."""
    tallies: Annotated[dict[Word, DeclaredTally], Meta(max_length=MAX_NAMES)] = {}
    """By name."""
    reports: Annotated[dict[Word, DeclaredReport], Meta(max_length=24)] = {}
    """By name."""
    choices: Annotated[dict[Word, DeclaredChoice], Meta(max_length=12)] = {}
    """By name."""
    decks: Annotated[dict[Word, DeclaredDeck], Meta(max_length=6)] = {}
    """By name."""
    counts: Annotated[dict[Word, DeclaredCount], Meta(max_length=MAX_NAMES)] = {}
    """By name."""
    rules: Annotated[tuple[DeclaredRule, ...], Meta(min_length=1, max_length=MAX_RULES)] = field(name="rule")
    """Each under a heading `[[rule]]`."""
    caps: Annotated[tuple[DeclaredCap, ...], Meta(max_length=24)] = field(default=(), name="cap")
    """Each under a heading `[[cap]]`."""
    victory: DeclaredVictory = field(default_factory=DeclaredVictory)
    """By default, the higher score wins."""

    @cached_property
    def spots(self) -> dict[str, DeclaredMarker | DeclaredArea]:
        """Every marker and area."""
        return {name: spot for group in self.places.values() for name, spot in (group.markers | group.areas).items()}

    @cached_property
    def group_of(self) -> dict[str, str]:
        return {name: key for key, group in self.places.items() for name in group.names}

    def rule_of(self, place: str) -> DeclaredPlaces:
        return self.places[self.group_of[place]]

    @cached_property
    def moments(self) -> tuple[str, ...]:
        """Every moment that a rule may name."""
        of_phases = (f"{edge} of {phase}" for phase in self.phases for edge in ("start", "end"))
        return (*OF_THE_CLOCK, *(OF_TURNS if self.play == "turns" else ()), *of_phases, *OF_REPORTS, *self.reports)

    @cached_property
    def due(self) -> dict[str, list[int]]:
        """By moment, the indexes of its rules."""
        return {each: [at for at, rule in enumerate(self.rules) if each in rule.when] for each in self.moments}

    def citing(self) -> list[tuple[tuple[str | int, ...], Citing]]:
        """Each part that may be a clause, with its path, in the order of the sheet."""
        return [
            *((("places", name), group) for name, group in self.places.items()),
            *([(("exit",), self.exit)] if self.exit else []),
            *((("reports", name), report) for name, report in self.reports.items()),
            *((("rule", index), rule) for index, rule in enumerate(self.rules)),
            *((("cap", index), cap) for index, cap in enumerate(self.caps)),
            (("victory",), self.victory),
        ]

    @cached_property
    def derived(self) -> dict[Any, Any]:
        """What other modules have worked out from it, kept for as long as it is."""
        return {}
