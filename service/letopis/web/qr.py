"""QR codes for the links that open a table."""

import asyncio
import io
from typing import Any

import segno
from litestar import Request, Response, post

from letopis.engine.phrases import Phrase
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
            raise TooLarge(Phrase("request.link_too_long", limit=MAX_LINK_BYTES))
    if not link:
        raise Invalid("body", Phrase("request.no_link"))
    return Response(await asyncio.to_thread(_picture, link), media_type="image/svg+xml")


def _picture(link: bytes) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(link, error="m").save(picture, kind="svg", omitsize=True, light="#fff")
    return picture.getvalue()
