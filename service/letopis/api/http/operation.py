"""One declaration of an operation, from which both its handler and its part of the OpenAPI document come."""

import inspect
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial, reduce
from operator import or_
from typing import Any, Literal, get_args, get_type_hints

from msgspec import Struct

from letopis.engine.values import Value
from letopis.usecases.access import Caller
from letopis.usecases.allowance import Weight
from letopis.usecases.errors import Failure
from letopis.usecases.service import Service

Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
Unchecked = Mapping[str, Any]
Handler = Callable[..., Awaitable[Any]]


class DryRun(Value, frozen=True):
    """Whether to write."""

    dry_run: bool = False
    """Answer as the real request would, and write nothing."""


class Download(Struct, frozen=True):
    """An answer that is a file. With a name, browsers save it rather than show it."""

    content: bytes | AsyncIterator[bytes]
    media_type: str
    filename: str | None = None


@dataclass(slots=True)
class Call:
    """One request, as its handler sees it. `status` and `headers` are the answer's."""

    service: Service
    caller: Caller
    request_headers: Mapping[bytes, bytes]
    status: int
    headers: dict[str, str]
    scheme: str = "http"

    def header(self, name: str) -> str | None:
        value = self.request_headers.get(name.lower().encode())
        return None if value is None else value.decode("latin-1")


@dataclass(frozen=True)
class Declaration:
    """A route's declaration, which decorates its handler.

    The handler's name is the operation id, and its docstring the summary and description.

    The handler takes a `Call`, the path's parameters by name, and optionally `body` and `query`, each decoded as it is
    annotated. A `body` of `bytes` is an upload of the media types in `accepts`, and so is an `Upload`, which may be an
    export too large for memory, and needs `heavy`. It returns what it is annotated with: a struct, or a `Download` or
    Litestar response of a media type in `produces`.

    `anonymous` makes the token optional. `once` says that the use case commits the idempotency key with its write, by
    `idempotency.once`; for any other POST the answer is kept after the handler returns. `problems` and `headers` add to
    those that every route has. A `heavy` operation needs a place in the `Allowance`, and ends if its client leaves.
    A `shared` read gives many callers the very same object, which is then encoded and compressed only once.

    `otherwise` opens a body that is a tagged union to any other tag. It describes such a body, the tag being its first
    field. The handler gets it as an `Unchecked` mapping, since only a use case can tell whether the tag is good.
    """

    method: Method
    path: str
    _: KW_ONLY
    status: int = 200
    anonymous: bool = False
    once: bool = False
    heavy: Weight | None = None
    shared: bool = False
    problems: Sequence[type[Failure]] = ()
    example: object = None
    accepts: Sequence[str] = ()
    produces: Sequence[str] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    otherwise: type[Struct] | None = None

    def __call__(self, handler: Handler) -> "Operation":
        types = get_type_hints(handler, include_extras=True)
        if self.otherwise:
            types["body"] = reduce(or_, (kind for kind in get_args(types["body"]) if kind != Unchecked))
        return Operation(**vars(self), handler=handler, types=types)


@dataclass(frozen=True)
class Operation(Declaration):
    """A route of the API, with its handler."""

    handler: Handler
    types: Mapping[str, Any] = field(repr=False)

    @property
    def id(self) -> str:
        return self.handler.__name__

    @property
    def text(self) -> str:
        return inspect.getdoc(self.handler) or ""

    @property
    def path_types(self) -> dict[str, Any]:
        return {name: self.types[name] for name in re.findall(r"\{(\w+)\}", self.path)}


operation = Declaration
creation = partial(operation, "POST", status=201, once=True)
"""Declare a POST that makes something, and commits the idempotency key with it."""
