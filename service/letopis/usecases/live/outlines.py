"""How games stood after each entry. It is worked out when somebody asks, so posting pays nothing for it."""

from collections.abc import Sequence
from uuid import UUID

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy.ext.asyncio import AsyncConnection

from letopis.engine.mission import AnyMission
from letopis.engine.state import Outcome
from letopis.record.bodies import GameEntry
from letopis.record.game import Game, GameStatus, replay
from letopis.usecases.game_cache import GameCache, KeptGame, SeatedPlayer
from letopis.usecases.live.vocabulary import GameTopic, game_topics


class Outline(Struct, frozen=True):
    """What a message needs of a game, and cannot read from its entry. Names stand as digests."""

    topics: tuple[GameTopic, ...]
    mission: AnyMission
    tournament: UUID | None
    ranked: bool
    seats: list[SeatedPlayer]
    revision: int
    status: GameStatus
    turn: int
    score: dict[str, int]
    outcome: Outcome | None
    provisional: bool


class Line(Struct, frozen=True):
    """An entry as it is stored, as it reads, and by its hash."""

    stored: bytes
    entry: GameEntry
    hash: str


class Outlines:
    """The foremost reader of a game folds its entries, and those behind find the outlines ready."""

    def __init__(self) -> None:
        self._folded = GameCache(capacity=60_000)
        self._known: LRUCache[tuple[UUID, str], Outline] = LRUCache(maxsize=20_000)

    async def after_each(self, connection: AsyncConnection, game_id: UUID, lines: Sequence[Line]) -> list[Outline]:
        """`lines` follow one another in the game's log. Raises `Broken`."""
        outlines = []
        kept: KeptGame | None = None
        for line in lines:
            outline = self._known.get((game_id, line.hash))
            if outline is None:
                before, kept = await self._fold(connection, game_id, kept, line)
                outline = self._known[game_id, line.hash] = _outline(line.entry, before, kept)
            outlines.append(outline)
        if kept:
            self._folded.put(kept)
        return outlines

    async def _fold(
        self, connection: AsyncConnection, game_id: UUID, kept: KeptGame | None, line: Line
    ) -> tuple[Game | None, KeptGame]:
        if line.entry.seq == 1:
            return None, await self._folded.load(connection, game_id, until=1)
        kept = kept or self._folded.peek(game_id)
        if kept is None or kept.game.head.hash != line.entry.prev:
            kept = await self._folded.load(connection, game_id, until=line.entry.seq - 1)
        return kept.game, replace(kept, game=replay([line.stored], kept.game))


def _outline(entry: GameEntry, before: Game | None, kept: KeptGame) -> Outline:
    game = kept.game
    return Outline(
        topics=game_topics(entry.body, before, game),
        mission=game.mission,
        tournament=kept.audience.parent,
        ranked=kept.ranked,
        seats=kept.seats,
        revision=game.revision,
        status=game.status,
        turn=game.state.turn,
        score=dict(game.state.score),
        outcome=game.state.outcome,
        provisional=game.provisional,
    )
