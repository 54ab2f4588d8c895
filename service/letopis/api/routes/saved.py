"""A game or an event as pages that open with no server."""

from uuid import UUID

from letopis.api.http.operation import Call, Download, operation
from letopis.api.routes.tournaments import ONE
from letopis.formats.saved.html import HTML_MEDIA_TYPE
from letopis.usecases.errors import LimitReached
from letopis.usecases.saved import event, game
from letopis.usecases.saved.event import ZIP_MEDIA_TYPE
from letopis.usecases.saved.game import KeptByPhone


@operation(
    "GET",
    "/v1/games/{game_id}/replay.html",
    anonymous=True,
    heavy="long",
    produces=["text/html"],
    problems=[LimitReached],
)
async def save_game(call: Call, game_id: UUID, query: KeptByPhone) -> Download:
    """Save a game as one page, which replays it with no server and no network.

    The page is in both languages, and holds the export with its photos. One signature covers every byte, and
    `letopis verify` checks it. A game may have up to 5,000 entries and 20 MB of log.
    """
    page = await game.save_game(call.service, call.caller, game_id, query)
    return Download(page, HTML_MEDIA_TYPE, f"game-{game_id}.html")


@operation("GET", f"{ONE}/site.zip", anonymous=True, heavy="long", produces=[ZIP_MEDIA_TYPE])
async def save_tournament(call: Call, tournament_id: UUID) -> Download:
    """Save a tournament as a zip of static pages: standings, rounds and every game's replay.

    `index.html` is in the reader's language, and links to the other. The zip is sent as it is made.
    """
    archive = await event.save_event(call.service, call.caller, tournament_id)
    return Download(archive, ZIP_MEDIA_TYPE, f"tournament-{tournament_id}.zip")
