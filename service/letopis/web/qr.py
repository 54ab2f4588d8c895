"""QR codes for the links that open a table."""

import asyncio
import io
from typing import Any

import segno
from litestar import Request, Response, post

from letopis.engine.values import Invalid
from letopis.usecases.errors import TooLarge

MAX_LINK_BYTES = 512


@post("/qr", status_code=200)
async def draw_qr_code(request: Request[Any, Any, Any]) -> Response[bytes]:
    """The link holds a token, so it comes as the body: a URL would be logged."""
    link = b""
    async for chunk in request.stream():
        link += chunk
        if len(link) > MAX_LINK_BYTES:
            raise TooLarge(f"A link may have {MAX_LINK_BYTES} bytes at most.")
    if not link:
        raise Invalid("body", "must be the link to draw")
    return Response(await asyncio.to_thread(_picture, link), media_type="image/svg+xml")


def _picture(link: bytes) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", omitsize=True, light="#fff")
    return picture.getvalue()
