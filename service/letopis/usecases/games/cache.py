"""Games as this process last saw them. A cached game is a true prefix of its log, but may be behind it."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from uuid import UUID

from cachetools import LRUCache
from msgspec import Struct

from letopis.engine.mission import AnyMission
from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid
from letopis.record.game import Game, replay
from letopis.store.database import Connection
from letopis.store.log import ownerships
from letopis.store.runs import read_run
from letopis.usecases.access import Audience, missing

_QUICK_BYTES = 1 << 19
_QUICK_PIECES = 150
_QUICK_AREAS = 30


class SeatedPlayer(Struct, frozen=True):
    """A seat and the person in it."""

    seat: str
    player: str | None
    """The name, unless none was given or it has been erased."""
    player_id: str | None
    """The player's id in the tournament."""


class LoadedGame(Struct, frozen=True):
    """A game with its id and its audience on this server."""

    id: UUID
    audience: Audience
    game: Game

    @property
    def mission(self) -> AnyMission:
        return self.game.mission

    @property
    def imported(self) -> bool:
        """An imported game has a new id here, while its entries keep the one that they were written under."""
        return self.game.head.stream.int != self.id.int

    @property
    def ranked(self) -> bool:
        return not self.imported and self.game.opening.forked_from is None

    @property
    def crowded(self) -> bool:
        """Whether one action may take long to decide, as a move is held against every piece and area of terrain."""
        state = self.game.state
        return len(state.board) > _QUICK_PIECES or len(state.setup.table.terrain) > _QUICK_AREAS

    @property
    def seats(self) -> list[SeatedPlayer]:
        """With digests for names."""
        opening = self.game.opening
        return [SeatedPlayer(each.seat, each.player, opening.players.get(each.seat)) for each in opening.setup.seats]

    @property
    def title(self) -> str | None:
        """Its digest."""
        return self.game.opening.setup.title or None

    @property
    def external_id(self) -> str | None:
        """Its digest."""
        return self.game.opening.setup.external_id or None

    @property
    def players(self) -> Mapping[str, str | None]:
        """Each seat, with its player's id in the tournament if it has one."""
        return {seat: self.game.opening.players.get(seat) for seat in self.game.state.score}

    def check_seat(self, seat: str) -> None:
        if seat not in self.game.state.score:
            raise Invalid("seat", Phrase("game.unknown_seat", seats=list(self.game.state.score)))


class GameCache:
    """The games used last. `capacity` counts entries, since a game's memory grows with them."""

    def __init__(self, capacity: int) -> None:
        def weight(loaded: LoadedGame) -> int:
            return min(capacity, 30 + len(loaded.game.state.board) + loaded.game.seq)

        # Keyed by number, because a UUID is hashed and compared in Python.
        self._games: LRUCache[int, LoadedGame] = LRUCache(capacity, getsizeof=weight)
        self._recalled: LoadedGame | None = None

    def peek(self, game_id: UUID) -> LoadedGame | None:
        return self._games.get(game_id.int)

    def put(self, loaded: LoadedGame) -> None:
        self._games[loaded.id.int] = loaded

    async def load(
        self, connection: Connection, game_id: UUID, until: int | None = None, audience: Audience | None = None
    ) -> LoadedGame:
        """The game as the database has it now, or as far as entry `until`. Only what is new is read and folded.

        A caller who has just read the stream's head saves two queries by giving its `seq` and its `audience`.
        """
        known = self.peek(game_id)
        loaded = await _caught_up(connection, known, until) if known else None
        if loaded is None:
            audience = audience or (await audiences_of(connection, [game_id])).get(game_id)
            if audience is None:
                raise missing(game_id)
            loaded = LoadedGame(game_id, audience, await _folded(connection, game_id, None, until))
        # A write may have put a later version there while this one was being read.
        if self.peek(game_id) is known:
            self.put(loaded)
        return loaded

    async def recall(self, connection: Connection, loaded: LoadedGame, seq: int) -> LoadedGame:
        """The game as it stood after an earlier entry.

        It goes on from the last one recalled if it can, since a batch that is sent again asks for each in turn.
        """
        last, then = self._recalled, None
        if last and last.audience == loaded.audience and last.game.seq <= seq:
            then = await _caught_up(connection, last, seq)
        if then is None:
            then = LoadedGame(loaded.id, loaded.audience, await _folded(connection, loaded.id, None, seq))
        self._recalled = then
        return then


async def replayed(lines: Sequence[bytes], game: Game | None = None) -> Game:
    """Like `replay`, but a long log does not hold up other requests."""
    if sum(map(len, lines)) > _QUICK_BYTES:
        return await asyncio.to_thread(replay, lines, game)
    return replay(lines, game)


async def _caught_up(connection: Connection, known: LoadedGame, until: int | None) -> LoadedGame | None:
    """None if the log does not hold the known game's last entry, as after a failover that lost its tail."""
    lines = await read_run(connection, known.id, known.game.seq - 1, until)
    if not lines or sha256(lines[0]).hexdigest() != known.game.head.hash:
        return None
    game = await replayed(lines[1:], known.game) if lines[1:] else known.game
    game = await _folded(connection, known.id, game, until)
    return known if game is known.game else LoadedGame(known.id, known.audience, game)


async def _folded(connection: Connection, game_id: UUID, game: Game | None, until: int | None) -> Game:
    """The game after the entries that follow `game`, of which only one run is in memory at a time."""
    while lines := await read_run(connection, game_id, game.seq if game else 0, until):
        game = await replayed(lines, game)
    return game or replay([])


async def audiences_of(connection: Connection, game_ids: Collection[UUID]) -> dict[UUID, Audience]:
    """Of those of the games that exist."""
    return {id: Audience.of(id, whose) for id, whose in (await ownerships(connection, game_ids, "game")).items()}
