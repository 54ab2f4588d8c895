"""The line of play. Undo, correction and fork are one mechanism: an entry names the earlier state that it builds on.

Moves are linked backwards and shared between the versions of a game, so adding one costs the same at any length.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from letopis.engine.events import DiceRolled, Event
from letopis.engine.game import evolve
from letopis.engine.phrases import Phrase
from letopis.engine.rulings import Ruling
from letopis.engine.state import AnyState
from letopis.record.bodies import Draw
from letopis.record.entries import Broken

MISFITS = (ArithmeticError, AssertionError, AttributeError, LookupError, StopIteration, TypeError, ValueError)
"""What the engine raises on a state that no rule could have made, as a forged export can hold."""


class PlayedMove(Struct, frozen=True, eq=False):
    """What one action did to play. `entry` is where that is written, and `seq` and `part` are its place in the game."""

    earlier: "PlayedMove | Rollback | None"
    entry: int
    seq: int
    part: int
    seat: str | None
    type: str
    events: Iterable[Event]
    fouls: tuple[Ruling, ...] = ()
    draws: tuple[Draw, ...] = ()
    by_the_table: bool = False
    """An official's action that the table's own scorekeeper entered, so the seats together may take it back."""

    @property
    def rolled(self) -> bool:
        return any(isinstance(event, DiceRolled) for event in self.events)

    def __repr__(self) -> str:
        return f"<PlayedMove {self.seq}/{self.part} in entry {self.entry}>"


class Rollback(Struct, frozen=True, eq=False):
    """At `entry`, play went back to how it stood after entry `base`."""

    earlier: "PlayedMove | Rollback"
    entry: int
    base: int


Past = PlayedMove | Rollback
"""Everything that ever changed play, by its latest link."""


def links(past: Past | None) -> Iterator[Past]:
    """Newest first, whether in force or not."""
    while past is not None:
        yield past
        past = past.earlier


def line_of(past: Past, at: int | None = None) -> list[PlayedMove]:
    """The moves in force after entry `at`, or now, in the order of play."""
    limit = past.entry if at is None else at
    line = []
    for link in links(past):
        if link.entry <= limit:
            if isinstance(link, PlayedMove):
                line.append(link)
            else:
                limit = link.base
    return line[::-1]


def draws_of(past: Past) -> dict[tuple[str, int, int], int]:
    """The face of every die that the service has rolled, in undone play too."""
    return faces_of(draw for link in links(past) if isinstance(link, PlayedMove) for draw in link.draws)


def faces_of(draws: Iterable[Draw]) -> dict[tuple[str, int, int], int]:
    return {(draw.key, draw.index, draw.sides): draw.face for draw in draws}


def state_after(state: AnyState, moves: Iterable[PlayedMove]) -> AnyState:
    for move in moves:
        try:
            state = evolve(state, move.events)
        except MISFITS as error:
            raise Broken(move.entry, Phrase("audit.game.misfit", english=repr(error))) from error
    return state
