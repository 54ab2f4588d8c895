"""Where an action's pieces may go."""

from uuid import UUID

from letopis.api.http.operation import Call, operation
from letopis.usecases.games import placements
from letopis.usecases.games.placements import Placement, PlacementWish
from letopis.usecases.games.views import Moment


@operation(
    "POST",
    "/v1/games/{game_id}/placements/preview",
    heavy="brief",
    example={"action": {"type": "place_altar", "seat": "red", "at": [36, 13]}},
)
async def preview_placement(call: Call, game_id: UUID, body: PlacementWish, query: Moment) -> Placement:
    """Find the nearest legal placement for an action.

    The action's positions, in `at`, `to`, `by`, `pieces` or `counters`, are taken as a wish. The answer has the same
    action with positions that the rules accept, or says why there is none. Nothing is written.
    """
    return await placements.find_placement(call.service, call.caller, game_id, body, query)
