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
    side: Characteristic | None = 11
    rear: Characteristic | None = 10
    speed: Inches = 12
    capacity: Annotated[Count, Meta(description="How many models it can carry.")] = 0
    access_points: Annotated[tuple[HullSide, ...], Meta(max_length=4, description="Empty means all round.")] = ()
    open_topped: bool = False
    skimmer: bool = False


class Wh40kModel(Value, frozen=True):
    """One miniature. A characteristic that is left out is a Space Marine's; one that is null is not known."""

    id: Id | None = None
    name: Name | None = None
    base: Annotated[Millimetres, Meta(description="The base's diameter in millimetres.")] = 25
    ws: Characteristic | None = 4
    bs: Characteristic | None = 4
    s: Characteristic | None = 4
    t: Characteristic | None = 4
    w: Characteristic | None = 1
    i: Characteristic | None = 4
    a: Characteristic | None = 1
    ld: Characteristic | None = 9
    save: Save | None = 3
    invulnerable: Save | None = None
    vehicle: Vehicle | None = None


class Wh40kUnit(Value, frozen=True, kw_only=True):
    """Models that move and fight together. A transport is a unit of its own."""

    id: Id | None = None
    name: Name | None = None
    type: UnitType = "infantry"
    rules: Annotated[tuple[SpecialRule, ...], Meta(max_length=16)] = ()
    move: Annotated[Inches | None, Meta(description="By default 6, or 12 for jump infantry and bikes.")] = None
    charge: Annotated[Inches | None, Meta(description="By default 6, or 12 for beasts.")] = None
    reserve: Annotated[ReserveMode, Meta(description="How the unit arrives, if it is not deployed.")] = "none"
    models: Annotated[tuple[Wh40kModel, ...], Meta(min_length=1, max_length=1000)]


class Wh40kRoster(Value, frozen=True, kw_only=True):
    """A seat's army. `points` and `warnings` come from an import, and play ignores them."""

    points: Annotated[float, Meta(ge=0, le=1_000_000)] | None = None
    units: Annotated[tuple[Wh40kUnit, ...], Meta(min_length=1, max_length=1000)]
    warnings: Annotated[tuple[Text, ...], Meta(max_length=1000)] = ()
