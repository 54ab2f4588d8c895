"""Reading a game with its whole log, and writing an entry that is decided on that."""

from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from letopis.record.bodies import Happening
from letopis.record.entries import Stamp
from letopis.record.history import History
from letopis.record.play import Written
from letopis.usecases.access import Caller
from letopis.usecases.errors import Unavailable
from letopis.usecases.games.cache import LoadedGame
from letopis.usecases.games.log import Committed, read_game, write_game
from letopis.usecases.service import Service

B = TypeVar("B", bound=Happening)


_TRIES = 20


class _Behind(Exception):
    """The game took another entry while its log was being read."""


async def history_of(service: Service, loaded: LoadedGame) -> History:
    return History(await service.store.log.read(loaded.id, until=loaded.game.seq), loaded.game)


async def write_on_history(
    service: Service, caller: Caller, game_id: UUID, decide: Callable[[LoadedGame, History, Stamp], Written[B]]
) -> Committed[B]:
    """Like `write_game`, for a decision that looks back at earlier entries."""
    lines: list[bytes] = []

    def decide_if_current(loaded: LoadedGame, stamp: Stamp) -> Written[B]:
        if loaded.game.seq != len(lines):
            raise _Behind
        return decide(loaded, History(lines, loaded.game), stamp)

    await read_game(service, caller, game_id)
    for _ in range(_TRIES):
        lines += await service.store.log.read(game_id, len(lines))
        try:
            return await write_game(service, caller, game_id, decide_if_current, laborious=True)
        except _Behind:
            continue
    raise Unavailable("Too many others are writing to this game. Nothing was written; try again.")
