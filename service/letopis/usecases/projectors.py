"""Every projector. The service keeps them up with the log, and `letopis rebuild` runs them from its start."""

from letopis.store.projections import Projector
from letopis.usecases.disputes.projector import DISPUTES
from letopis.usecases.games.projectors import GAME_SUMMARIES, RULING_INDEX
from letopis.usecases.tournaments.projector import TOURNAMENTS

PROJECTORS: tuple[Projector, ...] = (
    GAME_SUMMARIES,
    RULING_INDEX,
    TOURNAMENTS,
    DISPUTES,
)
