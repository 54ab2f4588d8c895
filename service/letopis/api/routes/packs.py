"""What an event pack adds to a tournament. Its settings are the tournament's, and its awards are in the standings."""

from uuid import UUID

from letopis.api.http.operation import Call, creation, operation
from letopis.api.routes.tournaments import ONE
from letopis.tournament.extras import NewExtras
from letopis.usecases.errors import Conflict
from letopis.usecases.tournaments import extras
from letopis.usecases.tournaments.extras import EnteredExtras, ExtrasFilter
from letopis.usecases.tournaments.pack_views import PresetScorings, show_presets


@operation("GET", "/v1/scoring-presets", anonymous=True)
async def list_scoring_presets(call: Call) -> PresetScorings:
    """List the usual ways of scoring, each with its numbers."""
    return show_presets(call.caller.language)


@creation(f"{ONE}/extras", problems=[Conflict], example={"scores": [{"extra": "painting", "player": "p1", "value": 8}]})
async def enter_extras(call: Call, tournament_id: UUID, body: NewExtras) -> EnteredExtras:
    """Enter, correct or take back extra scores.

    Officials may enter any, and a player those that the settings leave to players. The answer has what the players
    concerned now have under the same ids.
    """
    return await extras.enter(call.service, call.caller, tournament_id, body)


@operation("GET", f"{ONE}/extras", anonymous=True)
async def list_extras(call: Call, tournament_id: UUID, query: ExtrasFilter) -> EnteredExtras:
    """List the extra scores that have been entered."""
    return await extras.list_extras(call.service, call.caller, tournament_id, query)
