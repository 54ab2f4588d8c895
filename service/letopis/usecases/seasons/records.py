"""One person's record: their events, their games with each move of their rating, and how they stand against others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict

from letopis.engine.phrases import Phrase
from letopis.engine.values import Language, Value
from letopis.tournament.seasons.careers import Career, Careers, RatedGame
from letopis.tournament.seasons.explanation import explain_game
from letopis.tournament.seasons.occasions import GameEnd
from letopis.tournament.seasons.standings import rank_people
from letopis.usecases.access import Caller
from letopis.usecases.errors import NotFound
from letopis.usecases.seasons.finding import Found, find_person
from letopis.usecases.seasons.keeping import read_season, seasons_with
from letopis.usecases.seasons.views import EventRef, PersonRef, PersonSummary, event_ref, person_ref, summary_of
from letopis.usecases.service import Service
from letopis.usecases.tournaments.records import Tally

_SEASONS_SHOWN = 10


class RecordQuery(Value, frozen=True):
    """How much of a record."""

    season: UUID | None = None
    """Only this season's events and games, which gives the rating that its standings show."""


class PersonEvent(Struct, frozen=True):
    """A person's place in an event."""

    event: EventRef
    place: int
    """From 1, among the event's `field`."""
    tally: Tally


class GameOpponent(Struct, frozen=True):
    """Somebody else at the table."""

    player: PersonRef
    score: float
    """Their victory points."""
    place: int
    """Their place at the table, from 1."""
    rating: int
    """Their rating before the game."""


class PersonGame(Struct, frozen=True):
    """A game that moved a person's rating."""

    tournament: UUID | None
    """Null for a casual game."""
    round: int | None
    game: UUID | None
    """Null for a table with no game of its own, as from a sheet."""
    day: date
    """The day of its event, or the day on which a casual game was opened."""
    result: GameEnd
    """A draw is a shared first place."""
    score: float
    """The person's victory points."""
    place: int
    """The person's place at the table, from 1."""
    opponents: list[GameOpponent]
    """In the order of the seats."""
    rating_before: int
    """The rating before the game."""
    rating: int
    """The rating after it."""
    uncertainty: float
    """The rating's standard deviation after it."""
    lines: list[str]
    """The arithmetic of the change, in the reader's language."""


class Rivalry(Struct, frozen=True):
    """How a person has finished against one opponent: above them, level or below."""

    player: PersonRef
    tally: Tally


class PersonSeason(Struct, frozen=True):
    """A person's place in a season."""

    id: UUID
    """The season's id."""
    name: str
    """The season's name."""
    rank: int
    """The place in the season, from 1."""
    field: int
    """How many the season ranks."""
    points: float
    """Season points."""


class PersonRecord(PersonSummary, frozen=True, kw_only=True):
    """A person, over what the token may read of one organiser's events and casual games."""

    organiser: UUID
    """Whose events these are."""
    events: list[PersonEvent]
    """Oldest first."""
    games: list[PersonGame]
    """In the order in which they were rated."""
    head_to_head: list[Rivalry]
    """The most often met first."""
    seasons: list[PersonSeason]
    """Their places in the ten newest seasons that could count them."""


async def get_record(service: Service, caller: Caller, id: str, query: RecordQuery) -> PersonRecord:
    found = await find_person(service, caller, id)
    careers, person = found.careers, found.person
    if query.season:
        careers = await (await read_season(service, caller, query.season)).careers(service, caller.token)
        if (in_season := _same_in(careers, found)) is None:
            raise NotFound(Phrase("season.not_ranked"))
        person = in_season
    games = list(careers.games(person))
    return PersonRecord(
        **asdict(summary_of(careers, person)),
        organiser=found.audience.owner,
        events=list(_events(careers, person)),
        games=[_game(game, caller.language) for game in games],
        head_to_head=_head_to_head(games),
        seasons=await _seasons(service, caller, found),
    )


def _same_in(careers: Careers, found: Found) -> Career | None:
    return next((careers.by_id[each.id] for each in found.appearances if each.id in careers.by_id), None)


async def _seasons(service: Service, caller: Caller, found: Found) -> list[PersonSeason]:
    occasions = [found.careers.occasions[number] for number, _ in found.person.at]
    events = [each.heading.id for each in occasions if not each.casual]
    casual_of = found.audience.owner if len(events) < len(occasions) else None
    places = []
    for season in await seasons_with(service, caller.token, events, casual_of, _SEASONS_SHOWN):
        careers = await season.careers(service, caller.token)
        rows, person = rank_people(careers, season.rules), _same_in(careers, found)
        places += [
            PersonSeason(season.summary.id, season.summary.name, rank, len(rows), row.points)
            for rank, row in enumerate(rows, 1)
            if row.person is person
        ]
    return places


def _events(careers: Careers, person: Career) -> Iterator[PersonEvent]:
    for number, player in person.at:
        event = careers.occasions[number]
        if player in event.results.order:
            yield PersonEvent(event_ref(event), event.results.order.index(player) + 1, Tally(*event.tallies[player]))


def _game(game: RatedGame, language: Language) -> PersonGame:
    table, heading, seat = game.table, game.occasion.heading, game.seat
    return PersonGame(
        tournament=None if game.occasion.casual else heading.id,
        round=table.round,
        game=table.game,
        day=heading.day,
        result=table.end(seat),
        score=table.scores[seat],
        place=table.places[seat],
        opponents=[
            GameOpponent(
                person_ref(game.people[other]), table.scores[other], table.places[other], game.before[other][0]
            )
            for other in game.opponents
        ],
        rating_before=game.before[seat][0],
        rating=game.after[seat][0],
        uncertainty=game.after[seat][1],
        lines=[line.worded(language) for line in explain_game(game)],
    )


def _head_to_head(games: Sequence[RatedGame]) -> list[Rivalry]:
    tallies: defaultdict[Career, list[int]] = defaultdict(lambda: [0, 0, 0])
    for game in reversed(games):
        own = game.table.places[game.seat]
        for other in game.opponents:
            theirs = game.table.places[other]
            tallies[game.people[other]][(own >= theirs) + (own > theirs)] += 1
    often_first = sorted(tallies, key=lambda person: -sum(tallies[person]))
    return [Rivalry(person_ref(person), Tally(*tallies[person])) for person in often_first]
