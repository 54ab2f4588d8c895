"""Why a request was not done. Each class is one stable problem type, whose title is in `texts/problem.*.toml`."""

from typing import ClassVar

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import snake_case


class Failure(Exception):
    """The service failed."""

    status: ClassVar[int] = 500
    carries: ClassVar[type[Struct] | None] = None
    """The type of `extension`, whose fields become members of the problem."""

    def __init__(self, detail: Phrase | str, extension: Struct | None = None, *, code: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.extension = extension
        self.code = code or (detail if isinstance(detail, Phrase) else self.title()).key
        """Clients match on this, so the key of a released phrase is never changed."""

    @classmethod
    def type_uri(cls) -> str:
        return f"urn:letopis:problem:{cls._slug()}"

    @classmethod
    def title(cls) -> Phrase:
        return Phrase(f"problem.{cls._slug()}")

    @classmethod
    def _slug(cls) -> str:
        return snake_case(cls.__name__).replace("_", "-")


class Unauthorized(Failure):
    """A valid token is needed."""

    status = 401


class Forbidden(Failure):
    """This token may not do that."""

    status = 403


class NotFound(Failure):
    """There is no such thing, or this token may not see it."""

    status = 404


class Conflict(Failure):
    """The request does not fit the present state."""

    status = 409


class KeyReused(Conflict):
    """The idempotency key was used for another request."""


class Stale(Failure):
    """Play has moved on since the revision in If-Match."""

    status = 412


class TooLarge(Failure):
    """The body is too large."""

    status = 413


class AgainstRules(Failure):
    """The rules do not allow that."""

    status = 422


class LimitReached(Failure):
    """A limit of the service has been reached."""

    status = 422


class Unavailable(Failure):
    """The service cannot do that now; try again."""

    status = 503
