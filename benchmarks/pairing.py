"""Pairs a large Swiss field for several rounds, at tables of two and of three, and reports the slowest round.

A round's time covers everything but the database: standings, the draw, seats, and the round's entry.
"""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from random import Random
from uuid import uuid4

from benchmarks.figures import Figure, under
from benchmarks.rig import Rig
from letopis.record.entries import Head, Stamp, Submitter
from letopis.record.texts import Redactor
from letopis.tournament.events import EnteredResult, ResultsEntered
from letopis.tournament.history import write
from letopis.tournament.opening import NewTournament, open_tournament
from letopis.tournament.registration import NewPlayer, enter_players
from letopis.tournament.results import ranked_result
from letopis.tournament.rounds import NewRound, publish_round

TARGET_SECONDS = 5
CLUBS = 20


def slowest_round(mission: str, players: int, rounds: int) -> tuple[float, int]:
    """The seconds that the slowest round took, and how many rules all the rounds relaxed."""
    random, redactor = Random(1), Redactor(b"benchmark")
    stamp = Stamp(datetime.now(UTC), Submitter("admin", "benchmark"), b"")
    state, _ = write(
        Head(uuid4()), [open_tournament(NewTournament(name="Open"), "seed", redactor)], stamp, redactor.texts
    )
    field = [NewPlayer(f"Player {number}", f"Club {random.randrange(CLUBS)}") for number in range(players)]
    state, _ = write(state, [enter_players(state, field, redactor)], stamp, redactor.texts)
    slowest, relaxed = 0.0, 0
    for _ in range(rounds):
        started = time.perf_counter()
        published = publish_round(state, NewRound(mission=mission), redactor)
        state, _ = write(state, [published], stamp, ())
        slowest = max(slowest, time.perf_counter() - started)
        relaxed += len(published.relaxed)
        results = tuple(
            EnteredResult(table.number, ranked_result({player: random.randrange(4) for player in table.players}))
            for table in published.tables
        )
        state, _ = write(state, [ResultsEntered(published.round, results)], stamp, ())
    return slowest, relaxed


def large_field(_: Rig, players: int = 512, rounds: int = 9) -> Iterator[Figure]:
    for tables, mission in (("two", "football"), ("three", "shards")):
        seconds, relaxed = slowest_round(mission, players, rounds)
        work = f"Pairing {players} players at tables of {tables}, slowest of {rounds} rounds, {relaxed} rules relaxed"
        yield under(work, seconds, TARGET_SECONDS, "s")
