"""Tables of three. No fast exact method is known: a small field is solved whole, a large one piece by piece."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, count

from letopis.tournament.lots import lot
from letopis.tournament.pairing.field import Field, Group

_SOLVED_WHOLE = 18
_TABLES_AT_A_TIME = 3
_SMOOTHING_PASSES = 4
_PATIENCE = 400


def pair_threes(field: Field, *, short_tables: bool) -> list[Group]:
    """Tables of three. Those left over get byes, or with `short_tables` one or two tables of two."""
    search = _Search(field, 2 if short_tables else 1)
    if len(field) <= _SOLVED_WHOLE:
        return search.cheapest(range(len(field)))
    return search.smoothed(search.repaired(search.smoothed(search.in_order())))


class _Search:
    def __init__(self, field: Field, remainder_size: int) -> None:
        self.field = field
        self.remainder_size = remainder_size
        self.meeting_cost = cache(field.meeting_cost)

    def cost(self, group: Group) -> int:
        if len(group) == 1:
            return self.field.bye_cost(*group)
        if len(group) == 2:
            return self.field.short_table_cost(*group)
        a, b, c = group
        return self.meeting_cost(a, b) + self.meeting_cost(a, c) + self.meeting_cost(b, c)

    def cheapest(self, positions: Sequence[int]) -> list[Group]:
        """The best seating of a few players, by trying every table for the first one unseated."""
        tables: list[list[tuple[int, int, Group]]] = [[] for _ in positions]
        for size in (3, self.remainder_size):
            for members in combinations(range(len(positions)), size):
                group = tuple(positions[member] for member in members)
                tables[members[0]].append((sum(1 << member for member in members), self.cost(group), group))

        @cache
        def best(unseated: int) -> tuple[int, tuple[Group, ...]] | None:
            if not unseated:
                return 0, ()
            found = None
            has_remainder = unseated.bit_count() % 3 != 0
            for mask, cost, group in tables[(unseated & -unseated).bit_length() - 1]:
                if mask & unseated == mask and (has_remainder or len(group) == 3):
                    rest = best(unseated ^ mask)
                    if rest is not None and (found is None or cost + rest[0] < found[0]):
                        found = cost + rest[0], (group, *rest[1])
            return found

        seating = best((1 << len(positions)) - 1)
        assert seating is not None, "two players or more can always be seated"
        return list(seating[1])

    def in_order(self) -> list[Group]:
        """A first seating that minds only the order, clubs and who is owed a bye."""
        size, step = len(self.field), self.remainder_size
        if step == 1:
            spare = self.field.bye_order()[: size % 3]
        else:
            spare = sorted(range(size), key=lambda position: -self.field.entrants[position].rank)[: -size % 3 * 2]
        seated = [position for position in range(size) if position not in spare]
        return [*(self.field.dealt_by_club(seated, 3) or _runs(seated, 3)), *_runs(spare, step)]

    def smoothed(self, groups: list[Group]) -> list[Group]:
        """Reseats each run of neighbouring tables, for as long as that helps."""
        for _ in range(_SMOOTHING_PASSES):
            groups, before = sorted(groups), sum(map(self.cost, groups))
            for start in range(len(groups) - _TABLES_AT_A_TIME + 1):
                run = slice(start, start + _TABLES_AT_A_TIME)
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
            reach = _TABLES_AT_A_TIME + failures
            others = range(max(0, index - reach), min(len(groups), index + reach + 1))
            drawn = (others[lot("repair", attempt, draw) % len(others)] for draw in range(_TABLES_AT_A_TIME))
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
