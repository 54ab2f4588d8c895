"""Events carry results, so applying one takes no rules. These are the events that every mission shares."""

from typing import Any

from msgspec.structs import replace

from letopis.engine.board import Piece
from letopis.engine.dice import Roll
from letopis.engine.prompts import AnyPrompt
from letopis.engine.slips import Slip
from letopis.engine.state import AnyState, Outcome, Task, Waiver
from letopis.engine.values import Point, Value


class Event(Value, frozen=True, omit_defaults=True, tag_field="type"):
    """Something that happened. One that only tells the story leaves the state as it is."""

    def apply(self, state: AnyState) -> AnyState:
        return state


def with_play(state: AnyState, **changes: Any) -> AnyState:
    return replace(state, play=replace(state.play, **changes))


class TurnStarted(Event, frozen=True, tag="turn_started"):
    """A game turn began."""

    turn: int

    def apply(self, state: AnyState) -> AnyState:
        return replace(state, turn=self.turn, rolls={})


class PhaseStarted(Event, frozen=True, tag="phase_started"):
    """A phase began, for the seat whose turn it is if there is one."""

    phase: str
    """The mission's code for the phase."""
    seat: str | None = None

    def apply(self, state: AnyState) -> AnyState:
        return replace(state, phase=self.phase, active=self.seat)


class PiecesPlaced(Event, frozen=True, tag="pieces_placed"):
    """Pieces were put on the table."""

    pieces: tuple[Piece, ...]
    """The pieces, as they now stand."""

    def apply(self, state: AnyState) -> AnyState:
        return replace(state, board=state.board | {piece.id: piece for piece in self.pieces})


class PiecesMoved(Event, frozen=True, tag="pieces_moved"):
    """Pieces moved to these positions; null is a place that nobody wrote down. `via` holds a path's corners."""

    to: dict[str, Point | None]
    """By piece, where it ends."""
    facing: dict[str, float] = {}
    """By piece, its bearing in degrees clockwise from north."""
    via: dict[str, tuple[Point, ...]] = {}
    """By piece, the corners of its path."""

    def apply(self, state: AnyState) -> AnyState:
        board = state.board.copy()
        for piece, at in self.to.items():
            board[piece] = replace(board[piece], at=at, near=None)
        for piece, facing in self.facing.items():
            board[piece] = replace(board[piece], facing=facing)
        return replace(state, board=board)


class PiecesRemoved(Event, frozen=True, tag="pieces_removed"):
    """Pieces left the table."""

    pieces: tuple[str, ...]
    """The pieces' ids."""

    def apply(self, state: AnyState) -> AnyState:
        return replace(state, board={key: piece for key, piece in state.board.items() if key not in self.pieces})


class MarkerTaken(Event, frozen=True, tag="marker_taken"):
    """A model became the bearer of a marker."""

    marker: str
    """A marker's id."""
    bearer: str
    """The id of the model that bears it."""

    def apply(self, state: AnyState) -> AnyState:
        taken = replace(state.board[self.marker], at=None, bearer=self.bearer)
        return replace(state, board=state.board | {self.marker: taken})


class MarkerDropped(Event, frozen=True, tag="marker_dropped"):
    """A marker came to lie free."""

    marker: str
    """A marker's id."""
    at: Point | None = None

    def apply(self, state: AnyState) -> AnyState:
        dropped = replace(state.board[self.marker], at=self.at, bearer=None)
        return replace(state, board=state.board | {self.marker: dropped})


class DiceRolled(Event, frozen=True, tag="dice_rolled"):
    """Dice were rolled, on the table or by the service."""

    roll: Roll

    def apply(self, state: AnyState) -> AnyState:
        # A free roll keeps its number when an earlier one is voided, and the next must not take that number again.
        topic, _, number = self.roll.key.partition("#")
        return replace(state, rolls=state.rolls | {topic: max(state.rolls.get(topic, 0) + 1, int(number or 1))})


class PromptAnswered(Event, frozen=True, tag="prompt_answered"):
    """A seat answered or declined a prompt that was not for dice."""

    key: str
    """Names the prompt by its clause, turn and subject."""
    seat: str
    declined: bool = False
    """Whether the seat let it go by."""


class AgendaChanged(Event, frozen=True, tag="agenda_changed"):
    """The first `done` tasks left the agenda, `added` went to its front, and play now waits for `prompt`, if any."""

    done: int = 0
    """How many tasks left the front of the agenda."""
    added: tuple[Task, ...] = ()
    """The tasks that took their place."""
    prompt: AnyPrompt | None = None

    def apply(self, state: AnyState) -> AnyState:
        return replace(state, agenda=self.added + state.agenda[self.done :], prompt=self.prompt)


class PointsScored(Event, frozen=True, tag="points_scored"):
    """A seat's score changed, by the ruling with this id."""

    seat: str
    points: int
    """The change in the score. It is negative for a loss."""
    ruling: str

    def apply(self, state: AnyState) -> AnyState:
        return replace(state, score=state.score | {self.seat: state.score[self.seat] + self.points})


class WaiverGranted(Event, frozen=True, tag="waiver_granted"):
    """A judge let a seat break a clause."""

    waiver: Waiver

    def apply(self, state: AnyState) -> AnyState:
        return replace(state, waivers=(*state.waivers, self.waiver))


class WaiverSpent(Event, frozen=True, tag="waiver_spent"):
    """A waiver that was good for one action was used."""

    waiver: Waiver

    def apply(self, state: AnyState) -> AnyState:
        index = state.waivers.index(self.waiver)
        return replace(state, waivers=state.waivers[:index] + state.waivers[index + 1 :])


class SeatWithdrew(Event, frozen=True, tag="seat_withdrew"):
    """A seat conceded or forfeited."""

    seat: str
    forfeited: bool = False
    """True for a forfeit, and false for a concession."""

    def apply(self, state: AnyState) -> AnyState:
        forfeited = (*state.forfeited, self.seat) if self.forfeited else state.forfeited
        return replace(state, withdrawn=(*state.withdrawn, self.seat), forfeited=forfeited)


class SlipChanged(Event, frozen=True, tag="slip_changed"):
    """The game came to stand on a slip, or ceased to."""

    slip: Slip | None

    def apply(self, state: AnyState) -> AnyState:
        return replace(state, slip=self.slip)


class GameEnded(Event, frozen=True, tag="game_ended"):
    """The game reached its result, or a judge changed that result."""

    outcome: Outcome

    def apply(self, state: AnyState) -> AnyState:
        return replace(state, outcome=self.outcome, phase="over", active=None, agenda=(), prompt=None)
