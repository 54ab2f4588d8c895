"""Awards: each player's sum under each formula, and who wins."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal

from letopis.engine.values import Value
from letopis.tournament.pack import Award
from letopis.tournament.results import exact, highest_first, total
from letopis.tournament.standings import Placing
from letopis.tournament.state import Tournament


class Contest(Value, frozen=True):
    """An award as it stands. `values` are by player, the best first, and `winner` is None while nothing counts."""

    award: Award
    values: dict[str, Fraction]
    largest: dict[str, Fraction]
    """By measure, what it is divided by: the largest that any player has if the award is scaled, and otherwise 1."""
    winner: str | None

    def outcome_for(self, player: str) -> Literal["none", "won", "passed_over", "level", "behind"]:
        if self.winner is None:
            return "none"
        if self.winner == player:
            return "won"
        if next(each for each in self.values if each in (player, self.winner)) == player:
            return "passed_over"
        return "level" if self.values[player] == self.values[self.winner] else "behind"


def contests(tournament: Tournament, standings: Sequence[Placing]) -> Iterator[Contest]:
    winners: set[str | None] = set()
    for award in tournament.settings.awards or ():
        sizes = {name: max((abs(each.measures[name]) for each in standings), default=0) for name in award.formula}
        largest = {name: Fraction(size if award.scaled and size else 1) for name, size in sizes.items()}
        weights = {name: exact(weight) / largest[name] for name, weight in award.formula.items()}
        sums = {
            each.player.id: total([weight * each.measures[name] for name, weight in weights.items()])
            for each in standings
        }
        values = {player: sums[player] for level in highest_first(sums) for player in level}
        eligible = (player for player in values if not (award.exclusive and player in winners))
        winner = next(eligible, None) if any(sizes.values()) else None
        winners.add(winner)
        yield Contest(award, values, largest, winner)
