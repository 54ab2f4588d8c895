"""A season's standings, and why somebody stands where they do."""

from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.tournament.seasons.careers import Careers
from letopis.tournament.seasons.explanation import explain_place
from letopis.tournament.seasons.standings import Row, rank_people
from letopis.usecases.access import Caller
from letopis.usecases.errors import NotFound
from letopis.usecases.seasons.keeping import read_season
from letopis.usecases.seasons.views import PersonSummary, summary_of
from letopis.usecases.service import Service


class SeasonStanding(PersonSummary, frozen=True, kw_only=True):
    """A person's row in a season. The rating comes from the season's games alone."""

    rank: int
    """The place in the season, from 1."""
    points: float
    """Season points."""


class SeasonStandings(Struct, frozen=True):
    """Everybody who has a place or a game in what the token may read of a season."""

    items: list[SeasonStanding]
    """The list, or this page of it."""
    provisional: bool
    """Whether a result is missing or disputed."""
    next: None = None
    """Pass it as `after` for the next page. Null on the last."""


class ExplainedSeasonStanding(Struct, frozen=True):
    """A row of a season, with its arithmetic."""

    standing: SeasonStanding
    lines: list[str]
    """The explanation, in the reader's language."""


async def get_standings(service: Service, caller: Caller, id: UUID) -> SeasonStandings:
    season = await read_season(service, caller, id)
    careers = await season.careers(service, caller.token)
    items = [_standing(careers, rank, row) for rank, row in enumerate(rank_people(careers, season.rules), 1)]
    return SeasonStandings(items, any(each.results.provisional for each in careers.occasions))


async def explain(service: Service, caller: Caller, id: UUID, person_id: str) -> ExplainedSeasonStanding:
    season = await read_season(service, caller, id)
    careers = await season.careers(service, caller.token)
    rows, person = rank_people(careers, season.rules), careers.by_id.get(person_id)
    for rank, row in enumerate(rows, 1):
        if row.person is person:
            lines = [line.worded(caller.language) for line in explain_place(careers, season.rules, rows, rank)]
            return ExplainedSeasonStanding(_standing(careers, rank, row), lines)
    raise NotFound(Phrase("season.not_ranked"))


def _standing(careers: Careers, rank: int, row: Row) -> SeasonStanding:
    return SeasonStanding(**asdict(summary_of(careers, row.person, len(row.placed))), rank=rank, points=row.points)
