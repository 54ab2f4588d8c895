"""Why a well-formed request cannot be carried out."""

from collections.abc import Sequence

from letopis.tournament.events import TableRef
from letopis.tournament.state import Tournament

_TABLES_NAMED = 10


class WrongStage(Exception):
    """The request does not fit where the tournament stands."""


class TablesUnsettled(WrongStage):
    """A result is missing or disputed, and no override was given."""


class Full(Exception):
    """The tournament has reached a limit."""


def require_open(tournament: Tournament) -> None:
    if tournament.finished:
        raise WrongStage("the tournament is finished; reopen it first")


def require_settled(tournament: Tournament, tables: Sequence[TableRef], remedy: str) -> None:
    """Refuses while there are such `tables`, and names the first few."""
    if tables:
        named = [
            f"round {ref.round} table {ref.table} "
            + ("is disputed" if tournament.round(ref.round).table(ref.table).disputed else "has no result")
            for ref in tables[:_TABLES_NAMED]
        ]
        more = f", and {len(tables) - _TABLES_NAMED} more" if len(tables) > _TABLES_NAMED else ""
        raise TablesUnsettled(f"{', '.join(named)}{more}; {remedy}")
