"""What a player declares once about a Warhammer 40,000 army."""

from typing import Annotated, Literal

from msgspec import Meta

from letopis.engine.values import Count, Id, Inches, Millimetres, Name, Text, Value

UnitType = Literal["infantry", "jump_infantry", "bike", "jetbike", "beast", "monster", "artillery", "vehicle", "walker"]
SpecialRule = Literal[
    "fearless",
    "scout",
    "infiltrate",
    "deep_strike",
    "fleet",
    "furious_charge",
    "counter_attack",
    "independent_character",
    "always_regroups",
    "first_turn_arrival",
]
ReserveMode = Literal["none", "reserve", "outflank", "deep_strike"]
HullSide = Literal["front", "left", "right", "rear"]

Characteristic = Annotated[int, Meta(ge=0, le=100)]
Save = Annotated[int, Meta(ge=2, le=6, description="The lowest roll that saves: 3 means 3+.")]


class Hull(Value, frozen=True):
    """A rectangular footprint, whose length runs from front to rear."""

    length: Millimetres
    width: Millimetres


class Vehicle(Value, frozen=True):
    """What only a vehicle has. Without a `hull` it is round, and as wide as its model's `base`."""

    hull: Hull | None = None
    front: Characteristic | None = 11
    """Front armour."""
    side: Characteristic | None = 11
    """Side armour."""
    rear: Characteristic | None = 10
    """Rear armour."""
    speed: Inches = 12
    """The inches that it may move."""
    capacity: Count = 0
    """How many models it can carry."""
    access_points: Annotated[tuple[HullSide, ...], Meta(max_length=4)] = ()
    """Empty means all round."""
    open_topped: bool = False
    """Whether it is open-topped."""
    skimmer: bool = False
    """Whether it is a skimmer."""


class Wh40kModel(Value, frozen=True):
    """One miniature. A characteristic that is left out is a Space Marine's; one that is null is not known."""

    id: Id | None = None
    """How actions name it. Without one it gets its seat's initial and a number."""
    name: Name | None = None
    """A name to show."""
    base: Millimetres = 25
    """The base's diameter in millimetres."""
    ws: Characteristic | None = 4
    """Weapon Skill."""
    bs: Characteristic | None = 4
    """Ballistic Skill."""
    s: Characteristic | None = 4
    """Strength."""
    t: Characteristic | None = 4
    """Toughness."""
    w: Characteristic | None = 1
    """Wounds."""
    i: Characteristic | None = 4
    """Initiative."""
    a: Characteristic | None = 1
    """Attacks."""
    ld: Characteristic | None = 9
    """Leadership."""
    save: Save | None = 3
    invulnerable: Save | None = None
    vehicle: Vehicle | None = None


class Wh40kUnit(Value, frozen=True, kw_only=True):
    """Models that move and fight together. A transport is a unit of its own."""

    id: Id | None = None
    """How actions name it. Without one it gets its seat's initial and a number."""
    name: Name | None = None
    """A name to show."""
    type: UnitType = "infantry"
    """The unit's type."""
    rules: Annotated[tuple[SpecialRule, ...], Meta(max_length=16)] = ()
    """Its special rules."""
    move: Inches | None = None
    """The inches of a move."""
    charge: Inches | None = None
    """The inches of a charge."""
    reserve: ReserveMode = "none"
    """How the unit arrives, if it is not deployed."""
    models: Annotated[tuple[Wh40kModel, ...], Meta(min_length=1, max_length=1000)]
    """The unit's models."""


class Wh40kRoster(Value, frozen=True, kw_only=True):
    """A seat's army. `points` and `warnings` come from an import, and play ignores them."""

    points: Annotated[float, Meta(ge=0, le=1_000_000)] | None = None
    """The list's cost."""
    units: Annotated[tuple[Wh40kUnit, ...], Meta(min_length=1, max_length=1000)]
    """The list's units."""
    warnings: Annotated[tuple[Text, ...], Meta(max_length=1000)] = ()
    """What the import could not read, or had to assume."""
