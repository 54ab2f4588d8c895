"""Round robin by the circle method: one player stays put while the others turn about."""

from collections.abc import Sequence


def circle_round(players: Sequence[str], index: int) -> list[tuple[str, ...]]:
    """Round `index` of the schedule, from 0. After a whole cycle it starts again. A group of one has a bye."""
    fixed: tuple[str, ...] = () if len(players) % 2 else (players[-1],)
    ring = players[: len(players) - len(fixed)]
    size = len(ring)
    pairs = [(ring[(index + step) % size], ring[(index - step) % size]) for step in range(1, size // 2 + 1)]
    return [(ring[index % size], *fixed), *pairs]
