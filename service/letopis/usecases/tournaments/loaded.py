"""A tournament as this server holds it."""

from dataclasses import dataclass, field
from uuid import UUID, uuid5

from letopis.tournament.awards import Contest, contests
from letopis.tournament.standings import Placing, rank_players
from letopis.tournament.state import Tournament
from letopis.usecases.access import Audience


@dataclass(frozen=True)
class LoadedTournament:
    """An imported tournament keeps its entries, and the ids in them, but goes by new ids here."""

    state: Tournament
    audience: Audience
    _standings: dict[int | None, list[Placing]] = field(default_factory=dict, init=False)
    _awards: dict[int | None, list[Contest]] = field(default_factory=dict, init=False)

    @property
    def id(self) -> UUID:
        return self.audience.stream

    @property
    def imported(self) -> bool:
        return self.id != self.state.id

    def game_id(self, logged: UUID) -> UUID:
        """The id on this server of a game that the log names."""
        return imported_game_id(self.id, logged) if self.imported else logged

    def standings(self, until: int | None = None) -> list[Placing]:
        """Worked out once, since a whole hall asks at the same moment."""
        if until not in self._standings:
            self._standings[until] = rank_players(self.state, until)
        return self._standings[until]

    def awards(self, until: int | None = None) -> list[Contest]:
        if until not in self._awards:
            self._awards[until] = list(contests(self.state, self.standings(until)))
        return self._awards[until]


def imported_game_id(tournament: UUID, logged: UUID) -> UUID:
    return uuid5(tournament, str(logged))
