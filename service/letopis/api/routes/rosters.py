"""Army lists, read from a list builder's file or a spreadsheet into the form that a new game takes."""

from msgspec import Struct

from letopis.api.http.operation import Call, operation
from letopis.engine.values import Id
from letopis.formats.rosters import AnyRoster
from letopis.formats.sheet_export import CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE
from letopis.usecases.games import rosters


class RosterQuery(Struct, frozen=True):
    mission: Id | None = None
    """Needed only if the file does not show which game it is for."""


@operation(
    "POST",
    "/v1/rosters",
    accepts=[CSV_MEDIA_TYPE, XLSX_MEDIA_TYPE, "application/xml", "application/zip"],
    example="name,lp,ap\nAda,12,3/4\n",
)
async def read_roster(call: Call, body: bytes, query: RosterQuery) -> AnyRoster:
    """Read a roster.

    The body is a BattleScribe or New Recruit `.ros` or `.rosz` of any edition, or a CSV or xlsx sheet. Nothing is
    stored: use the answer, unchanged, as a seat's `roster`. `warnings` lists what was assumed or is missing, in
    the language of `Accept-Language`.
    """
    return await rosters.read(body, query.mission, call.caller.language)
