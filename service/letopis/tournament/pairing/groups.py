"""Tables of three or four. No fast exact method is known: a small field is solved whole, a large one piece by piece."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, count, islice, starmap

from letopis.tournament.lots import lot
from letopis.tournament.pairing.field import Field, Group

_SOLVED_WHOLE = {3: 18, 4: 16}
_TABLES_AT_A_TIME = {3: 3, 4: 2}
"""Both are by the size of a table, since the ways to seat the same players grow steeply with it."""
_SMOOTHING_PASSES = 4
_PATIENCE = 400


def pair_groups(field: Field, size: int, *, short_tables: bool) -> list[Group]:
    """Tables of `size`. Those left over get byes, or with `short_tables` one or two smaller tables."""
    search = _Search(field, size, short_tables)
    if len(field) <= _SOLVED_WHOLE[size]:
        return search.cheapest(range(len(field)))
    return search.smoothed(search.repaired(search.smoothed(search.in_order())))


class _Search:
    def __init__(self, field: Field, size: int, short_tables: bool) -> None:
        self.field = field
        self.size = size
        self.short_tables = short_tables
        self.at_a_time = _TABLES_AT_A_TIME[size]
        self.meeting_cost = cache(field.meeting_cost)

    def spare_sizes(self, players: int) -> list[int]:
        """The groups that whole tables leave over. One player alone takes a partner from a whole table."""
        left = players % self.size
        if not self.short_tables or not left:
            return [1] * left
        return [left] if left > 1 else [self.size - 1, 2]

    def cost(self, group: Group) -> int:
        if len(group) == 1:
            return self.field.bye_cost(*group)
        meetings = sum(starmap(self.meeting_cost, combinations(group, 2)))
        return meetings if len(group) == self.size else meetings + self.field.short_table_cost(group)

    def cheapest(self, positions: Sequence[int]) -> list[Group]:
        """The best seating of a few players, by trying every table for the first one unseated."""
        tables: list[list[tuple[int, int, Group]]] = [[] for _ in positions]
        for size in dict.fromkeys((self.size, *self.spare_sizes(len(positions)))):
            for members in combinations(range(len(positions)), size):
                group = tuple(positions[member] for member in members)
                tables[members[0]].append((sum(1 << member for member in members), self.cost(group), group))

        @cache
        def best(unseated: int) -> tuple[int, tuple[Group, ...]] | None:
            if not unseated:
                return 0, ()
            found = None
            sizes = (self.size, *self.spare_sizes(unseated.bit_count()))
            for mask, cost, group in tables[(unseated & -unseated).bit_length() - 1]:
                if mask & unseated == mask and len(group) in sizes:
                    rest = best(unseated ^ mask)
                    if rest is not None and (found is None or cost + rest[0] < found[0]):
                        found = cost + rest[0], (group, *rest[1])
            return found

        seating = best((1 << len(positions)) - 1)
        assert seating is not None, "two players or more can always be seated"
        return list(seating[1])

    def in_order(self) -> list[Group]:
        """A first seating that minds only the order, clubs and who is owed a bye."""
        field, everyone = self.field, range(len(self.field))
        from_bottom = sorted(everyone, key=lambda position: -field.entrants[position].rank)
        owed = iter(from_bottom if self.short_tables else field.bye_order())
        spare = [tuple(sorted(islice(owed, size))) for size in self.spare_sizes(len(field))]
        seated = sorted(owed)
        return [*(field.dealt_by_club(seated, self.size) or _runs(seated, self.size)), *spare]

    def smoothed(self, groups: list[Group]) -> list[Group]:
        """Reseats each run of neighbouring tables, for as long as that helps."""
        for _ in range(_SMOOTHING_PASSES):
            groups, before = sorted(groups), sum(map(self.cost, groups))
            for start in range(len(groups) - self.at_a_time + 1):
                run = slice(start, start + self.at_a_time)
                if any(map(self.cost, groups[run])):
                    groups[run] = self.cheapest(sorted(chain(*groups[run])))
            if sum(map(self.cost, groups)) == before:
                break
        return sorted(groups)

    def repaired(self, groups: list[Group]) -> list[Group]:
        """Reseats a table that has a clash together with others drawn by lot, from further away on each failure."""
        clashing = [index for index, group in enumerate(groups) if self.field.clash_weight([group])]
        failures = 0
        for attempt in count():
            if not clashing or failures == _PATIENCE:
                break
            index = clashing[attempt % len(clashing)]
            reach = self.at_a_time + failures
            others = range(max(0, index - reach), min(len(groups), index + reach + 1))
            drawn = (others[lot("repair", attempt, draw) % len(others)] for draw in range(self.at_a_time))
            chosen = sorted({index, *drawn})
            before = self.field.clash_weight(groups[each] for each in chosen)
            # Shuffling varies the choice among equally good seatings, which walks the search off a plateau.
            positions = sorted(chain(*(groups[each] for each in chosen)), key=lambda each: lot("order", attempt, each))
            for each, group in zip(chosen, self.cheapest(positions), strict=True):
                groups[each] = tuple(sorted(group))
            failures = 0 if self.field.clash_weight(groups[each] for each in chosen) < before else failures + 1
            clashing = [each for each in clashing if each not in chosen]
            clashing += [each for each in chosen if self.field.clash_weight([groups[each]])]
        return groups


def _runs(positions: Sequence[int], size: int) -> Iterator[Group]:
    return (tuple(sorted(positions[start : start + size])) for start in range(0, len(positions), size))
