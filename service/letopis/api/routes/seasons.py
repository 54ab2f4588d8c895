"""A season is a named set of events, and perhaps casual games, with points for places and a rating of its own."""

from uuid import UUID

from letopis.api.http.operation import Call, creation, operation
from letopis.usecases.errors import LimitReached, NotFound
from letopis.usecases.paging import Page
from letopis.usecases.seasons import keeping, standings
from letopis.usecases.seasons.keeping import NewSeason, SeasonChange, SeasonFilter
from letopis.usecases.seasons.standings import ExplainedSeasonStanding, SeasonStandings
from letopis.usecases.seasons.views import PersonId, SeasonSummary, SeasonView

ONE = "/v1/seasons/{season_id}"

_EXAMPLE = {"name": "Club season", "tournaments": [], "best": 4, "casual": {"win": 2}}


@creation("/v1/seasons", problems=[NotFound, LimitReached], example=_EXAMPLE)
async def create_season(call: Call, body: NewSeason) -> SeasonView:
    """Make a season."""
    season = await keeping.create(call.service, call.caller, body)
    call.headers["location"] = ONE.format(season_id=season.id)
    return season


@operation("GET", "/v1/seasons", anonymous=True, problems=[NotFound])
async def list_seasons(call: Call, query: SeasonFilter) -> Page[SeasonSummary]:
    """List the seasons that the token may read, the newest first."""
    return await keeping.find(call.service, call.caller, query)


@operation("GET", ONE, anonymous=True)
async def get_season(call: Call, season_id: UUID) -> SeasonView:
    """Read a season: its events and how it is scored."""
    return await keeping.get(call.service, call.caller, season_id)


@operation("PATCH", ONE, example={"best": 3})
async def change_season(call: Call, season_id: UUID, body: SeasonChange) -> SeasonView:
    """Change a season's name, events or scoring."""
    return await keeping.amend(call.service, call.caller, season_id, body)


@operation("DELETE", ONE, status=204)
async def delete_season(call: Call, season_id: UUID) -> None:
    """Delete a season. Its events and games stay."""
    await keeping.remove(call.service, call.caller, season_id)


@operation("GET", f"{ONE}/standings", anonymous=True)
async def get_season_standings(call: Call, season_id: UUID) -> SeasonStandings:
    """Read a season's whole standings.

    They count only the events and games that the token may read, by today's results.
    """
    return await standings.get_standings(call.service, call.caller, season_id)


@operation("GET", ONE + "/standings/{person_id}", anonymous=True)
async def explain_season_standing(call: Call, season_id: UUID, person_id: PersonId) -> ExplainedSeasonStanding:
    """Explain a person's place, points and rating in a season."""
    return await standings.explain(call.service, call.caller, season_id, person_id)
