"""The pages. Each is the same empty shell, which names the folder under `static/pages` that draws it from the API."""

from base64 import b64encode
from hashlib import sha256

from litestar import Response, Router, route
from litestar.handlers import HTTPRouteHandler

from letopis.formats.board import stylesheet
from letopis.web.assets import serve_asset
from letopis.web.qr import draw_qr_code

PAGES = {
    "/": "front",
    "/missions": "missions",
    "/missions/{mission:str}": "mission",
    "/mission-editor": "mission-editor",
    "/games/new": "new-game",
    "/games/{game:str}": "replay",
    "/games/{game:str}/table": "table",
    "/games/{game:str}/disputes/{dispute:str}": "case",
    "/games/{game:str}/correction": "correction",
    "/judge": "queue",
    "/tournaments/new": "new-tournament",
    "/tournaments/import": "import-event",
    "/tournaments/{tournament:str}": "tournament",
    "/tournaments/{tournament:str}/desk": "desk",
    "/tournaments/{tournament:str}/screen": "screen",
    "/tournaments/{tournament:str}/print": "print",
    "/tournaments/{tournament:str}/history": "history",
    "/tournaments/{tournament:str}/sign-up": "sign-up",
}

SHELL = """<!doctype html>
<html lang="en" data-page="{page}" data-route="{route}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Letopis</title>
<link rel="icon" href="/static/emblem.svg">
<link rel="stylesheet" href="/static/styles/base.css">
<link rel="stylesheet" href="/static/styles/controls.css">
<link rel="stylesheet" href="/static/styles/parts.css">
<link rel="stylesheet" href="/static/pages/{page}/style.css">
<link rel="modulepreload" href="/static/pages/{page}/page.js">
<script type="module" src="/static/start.js"></script>
<body>
<main id="main" tabindex="-1" aria-busy="true">
<noscript>Turn on JavaScript to see this page. <span lang="ru">Для этой страницы нужен JavaScript.</span></noscript>
</main>
</html>
"""


def page_router() -> Router:
    shells = [_shell(path, page) for path, page in PAGES.items()]
    return Router("/", route_handlers=[*shells, serve_asset, draw_qr_code], response_headers=_headers())


def lost_page() -> Response[bytes]:
    """What a browser is shown at an address that no page has."""
    content = SHELL.format(page="lost", route="").encode()
    return Response(content, status_code=404, media_type="text/html", headers=_headers())


def _headers() -> dict[str, str]:
    return {
        "content-security-policy": _policy(),
        "referrer-policy": "no-referrer",
        "x-content-type-options": "nosniff",
        "cache-control": "no-cache",
    }


def _policy() -> str:
    """Nothing inline but the board picture's own stylesheet, and nothing from another origin."""
    board = b64encode(sha256(stylesheet().encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{board}'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )


def _shell(path: str, page: str) -> HTTPRouteHandler:
    content = SHELL.format(page=page, route=path).encode()

    @route(path, http_method=["GET", "HEAD"], name=page, status_code=200)
    async def serve() -> Response[bytes]:
        return Response(content, media_type="text/html")

    return serve
