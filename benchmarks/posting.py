"""Posting actions over HTTP: many games at once, and one game that goes on and on."""

import time
from collections.abc import Iterator, Sequence
from statistics import median, quantiles

from benchmarks import load
from benchmarks.figures import Figure, at_least, at_most, compared, under
from benchmarks.games import LAWFUL_GAME, WORKED_GAME, Step, Table, long_game, opening, playing, uploading
from benchmarks.rig import Baseline, Rig, cpu_seconds_of
from tests.support.server import Server

CONNECTIONS = 16
ROUNDS = 7


class _Contender:
    """A way to post, and what its rounds came to: actions a second, and the server's CPU time for each."""

    def __init__(self, server: Server | Baseline, *, brief: bool = False) -> None:
        self.rates: list[float] = []
        self.costs: list[float] = []
        self.delays: list[float] = []
        self._server = server
        self._brief = brief
        self._refereed = isinstance(server, Server)
        self._token = server.admin_token if self._refereed else "unchecked"
        self._pace = 0.0

    def warm_up(self) -> None:
        self.run_round(0)
        self.rates, self.costs, self.delays = [], [], []

    def run_round(self, seconds: float) -> None:
        """Posts as many whole games as the last round would have in that time."""
        scripts, actions = self._prepared(self._pace * seconds)
        self._await_projections()
        began, spent = time.monotonic(), cpu_seconds_of(self._server.process)
        self.delays += load.run(self._server.url, scripts)
        self._await_projections()
        self._pace = actions / (time.monotonic() - began)
        self.rates.append(self._pace)
        self.costs.append((cpu_seconds_of(self._server.process) - spent) / actions)

    def _prepared(self, actions: float) -> tuple[list[load.Script], int]:
        """A script for each connection, whose games are open, and how many actions they come to."""
        games = max(1, round(actions / CONNECTIONS / len(WORKED_GAME)))
        halls: list[list[Table]] = [[] for _ in range(CONNECTIONS)]
        load.run(self._server.url, [self._opening(hall, games) for hall in halls])
        return [*map(self._playing, halls)], games * CONNECTIONS * len(WORKED_GAME)

    def _opening(self, hall: list[Table], games: int) -> load.Script:
        for _ in range(games):
            hall.append((yield from opening(self._token)))

    def _playing(self, hall: list[Table]) -> load.Script:
        for table in hall:
            yield from playing(table, WORKED_GAME, refereed=self._refereed, brief=self._brief)

    def _await_projections(self) -> None:
        """A list waits for them, so none of their work is left off the clock."""
        if self._refereed:
            load.run(self._server.url, [load.asking([load.get("/v1/games?limit=1", self._token)])])


class _Uploader(_Contender):
    """One client, which opens a game, posts it as a batch, and begins again. Opening is on the clock."""

    def __init__(self, server: Server, steps: Sequence[Step], *, brief: bool, keyed: bool = False) -> None:
        super().__init__(server, brief=brief)
        self._steps = steps
        self._keyed = keyed

    def _prepared(self, actions: float) -> tuple[list[load.Script], int]:
        games = max(5, round(actions / len(self._steps)))
        return [self._uploading(games)], games * len(self._steps)

    def _uploading(self, games: int) -> load.Script:
        for _ in range(games):
            table = yield from opening(self._token)
            yield from uploading(table, self._steps, brief=self._brief, keyed=self._keyed)


class _Queuer(_Uploader):
    """The same client, whose games are opened beforehand as the library's are."""

    def _prepared(self, actions: float) -> tuple[list[load.Script], int]:
        hall: list[Table] = []
        load.run(self._server.url, [self._opening(hall, max(5, round(actions / len(self._steps))))])
        return [self._playing(hall)], len(hall) * len(self._steps)

    def _playing(self, hall: list[Table]) -> load.Script:
        for table in hall:
            yield from uploading(table, self._steps, brief=self._brief, keyed=self._keyed)


def throughput(rig: Rig) -> Iterator[Figure]:
    """The contenders take turns, so that a slow spell of the machine falls on all. Close races are neighbours."""
    with (
        rig.service() as service,
        rig.baseline("storing_app") as storing,
        rig.baseline("tuned_app") as tuning,
        rig.baseline("idle_app") as idling,
    ):
        contenders = (
            opened := _Queuer(service, LAWFUL_GAME, brief=True),
            keyed := _Uploader(service, LAWFUL_GAME, brief=True, keyed=True),
            batches := _Uploader(service, LAWFUL_GAME, brief=True),
            library := _Contender(storing),
            brief := _Contender(service, brief=True),
            full := _Contender(service),
            full_batches := _Uploader(service, LAWFUL_GAME, brief=False),
            stopping := _Uploader(service, WORKED_GAME, brief=True),
            tuned := _Contender(tuning),
            idle := _Contender(idling),
        )
        for contender in contenders:
            contender.warm_up()
        for contender in contenders * ROUNDS:
            contender.run_round(rig.seconds)

    def beside(ours: _Contender, theirs: _Contender = library, whose: str = "`eventsourcing`") -> tuple:
        return median(ours.rates), median(theirs.rates), "a second", f"by {whose}"

    yield at_least(6, "Actions in batches of a whole game from one client, brief answers", *beside(batches))
    yield compared("The same with a key for each action", *beside(keyed))
    yield compared("With one key, and the games opened beforehand", *beside(opened))
    yield compared("With full answers", *beside(full_batches))
    yield compared("Brief, if ten refusals stop each game and the rest is sent again", *beside(stopping))
    yield at_least(3, f"Single actions on {CONNECTIONS} connections, brief answers", *beside(brief))
    yield compared("The same", *beside(brief, tuned, "`eventsourcing`, tuned"))
    yield at_least(0.25, "The same", *beside(brief, idle, "an empty route"))
    yield under("Their 99th percentile", quantiles(brief.delays, n=100)[-1] * 1000, 25, "ms")
    yield compared(f"Single actions on {CONNECTIONS} connections, full answers", *beside(full))
    for work, contender in (("in a brief batch", batches), ("alone, brief", brief), ("alone, full", full)):
        ours, theirs = median(contender.costs) * 1000, median(library.costs) * 1000
        yield compared(f"The service's CPU time for an action {work}", ours, theirs, "ms", "by `eventsourcing`")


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
