"""The base of every wire and stored type, and the bounded scalars that they are made of."""

import re
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from msgspec import UNSET, Meta, Struct, ValidationError
from msgspec.structs import asdict

from letopis.engine.complaints import located, reason
from letopis.engine.phrases import Language as Language
from letopis.engine.phrases import Phrase

_Named = TypeVar("_Named", bound=Callable[..., Any])

MAX_NAME_LENGTH = 200

# The patterns end in a look-ahead because `$` alone would let a trailing newline through.
Id = Annotated[str, Meta(min_length=1, max_length=64, pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]*$(?!\n)")]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH, pattern=r"^[^\x00-\x1f\x7f]*$(?!\n)")]
Text = Annotated[str, Meta(min_length=1, max_length=4000, pattern=r"^[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]*$")]
ExternalId = Annotated[
    Name, Meta(description="An app's own id for it, which every reader sees. An entry holds its digest.")
]
Count = Annotated[int, Meta(ge=0, le=1000)]
Inches = Annotated[float, Meta(ge=0, le=1000, description="A length in inches.")]
Millimetres = Annotated[float, Meta(ge=1, le=1000, description="A size in millimetres.")]
Degrees = Annotated[float, Meta(ge=0, le=360, description="Degrees clockwise from north.")]
Coordinate = Annotated[float, Meta(ge=-1000, le=1000)]

Point = tuple[Coordinate, Coordinate]
"""Inches east and north of the table's south-west corner."""


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """An immutable value that refuses fields which it does not know. It can be part of no cycle."""


class Invalid(Exception):
    """Malformed input, as opposed to an illegal move. `field` says where: a JSON path, or a row of a file."""

    def __init__(self, field: Phrase | str, message: Phrase | str) -> None:
        self.place = field
        self.field = str(field)
        self.message = message
        self.code = message.key if isinstance(message, Phrase) else "input.invalid"
        # msgspec writes `[...]` for a key of a map that it cannot name, which would tell a reader nothing.
        place = field.removesuffix("[...]") if isinstance(field, str) else field
        self.detail = Phrase("input.at", field=place or None, message=message)
        super().__init__(self.detail)

    @classmethod
    def of(cls, error: ValidationError, prefix: str) -> "Invalid":
        """msgspec's complaint about a part of the input, whose fields have paths that begin with `prefix`."""
        path, complaint = located(error)
        if isinstance(own := error.__cause__, Inconsistent):
            return cls(prefix + f"{path}.{own.field}".removeprefix("."), own.message)
        return cls((prefix + path).removesuffix("."), reason(complaint))


class Inconsistent(Invalid, ValueError):
    """What a struct's `__post_init__` raises about one of its fields. msgspec adds the path only to a `ValueError`."""


def given_fields(request: Struct) -> dict[str, Any]:
    """By name, the fields that were not left out."""
    return {name: value for name, value in asdict(request).items() if value is not UNSET}


def snake_case(name: str) -> str:
    """The wire name of a class: `PickUp` is `pick_up`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def published_as(name: str) -> Callable[[_Named], _Named]:
    """Lets a renamed class or handler keep the name from which its schema, problem type or operation id is made.

    A struct's stored tag is fixed before this runs, so that is kept by `tag=`.
    """

    def rename(named: _Named) -> _Named:
        named.__name__ = name
        return named

    return rename
