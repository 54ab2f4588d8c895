"""The rules that Letopis referees, in English or Russian."""

from letopis.api.http.operation import Call, operation
from letopis.engine.values import Id
from letopis.usecases.missions import views
from letopis.usecases.missions.views import MissionRules
from letopis.usecases.paging import Page, Paging, page


@operation("GET", "/v1/missions", anonymous=True)
async def list_missions(call: Call, query: Paging) -> Page[MissionRules]:
    """List the missions."""
    listed = sorted(views.all_rules(call.caller.language), key=lambda mission: mission.id)
    return page([mission for mission in listed if mission.id > (query.after or "")], query, lambda mission: mission.id)


@operation("GET", "/v1/missions/{mission_id}", anonymous=True)
async def get_mission(call: Call, mission_id: Id) -> MissionRules:
    """Read a mission's clauses, readings and house-rule options."""
    return views.rules(mission_id, call.caller.language)
