"""The table as a picture."""

from uuid import UUID

from letopis.api.http.operation import Call, Download, operation
from letopis.formats.board import SVG_MEDIA_TYPE
from letopis.usecases.games import boards
from letopis.usecases.games.boards import PictureQuery

PNG_MEDIA_TYPE = "image/png"
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


@operation("GET", "/v1/games/{game_id}/board.svg", anonymous=True, heavy="brief", produces=[SVG_MEDIA_TYPE])
async def get_board(call: Call, game_id: UUID, query: PictureQuery) -> Download:
    """Draw the table.

    The picture needs no font, script or other file, so that of a public game can be embedded anywhere.
    """
    call.headers["content-security-policy"] = POLICY
    return Download(await boards.draw(call.service, call.caller, game_id, query), SVG_MEDIA_TYPE)


@operation("GET", "/v1/games/{game_id}/board.png", anonymous=True, heavy="brief", produces=[PNG_MEDIA_TYPE])
async def get_board_png(call: Call, game_id: UUID, query: PictureQuery) -> Download:
    """Draw the table as a PNG, 1,080 pixels wide, for chats and forums that refuse SVG."""
    return Download(await boards.draw_png(call.service, call.caller, game_id, query), PNG_MEDIA_TYPE)
