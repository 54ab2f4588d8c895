"""How a table's result is read from its game, and written into it."""

from collections.abc import Mapping

from msgspec import UNSET
from msgspec.structs import replace

from letopis.engine.slips import GameResult
from letopis.engine.state import Outcome
from letopis.engine.values import Value
from letopis.record.entries import Head
from letopis.record.game import Game
from letopis.tournament.events import Citation
from letopis.tournament.results import TableResult, ranked_result
from letopis.tournament.settings import MAX_POINTS
from letopis.tournament.state import TableState


class GameReport(Value, frozen=True):
    """Where a game stands, as ruled, after the entry at `head`."""

    head: Head
    score: Mapping[str, int]
    outcome: Outcome | None
    disputed: bool
    tallies: dict[str, dict[str, int]] = {}


def report_of(game: Game) -> GameReport:
    return GameReport(game.head, game.state.score, game.state.outcome, game.provisional, tallies_of(game))


def tallies_of(game: Game) -> dict[str, dict[str, int]]:
    """They count, like the score, only once the game has ended."""
    return game.mission.tallies(game.state) if game.state.outcome else {}


def citation_of(table: TableState, report: GameReport) -> Citation:
    assert table.game is not None
    slip = report.outcome.slip if report.outcome else None
    head, result = report.head, result_of(table, report)
    return Citation(table.game, head.seq, head.hash, result, report.disputed, slip or UNSET, report.tallies or UNSET)


def news_of(table: TableState, report: GameReport) -> Citation | None:
    """A citation of the game, if it says anything that the table's last citation does not."""
    citation = citation_of(table, report)
    if table.cited is None:
        return citation if citation.result or citation.disputed else None
    is_same = replace(citation, seq=table.cited.seq, hash=table.cited.hash) == table.cited
    return None if is_same or citation.seq < table.cited.seq else citation


def outdates_slip(table: TableState, news: Citation) -> bool:
    """Whether a slip that the tournament keeps only repeated its game's result, and the game now has another."""
    was = table.cited.result if table.cited else None
    return table.entered is not None and table.entered == was and news.result not in (None, was)


def result_of(table: TableState, report: GameReport) -> TableResult | None:
    """A concession is a game played and lost. An abandoned game counts as unplayed."""
    outcome = report.outcome
    if outcome is None:
        return None
    seated = dict(zip(table.players, table.seats, strict=True))
    score = outcome.exact_score or report.score
    scores = {player: max(-MAX_POINTS, min(MAX_POINTS, score[seat])) for player, seat in seated.items()}
    places = {player: outcome.placing[seat] for player, seat in seated.items()}
    forfeited = [player for player, seat in seated.items() if seat in outcome.forfeited]
    return replace(ranked_result(scores, places, forfeited), unplayed=outcome.reason == "abandonment")


def by_seat(table: TableState, result: TableResult) -> GameResult:
    """A table's result in the terms of its game."""
    finishes = dict(zip(table.seats, result.finishes, strict=True))
    return GameResult(
        {seat: finish.score for seat, finish in finishes.items()},
        {seat: finish.place for seat, finish in finishes.items()},
        tuple(seat for seat, finish in finishes.items() if finish.forfeited),
        result.unplayed,
    )
