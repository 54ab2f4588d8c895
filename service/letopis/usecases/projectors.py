"""Every projector. The service keeps them up with the log, and `letopis rebuild` runs them from its start."""

from letopis.store.projections import Projector
from letopis.usecases.disputes.projector import DISPUTES
from letopis.usecases.games.cache import GameCache
from letopis.usecases.games.projectors import RULING_INDEX, game_summaries
from letopis.usecases.tournaments.projector import TOURNAMENTS


def projectors(served: GameCache | None) -> tuple[Projector, ...]:
    return game_summaries(served), RULING_INDEX, TOURNAMENTS, DISPUTES


PROJECTORS = projectors(None)
"""For a process that serves no games. A rebuild sends them to its other processes, so they must pickle."""
