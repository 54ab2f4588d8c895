"""Reading a long game from the database and folding it into its state."""

import asyncio
import gc
import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from uvicorn.loops.auto import auto_loop_factory

from benchmarks import baselines
from benchmarks.figures import Figure, at_least, compared
from benchmarks.games import SETUP, long_game
from benchmarks.rig import Rig
from benchmarks.stock import Record, played, stored
from letopis.store.database import open_database
from letopis.usecases.games.cache import GameCache

EVENTS = 2000
REPEATS = 25


def replay(rig: Rig) -> Iterator[Figure]:
    """One game in both stores. The library holds it twice: event by event with no rulings, and entry by entry."""
    game_id, lines, texts = played(long_game(EVENTS))
    bodies, events = [], []
    while len(events) < EVENTS:
        bodies.append(msgspec.json.decode(lines[len(bodies)])["body"])
        events += bodies[-1].get("events", ())
    url = stored(rig, [[Record(game_id, lines[: len(bodies)], texts)]])
    with baselines.library(rig.postgres.create_database(migrated=False)) as library:
        theirs = [_saved(library, facts) for facts in (events, bodies)]
        with asyncio.Runner(loop_factory=auto_loop_factory()) as as_the_service_runs:
            ours, by_event, by_entry = as_the_service_runs.run(_rates(url, game_id, library, theirs))
    work = f"Replays of a game of {EVENTS:,} events, chain checked"
    yield at_least(6, work, ours, by_event, "a second", "by `eventsourcing`")
    yield compared("The same, if the library stores whole entries", ours, by_entry, "a second", "by `eventsourcing`")


def _saved(library: Application, facts: list[dict]) -> UUID:
    game = baselines.Game(msgspec.json.decode(SETUP))
    for fact in facts:
        game.note(fact)
    library.save(game)
    return game.id


async def _rates(url: str, ours: UUID, library: Application, theirs: list[UUID]) -> list[float]:
    """Replays a second of our game and then of each of theirs, taken by turns."""
    # Neither side should pay for collecting what the benchmarks themselves hold.
    gc.freeze()
    times = defaultdict(list)
    async with open_database(url) as database:
        for game in [ours, *theirs] * REPEATS:
            began = time.perf_counter()
            if game == ours:
                async with database.connect() as connection:
                    await GameCache(capacity=1).load(connection, game)
            else:
                library.repository.get(game)
            times[game].append(time.perf_counter() - began)
    return [1 / median(each) for each in times.values()]
