"""What a player declares once about an Anima Tactics party."""

from typing import Annotated, Literal

from msgspec import Meta

from letopis.engine.values import Count, Id, Inches, Millimetres, Name, Text, Value

Deployment = Literal["normal", "advanced", "infiltrate"]


class AnimaModel(Value, frozen=True):
    """One miniature and its card. Whatever is left out takes the most common value."""

    id: Id | None = None
    """How actions name it. Without one it gets its seat's initial and a number."""
    name: Name | None = None
    """A name to show."""
    base: Millimetres = 30.0
    """The base's diameter in millimetres."""
    lp: Annotated[int, Meta(ge=1, le=1000)] | None = 10
    """Life Points; null for a model that has none."""
    max_ap: Count = 4
    """The most Action Points that it can hold."""
    recovery: Count = 3
    """AP regained at the start of each turn."""
    starting_ap: Count | None = None
    """AP on turn 1; null is the maximum."""
    walk: Inches = 8.0
    """The inches of a walk."""
    run: Inches = 12.0
    """The inches of a run."""
    control_zone: Inches = 8.0
    """The reach of its control zone, in inches."""
    interception_reach: Inches = 1.0
    """How many inches from the line of a pass it can intercept."""
    level: Count = 50
    """The model's Level, which is its cost."""
    leader: bool = False
    """The card has the Leader keyword."""
    summon: bool = False
    """Whether it enters only by `summon`."""
    deployment: Deployment = "normal"
    """How it may be deployed."""
    flies: bool = False
    """Flight or Intangible: its moves may cross terrain."""


class AnimaUnit(Value, frozen=True, kw_only=True):
    """One entry of a party, which is nearly always a single model."""

    id: Id | None = None
    """How actions name it. Without one it gets its seat's initial and a number."""
    name: Name | None = None
    """A name to show."""
    models: Annotated[tuple[AnimaModel, ...], Meta(min_length=1, max_length=1000)] = (AnimaModel(),)
    """The unit's models."""


class AnimaRoster(Value, frozen=True, kw_only=True):
    """A seat's party. `points` and `warnings` come from an import, and play ignores them."""

    points: Annotated[float, Meta(ge=0, le=1_000_000)] | None = None
    """The list's cost."""
    units: Annotated[tuple[AnimaUnit, ...], Meta(min_length=1, max_length=1000)]
    """The list's units."""
    warnings: Annotated[tuple[Text, ...], Meta(max_length=1000)] = ()
    """What the import could not read, or had to assume."""
