"""An event or a casual game, cut down to what people's records and seasons count."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Literal, NamedTuple
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from letopis.engine.state import Outcome
from letopis.tournament.results import TableResult, ranked_result
from letopis.tournament.standings import Placing
from letopis.tournament.state import Tournament, name_key

GameEnd = Literal["win", "draw", "loss"]
ENDS: tuple[GameEnd, ...] = ("win", "draw", "loss")


class PlayedTable(Struct, frozen=True, array_like=True, gc=False):
    """A table at which two or more played to a result. `seated` counts into its occasion's players."""

    round: int | None
    game: UUID | None
    seated: tuple[int, ...]
    places: tuple[int, ...]
    scores: tuple[float, ...]

    def end(self, seat: int) -> GameEnd:
        """A draw is a shared first place."""
        return "loss" if self.places[seat] > 1 else "draw" if self.places.count(1) > 1 else "win"


class Results(Struct, frozen=True, gc=False):
    """How an event or a game went. It holds no name, so it can be stored whoever is erased."""

    origin: UUID
    """The id in its entries, which an imported copy shares."""
    players: tuple[tuple[str, str | None], ...]
    """Each player's id or seat, with the digest of their name."""
    tables: tuple[PlayedTable, ...] = ()
    order: tuple[int, ...] = ()
    """An event's field, from the first place to the last."""
    provisional: bool = False


class Appearance(Struct, frozen=True, gc=False):
    """One player of one occasion. `name` is None once it has been erased."""

    stream: UUID
    player: str
    id: str
    digest: str | None
    name: str | None
    spelling: str | None
    """The name's `name_key`."""


class Heading(NamedTuple):
    """What an occasion is. A casual game has no `name`."""

    id: UUID
    owner: UUID
    public: bool
    name: str | None
    day: date
    opened_at: datetime


class Occasion(Struct, frozen=True, gc=False):
    heading: Heading
    results: Results
    appearances: tuple[Appearance, ...]
    tallies: tuple[tuple[int, ...], ...]
    """Each player's wins, draws and losses."""
    duplicate: bool = False
    """Whether it is a copy whose results count in another occasion."""

    @property
    def casual(self) -> bool:
        return self.heading.name is None

    def with_results(self, results: Results) -> "Occasion":
        return replace(self, results=results, tallies=_tallies(results))


def occasion(heading: Heading, results: Results, names: Mapping[str, str]) -> Occasion:
    """`names` are by digest."""
    stream, appearances = str(heading.id), []
    for player, digest in results.players:
        name = names.get(digest or "")
        appearances.append(Appearance(heading.id, player, f"{stream}.{player}", digest, name, name and name_key(name)))
    return Occasion(heading, results, tuple(appearances), _tallies(results))


def _tallies(results: Results) -> tuple[tuple[int, ...], ...]:
    tallies = [[0, 0, 0] for _ in results.players]
    for table in results.tables:
        for seat, number in enumerate(table.seated):
            tallies[number][ENDS.index(table.end(seat))] += 1
    return tuple(map(tuple, tallies))


def event_results(tournament: Tournament, standings: Sequence[Placing], digests: Mapping[str, str]) -> Results:
    """`digests` are those of the players' names, by player. The field is whoever was paired, once a table has ended."""
    index = {id: number for number, id in enumerate(tournament.players)}
    ended = [(round.number, table.game, table.result) for round, table in tournament.tables() if table.result]
    return Results(
        origin=tournament.id,
        players=tuple((id, digests.get(id)) for id in index),
        tables=tuple(filter(None, (_played(*each, index) for each in ended))),
        order=tuple(index[placing.player.id] for placing in standings if ended and placing.outings),
        provisional=bool(tournament.unsettled()),
    )


def game_results(
    id: UUID, digests: Mapping[str, str | None], outcome: Outcome | None, score: Mapping[str, float], disputed: bool
) -> Results:
    """`digests` are by seat. A game counts only if it has an `outcome` and every seat was given a name."""
    named = tuple((seat, digest) for seat, digest in digests.items() if digest)
    if outcome is None or outcome.reason == "abandonment" or len(named) < len(digests):
        return Results(id, named)
    result = ranked_result(outcome.exact_score or score, outcome.placing, outcome.forfeited)
    table = _played(None, id, result, {seat: number for number, seat in enumerate(digests)})
    return Results(id, named, (table,) if table else (), provisional=disputed)


def _played(round: int | None, game: UUID | None, result: TableResult, index: Mapping[str, int]) -> PlayedTable | None:
    present = [finish for finish in result.finishes if not finish.forfeited]
    if result.unplayed or len(present) < 2:
        return None
    seated, places, scores = zip(*((index[each.player], each.place, each.score) for each in present), strict=True)
    return PlayedTable(round, game, seated, places, scores)
