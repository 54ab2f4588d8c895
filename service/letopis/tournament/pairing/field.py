"""The players to be paired, and what each way of seating them costs."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations

from letopis.engine.values import Value

Group = tuple[int, ...]
"""Positions in a `Field` that sit together. A group of one has a bye."""

_GAP_STEPS = 1000
# Each weight exceeds all that the lighter ones can add up to in the largest round, so the order is strict:
# no number of closer scores buys a club meeting, and nothing buys a rematch.
_CLUB = 1 << 32
_POSITION = _CLUB << 12
_EARLIER_BYE = _POSITION << 13
_REMATCH = _EARLIER_BYE << 12


class Contender(Value, frozen=True):
    """What pairing knows of a player. `met` counts earlier games against each opponent."""

    id: str
    points: Fraction = Fraction(0)
    met: Mapping[str, int] = {}
    byes: int = 0
    club: str | None = None
    rank: int = 0


class Field:
    """Entrants in pairing order, leaders first. `club` is set only where club-mates are to be kept apart."""

    def __init__(self, entrants: Sequence[Contender]) -> None:
        self.entrants = entrants
        lowest = min(entrant.points for entrant in entrants)
        spread = max(entrant.points for entrant in entrants) - lowest or 1
        self._levels = [round((entrant.points - lowest) * _GAP_STEPS / spread) for entrant in entrants]
        from_bottom = sorted(range(len(entrants)), key=lambda position: -entrants[position].rank)
        self._height = {position: height for height, position in enumerate(from_bottom)}

    def __len__(self) -> int:
        return len(self.entrants)

    def meeting_cost(self, first: int, second: int) -> int:
        one, other = self.entrants[first], self.entrants[second]
        cost = one.met.get(other.id, 0) * _REMATCH + (self._levels[first] - self._levels[second]) ** 2
        return cost + _CLUB if one.club is not None and one.club == other.club else cost

    def bye_cost(self, position: int) -> int:
        return self.entrants[position].byes * _EARLIER_BYE + self._height[position] * _POSITION

    def short_table_cost(self, group: Group) -> int:
        """A table with a seat empty goes to the lowest players, as a bye would."""
        return sum(self._height[position] for position in group) * _POSITION

    def bye_order(self) -> list[int]:
        """Who is owed a bye first: the lowest of those with the fewest."""
        return sorted(range(len(self)), key=self.bye_cost)

    def clash_weight(self, groups: Iterable[Group]) -> int:
        """Zero unless the tables hold rematches or club-mates; a rematch outweighs any number of the latter."""
        return sum(self.meeting_cost(*pair) // _CLUB for group in groups for pair in combinations(group, 2))

    def dealt_by_club(self, positions: Sequence[int], size: int) -> list[Group]:
        """Tables dealt like cards, one club after another, which parts club-mates best. Empty without clubs."""
        if not any(entrant.club for entrant in self.entrants):
            return []
        deck = sorted(positions, key=lambda position: self.entrants[position].club or "")
        tables = len(deck) // size
        return [tuple(sorted(deck[table::tables])) for table in range(tables)]
