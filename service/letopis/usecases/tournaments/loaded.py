"""A tournament as this server holds it."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar
from uuid import UUID, uuid5

from letopis.tournament.state import Round, TableState, Tournament
from letopis.usecases.access import Audience
from letopis.usecases.shared_work import Shared, Work

T = TypeVar("T")


@dataclass(frozen=True)
class LoadedTournament:
    """An imported tournament keeps its entries, and the ids in them, but goes by new ids here."""

    state: Tournament
    audience: Audience
    texts_left: int | None = None
    """How many texts an imported tournament has. An erasure from it moves no head, so only this tells of one."""
    _shared: Shared[Any] = field(default_factory=lambda: Shared(kept=32), init=False)

    @property
    def id(self) -> UUID:
        return self.audience.stream

    @property
    def imported(self) -> bool:
        return self.id != self.state.id

    def game_id(self, logged: UUID) -> UUID:
        """The id on this server of a game that the log names."""
        return imported_game_id(self.id, logged) if self.imported else logged

    @cached_property
    def games(self) -> dict[UUID, tuple[Round, TableState]]:
        """Every game by its id on this server, with its place. Those of cancelled rounds come last."""
        rounds = *self.state.rounds, *self.state.cancelled
        return {
            self.game_id(each.game): (round, each) for round in rounds for each in round.tables.values() if each.game
        }

    @cached_property
    def tables_by_game(self) -> dict[UUID, TableState]:
        """By the ids that the log names."""
        return {table.game: table for _, table in self.state.tables() if table.game}

    async def once(self, key: Hashable, work: Work[T]) -> T:
        """What `work` makes of this version of the tournament. A whole hall asks at the same moment, and shares it."""
        result: T = await self._shared.get(key, work)
        return result


def imported_game_id(tournament: UUID, logged: UUID) -> UUID:
    return uuid5(tournament, str(logged))
