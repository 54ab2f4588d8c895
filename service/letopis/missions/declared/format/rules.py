"""Rules: a moment, conditions, and what follows."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from letopis.missions.declared.format.basics import (
    MAX_NAMES,
    MAX_RULES,
    Amount,
    Cited,
    ClauseId,
    Conditions,
    DeclaredText,
    Dice,
    Moments,
    Part,
    Selection,
    Word,
    Words,
)

OF_CARDS = ("discard", "shuffle_back")

Amounts = Annotated[dict[Word, Amount], Meta(max_length=12)]


class DeclaredPick(Part, frozen=True, kw_only=True, omit_defaults=True):
    """Some places or cards, out of those that the effect can be done to."""

    short: ClassVar[str | None] = "among"

    among: Selection = field(name="from")
    """Places, or the name of a count of places for those that it counted: the player's own or, after `rival`, any other
    player's. For cards, a deck or `deck.card`.
    """
    how_many: Amount | None = None
    """By default all of them, or one if they are picked by `choice` or `dice`."""
    by: Literal["order", "choice", "dice"] = "order"
    """Which ones: the first, those that the player chooses, or those that dice pick."""
    optional: bool = False
    """Whether the player may choose fewer, or none."""


Picks = Annotated[dict[Word, DeclaredPick], Meta(max_length=12)]


class Effects(Part, frozen=True, kw_only=True, omit_defaults=True):
    """What a rule, a tier or a result does. Every amount is worked out first; then they happen in this order."""

    points: Amount | None = None
    """Points for the player. They may be negative."""
    for_each: Amount | None = None
    """Multiplies `points`."""
    to: Literal["player", "rivals", "everyone"] | None = None
    """Who gets the points, tallies, cards and choices. By default the player, or everyone in a rule for the `table`."""
    reset: Words = ()
    """Tallies that go back to their start, for every player."""
    set: Amounts = {}
    """By tally, its new value."""
    add: Amounts = {}
    """By tally, what to add to it."""
    remove: DeclaredPick | None = None
    """Places that go out of play."""
    put: DeclaredPick | None = None
    """Places that come into play."""
    give: DeclaredPick | None = None
    """Markers that go into the hands of units of the player's choice."""
    release: DeclaredPick | None = None
    """Places that become nobody's. Their carriers drop them."""
    take: DeclaredPick | None = None
    """Places that become the player's, as if claimed."""
    unmark: Picks = {}
    """By mark, the places that lose it."""
    mark: Picks = {}
    """By mark, the places that gain it."""
    single_out: Picks = {}
    """By mark, the places that have it from now on, in place of any others."""
    discard: DeclaredPick | None = None
    """Cards that leave the player's hand."""
    draw: Amounts = {}
    """By deck, how many cards to draw, up to 12."""
    shuffle_back: DeclaredPick | None = None
    """Cards that go from the player's hand back into the deck."""
    choose: Words = ()
    """Choices to be made now. A choice that is made again replaces the last."""
    reveal: Words = ()
    """Secret choices to be shown now. One is also shown as soon as a rule needs it."""
    arrive: bool = False
    """The player's reserves all come onto the table."""
    say: DeclaredText | None = None
    """An instruction for the players to carry out."""
    win: bool = False
    """The player wins on the spot, with no scoring for the end of the game unless `end` is given too."""
    lose: bool = False
    """The player loses on the spot. If two or more are left, they play on."""
    end: bool = False
    """The game ends once this moment's rules are done, and is scored."""

    def picks(self) -> Iterator[tuple[str, str, DeclaredPick]]:
        """What it does to places: each verb, with its mark if it has one."""
        for verb in ("remove", "put", "give", "release", "take"):
            if (pick := getattr(self, verb)) is not None:
                yield verb, "", pick
        for verb in ("unmark", "mark", "single_out"):
            for mark, pick in getattr(self, verb).items():
                yield verb, mark, pick

    def card_picks(self) -> Iterator[tuple[str, DeclaredPick]]:
        """What it does to cards in the hand, by verb."""
        return ((verb, pick) for verb in OF_CARDS if (pick := getattr(self, verb)) is not None)

    @property
    def given(self) -> list[str]:
        """The effects that are there, leaving aside the keys that only qualify them."""
        return [name for name in _EFFECTS if getattr(self, name) or (name == "points" and self.points == 0)]


_EFFECTS = [name for name in Effects.__struct_fields__ if name not in ("for_each", "to")]


class DeclaredTier(Effects, frozen=True, kw_only=True):
    """One of several outcomes. Of those whose conditions hold, the one with most points happens, or the first."""

    conditions: Conditions = field(default=(), name="if")
    """All must hold. With none, it always does."""


class DeclaredResult(Effects, frozen=True, kw_only=True):
    """A row of a dice table. A total that has no row does nothing."""

    on: Annotated[int, Meta(ge=1, le=1000)] | Annotated[str, Meta(title="faces", min_length=1, max_length=12)]
    """The totals: `4`, `"1-3"` or `"5+"`."""


class DeclaredLimits(Part, frozen=True, kw_only=True, omit_defaults=True):
    """The most points that a player can get. Points that would pass a limit are cut."""

    short: ClassVar[str | None] = "each_time"

    each_time: Amount | None = None
    """Whenever a rule fires."""
    turn: Amount | None = None
    """In one turn."""
    round: Amount | None = None
    """In one round."""
    game: Amount | None = None
    """In the game."""

    def by_period(self) -> list[tuple[str, Amount]]:
        limits = ((period, getattr(self, period)) for period in self.__struct_fields__)
        return [(period, limit) for period, limit in limits if limit is not None]


class DeclaredRule(Effects, frozen=True, kw_only=True):
    """What happens at a moment. A moment's rules fire in the file's order, each for all its players at once."""

    clause: ClauseId | None = None
    """The id that rulings cite. Several parts may share one. Left out, it is the next free number."""
    title: DeclaredText | None = None
    """The clause's heading. By default, the start of its text."""
    text: DeclaredText | None = None
    """The clause as players read it. `{name}` stands for an adjustable number, and `{points}` for the rule's points.
    It may be left out if another part gives the text of the same clause.
    """
    when: Moments
    """One moment or several."""
    whom: Word = field(default="player", name="for")
    """For whom it fires. `player` is the one whose turn or report it is, or each player if it is nobody's. `rivals`
    are the others, `everyone` is all, and a role narrows `player`. `table` fires once, if the conditions hold for
    anyone.
    """
    conditions: Conditions = field(default=(), name="if")
    """All must hold."""
    once: Literal["game", "round", "turn"] | None = None
    """It fires for a player only once in this time."""
    roll: Dice | None = None
    """Dice to roll, such as `D3` or `2D6`. The rule's effects know the total as `roll`."""
    reroll_if: Conditions = ()
    """A player for whom all of these hold may have the dice rolled once more."""
    results: Annotated[tuple[DeclaredResult, ...], Meta(max_length=MAX_NAMES)] = ()
    """The table for the roll."""
    tiers: Annotated[tuple[DeclaredTier, ...], Meta(max_length=24)] = ()
    """Outcomes of which only the best happens."""
    at_most: DeclaredLimits | None = None
    """Limits on the points from this rule."""

    @property
    def outcomes(self) -> tuple[Effects, ...]:
        return (self, *self.results, *self.tiers)


class DeclaredCap(Cited, frozen=True, kw_only=True):
    """A limit that several rules share."""

    of: Annotated[tuple[ClauseId, ...], Meta(max_length=MAX_RULES)] = ()
    """The clauses whose points it limits. Left out, it limits all points."""
    at_most: DeclaredLimits
    """The limits, for those rules together."""


class DeclaredGrade(Part, frozen=True, kw_only=True):
    """A name for a win."""

    least: Amount = field(name="from")
    """The least `graded_by` that earns it. A win has the highest grade that it earns."""
    label: DeclaredText
    """Such as "Major win"."""


class DeclaredVictory(Cited, frozen=True, kw_only=True):
    """Who wins a game that ends on points."""

    order: Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=8)] = ("score",)
    """The greater of the first wins. Each later one breaks the ties that are left. Players still level draw."""
    margin: Amount = 1
    """The lead in the first of `order` that a win needs. Anyone closer to the top is level with it."""
    graded_by: Amount = "lead"
    """The winner's amount that picks the grade."""
    grades: Annotated[dict[Word, DeclaredGrade], Meta(max_length=12)] = {}
    """By name."""
