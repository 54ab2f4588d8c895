"""House-rule options, and the numbers of a mission that a club may change."""

from functools import cache
from typing import Annotated, Any, Self

from msgspec import UNSET, Meta, inspect
from msgspec.structs import replace

from letopis.engine.values import Value

LEFT_OUT: Any = UNSET
"""The default of an option that released set-ups lack. It is encoded only if given, so their bytes stay the same."""


def usually(value: float, *, ge: float, le: float) -> Meta:
    """A number's bounds, and its value when it is left out: `Annotated[int, usually(7, ge=1, le=20)] = LEFT_OUT`.

    Games that left it out were decided with that value, so it never changes.
    """
    return Meta(ge=ge, le=le, extra_json_schema={"default": value})


class Options(Value, frozen=True):
    """House-rule options."""

    tolerance: Annotated[float, Meta(ge=0, le=1)] = 0.05
    """The leeway, in inches, given to every measurement."""
    contact: Annotated[float, usually(0.05, ge=0, le=0.5)] = LEFT_OUT
    """The widest gap, in inches, across which two models touch, and so are in melee."""

    def in_force(self) -> Self:
        """With the usual value of each option that was left out. A game's state holds its options so."""
        return replace(self, **{name: value for name, value in _usual(type(self)) if getattr(self, name) is UNSET})


@cache
def _usual(kind: type[Options]) -> list[tuple[str, Any]]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    extras = ((field.name, getattr(field.type, "extra_json_schema", None) or {}) for field in info.fields)
    return [(name, extra["default"]) for name, extra in extras if "default" in extra]
