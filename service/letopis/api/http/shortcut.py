"""A way past Litestar's router for the operations that most requests are for. Routing took a twentieth of each."""

import re
from typing import cast

from litestar.types import ASGIApp, HTTPScope, Receive, Scope, Send

from letopis.api.http.endpoint import Endpoint
from letopis.api.http.operation import Operation


def with_shortcut(router: ASGIApp, operation: Operation, endpoint: Endpoint) -> ASGIApp:
    """Takes only requests that the router would hand on untouched: a plain path of ids, and no `Origin` to judge."""
    matched = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[0-9a-f-]{36})", operation.path)).fullmatch

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == operation.method and matched(scope["path"])
        if not found or b"origin" in dict(scope["headers"]):
            return await router(scope, receive, send)
        scope["path_params"] = found.groupdict()
        answer = await endpoint.serve(cast(HTTPScope, scope), receive)
        return await answer(scope, receive, send)

    return serve
