"""What requests cost, in time and in memory, as the database grows."""

from collections.abc import Callable, Iterator
from random import Random
from statistics import median
from urllib.parse import quote

import psycopg

from benchmarks import load
from benchmarks.figures import Figure, at_most, compared, faster
from benchmarks.games import WORKED_GAME, opening, playing
from benchmarks.release import FIRST
from benchmarks.rig import Rig, megabytes_of
from benchmarks.stock import Stock, first_stock, player, stocks
from tests.support.postgres import as_owner
from tests.support.server import Server

ROUNDS = 10
READS = 15
GAMES_TOUCHED = 10_000

Work = Callable[[Stock, str], load.Script]

_random = Random(1)


def _posting(stock: Stock, token: str) -> load.Script:
    yield from playing((yield from opening(token)), WORKED_GAME)


def _reading(path: Callable[[Stock], str], *, signed_in: bool = True) -> Work:
    return lambda stock, token: load.asking([load.get(path(stock), token if signed_in else None) for _ in range(READS)])


WORK: dict[str, Work] = {
    "Reading a game": _reading(lambda stock: f"/v1/games/{_random.choice(stock.games)}"),
    "Listing a game's rulings": _reading(lambda stock: f"/v1/games/{_random.choice(stock.games)}/rulings"),
    "Listing the newest games": _reading(lambda _: "/v1/games"),
    "Listing the public games": _reading(lambda _: "/v1/games", signed_in=False),
    "Listing the games in play": _reading(lambda _: "/v1/games?status=playing"),
    "Listing a player's games": _reading(lambda _: f"/v1/games?player={quote(player(_random.randrange(10)))}"),
    "Posting an action": _posting,
}
BESIDE_FIRST = ("Reading a game", "Listing a game's rulings", "Listing the newest games")


def requests(rig: Rig) -> Iterator[Figure]:
    """One request at a time, by turns to a service on each database."""
    small, large = stocks(rig)
    with rig.service(small.server.database_url) as one, rig.service(large.server.database_url) as other:
        for name, work in WORK.items():
            few, many = _by_turns(work, (one, small), (other, large))
            yield at_most(1.3, f"{name}, {large.entries:,} entries stored", many, few, "ms", f"with {small.entries:,}")
    if first := first_stock(rig):
        with (
            rig.service(first.server.database_url, rig.first_release) as old,
            rig.service(large.server.database_url) as new,
        ):
            for name in BESIDE_FIRST:
                then, now = _by_turns(WORK[name], (old, first), (new, large))
                yield faster(2, f"{name}, {large.entries:,} entries stored", now, then, "ms", f"in {FIRST}")


def _by_turns(work: Work, *services: tuple[Server, Stock]) -> list[float]:
    """The median delay of each service, in milliseconds."""
    for service, _ in services:
        _warm(service.database_url)
    delays: list[list[float]] = [[] for _ in services]
    for _ in range(ROUNDS):
        for own, (service, stock) in zip(delays, services, strict=True):
            own.extend(load.run(service.url, [work(stock, service.admin_token)]))
    return [median(own) * 1000 for own in delays]


def _warm(url: str) -> None:
    """Brings a database into the system's cache. Else only the one that was built last would be there."""
    with psycopg.connect(as_owner(url)) as connection, connection.transaction(force_rollback=True):
        connection.execute("CREATE EXTENSION pg_prewarm")
        connection.execute("SELECT pg_prewarm(oid, 'read') FROM pg_class WHERE relkind IN ('r', 'i', 't')")


def memory(rig: Rig) -> Iterator[Figure]:
    _, large = stocks(rig)
    games, sizes = large.games[:GAMES_TOUCHED], []
    with rig.service(large.server.database_url) as service:
        for half in (games[::2], games[1::2]):
            reads = [load.get(f"/v1/games/{game}", service.admin_token) for game in half]
            load.run(service.url, [load.asking(reads[start::4]) for start in range(4)])
            sizes.append(megabytes_of(service.process))
    figure = compared(f"Memory with {len(games):,} games read", sizes[1], sizes[0], "MB", "with half as many")
    yield figure._replace(target="under 300 MB", holds=sizes[1] < 300)
