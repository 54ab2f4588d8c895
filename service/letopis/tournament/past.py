"""An event that was run elsewhere, retold as the entries of a tournament."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from letopis.engine.values import Value
from letopis.record.texts import Redactor
from letopis.tournament import events
from letopis.tournament.registration import NewPlayer, register
from letopis.tournament.results import Outing, TableResult, bye_outing, ranked_result, table_outings
from letopis.tournament.settings import Scoring


class PastTable(Value, frozen=True):
    """Players by name. `scores` is None for a table that has no result yet, and `places` where the scores give them."""

    number: int
    players: tuple[str, ...]
    scores: tuple[float, ...] | None
    places: tuple[int, ...] | None = None
    forfeits: tuple[str, ...] = ()
    unplayed: bool = False

    def result(self, ids: Sequence[str]) -> TableResult | None:
        """How it ended, for its players under these ids."""
        if self.scores is None:
            return None
        order = dict(zip(ids, self.places, strict=True)) if self.places else None
        forfeited = [id for id, name in zip(ids, self.players, strict=True) if name in self.forfeits]
        result = ranked_result(dict(zip(ids, self.scores, strict=True)), order, forfeited)
        return replace(result, unplayed=self.unplayed)


class PastBye(Value, frozen=True):
    """`points` is what the bye was worth, in an event where scores are points and it had no score to show for it."""

    player: str
    score: float | None
    points: float | None = None


class PastRound(Value, frozen=True):
    tables: tuple[PastTable, ...]
    byes: tuple[PastBye, ...]

    @property
    def players(self) -> list[str]:
        return [*(player for table in self.tables for player in table.players), *(bye.player for bye in self.byes)]


class PastEvent(Value, frozen=True):
    """The rounds from the first on, and everyone who appears in them. A round that was skipped is empty."""

    players: tuple[NewPlayer, ...]
    rounds: tuple[PastRound, ...]


def scoring_for(event: PastEvent, scoring: Scoring) -> Scoring:
    """Where scores are points, a later bye is worth the best of the event's own byes, or else its best score."""
    if scoring.points != "score" or scoring.bye is not None:
        return scoring
    if stated := [bye.points for round in event.rounds for bye in round.byes if bye.points is not None]:
        return replace(scoring, bye=max(stated))
    byes = [bye.score for round in event.rounds for bye in round.byes if bye.score]
    scores = [score for round in event.rounds for table in round.tables for score in table.scores or ()]
    best = max(byes or scores, default=0)
    return replace(scoring, bye=best, bye_score=best)


def outings(event: PastEvent, scoring: Scoring) -> Iterator[tuple[str, Outing]]:
    """What each player, by name, earns in each round that has a result for them."""
    for number, round in enumerate(event.rounds, 1):
        yield from ((bye.player, bye_outing(number, bye.score, scoring)) for bye in round.byes)
        for table in round.tables:
            if result := table.result(table.players):
                yield from table_outings(number, table.number, result, scoring)


def retell(event: PastEvent, redactor: Redactor) -> Iterator[events.TournamentEvent]:
    """What follows the opening entry. Players enter before their first round, and drop if they miss the last."""
    details = {player.name: player for player in event.players}
    ids: dict[str, str] = {}
    for number, round in enumerate(event.rounds, 1):
        if newcomers := [name for name in round.players if name not in ids]:
            registered = register([details[name] for name in newcomers], len(ids), redactor)
            ids |= {name: registration.id for name, registration in zip(newcomers, registered, strict=True)}
            yield events.PlayersEntered(registered)
        tables = [events.PairedTable(each.number, tuple(ids[name] for name in each.players)) for each in round.tables]
        byes = tuple(events.Bye(ids[bye.player], bye.score) for bye in round.byes)
        yield events.RoundPublished(number, None, tuple(tables), byes)
        results = tuple(
            events.EnteredResult(table.number, result)
            for table, past in zip(tables, round.tables, strict=True)
            if (result := past.result(table.players))
        )
        if results:
            yield events.ResultsEntered(number, results)
    stayed = set(event.rounds[-1].players)
    if gone := tuple(id for name, id in ids.items() if name not in stayed):
        yield events.PlayersDropped(gone)
