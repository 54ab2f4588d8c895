"""Results that changed after they were known, and the rounds that had been paired from them."""

from collections.abc import Iterator

from msgspec.structs import replace

from letopis.tournament.events import TableRef
from letopis.tournament.state import Round, TableState, Tournament


def changed_tables(before: Tournament, after: Tournament) -> Iterator[tuple[int, TableState, TableState]]:
    """Each table that an entry touched: its round, and the table before and after."""
    for old, new in zip(before.rounds, after.rounds, strict=False):
        if old is not new:
            for number, table in new.tables.items():
                if (was := old.tables.get(number, table)) is not table:
                    yield new.number, was, table


def note_corrections(before: Tournament, after: Tournament) -> Tournament:
    rounds = list(after.rounds)
    for number, old, new in changed_tables(before, after):
        if old.result is not None and old.result != new.result:
            round = rounds[number - 1]
            rounds[number - 1] = replace(round, tables={**round.tables, new.number: replace(new, corrected=True)})
            rounds[number:] = (
                replace(later, drawn_from={TableRef(number, new.number): old.result, **later.drawn_from})
                for later in rounds[number:]
            )
    return replace(after, rounds=tuple(rounds))


def corrected_since(tournament: Tournament, round: Round) -> tuple[TableRef, ...]:
    """The tables whose results are no longer those from which this round was paired."""
    return tuple(
        ref for ref, then in round.drawn_from.items() if tournament.round(ref.round).table(ref.table).result != then
    )
