"""Every projector. The service keeps them up with the log, and `letopis rebuild` runs them from its start."""

from letopis.store.projections import Projector

PROJECTORS: tuple[Projector, ...] = ()
