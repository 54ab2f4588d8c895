"""The rules that Letopis referees, in English or Russian."""

from uuid import UUID

from letopis.api.http.operation import Call, operation
from letopis.engine.values import Id
from letopis.usecases.games.log import read_game
from letopis.usecases.missions import views
from letopis.usecases.missions.views import MissionRules, WhichRevision
from letopis.usecases.paging import Page, Paging, page


@operation("GET", "/v1/missions", anonymous=True)
async def list_missions(call: Call, query: Paging) -> Page[MissionRules]:
    """List the missions."""
    listed = sorted(views.all_rules(call.caller.language), key=lambda mission: mission.id)
    return page([mission for mission in listed if mission.id > (query.after or "")], query, lambda mission: mission.id)


@operation("GET", "/v1/missions/{mission_id}", anonymous=True)
async def get_mission(call: Call, mission_id: Id, query: WhichRevision) -> MissionRules:
    """Read a mission's clauses, readings and house-rule options, and what each revision changed."""
    return views.rules(mission_id, call.caller.language, query.rules_revision)


@operation("GET", "/v1/games/{game_id}/rules", anonymous=True)
async def get_game_rules(call: Call, game_id: UUID) -> MissionRules:
    """Read the rules that a game is played under: its own revision, with its own numbers in the texts."""
    loaded = await read_game(call.service, call.caller, game_id)
    return views.rules_of_game(loaded.game, call.caller.language)
