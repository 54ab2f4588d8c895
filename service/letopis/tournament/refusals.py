"""Why a well-formed request cannot be carried out."""

from collections.abc import Sequence

from letopis.engine.phrases import Phrase
from letopis.tournament.events import TableRef
from letopis.tournament.state import Tournament

_TABLES_NAMED = 10


class WrongStage(Exception):
    """The request does not fit where the tournament stands."""


class TablesUnsettled(WrongStage):
    """A result is missing or disputed, and no override was given."""


class NotAllowed(Exception):
    """The settings leave this to somebody else."""


class Full(Exception):
    """The tournament has reached a limit."""


def require_open(tournament: Tournament) -> None:
    if tournament.finished:
        raise WrongStage(Phrase("tournament.finished"))


def require_settled(tournament: Tournament, tables: Sequence[TableRef], advice: Phrase) -> None:
    """Refuses while there are such `tables`, and names the first few."""
    if tables:
        named = [
            Phrase("round.table_disputed", round=ref.round, table=ref.table)
            if tournament.round(ref.round).table(ref.table).disputed
            else Phrase("round.table_without_result", round=ref.round, table=ref.table)
            for ref in tables[:_TABLES_NAMED]
        ]
        raise TablesUnsettled(
            Phrase("round.unsettled", tables=named, more=len(tables) - len(named) or None, advice=advice)
        )
