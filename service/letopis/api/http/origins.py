"""Pages on other origins. Any may read what needs no token, and those that the operator lists may do everything."""

from collections.abc import Sequence
from typing import Any

from litestar.config.cors import CORSConfig
from litestar.types import ASGIApp, Receive, Scope, Send

_READING_HEADERS = [
    "Accept-Language",
    "Cache-Control",
    "Content-Type",
    "If-None-Match",
    "Last-Event-ID",
    "X-Request-ID",
]
_REQUEST_HEADERS = [*_READING_HEADERS, "Authorization", "Idempotency-Key", "If-Match", "Prefer"]
_ANSWER_HEADERS = ["Content-Disposition", "ETag", "Location", "Preference-Applied", "Retry-After", "X-Request-ID"]

_READING = {name.lower().encode() for name in _READING_HEADERS}
_FOR_ANYONE = {
    b"access-control-allow-origin": b"*",
    b"access-control-expose-headers": ", ".join(_ANSWER_HEADERS).encode(),
}
_PREFLIGHT = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-allow-methods", b"GET, HEAD"),
    (b"access-control-allow-headers", ", ".join(_READING_HEADERS).encode()),
    (b"access-control-max-age", b"600"),
]


def for_listed(origins: Sequence[str]) -> CORSConfig | None:
    if not origins:
        return None
    return CORSConfig(allow_origins=list(origins), allow_headers=_REQUEST_HEADERS, expose_headers=_ANSWER_HEADERS)


def open_to_readers(app: ASGIApp) -> ASGIApp:
    """Lets any page read the API without a token. No cookie is used, so it gets only what anybody may have."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        method = scope.get("method")
        if method not in ("GET", "HEAD", "OPTIONS") or not scope["path"].startswith(("/v1/", "/openapi.json")):
            return await app(scope, receive, send)
        headers = dict(scope["headers"])
        if method == "OPTIONS" and _asks_only_to_read(headers):
            await send({"type": "http.response.start", "status": 204, "headers": _PREFLIGHT})
            return await send({"type": "http.response.body", "body": b"", "more_body": False})

        async def for_anyone(message: Any) -> None:
            if message["type"] == "http.response.start":
                own = [header for header in message["headers"] if header[0] not in _FOR_ANYONE]
                message = message | {"headers": [*own, *_FOR_ANYONE.items()]}
            await send(message)

        return await app(scope, receive, send if method == "OPTIONS" or b"authorization" in headers else for_anyone)

    return serve


def _asks_only_to_read(headers: dict[bytes, bytes]) -> bool:
    asked = headers.get(b"access-control-request-headers", b"").lower().replace(b",", b" ").split()
    return headers.get(b"access-control-request-method") in (b"GET", b"HEAD") and _READING.issuperset(asked)
