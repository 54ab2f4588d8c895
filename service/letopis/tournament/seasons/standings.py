"""A season's rules, and the order in which they put its people."""

from datetime import date
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from letopis.engine.phrases import Phrase
from letopis.engine.values import Inconsistent, Value
from letopis.tournament.seasons.careers import Career, Careers

MAX_EVENTS = 500

SeasonPoints = Annotated[float, Meta(ge=0, le=10_000)]
BestCount = Annotated[int, Meta(ge=1, le=MAX_EVENTS)]
RankedBy = Literal["points", "rating"]


class PlacePoints(Value, frozen=True):
    """What a place in an event is worth in a season: the sum of these three."""

    taking_part: SeasonPoints = 10
    """For everybody who was paired."""
    per_player_below: SeasonPoints = 2
    """For each player who finished lower, so that a larger field is worth more."""
    places: Annotated[tuple[SeasonPoints, ...], Meta(max_length=100)] = (10, 6, 3)
    """More for the first place, the second and so on."""

    def bonus(self, place: int) -> float:
        return self.places[place - 1] if place <= len(self.places) else 0

    def worth(self, place: int, field: int) -> float:
        return round(self.taking_part + self.per_player_below * (field - place) + self.bonus(place), 6)


class CasualGames(Value, frozen=True):
    """Which of the organiser's games outside tournaments count, and for how much. Every one of them adds its points."""

    since: date | None = None
    """The first day, in UTC, on which a game may have been opened. Null for any."""
    until: date | None = None
    """The last such day. Null for any."""
    win: SeasonPoints = 3
    """Points for a first place alone."""
    draw: SeasonPoints = 1
    """Points for a shared first place."""
    loss: SeasonPoints = 0
    """Points for any other place."""

    def __post_init__(self) -> None:
        if self.since and self.until and self.until < self.since:
            raise Inconsistent("until", Phrase("season.ends_before_it_begins"))

    def worth(self, wins: int, draws: int, losses: int) -> float:
        return round(self.win * wins + self.draw * draws + self.loss * losses, 6)


class SeasonRules(Value, frozen=True, kw_only=True):
    """How a season is scored."""

    points: PlacePoints = PlacePoints()
    best: BestCount | None = 5
    """How many of a player's events count, the best first. Null for all."""
    casual: CasualGames | None = None
    """Null leaves casual games out."""
    ranked_by: RankedBy = "points"
    """What orders the standings. The other breaks ties."""


class Placed(NamedTuple):
    """A person's place in one event of the season, and its worth."""

    points: float
    occasion: int
    place: int


class Row(Struct, frozen=True, gc=False):
    """A person in the standings. Of `placed`, the best come first, and the first `best` count."""

    person: Career
    placed: list[Placed]
    points: float


def rank_people(careers: Careers, rules: SeasonRules) -> list[Row]:
    """Whoever has a place or a game. Of two who are level in points and rating, the one who came first stands first."""
    placed: dict[Career, list[Placed]] = {person: [] for person in careers.people.values()}
    for number, (occasion, field) in enumerate(zip(careers.occasions, careers.fields, strict=True)):
        size = len(occasion.results.order)
        for place, player in enumerate(occasion.results.order, 1):
            own = placed[field[player]]
            # Two entries of one event may have been joined. The higher counts.
            if not own or own[-1].occasion != number:
                own.append(Placed(rules.points.worth(place, size), number, place))
    rows = []
    for person, own in placed.items():
        casual = careers.tally(person, only_casual=True) if rules.casual else (0, 0, 0)
        if own or any(casual):
            own.sort(key=lambda each: -each.points)
            points = sum([each.points for each in own[: rules.best]])
            rows.append(Row(person, own, round(points + (rules.casual.worth(*casual) if rules.casual else 0), 6)))
    if rules.ranked_by == "rating":
        return sorted(rows, key=lambda row: (-row.person.rating[0], -row.points))
    return sorted(rows, key=lambda row: (-row.points, -row.person.rating[0]))
