"""What a player declares once about an Anima Tactics party."""

from typing import Annotated, Literal

from msgspec import Meta

from letopis.engine.values import Count, Id, Inches, Millimetres, Name, Text, Value

Deployment = Literal["normal", "advanced", "infiltrate"]


class AnimaModel(Value, frozen=True):
    """One miniature and its card. Whatever is left out takes the most common value."""

    id: Id | None = None
    name: Name | None = None
    base: Annotated[Millimetres, Meta(description="The base's diameter in millimetres.")] = 30.0
    lp: Annotated[int, Meta(ge=1, le=1000, description="Life Points; null for a model that has none.")] | None = 10
    max_ap: Count = 4
    recovery: Annotated[Count, Meta(description="AP regained at the start of each turn.")] = 3
    starting_ap: Annotated[Count, Meta(description="AP on turn 1; null is the maximum.")] | None = None
    walk: Inches = 8.0
    run: Inches = 12.0
    control_zone: Inches = 8.0
    interception_reach: Inches = 1.0
    level: Annotated[Count, Meta(description="The model's Level, which is its cost.")] = 50
    leader: Annotated[bool, Meta(description="The card has the Leader keyword.")] = False
    summon: bool = False
    deployment: Deployment = "normal"
    flies: Annotated[bool, Meta(description="Flight or Intangible: its moves may cross terrain.")] = False


class AnimaUnit(Value, frozen=True, kw_only=True):
    """One entry of a party, which is nearly always a single model."""

    id: Id | None = None
    name: Name | None = None
    models: Annotated[tuple[AnimaModel, ...], Meta(min_length=1, max_length=1000)] = (AnimaModel(),)


class AnimaRoster(Value, frozen=True, kw_only=True):
    """A seat's party. `points` and `warnings` come from an import, and play ignores them."""

    points: Annotated[float, Meta(ge=0, le=1_000_000)] | None = None
    units: Annotated[tuple[AnimaUnit, ...], Meta(min_length=1, max_length=1000)]
    warnings: Annotated[tuple[Text, ...], Meta(max_length=1000)] = ()
