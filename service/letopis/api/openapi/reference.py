"""The OpenAPI document and its reader, whose assets come from a package so that it works with no internet."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from litestar import Request, Response, route
from litestar.handlers import HTTPRouteHandler

from letopis.api.asset import Asset
from letopis.api.openapi.document import document_bytes

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Letopis API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<style>
body { margin: 0; background: #fffdf8; }
header { padding: 0.9rem 20px; border-bottom: 4px double #dcd2bd; background: #f6f1e6; }
header a { color: #a23520; font: 600 1.2rem Charter, "PT Serif", Georgia, serif; text-decoration: none; }
.swagger-ui .info { margin: 2rem 0; }
.swagger-ui .info .title { color: #262019; font-family: Charter, "PT Serif", Georgia, serif; }
.swagger-ui .info li { line-height: 1.8; }
.swagger-ui .renderedMarkdown code { padding: 0.1em 0.35em; color: #a23520; }
.swagger-ui .scheme-container { padding: 1rem 0; background: #f6f1e6; box-shadow: none; }
</style>
<header><a href="/">← Letopis</a></header>
<main id="reference"></main>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""
START = """SwaggerUIBundle({
  url: "/openapi.json", dom_id: "#reference", deepLinking: true, validatorUrl: null, defaultModelsExpandDepth: 0,
});
"""
POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


def reference_routes() -> list[HTTPRouteHandler]:
    def asset(name: str) -> bytes:
        return (files("swagger_ui") / "static" / name).read_bytes()

    return [
        _fixed("/openapi.json", "application/json", document_bytes),
        _fixed("/docs", "text/html", PAGE.encode),
        _fixed("/docs/start.js", "text/javascript", START.encode),
        _fixed("/docs/swagger-ui-bundle.js", "text/javascript", lambda: asset("swagger-ui-bundle.js")),
        _fixed("/docs/swagger-ui.css", "text/css", lambda: asset("swagger-ui.css")),
    ]


def _fixed(path: str, media_type: str, make: Callable[[], bytes]) -> HTTPRouteHandler:
    """Serves what `make` gives, which is made at the first request rather than at every start.

    Phones at the table make their forms from the document, so it travels compressed, and only when it has changed.
    """

    @cache
    def prepared() -> tuple[Asset, str]:
        content = make()
        return Asset(content, media_type), f'W/"{sha256(content).hexdigest()[:32]}"'

    @route(path, http_method=["GET", "HEAD"], name=path, status_code=200)
    async def serve(request: Request[Any, Any, Any]) -> Response[bytes]:
        asset, tag = prepared()
        return asset.response(request, {"content-security-policy": POLICY, "etag": tag})

    return serve
