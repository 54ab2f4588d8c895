"""The scripts, styles and pictures of the pages, served as they are written.

They are named by one digest of them all, so a browser keeps them for good and never has modules of two versions.
"""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from cachetools.func import ttl_cache
from litestar import Request, Response, route
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from letopis.api.asset import Asset
from letopis.api.openapi.schemas import Schemas
from letopis.record.actions import GameAction

STATIC = Path(__file__).with_name("static")

# Not `mimetypes`: on Windows it reads the registry, which may call a script plain text.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
}
FOR_GOOD = "max-age=31536000, immutable"


@dataclass(frozen=True)
class Assets:
    """Every asset, by its path in the static folder."""

    files: dict[str, Asset]

    @cached_property
    def digest(self) -> str:
        contents = {name: asset.content for name, asset in self.files.items()}
        return sha256(msgspec.msgpack.encode(contents, order="sorted")).hexdigest()[:12]

    def revalidated(self, request: Request[Any, Any, Any], name: str) -> Response[bytes]:
        """For an address that stays the same when the asset changes."""
        if name not in self.files:
            raise NotFoundException
        return self.files[name].response(request, {"cache-control": "no-cache", "etag": f'W/"{self.digest}"'})


@ttl_cache(ttl=1)
def current_assets() -> Assets:
    """It looks at the folder again each second that it is asked, so that a reload shows an edit."""
    paths = (path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)
    return _read(frozenset((path, path.stat().st_mtime_ns) for path in paths))


@lru_cache(maxsize=1)
def _read(stamped: frozenset[tuple[Path, int]]) -> Assets:
    contents = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path, _ in stamped}
    contents["core/actions.json"] = _action_schemas()
    return Assets({name: Asset(content, MEDIA_TYPES[Path(name).suffix]) for name, content in contents.items()})


@cache
def _action_schemas() -> bytes:
    """As much of the OpenAPI document as forms are made from, which is a small part of it."""
    schemas = Schemas(inputs=[GameAction], outputs=[])
    return msgspec.json.encode(schemas.used_by(schemas.of(GameAction)))


@route("/static/{path:path}", http_method=["GET", "HEAD"], status_code=200, sync_to_thread=True)
def serve_asset(request: Request[Any, Any, Any], path: FromPath[str]) -> Response[bytes]:
    assets, name = current_assets(), path.removeprefix("/")
    digest, _, rest = name.partition("/")
    if digest == assets.digest and rest in assets.files:
        return assets.files[rest].response(request, {"cache-control": FOR_GOOD})
    return assets.revalidated(request, name)


@route("/service-worker.js", http_method=["GET", "HEAD"], status_code=200, sync_to_thread=True)
def serve_worker(request: Request[Any, Any, Any]) -> Response[bytes]:
    """A service worker answers only for the pages beneath its own address."""
    return current_assets().revalidated(request, "offline/service-worker.js")
