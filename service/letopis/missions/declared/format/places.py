"""Markers and areas, and how they are held, claimed and carried."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from letopis.engine.values import Coordinate, Millimetres, Point
from letopis.missions.declared.format.basics import (
    MAX_PLACES,
    MAX_SEATS,
    Amount,
    ClauseId,
    Conditions,
    DeclaredText,
    Dice,
    Moments,
    Part,
    Reach,
    Selection,
    Tagged,
    Word,
)

Owner = Annotated[int, Meta(ge=1, le=MAX_SEATS)] | Word


class DeclaredMarker(Part, frozen=True, kw_only=True, omit_defaults=True):
    """A point on the table."""

    short: ClassVar[str | None] = "at"

    at: Point | None = None
    """Inches east and north of the south-west corner. Left out, the players place it."""
    owner: Owner | None = None
    """The number of a seat, from 1, or a role. It makes the marker `my` for that player and `enemy` for the rest."""
    label: DeclaredText | None = None
    """What players call it."""


class DeclaredArea(Part, frozen=True, kw_only=True, omit_defaults=True):
    """A part of the table. For a round one, use a marker and `within`."""

    short: ClassVar[str | None] = "box"

    box: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    """Its west, south, east and north sides."""
    corners: Annotated[tuple[Point, ...], Meta(max_length=24)] = ()
    """In place of `box`, the corners of any other shape, in order."""
    owner: Owner | None = None
    """As for a marker."""
    label: DeclaredText | None = None
    """What players call it."""

    @property
    def polygon(self) -> tuple[Point, ...]:
        if self.box is None:
            return self.corners
        west, south, east, north = self.box
        return (west, south), (east, south), (east, north), (west, north)


class Handling(Tagged, frozen=True, kw_only=True):
    """Which units may do something to a place, and when."""

    within: Reach = 1.0
    """How near the unit must be, in inches. 0 is touching."""
    conditions: Conditions = field(default=(), name="if")
    """When it is allowed. These may use only what the log always knows."""


class DeclaredClaim(Handling, frozen=True, kw_only=True):
    """How a player makes a place theirs, until somebody else does."""

    roll: Dice | None = None
    """Dice that the claim needs, such as `D20`."""
    at_least: Amount | None = None
    """The least total that succeeds."""
    at_most: Amount | None = None
    """The greatest total that succeeds."""


class DeclaredCarry(Handling, frozen=True, kw_only=True):
    """How markers are picked up. A carrier drops them when it is destroyed, or no longer has the right statuses."""

    at_most: Amount | None = None
    """How many of them one unit may carry."""


class DeclaredExit(Handling, frozen=True, kw_only=True):
    """Which units may leave the table, where and when. What they carry goes with them."""

    at: Selection = ()
    """The ways out. Left out, a unit may leave from anywhere."""
    clause: ClauseId | None = None
    """As for a rule."""
    title: DeclaredText | None = None
    """As for a rule."""
    text: DeclaredText | None = None
    """As for a rule, but it may be left out."""


class DeclaredPlaces(Tagged, frozen=True, kw_only=True):
    """Markers and areas that follow the same rule. `with` and `with_any` say who can hold them; in a contest by
    `alone`, any enemy but those `without` stands in the way.
    """

    markers: Annotated[dict[Word, DeclaredMarker], Meta(max_length=MAX_PLACES)] = {}
    """By name."""
    areas: Annotated[dict[Word, DeclaredArea], Meta(max_length=MAX_PLACES)] = {}
    """By name."""
    label: DeclaredText | None = None
    """What players call them all."""
    within: Reach = 3.0
    """How near a marker a model must be to be at it, in inches."""
    base: Millimetres | None = None
    """The markers' diameter in millimetres, to measure from their edge. Left out, they are points."""
    wholly: bool = False
    """Whether a model is there only if its whole base is."""
    held_by: Literal["most", "alone", "last claim"] = "most"
    """The player with the most there; the only player there; or whoever claimed it last."""
    adding_up: Word = "models"
    """What `most` compares: `models`, `units`, or a number of the roster."""
    one_place_each: bool = False
    """Whether a model that is at several of these places counts only at the nearest."""
    kept: bool = False
    """Whether a place stays its holder's until another player takes it."""
    checked: Moments = ()
    """When `kept` places change hands, besides whenever a rule counts them. By default, as each turn ends."""
    in_play: bool = True
    """False for those that wait off the table, until a rule has them `put` or `give`n."""
    claim: DeclaredClaim | None = None
    """The terms of a claim, with `held_by = "last claim"`."""
    carry: DeclaredCarry | None = None
    """Lets units pick the markers up. `carry = {}` takes the defaults."""
    clause: ClauseId | None = None
    """As for a rule."""
    title: DeclaredText | None = None
    """As for a rule."""
    text: DeclaredText | None = None
    """As for a rule, but it may be left out."""

    @property
    def names(self) -> list[str]:
        return [*self.markers, *self.areas]
