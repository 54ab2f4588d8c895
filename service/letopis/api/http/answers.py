"""From what a handler gives to the bytes that are sent: encoded, tagged and compressed."""

import asyncio
import gzip
from functools import cached_property, partial
from hashlib import blake2b
from urllib.parse import quote

import msgspec
from litestar.types import Receive, Scope, Send

from letopis.api.http import problems
from letopis.api.http.operation import Call, Download

COMPRESSIBLE = ("application/json", "image/svg+xml", "text/")
ONE_PACKET = 1400
COMPRESSED_IN_PLACE = 65_536
"""Bytes. A larger answer is compressed in a thread, so that other requests do not wait for it."""

encode = msgspec.json.Encoder().encode


class WholeResponse(msgspec.Struct, array_like=True):
    """A whole answer, and the ASGI application that sends it."""

    status: int
    headers: dict[str, str]
    body: bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [(name.encode(), value.encode()) for name, value in self.headers.items()]
        if self.status not in (204, 304):
            headers.append((b"content-length", b"%d" % len(self.body)))
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": False})


class Reading:
    """The answer to a read. It holds its `result`, so that the result's identity can stand for it in a cache."""

    def __init__(self, result: object) -> None:
        self.result = result
        self._headers = _headers_of(result)
        self._body = _bytes_of(result)
        self._compressed: bytes | None = None
        self._compressing = asyncio.Lock()

    async def answer(self, call: Call) -> WholeResponse:
        """304 if the client holds it already. Compression leaves the tag as it is: it comes back as `If-Match`."""
        headers = call.headers
        tag = headers.get("etag") or self._tag
        headers.update({"etag": tag, "vary": "Accept-Encoding, Accept-Language, Authorization"})
        headers.setdefault("cache-control", "private, no-cache")
        held = call.header("if-none-match")
        if held and any(one.strip().removeprefix("W/") in (tag, "*") for one in held.split(",")):
            call.status = 304
            return WholeResponse(304, headers, b"")
        headers |= self._headers
        wanted = "gzip" in (call.header("accept-encoding") or "").replace(" ", "").split(",")
        if len(self._body) <= ONE_PACKET or not wanted or not headers["content-type"].startswith(COMPRESSIBLE):
            return WholeResponse(call.status, headers, self._body)
        return WholeResponse(call.status, headers | {"content-encoding": "gzip"}, await self._gzipped())

    @cached_property
    def _tag(self) -> str:
        return f'"{blake2b(self._body, digest_size=12).hexdigest()}"'

    async def _gzipped(self) -> bytes:
        async with self._compressing:
            if self._compressed is None:
                compress = partial(gzip.compress, self._body, compresslevel=4, mtime=0)
                is_small = len(self._body) <= COMPRESSED_IN_PLACE
                self._compressed = compress() if is_small else await asyncio.to_thread(compress)
            return self._compressed


def failed(call: Call, error: Exception) -> WholeResponse:
    failure = problems.failure_of(error, call.headers["x-request-id"], call.caller.language)
    call.status = failure.status
    return WholeResponse(
        failure.status, call.headers | problems.headers_of(failure), problems.body_of(failure, call.caller.language)
    )


def whole(call: Call, result: object) -> WholeResponse:
    if result is None:
        return WholeResponse(call.status, call.headers, b"")
    return WholeResponse(call.status, call.headers | _headers_of(result), _bytes_of(result))


def file_headers(download: Download) -> dict[str, str]:
    headers = {"content-type": download.media_type}
    if download.filename:
        name = quote(download.filename, safe="")
        headers["content-disposition"] = f"attachment; filename=\"{name}\"; filename*=UTF-8''{name}"
    return headers


def _headers_of(result: object) -> dict[str, str]:
    return file_headers(result) if isinstance(result, Download) else {"content-type": "application/json"}


def _bytes_of(result: object) -> bytes:
    content = result.content if isinstance(result, Download) else encode(result)
    assert isinstance(content, bytes)
    return content
