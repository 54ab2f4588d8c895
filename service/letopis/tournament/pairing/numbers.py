"""Which table in the hall each group of players goes to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice

from letopis.tournament.events import Relaxation
from letopis.tournament.pairing.field import Group
from letopis.tournament.pairing.twos import cheapest_matching
from letopis.tournament.state import Tournament

Players = tuple[str, ...]

_LEAST_REACH = 16


def numbered(tournament: Tournament, tables: Sequence[Players]) -> dict[int, Players]:
    """The tables by number, lowest first. A fixed table goes to its player; the rest keep their order if they may."""
    fixed = {number: players for players in tables if (number := fixed_table(tournament, players))}
    others = [players for players in tables if not fixed_table(tournament, players)]
    numbers = list(islice((number for number in count(1) if number not in fixed), len(others)))
    if tournament.settings.vary_tables:
        others = list(_varied(tournament, others, numbers))
    return dict(sorted([*fixed.items(), *zip(numbers, others, strict=True)]))


def fixed_table(tournament: Tournament, players: Players) -> int | None:
    """The lowest of the tables that are fixed for these players."""
    return min(filter(None, (tournament.players[id].table for id in players)), default=None)


def moved(tournament: Tournament, tables: Mapping[int, Players]) -> Iterator[Relaxation]:
    """Players who are away from their fixed table, each with the opponent whose table they share."""
    for number, players in tables.items():
        by_table = {tournament.players[id].table: id for id in players}
        if host := by_table.get(number):
            yield from (Relaxation("fixed_table", (id, host)) for at, id in by_table.items() if at and at != number)


def _varied(tournament: Tournament, tables: Sequence[Players], numbers: Sequence[int]) -> Sequence[Players]:
    """The order with the fewest returns to a table, and of those the nearest to the given one.

    Only nearby places are weighed. If no group or table is in more than d clashes, any 2d groups can be seated at
    their own 2d tables without one (Hall's theorem), and the round cuts into runs of under twice that length.
    """
    visits: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for _, table in tournament.tables():
        for player in table.players:
            visits[player][table.number] += 1
    returns = [sum((visits[player] for player in players), Counter[int]()) for players in tables]
    if not any(earlier[number] for earlier, number in zip(returns, numbers, strict=True)):
        return tables
    size, reach = len(tables), max(_LEAST_REACH, 4 * len(tournament.rounds) * max(map(len, tables)))
    costs: dict[Group, int] = {
        (own, size + place): returns[own][numbers[place]] * size**3 + (place - own) ** 2
        for own in range(size)
        for place in range(max(0, own - reach), min(size, own + reach + 1))
    }
    return [tables[min(pair)] for pair in sorted(cheapest_matching(2 * size, costs), key=max)]
