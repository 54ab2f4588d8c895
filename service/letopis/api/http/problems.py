"""Errors as RFC 9457 problems."""

import logging

import msgspec
from litestar.exceptions import HTTPException
from msgspec import UNSET, Struct, UnsetType

from letopis.engine.phrases import Language, Phrase, worded
from letopis.engine.values import Invalid
from letopis.formats import uploads
from letopis.formats.mission_file import Mistaken
from letopis.formats.source import FileReading, Unreadable
from letopis.store.database import DatabaseAway
from letopis.usecases.errors import Failure, NotFound, TooLarge, Unauthorized, Unavailable
from letopis.usecases.missions.writing import FileMistake, mistakes_of

MEDIA_TYPE = "application/problem+json"

logger = logging.getLogger(__name__)


class Problem(Struct, frozen=True):
    """Why a request was not done (RFC 9457)."""

    type: str
    """A stable name of the kind of problem, to match on."""
    title: str
    """The kind of problem in words."""
    status: int
    """The HTTP status."""
    detail: str
    """What went wrong this time."""
    code: str
    """A stable name of the reason that `detail` tells, in any language."""


class BadField(Struct, frozen=True):
    """Where the input is malformed."""

    field: str
    """A path in the body, a parameter, a header or a row of a file."""
    reading: FileReading | UnsetType = UNSET
    """For a list, a sheet or a roster that is refused: how it was read, so that the reading can be corrected."""
    mistakes: list[FileMistake] | UnsetType = UNSET
    """For a mission's file that is refused: everything that is wrong with it."""


class Wait(Struct, frozen=True):
    """How long to wait."""

    retry_after: int
    """Seconds, as in the `Retry-After` header."""


class Malformed(Failure):
    """The request is malformed."""

    status = 400
    carries = BadField


class MethodNotAllowed(Failure):
    """The route does not take this method."""

    status = 405


class RateLimited(Failure):
    """This token, or this address without one, has made too many requests."""

    status = 429
    carries = Wait


def failure_of(error: Exception, request_id: str, language: Language = "en") -> Failure:
    """What to tell the client about `error`. The unexpected is logged, and only its request id is told."""
    match error:
        case Failure():
            return error
        case uploads.UploadTooLarge():
            return TooLarge(error.detail, code=error.code)
        case Unreadable():
            return Malformed(error.detail, BadField(error.field, error.reading), code=error.code)
        case Mistaken():
            field = BadField(error.field, mistakes=mistakes_of(error, language))
            return Malformed(error.detail, field, code=error.code)
        case Invalid():
            return Malformed(error.detail, BadField(error.field or "body"), code=error.code)
        case DatabaseAway():
            return Unavailable(Phrase("request.database_away"))
        case HTTPException(status_code=404):
            return NotFound(Phrase("request.no_route"))
        case HTTPException(status_code=405):
            return MethodNotAllowed(Phrase("request.wrong_method"))
        case HTTPException(status_code=400):
            return Malformed(error.detail, BadField("request"))
    logger.error("unexpected error", exc_info=error, extra={"request_id": request_id})
    return Failure(Phrase("request.failed", id=request_id))


def problem_of(failure: Failure, language: Language) -> Problem:
    title, detail = worded(failure.title(), language), worded(failure.detail, language)
    return Problem(failure.type_uri(), title, failure.status, detail, failure.code)


def body_of(failure: Failure, language: Language) -> bytes:
    extension = {} if failure.extension is None else msgspec.to_builtins(failure.extension)
    return msgspec.json.encode(msgspec.structs.asdict(problem_of(failure, language)) | extension)


def headers_of(failure: Failure) -> dict[str, str]:
    headers = {"content-type": MEDIA_TYPE}
    if isinstance(failure, Unauthorized):
        headers["www-authenticate"] = "Bearer"
    elif isinstance(failure, Unavailable):
        headers["retry-after"] = "1"
    elif isinstance(failure.extension, Wait):
        headers["retry-after"] = str(failure.extension.retry_after)
    return headers
