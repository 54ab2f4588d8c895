"""A way past Litestar for the operations that most requests are for. Routing took a twentieth of each."""

import re
from collections.abc import Sequence
from typing import Any

from litestar import Litestar
from litestar.types import ASGIApp, Receive, Send

from letopis.api.http.endpoint import Endpoint
from letopis.api.http.operation import Operation
from letopis.api.http.rates import RateLimit


def with_shortcuts(app: Litestar, posts: Sequence[Operation], rate_limit: RateLimit) -> ASGIApp:
    """Takes only requests that the router would hand on untouched: a plain path of ids, and no `Origin` to judge."""
    ways = [
        (re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[0-9a-f-]{36})", each.path)), Endpoint(each, rate_limit))
        for each in posts
    ]

    async def serve(scope: Any, receive: Receive, send: Send) -> None:
        for path, endpoint in ways if scope.get("method") == "POST" else ():
            if (found := path.fullmatch(scope["path"])) and b"origin" not in dict(scope["headers"]):
                scope["litestar_app"], scope["path_params"] = app, found.groupdict()
                answer = await endpoint.serve(scope, receive)
                return await answer(scope, receive, send)
        return await app(scope, receive, send)

    return serve
