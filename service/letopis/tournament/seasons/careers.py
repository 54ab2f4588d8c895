"""Some occasions taken in order: the people in them, and each one's rating game by game."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from letopis.tournament.seasons.identities import Identities, Label
from letopis.tournament.seasons.occasions import Appearance, Occasion, PlayedTable
from letopis.tournament.seasons.ratings import NEWCOMER, Rating, rate


class Career(Struct, eq=False, gc=False):
    """One person. `named` is the appearance whose name they go by, and `at` each occasion with their number in it."""

    label: Label
    first: Appearance
    named: Appearance
    at: list[tuple[int, int]]
    rating: Rating = NEWCOMER

    @property
    def id(self) -> str:
        return self.first.id


class RatedGame(NamedTuple):
    """A game from the side of the player in `seat`. The rest is by seat."""

    occasion: Occasion
    table: PlayedTable
    seat: int
    people: list[Career]
    before: tuple[Rating, ...]
    after: tuple[Rating, ...]

    @property
    def opponents(self) -> list[int]:
        return [seat for seat in range(len(self.people)) if seat != self.seat]


class Careers:
    """Occasions go by their day and then by when they were opened, and an event's games by round."""

    def __init__(self, occasions: Iterable[Occasion], identities: Identities) -> None:
        self.identities = identities
        self.occasions = sorted(occasions, key=lambda each: (each.heading.day, each.heading.opened_at, each.heading.id))
        self.people: dict[Label, Career] = {}
        self.fields = [self._people_in(number, each) for number, each in enumerate(self.occasions)]
        """For each occasion, the person behind each of its appearances."""
        self.occasions = list(map(_without_self_play, self.occasions, self.fields))
        self._before = [_rate(each, field) for each, field in zip(self.occasions, self.fields, strict=True)]

    @cached_property
    def by_id(self) -> dict[str, Career]:
        """The id of any appearance names its person."""
        return {each.id: person for person in self.people.values() for each in self.appearances(person)}

    @cached_property
    def shared_spellings(self) -> set[str]:
        """Those that several people go by."""
        counts = Counter(person.named.spelling for person in self.people.values())
        return {spelling for spelling, count in counts.items() if spelling and count > 1}

    def appearances(self, person: Career) -> list[Appearance]:
        return [self.occasions[occasion].appearances[player] for occasion, player in person.at]

    def tally(self, person: Career, *, only_casual: bool = False) -> tuple[int, int, int]:
        """Wins, draws and losses."""
        wins = draws = losses = 0
        for number, player in person.at:
            if not only_casual or self.occasions[number].casual:
                won, drawn, lost = self.occasions[number].tallies[player]
                wins, draws, losses = wins + won, draws + drawn, losses + lost
        return wins, draws, losses

    def games(self, person: Career) -> Iterator[RatedGame]:
        """Oldest first."""
        for number in dict.fromkeys(number for number, _ in person.at):
            each, field = self.occasions[number], self.fields[number]
            for table, before in zip(each.results.tables, self._before[number], strict=True):
                people = [field[player] for player in table.seated]
                if person in people:
                    yield RatedGame(each, table, people.index(person), people, before, rate(before, table.places))

    def _people_in(self, number: int, occasion: Occasion) -> list[Career]:
        field = []
        for player, appearance in enumerate(occasion.appearances):
            label = self.identities.label(appearance)
            known_as = self.identities.person(label)
            person = self.people.get(known_as)
            if person is None:
                person = self.people[known_as] = Career(known_as, appearance, appearance, [])
            elif label == known_as:
                person.named = appearance
            person.at.append((number, player))
            field.append(person)
        return field


def _without_self_play(occasion: Occasion, field: list[Career]) -> Occasion:
    """A table at which one person has two seats is no game."""
    if len(set(field)) == len(field):
        return occasion
    real = (
        table for table in occasion.results.tables if len({field[each] for each in table.seated}) == len(table.seated)
    )
    return occasion.with_results(replace(occasion.results, tables=tuple(real)))


def _rate(occasion: Occasion, field: list[Career]) -> list[tuple[Rating, ...]]:
    """Moves the people's ratings, and gives those before each game."""
    befores = []
    for table in occasion.results.tables:
        people = [field[player] for player in table.seated]
        befores.append(before := tuple([person.rating for person in people]))
        for person, rating in zip(people, rate(before, table.places), strict=True):
            person.rating = rating
    return befores
