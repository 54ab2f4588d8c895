"""Counters: traps and the like, and the ones that an infiltrator hides among."""

from letopis.engine.events import PiecesRemoved
from letopis.engine.values import Point
from letopis.missions.anima import clauses
from letopis.missions.anima.actions import PlaceCounter, RemoveCounter
from letopis.missions.anima.command import obeying
from letopis.missions.anima.deployment import insist_on_deployment
from letopis.missions.anima.events import CounterPlaced
from letopis.missions.anima.ground import place_marker
from letopis.missions.anima.play import AnimaReferee, Character

COUNTER = "counter"
MAX_COUNTERS = 48
"""For each seat at one time, so that `set_board` can name every piece of the largest game."""


def put_counter(
    referee: AnimaReferee, counter: str, at: Point | None, seat: str, model: Character | None = None
) -> None:
    referee.insist(clauses.COUNTER_HAS_A_FREE_ID, counter not in referee.play.models, counter)
    down = sum(piece.kind == COUNTER and piece.seat == seat for piece in referee.state.board.values())
    referee.insist(clauses.COUNTERS_ARE_FEW, down < MAX_COUNTERS, most=MAX_COUNTERS)
    place_marker(referee, counter, COUNTER, at, seat, model)


def lay_counter(referee: AnimaReferee, action: PlaceCounter) -> str:
    """Put down a counter, during deployment or after it, and return the id that it is given."""
    if referee.state.turn == 0:
        insist_on_deployment(referee)
    counter = f"{COUNTER}.{referee.play.counters_placed + 1}"
    put_counter(referee, counter, action.at, action.seat)
    referee.rule(clauses.COUNTER_IS_PLACED, counter, seat=action.seat)
    referee.emit(CounterPlaced(counter))
    return counter


def remove_counter(referee: AnimaReferee, action: RemoveCounter) -> None:
    """Either seat may report a trap gone. Only an infiltrator's owner can give up one of its counters."""
    board, counter = referee.state.board, action.counter
    referee.insist(clauses.COUNTER_IS_ON_THE_TABLE, counter in board and board[counter].kind == COUNTER, counter)
    for model in referee.play.models.values():
        if counter in model.counters:
            obeying(referee, action.seat, model)
            referee.insist(clauses.ONE_COUNTER_IS_KEPT, sum(each in board for each in model.counters) > 1, model.id)
    referee.rule(clauses.COUNTER_IS_REMOVED, counter)
    referee.emit(PiecesRemoved((counter,)))
