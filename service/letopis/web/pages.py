"""The pages. Each is the same empty shell, which names the folder under `static/pages` that draws it from the API."""

import asyncio
from base64 import b64encode
from hashlib import sha256
from typing import Any

from litestar import Request, Response, Router, route
from litestar.handlers import HTTPRouteHandler

from letopis.formats.board import stylesheet
from letopis.web.assets import current_assets, serve_asset, serve_worker
from letopis.web.previews import game_tags
from letopis.web.qr import draw_qr_code

PAGES = {
    "/": "front",
    "/missions": "missions",
    "/missions/{mission:str}": "mission",
    "/mission-editor": "mission-editor",
    "/games/new": "new-game",
    "/games/{game:str}": "replay",
    "/games/{game:str}/table": "table",
    "/games/{game:str}/links": "links",
    "/games/{game:str}/disputes/{dispute:str}": "case",
    "/games/{game:str}/correction": "correction",
    "/table": "last-table",
    "/judge": "queue",
    "/tournaments/new": "new-tournament",
    "/tournaments/import": "import-event",
    "/tournaments/{tournament:str}": "tournament",
    "/tournaments/{tournament:str}/desk": "desk",
    "/tournaments/{tournament:str}/screen": "screen",
    "/tournaments/{tournament:str}/print": "print",
    "/tournaments/{tournament:str}/history": "history",
    "/tournaments/{tournament:str}/sign-up": "sign-up",
    "/seasons/new": "new-season",
    "/seasons/{season:str}": "season",
    "/apps": "apps",
    "/people": "people",
    "/people/{person:str}": "person",
}

# Plain HTTP has no service worker, so the browser's cache is all that can open a table with no connection.
CACHED_PAGES = {"table": "max-age=86400"}
PREVIEWED_PAGES = {"replay", "case"}

SHELL = """<!doctype html>
<html lang="en" data-page="{page}" data-route="{route}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Letopis</title>
{tags}<link rel="icon" href="{assets}/emblem.svg">
<link rel="apple-touch-icon" href="{assets}/offline/icon.png">
<link rel="manifest" href="{assets}/offline/app.webmanifest">
<link rel="stylesheet" href="{assets}/styles/base.css">
<link rel="stylesheet" href="{assets}/styles/controls.css">
<link rel="stylesheet" href="{assets}/styles/parts.css">
<link rel="stylesheet" href="{assets}/pages/{page}/style.css">
<link rel="modulepreload" href="{assets}/pages/{page}/page.js">
<script type="module" src="{assets}/start.js"></script>
<body>
<main id="main" tabindex="-1" aria-busy="true">
<noscript>Turn on JavaScript to see this page. <span lang="ru">Для этой страницы нужен JavaScript.</span></noscript>
</main>
</html>
"""


def page_router() -> Router:
    shells = [_shell(path, page) for path, page in PAGES.items()]
    handlers = [*shells, serve_asset, serve_worker, draw_qr_code]
    return Router("/", route_handlers=handlers, response_headers={"x-content-type-options": "nosniff"})


def lost_page() -> Response[bytes]:
    """What a browser is shown at an address that no page has."""
    return shell("lost", "", status=404)


def shell(page: str, path: str, status: int = 200, tags: str = "") -> Response[bytes]:
    content = SHELL.format(page=page, route=path, tags=tags, assets=f"/static/{current_assets().digest}")
    headers = {
        "content-security-policy": _policy(),
        "referrer-policy": "no-referrer",
        "x-content-type-options": "nosniff",
        "cache-control": CACHED_PAGES.get(page, "no-cache"),
    }
    return Response(content.encode(), status_code=status, media_type="text/html", headers=headers)


def _policy() -> str:
    """Nothing inline but the board picture's own stylesheet, and nothing from another origin."""
    board = b64encode(sha256(stylesheet().encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{board}'; img-src 'self' blob:; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


def _shell(path: str, page: str) -> HTTPRouteHandler:
    @route(path, http_method=["GET", "HEAD"], name=page, status_code=200)
    async def serve(request: Request[Any, Any, Any]) -> Response[bytes]:
        tags = await game_tags(request) if page in PREVIEWED_PAGES else ""
        return await asyncio.to_thread(shell, page, path, tags=tags)

    return serve
