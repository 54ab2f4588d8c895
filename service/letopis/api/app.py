"""The Litestar application."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from litestar import Litestar, Request, Response
from litestar.types import ASGIApp, ControllerRouterHandler, LifespanHook

from letopis.api.http import origins, problems
from letopis.api.http.decoding import preferred_language
from letopis.api.http.endpoint import Endpoint, request_id_of
from letopis.api.http.rates import RateLimit
from letopis.api.http.shortcut import with_shortcuts
from letopis.api.openapi.reference import reference_routes
from letopis.api.routes import operations
from letopis.api.routes.games import create_game, post_action, post_action_batch
from letopis.usecases.backups.automatic import backing_up
from letopis.usecases.service import open_service
from letopis.usecases.settings import Settings
from letopis.usecases.tournaments.following import following_games
from letopis.usecases.webhooks.dispatcher import dispatching_webhooks


def create_app(
    settings: Settings,
    extra_routers: Sequence[ControllerRouterHandler] = (),
    lost_page: Callable[[], Response[bytes]] | None = None,
    on_startup: Sequence[LifespanHook] = (),
) -> ASGIApp:
    """The API, and beside it `extra_routers`, which find the service in `app.state.service`.

    A browser that asks for an unknown address outside the API gets `lost_page` instead of a problem.
    """

    def not_found(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
        wants_page = "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/v1/")
        return lost_page() if lost_page and wants_page else _problem(request, error)

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        async with (
            open_service(settings) as service,
            backing_up(service),
            following_games(service),
            dispatching_webhooks(service),
        ):
            app.state.service = service
            yield

    rate_limit = RateLimit(settings.rate_limit)
    handlers = [Endpoint(operation, rate_limit).route_handler() for operation in operations()]
    app = Litestar(
        [*handlers, *reference_routes(), *extra_routers],
        lifespan=[lifespan],
        on_startup=on_startup,
        cors_config=origins.for_listed(settings.cors_origins),
        exception_handlers={404: not_found, Exception: _problem},
        logging_config=None,
        openapi_config=None,
    )
    app.asgi_handler = origins.open_to_readers(app.asgi_handler)
    return with_shortcuts(app, [post_action, post_action_batch, create_game], rate_limit)


def _problem(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    """Answers for what goes wrong outside an operation, such as an unknown route."""
    request_id = request_id_of(dict(request.scope["headers"]))
    failure = problems.failure_of(error, request_id)
    headers = {**(getattr(error, "headers", None) or {}), **problems.headers_of(failure), "x-request-id": request_id}
    body = problems.body_of(failure, preferred_language(request.headers.get("accept-language", "")))
    return Response(body, status_code=failure.status, headers=headers, media_type=problems.MEDIA_TYPE)
