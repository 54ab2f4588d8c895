"""A fixed file, which travels compressed, and only when it has changed."""

import gzip
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from litestar import Request, Response


@dataclass(frozen=True)
class Asset:
    content: bytes
    media_type: str

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.content)

    def response(self, request: Request[Any, Any, Any], headers: dict[str, str]) -> Response[bytes]:
        headers = headers | {"vary": "accept-encoding"}
        if "etag" in headers and headers["etag"] in request.headers.get("if-none-match", ""):
            return Response(b"", status_code=304, headers=headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self.compressed, media_type=self.media_type, headers=headers | {"content-encoding": "gzip"})
        return Response(self.content, media_type=self.media_type, headers=headers)
