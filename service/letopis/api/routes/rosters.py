"""Army lists, read from a list builder's file or a spreadsheet into the form that a new game takes."""

from uuid import UUID

from letopis.api.http.charset import with_charset
from letopis.api.http.operation import Call, operation
from letopis.formats.rosters import AnyRoster
from letopis.formats.sheet_export import CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE
from letopis.usecases.games import rosters
from letopis.usecases.games.rosters import GameRosters, RosterPreview, RosterQuery


@operation(
    "POST",
    "/v1/rosters",
    heavy="long",
    accepts=[CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE, "application/xml", "application/zip", "text/plain"],
    example="name,lp,ap\nAda,12,3/4\n",
)
async def read_roster(call: Call, body: bytes, query: RosterQuery) -> AnyRoster | RosterPreview:
    """Read a roster.

    The body is a BattleScribe or New Recruit `.ros` or `.rosz` of any edition, an army list in text, or a CSV or
    xlsx sheet. Nothing is stored: use the answer, unchanged, as a seat's `roster`. `warnings` lists what was assumed
    or is missing, in the language of `Accept-Language`. A dry run adds the `reading` of the file.
    """
    return await rosters.read(call.service, call.caller, body, with_charset(query, call, body))


@operation("GET", "/v1/games/{game_id}/rosters", anonymous=True)
async def get_game_rosters(call: Call, game_id: UUID) -> GameRosters:
    """Read the rosters that a game is played with."""
    return await rosters.of_game(call.service, call.caller, game_id)
