"""The order of play, as a game's moves show it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from letopis.engine.events import Event, PhaseStarted, TurnStarted


class LoggedMove(Protocol):
    """An action that stood: whose it was, its type, and what came of it."""

    @property
    def seat(self) -> str | None: ...
    @property
    def type(self) -> str: ...
    @property
    def events(self) -> Iterable[Event]: ...


def seats_going(seats: Sequence[str], moves: Iterable[LoggedMove], activations: Sequence[str] = ()) -> Iterator[str]:
    """Each seat as it gets a phase after the set-up, or takes an action of one of the types in `activations`."""
    begun = False
    for move in moves:
        if begun and move.seat and move.type in activations:
            yield move.seat
        for event in move.events:
            begun = begun or isinstance(event, TurnStarted)
            if begun and isinstance(event, PhaseStarted) and event.seat:
                yield event.seat


def order_of_play(seats: Sequence[str], going: Iterable[str]) -> list[str] | None:
    """The seats in the order in which they first went, or None unless all but one have gone."""
    order: dict[str, None] = {}
    for seat in going:
        order[seat] = None
        if len(order) == len(seats) - 1:
            return [*order | dict.fromkeys(seats)]
    return None
