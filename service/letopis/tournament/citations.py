"""How a table's result is read from its game."""

from collections.abc import Mapping

from msgspec.structs import replace

from letopis.engine.state import Outcome
from letopis.engine.values import Value
from letopis.record.entries import Head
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


def news_of(table: TableState, report: GameReport) -> Citation | None:
    """A citation of the game, if it says anything that the table's last citation does not."""
    assert table.game is not None
    citation = Citation(table.game, report.head.seq, report.head.hash, result_of(table, report), report.disputed)
    if table.cited is None:
        return citation if citation.result or citation.disputed else None
    is_same = (citation.result, citation.disputed) == (table.cited.result, table.cited.disputed)
    return None if is_same or citation.seq < table.cited.seq else citation


def result_of(table: TableState, report: GameReport) -> TableResult | None:
    """A concession is a game played and lost. An abandoned game counts as unplayed."""
    outcome = report.outcome
    if outcome is None:
        return None
    seated = dict(zip(table.players, table.seats, strict=True))
    scores = {player: max(-MAX_POINTS, min(MAX_POINTS, report.score[seat])) for player, seat in seated.items()}
    places = {player: outcome.placing[seat] for player, seat in seated.items()}
    forfeited = [player for player, seat in seated.items() if seat in outcome.forfeited]
    return replace(ranked_result(scores, places, forfeited), unplayed=outcome.reason == "abandonment")
