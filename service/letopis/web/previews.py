"""The Open Graph tags from which a chat makes the preview of a link. Its robot runs no script, and has no token."""

from html import escape
from typing import Any
from uuid import UUID

import msgspec
from litestar import Request

from letopis.api.http.decoding import preferred_language
from letopis.api.http.own_address import origin_of
from letopis.formats.text import tidy
from letopis.usecases.games.boards import PictureQuery
from letopis.usecases.games.reports import preview


async def game_tags(request: Request[Any, Any, Any]) -> str:
    """Nothing for a game that is private, missing or cannot be read now: the page itself then says which."""
    wanted = request.query_params.get("language") or request.headers.get("accept-language", "")
    try:
        game_id = UUID(request.path_params["game"])
        shown = await preview(request.app.state.service, game_id, preferred_language(wanted), _shot(request))
    except Exception:  # No fault of a preview may cost a reader the page.
        return ""
    tags = {
        "type": "website",
        "site_name": "Letopis",
        "title": shown.title,
        "description": shown.description,
        "image": origin_of(request.scope["scheme"], dict(request.scope["headers"])) + shown.picture,
        "image:type": "image/png",
    }
    lines = [f'<meta property="og:{name}" content="{escape(tidy(value))}">\n' for name, value in tags.items()]
    return "".join(lines) + '<meta name="twitter:card" content="summary_large_image">\n'


def _shot(request: Request[Any, Any, Any]) -> PictureQuery:
    """The step that the replay would open on. Like the page, it takes the latest if the link makes no sense."""
    given = {name: value for name in ("at", "ruling", "as", "framing") if (value := request.query_params.get(name))}
    try:
        return msgspec.convert(given, PictureQuery, strict=False)
    except msgspec.ValidationError:
        return PictureQuery()
