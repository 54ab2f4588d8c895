"""Posting actions over HTTP: many games at once, and one game that goes on and on."""

import time
from collections.abc import Iterator
from statistics import median, quantiles

from benchmarks import load
from benchmarks.figures import Figure, at_least, at_most, compared, under
from benchmarks.games import WORKED_GAME, long_game, opening, playing
from benchmarks.rig import Rig
from tests.support.server import Server

CONNECTIONS = 16
ROUNDS = 3
SECONDS = 4


class _Contender:
    def __init__(self, url: str, service: Server | None = None) -> None:
        self.rates: list[float] = []
        self.delays: list[float] = []
        self._url = url
        self._service = service
        self._actions = 0

    def warm_up(self) -> None:
        load.run(self._url, [self._games(until=time.monotonic() + 0.5) for _ in range(CONNECTIONS)])

    def run_round(self) -> None:
        self._actions, began = 0, time.monotonic()
        games = [self._games(until=began + SECONDS) for _ in range(CONNECTIONS)]
        self.delays += load.run(self._url, games, timing=b"/actions ")
        if self._service:
            # A list waits for the projections, so none of their work is left off the clock.
            load.run(self._url, [load.asking([load.get("/v1/games?limit=1", self._service.admin_token)])])
        self.rates.append(self._actions / (time.monotonic() - began))

    def _games(self, until: float) -> load.Script:
        while time.monotonic() < until:
            table = yield from opening(self._service.admin_token if self._service else "unchecked")
            yield from playing(table, WORKED_GAME, refereed=self._service is not None)
            self._actions += len(WORKED_GAME)


def throughput(rig: Rig) -> Iterator[Figure]:
    """The contenders take turns, so that a slow spell of the machine falls on all of them."""
    with (
        rig.service() as service,
        rig.baseline("storing_app") as storing,
        rig.baseline("tuned_app") as tuned,
        rig.baseline("idle_app") as idle,
    ):
        contenders = _Contender(service.url, service), _Contender(storing), _Contender(tuned), _Contender(idle)
        for contender in contenders:
            contender.warm_up()
        for contender in contenders * ROUNDS:
            contender.run_round()
    ours, library, tuned_library, nothing = (median(contender.rates) for contender in contenders)
    work = f"Actions over HTTP, {CONNECTIONS} connections"
    yield at_least(5, work, ours, library, "a second", "by `eventsourcing`")
    yield compared("The same", ours, tuned_library, "a second", "by `eventsourcing`, tuned")
    yield at_least(0.25, "The same", ours, nothing, "a second", "by an empty route")
    yield under("Their 99th percentile", quantiles(contenders[0].delays, n=100)[-1] * 1000, 25, "ms")


def late_action(rig: Rig) -> Iterator[Figure]:
    """The same actions go by turns to a young game and to an old one."""
    young, old, window = 24, 4976, 56
    steps = long_game(old + window)

    def script(token: str) -> load.Script:
        tables = {young: (yield from opening(token)), old: (yield from opening(token))}
        for age in (old, young):
            yield from playing(tables[age], steps[:age])
        for offset in range(window):
            for age in (young, old):
                yield from playing(tables[age], [steps[age + offset]], first_key=age + offset)

    with rig.service() as service:
        delays = load.run(service.url, [script(service.admin_token)])[-2 * window :]
    early, late = median(delays[::2]) * 1000, median(delays[1::2]) * 1000
    yield at_most(1.5, "The 5,000th action of a game", late, early, "ms", "for the 50th")
