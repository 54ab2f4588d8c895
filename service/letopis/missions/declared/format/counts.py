"""Counts: the named whole numbers, one for each player, that rules compare and pay for."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from letopis.missions.declared.format.basics import (
    MAX_RULES,
    Amount,
    Conditions,
    DeclaredText,
    Reach,
    Selection,
    Tagged,
    Word,
)

Period = Literal["game", "round", "turn", "now", "last round", "last turn", "my last turn"]
Standing = Literal[
    "at the start",
    "alive",
    "on the table",
    "in reserve",
    "left the table",
    "destroyed",
    "damaged",
    "at half strength",
]

_Reference = Annotated[str, Meta(title="reference", min_length=1, max_length=32)]
_TAGS = ("with_all", "with_any", "without")
_NEAR = ("at", "within", "wholly", "excepted")
SOURCES: dict[str, tuple[str, ...]] = {
    "held": ("excepted", "for_rounds", "in_a_row"),
    "present": ("excepted", "within", "wholly", *_TAGS),
    "carried": (*_NEAR, *_TAGS, "off_table"),
    "places": ("excepted",),
    "models": (*_NEAR, *_TAGS, "adding_up"),
    "units": (*_NEAR, *_TAGS, "adding_up"),
    "kills": (*_TAGS, "adding_up", "against"),
    "losses": (*_TAGS, "adding_up", "against"),
    "exits": (*_TAGS, "adding_up"),
    "damage": (*_TAGS, "against"),
    "scored": ("of",),
    "reported": ("of",),
    "ask": ("up_to", "shared"),
    "value": (),
}
"""Where a count may come from, with the fields that narrow each source."""
OF_PLACES = ("held", "present", "carried", "places")
OF_CASUALTIES = ("kills", "losses", "exits", "damage")


class DeclaredCount(Tagged, frozen=True, kw_only=True, omit_defaults=True):
    """A number for each player. It has exactly one source, from `held` to `value`, and may use the counts above it."""

    short: ClassVar[str | None] = "value"

    held: Selection = ()
    """How many of these places the player holds."""
    present: Selection = ()
    """At how many of these places the player has a model, whoever holds them."""
    carried: Selection = ()
    """How many of these markers the player's units carry."""
    places: Selection = ()
    """How many of these places are in play."""
    models: Standing | None = None
    """The player's models that are in this state."""
    units: Standing | None = None
    """The player's units that are in this state."""
    kills: Period | None = None
    """The enemy models that the player destroyed in this time."""
    losses: Period | None = None
    """The player's own models that were destroyed in this time."""
    exits: Period | None = None
    """The player's models that left the table in this time."""
    damage: Period | None = None
    """The damage that the player dealt in this time."""
    scored: Period | None = None
    """The points that the rules gave the player in this time."""
    reported: Period | None = None
    """The sum of the player's reports in this time."""
    ask: DeclaredText | None = None
    """A question for the player, put when a rule needs the answer. Yes is 1, and no is 0."""
    value: Amount | None = None
    """An amount made of other names."""

    excepted: Selection = field(default=(), name="except")
    """Places to leave out: of the source if that is places, and otherwise of `at`."""
    for_rounds: Amount | None = None
    """Only places that the player has held at the end of this many rounds."""
    in_a_row: bool = True
    """Whether those rounds must be the latest ones, with no break."""
    at: Selection = ()
    """Only the models, units or carriers that are at one of these places."""
    within: Reach | None = None
    """How near is at a place, if not as the place itself says."""
    wholly: bool | None = None
    """Whether the whole model or unit must be there, if not as the place itself says."""
    off_table: bool | None = None
    """True for only the markers that have left the table with their carriers, and false for only the rest."""
    against: Conditions = ()
    """Only what was done to, or lost to, the other players for whom all of these now hold. They may use only what the
    log always knows.
    """
    adding_up: Word | None = None
    """What to add up in place of models: `units`, or a number of the roster."""
    of: Annotated[tuple[_Reference, ...], Meta(max_length=MAX_RULES)] = ()
    """Only the points of these clauses, or only these reports."""
    up_to: Annotated[int, Meta(ge=1, le=1000)] = 1
    """The greatest answer. Above 1, the question is answered with a number."""
    shared: bool = False
    """Whether the question is put once, for the whole table."""

    conditions: Conditions = field(default=(), name="if")
    """Unless all of these hold, the count is 0."""
    times: Amount | None = None
    """Multiply by this. The steps from here on are taken in this order."""
    divided_by: Amount | None = None
    """Divide by this. Dividing by 0 gives 0."""
    rounded: Literal["down", "up", "nearest"] | None = None
    """How to round a division, which must be said. With `nearest`, a half goes up."""
    steps: Annotated[tuple[Amount, ...], Meta(max_length=24)] = ()
    """A ladder: the count becomes the number of these that it has reached."""
    at_least: Amount | None = None
    """The least that the count can be."""
    at_most: Amount | None = None
    """The most that the count can be."""
    label: DeclaredText | None = None
    """What rulings call it."""

    @property
    def sources(self) -> list[str]:
        return [source for source in SOURCES if getattr(self, source) not in (None, ())]

    @property
    def source(self) -> str:
        return self.sources[0]

    @property
    def measure(self) -> str:
        """What a count of troops adds up."""
        return self.adding_up or ("units" if self.units else "models")

    @property
    def troops(self) -> str:
        """The same for counts that add up the same thing over the same units."""
        marked = (("+", self.with_all), ("|", self.with_any), ("-", self.without))
        return self.measure + "".join(sign + tag for sign, tags in marked for tag in tags)

    @property
    def tests(self) -> tuple[str, ...]:
        """Every condition in it."""
        return (*self.conditions, *self.against)

    @property
    def amounts(self) -> tuple[Amount, ...]:
        each = (self.value, self.for_rounds, self.times, self.divided_by, self.at_least, self.at_most, *self.steps)
        return tuple(amount for amount in each if amount is not None)
