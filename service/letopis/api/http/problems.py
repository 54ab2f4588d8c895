"""Errors as RFC 9457 problems."""

import logging
from typing import Annotated

import msgspec
from litestar.exceptions import HTTPException
from msgspec import Meta, Struct

from letopis.engine.values import Invalid
from letopis.formats import uploads
from letopis.store.database import DatabaseAway
from letopis.usecases.errors import Failure, NotFound, TooLarge, Unauthorized, Unavailable

MEDIA_TYPE = "application/problem+json"

logger = logging.getLogger(__name__)


class Problem(Struct, frozen=True):
    """Why a request was not done (RFC 9457)."""

    type: Annotated[str, Meta(description="A stable name of the kind of problem, to match on.")]
    title: Annotated[str, Meta(description="The kind of problem in words.")]
    status: int
    detail: Annotated[str, Meta(description="What went wrong this time.")]


class BadField(Struct, frozen=True):
    """Where the input is malformed."""

    field: Annotated[str, Meta(description="A path in the body, a parameter, a header or a row of a file.")]


class Wait(Struct, frozen=True):
    """How long to wait."""

    retry_after: Annotated[int, Meta(description="Seconds, as in the `Retry-After` header.")]


class Malformed(Failure):
    """The request is malformed."""

    status = 400
    carries = BadField


class MethodNotAllowed(Failure):
    """The route does not take this method."""

    status = 405


class RateLimited(Failure):
    """This token has made too many requests."""

    status = 429
    carries = Wait


def failure_of(error: Exception, request_id: str) -> Failure:
    """What to tell the client about `error`. The unexpected is logged, and only its request id is told."""
    match error:
        case Failure():
            return error
        case uploads.UploadTooLarge():
            return TooLarge(str(error))
        case Invalid():
            return Malformed(str(error), BadField(error.field or "body"))
        case DatabaseAway():
            return Unavailable("The database is away. Try again, with the same Idempotency-Key if this was a write.")
        case HTTPException(status_code=404):
            return NotFound("There is no such route. /docs lists them.")
        case HTTPException(status_code=405):
            return MethodNotAllowed("The Allow header lists the methods of this route.")
        case HTTPException(status_code=400):
            return Malformed(error.detail, BadField("request"))
    logger.error("unexpected error", exc_info=error, extra={"request_id": request_id})
    return Failure(f"The fault is in the service's log under request id {request_id}.")


def problem_of(failure: Failure) -> Problem:
    return Problem(failure.type_uri(), failure.title(), failure.status, failure.detail)


def body_of(failure: Failure) -> bytes:
    extension = {} if failure.extension is None else msgspec.structs.asdict(failure.extension)
    return msgspec.json.encode(msgspec.structs.asdict(problem_of(failure)) | extension)


def headers_of(failure: Failure) -> dict[str, str]:
    headers = {"content-type": MEDIA_TYPE}
    if isinstance(failure, Unauthorized):
        headers["www-authenticate"] = "Bearer"
    elif isinstance(failure, Unavailable):
        headers["retry-after"] = "1"
    elif isinstance(failure.extension, Wait):
        headers["retry-after"] = str(failure.extension.retry_after)
    return headers
