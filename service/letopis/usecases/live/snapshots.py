"""How games stood after each entry. It is worked out when somebody asks, so posting pays nothing for it."""

from collections.abc import Sequence
from uuid import UUID

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from letopis.engine.mission import AnyMission
from letopis.engine.state import Outcome, Setup
from letopis.record.bodies import GameEntry
from letopis.record.game import Game, GameStatus, replay
from letopis.store.database import Connection
from letopis.usecases.games.cache import GameCache, LoadedGame, SeatedPlayer
from letopis.usecases.live.vocabulary import GameTopic, game_topics


class Snapshot(Struct, frozen=True):
    """What a message needs of a game, and cannot read from its entry. Names stand as digests."""

    topics: tuple[GameTopic, ...]
    mission: AnyMission
    setup: Setup
    tournament: UUID | None
    ranked: bool
    seats: list[SeatedPlayer]
    revision: int
    status: GameStatus
    turn: int
    score: dict[str, int]
    outcome: Outcome | None
    provisional: bool


class ParsedLine(Struct, frozen=True):
    """An entry as it is stored, as it reads, and by its hash."""

    stored: bytes
    entry: GameEntry
    hash: str


class Snapshots:
    """The foremost reader of a game folds its entries, and those behind find the outlines ready."""

    def __init__(self) -> None:
        self._folded = GameCache(capacity=60_000)
        self._known: LRUCache[tuple[UUID, str], Snapshot] = LRUCache(maxsize=20_000)

    async def after_each(self, connection: Connection, game_id: UUID, lines: Sequence[ParsedLine]) -> list[Snapshot]:
        """`lines` follow one another in the game's log. Raises `Broken`."""
        snapshots = []
        loaded: LoadedGame | None = None
        for line in lines:
            snapshot = self._known.get((game_id, line.hash))
            if snapshot is None:
                before, loaded = await self._fold(connection, game_id, loaded, line)
                snapshot = self._known[game_id, line.hash] = _snapshot(line.entry, before, loaded)
            snapshots.append(snapshot)
        if loaded:
            self._folded.put(loaded)
        return snapshots

    async def _fold(
        self, connection: Connection, game_id: UUID, loaded: LoadedGame | None, line: ParsedLine
    ) -> tuple[Game | None, LoadedGame]:
        if line.entry.seq == 1:
            return None, await self._folded.load(connection, game_id, until=1)
        loaded = loaded or self._folded.peek(game_id)
        if loaded is None or loaded.game.head.hash != line.entry.prev:
            loaded = await self._folded.load(connection, game_id, until=line.entry.seq - 1)
        return loaded.game, replace(loaded, game=replay([line.stored], loaded.game))


def _snapshot(entry: GameEntry, before: Game | None, loaded: LoadedGame) -> Snapshot:
    game = loaded.game
    return Snapshot(
        topics=game_topics(entry.body, before, game),
        mission=game.mission,
        setup=game.opening.setup,
        tournament=loaded.audience.parent,
        ranked=loaded.ranked,
        seats=loaded.seats,
        revision=game.revision,
        status=game.status,
        turn=game.state.turn,
        score=dict(game.state.score),
        outcome=game.state.outcome,
        provisional=game.provisional,
    )
