"""The projectors of games: their summaries, and the index of their broken clauses."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from hashlib import sha256
from typing import get_args
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from letopis.engine.order import order_of_play
from letopis.engine.values import Language
from letopis.missions.catalogue import playable_of
from letopis.record.bodies import read_rulings
from letopis.record.game import Game, replay
from letopis.record.moves import line_of
from letopis.store.background import giving_way
from letopis.store.database import Connection
from letopis.store.feed import Recorded
from letopis.store.games import BREACHES, add_rulings, games, put_games, rulings
from letopis.store.projections import Projector
from letopis.tournament.citations import tallies_of
from letopis.usecases.access import Audience
from letopis.usecases.games.cache import GameCache, LoadedGame, audiences_of

_folded = GameCache(capacity=20_000)
"""Games as far as their summaries have got, which is behind the games that take actions."""


class _Timed(Struct):
    prev: str
    time: datetime


_INDEXED = ("clause", "verdict", "seat")
_BREACHES = [verdict.encode() for verdict in BREACHES]
_timed = msgspec.json.Decoder(_Timed).decode


async def _summarise(served: GameCache | None, connection: Connection, entries: Sequence[Recorded]) -> None:
    by_game: dict[UUID, list[Recorded]] = defaultdict(list)
    for entry in entries:
        by_game[entry.stream].append(entry)
    new = await audiences_of(connection, [game_id for game_id, run in by_game.items() if run[0].seq == 1])
    rows = []
    async for game_id, run in giving_way(by_game.items()):
        loaded = await _after(connection, run, new.get(game_id), served.peek(game_id) if served else None)
        rows.append(_summary(loaded, run))
    await put_games(connection, rows)


async def _after(
    connection: Connection, run: Sequence[Recorded], new: Audience | None, served: LoadedGame | None
) -> LoadedGame:
    """The game after a run of its entries. Nothing is read if it is `new`, or is cached as far as the run's start."""
    lines, known = [entry.line for entry in run], _folded.peek(run[0].stream)
    if served and served.game.head.hash == sha256(lines[-1]).hexdigest():
        loaded = served
    elif new:
        loaded = LoadedGame(new.stream, new, replay(lines))
    elif known and known.game.head.hash == _timed(lines[0]).prev:
        loaded = replace(known, game=replay(lines, known.game))
    else:
        return await _folded.load(connection, run[0].stream, until=run[-1].seq)
    _folded.put(loaded)
    return loaded


def _summary(loaded: LoadedGame, run: Sequence[Recorded]) -> dict[str, object]:
    """`position` and `opened_at` count only in a game's first run, which begins with its first entry."""
    game, seats, played = loaded.game, loaded.seats, playable_of(loaded.game.opening.setup)
    return {
        "id": loaded.id,
        "position": run[0].position,
        "mission": played.id,
        "source": played.stream,
        "mission_titles": played.file and {each: played.title(each) for each in get_args(Language)},
        "tallies": tallies_of(game) or None,
        "title": loaded.title,
        "external_id": loaded.external_id,
        "tournament": loaded.audience.parent,
        "ranked": loaded.ranked,
        "seats": seats,
        "players": [player for seat in seats for player in (seat.player, seat.player_id) if player],
        "opened_at": _timed(run[0].line).time,
        "updated_at": _timed(run[-1].line).time,
        "seq": game.seq,
        "digest": game.head.hash,
        "revision": game.revision,
        "status": game.status,
        "turn": game.state.turn,
        "score": game.state.score,
        "outcome": game.state.outcome,
        "open_disputes": game.open_disputes,
        "turn_order": _turn_order(game) if game.state.outcome else None,
    }


def _turn_order(game: Game) -> list[str] | None:
    """The seats in the order in which they first played after the set-up, or None if the log does not show it."""
    seats = list(game.state.score)
    return order_of_play(seats, game.mission.going(seats, line_of(game.past)))


async def _index(connection: Connection, entries: Sequence[Recorded]) -> None:
    rows = [
        {"game": entry.stream, "seq": entry.seq, "number": number, **{name: getattr(ruling, name) for name in _INDEXED}}
        for entry in entries
        if _may_hold_a_breach(entry.line)
        for number, ruling in enumerate(read_rulings(entry.line, entry.seq), 1)
        if ruling.verdict in BREACHES
    ]
    if rows:
        await add_rulings(connection, rows)


def _may_hold_a_breach(line: bytes) -> bool:
    """Searching the bytes takes a tenth of the time of decoding them."""
    return any(verdict in line for verdict in _BREACHES)


def game_summaries(served: GameCache | None) -> Projector:
    """A game that this process has just written, and so holds among the `served`, need not be folded again."""
    return Projector("games", {"game"}, (games,), partial(_summarise, served))


RULING_INDEX = Projector("rulings", {"game"}, (rulings,), _index)
