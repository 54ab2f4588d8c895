"""Showing a game to others: a battle report for a forum, and a read-only link to a private game."""

from uuid import UUID

from letopis.api.http.operation import Call, Download, creation, operation
from letopis.api.http.own_address import origin_of
from letopis.usecases.games import links, reports
from letopis.usecases.games.links import GameLink
from letopis.usecases.games.reports import ReportQuery

MARKUPS = {"markdown": "text/markdown", "bbcode": "text/plain"}
LINK = "/v1/games/{game_id}/spectator-link"


@operation("GET", "/v1/games/{game_id}/report", anonymous=True, heavy="long", produces=[*MARKUPS.values()])
async def get_report(call: Call, game_id: UUID, query: ReportQuery) -> Download:
    """Write a battle report in Markdown or BBCode.

    It tells the armies, the turning points of each turn, the score as a chart, any verdict, and the result. That of
    a public game also shows the board and the photos, at the address to which this request came.
    """
    origin = origin_of(call.scheme, call.request_headers)
    text = await reports.report(call.service, call.caller, game_id, query, origin)
    return Download(text.encode(), f"{MARKUPS[query.format]}; charset=utf-8")


@operation("GET", LINK)
async def get_game_link(call: Call, game_id: UUID) -> GameLink:
    """Get a game's read-only link again, as its organiser."""
    call.headers["cache-control"] = "no-store"
    return await links.get_link(call.service, call.caller, game_id)


@creation(LINK)
async def make_game_link(call: Call, game_id: UUID) -> GameLink:
    """Make a link with which anyone may read a private game, names and photos included. If there is one, it stays."""
    return await links.make_link(call.service, call.caller, game_id)


@operation("DELETE", LINK, status=204)
async def revoke_game_link(call: Call, game_id: UUID) -> None:
    """Revoke a game's read-only link. The answer takes a second, after which it opens nothing and its streams end."""
    await links.revoke_link(call.service, call.caller, game_id)
