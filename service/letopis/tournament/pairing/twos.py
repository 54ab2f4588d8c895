"""Tables of two, by maximum-weight matching."""

from collections.abc import Mapping

import rustworkx

from letopis.tournament.pairing.field import Field, Group

_LEAST_REACH = 40


def pair_twos(field: Field) -> list[Group]:
    """The cheapest pairs, and one bye if the field is odd."""
    costs = {pair: field.meeting_cost(*pair) for pair in _candidates(field)}
    nobody = len(field)
    if len(field) % 2:
        costs |= {(position, nobody): field.bye_cost(position) for position in range(len(field))}
    return sorted(tuple(sorted(set(pair) - {nobody})) for pair in cheapest_matching(nobody + 1, costs))


def cheapest_matching(size: int, costs: Mapping[Group, int]) -> set[tuple[int, int]]:
    """As many pairs of the numbers below `size` as can be had, at the least cost. Only pairs with a cost can be."""
    ceiling = max(costs.values()) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(first, second, ceiling - cost) for (first, second), cost in costs.items()])
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def _candidates(field: Field) -> list[Group]:
    """The pairs worth weighing: all of them in a small field, and neighbours in the order in a large one.

    Leaving the rest out never forces a rematch. If nobody has met more than d opponents, any 2d + 2 players can be
    paired afresh (Dirac's theorem), and the field cuts into runs of that size with a last one under twice as long.
    """
    size = len(field)
    reach = max(_LEAST_REACH, 4 * max(len(entrant.met) for entrant in field.entrants) + 5)
    near: set[Group] = {(first, second) for first in range(size) for second in range(first + 1, size)[:reach]}
    return sorted(near.union(field.dealt_by_club(field.bye_order()[size % 2 :], 2)))
