"""The score sheet: what has been reported so far."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from letopis.engine.events import Event
from letopis.engine.state import AnyState, State
from letopis.engine.values import Value
from letopis.missions.any_game.setup import AnyGameSetup

MOST_ROUNDS = 30
MOST_POINTS = 1_000_000

GameRound = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]


class Sheet(Value, frozen=True, tag_field="mission", tag="any"):
    """The scores that the players have reported."""

    rounds: tuple[dict[str, int], ...] = ()
    """For each game round so far, the points of the seats that have any reported."""
    totals: dict[str, int] = {}
    """By seat, all that has been reported. A judge's adjustments are not in it."""

    def figure(self, seat: str, game_round: int | None) -> int:
        """What stands for the seat in a round, or as its total."""
        if game_round is None:
            return self.totals.get(seat, 0)
        return self.rounds[game_round - 1].get(seat, 0) if game_round <= len(self.rounds) else 0


AnyGameState = State[AnyGameSetup, Sheet]


class SheetFilled(Event, frozen=True, tag="sheet_filled"):
    """A figure was written on the score sheet."""

    seat: str
    points: int
    """The figure: of the game round if there is one, or else of the whole game."""
    total: int
    """The seat's total after it."""
    game_round: GameRound | None = None
    """The game round, from 1."""

    def apply(self, state: AnyState) -> AnyState:
        rounds = list(state.play.rounds)
        if self.game_round is not None:
            rounds += [{}] * (self.game_round - len(rounds))
            rounds[self.game_round - 1] = rounds[self.game_round - 1] | {self.seat: self.points}
        return replace(state, play=Sheet(tuple(rounds), state.play.totals | {self.seat: self.total}))


def new_sheet(setup: AnyGameSetup) -> Sheet:
    return Sheet()


def view(state: AnyGameState) -> Sheet:
    return state.play
