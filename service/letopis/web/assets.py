"""The scripts, styles and pictures of the pages, served as they are written."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from litestar import Request, Response, route
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

STATIC = Path(__file__).with_name("static")

# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
ASSET = re.compile(r"(/[a-z0-9-]{1,40}){1,4}\.(js|css|svg)")


@route("/static/{name:path}", http_method=["GET", "HEAD"], status_code=200, sync_to_thread=True)
def serve_asset(request: Request[Any, Any, Any], name: FromPath[str]) -> Response[bytes]:
    """Browsers ask again each time, so an upgrade never leaves them with modules of two versions."""
    file = STATIC / name.removeprefix("/")
    if not ASSET.fullmatch(name) or not file.is_file():
        raise NotFoundException
    content = file.read_bytes()
    tag = f'"{sha256(content).hexdigest()[:32]}"'
    if tag in request.headers.get("if-none-match", ""):
        return Response(b"", status_code=304, headers={"etag": tag})
    return Response(content, media_type=MEDIA_TYPES[file.suffix], headers={"etag": tag})
