"""What a large season costs in CPU: to read, to read after a result has changed, and to work out from nothing."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from statistics import median

import psutil

from benchmarks.figures import Figure, at_most, quantity, under
from benchmarks.rig import Rig
from tests.support.api import answer
from tests.support.server import Server, letopis

EVENTS = 100
PLAYERS_PER_EVENT = 20
"""The season has this many players for each of its events, and each of them plays in two."""
ROUNDS = 5
CHANGES = 5
LIMIT = 0.2


class Season:
    """Events that were imported from sheets. Players are dealt into them at random, so a correction spreads far."""

    def __init__(self, server: Server, events: int) -> None:
        self.server, self.players = server, events * PLAYERS_PER_EVENT
        chance, size = Random(events), 2 * PLAYERS_PER_EVENT
        dealt = [chance.sample(range(self.players), self.players) for _ in range(2)]
        fields = [deal[start : start + size] for deal in dealt for start in range(0, self.players, size)]
        imported = (server.admin.post("/v1/tournaments/import", content=_sheet(field, chance)) for field in fields)
        self.events = [answer(each, 201)["id"] for each in imported]
        self.games = events * ROUNDS * size // 2
        made = answer(server.admin.post("/v1/seasons", json={"name": "Year", "tournaments": self.events}), 201)
        self.path = f"/v1/seasons/{made['id']}"

    def standings(self) -> list[dict]:
        items = answer(self.server.admin.get(f"{self.path}/standings"), 200)["items"]
        assert len(items) == self.players
        return items

    def reverse(self, event: int, table: int) -> None:
        """Gives a table of the first round to whoever did not win it."""
        path = f"/v1/tournaments/{self.events[event]}"
        first, second = answer(self.server.admin.get(f"{path}/rounds/1/tables/{table}/result"), 200)["results"]
        loser, winner = (first, second) if first["place"] == 1 else (second, first)
        result = {"round": 1, "table": table, "scores": {winner["player"]["id"]: 2, loser["player"]["id"]: 0}}
        answer(self.server.admin.post(f"{path}/results", json=result), 201)


def seasons(rig: Rig, events: int = EVENTS) -> Iterator[Figure]:
    with rig.service() as server:
        tenth = _rebuilding(Season(server, events // 10))
    with rig.service() as server:
        season = Season(server, events)
        title = f"A season of {events} events, {season.players:,} players and {season.games:,} games"
        yield under(f"{title}: its standings", median(_cpu(season.standings) for _ in range(9)), LIMIT, "s of CPU")
        for which, event in (("last", -1), ("first", 0)):
            costs = [_after_a_change(season, event, table) for table in range(1, CHANGES + 1)]
            yield under(f"The same, after a result of its {which} event has changed", median(costs), LIMIT, "s of CPU")
        server.stop()
        server.start()
        yield Figure("The same, first after the service starts", quantity(_cpu(season.standings), "s of CPU"))
        work = f"`letopis rebuild` and the standings after it, {season.games:,} games"
        yield at_most(12, work, _rebuilding(season), tenth, "s of CPU", "with a tenth")


def _after_a_change(season: Season, event: int, table: int) -> float:
    before, after = season.standings(), []
    season.reverse(event, table)
    cost = _cpu(lambda: after.extend(season.standings()))
    assert after != before
    return cost


def _rebuilding(season: Season) -> float:
    """The service is started anew, so that it remembers nothing."""
    before, after = season.standings(), []
    season.server.stop()
    began = _cpu_of_commands()
    cost = (
        _cpu(lambda: letopis("rebuild", env=season.server.env, fresh=True).check_returncode())
        + _cpu_of_commands()
        - began
    )
    season.server.start()
    cost += _cpu(lambda: after.extend(season.standings()))
    assert after == before
    return cost


def _sheet(field: list[int], chance: Random) -> str:
    rows = ["round,table,player,score"]
    for round in range(1, ROUNDS + 1):
        seated = enumerate(chance.sample(field, len(field)))
        rows += [f"{round},{seat // 2 + 1},Player {player},{chance.randrange(6)}" for seat, player in seated]
    return "\n".join(rows)


def _cpu(work: Callable[[], object]) -> float:
    """The service's and PostgreSQL's."""
    before = _cpu_by_process()
    work()
    return sum(spent - before.get(pid, 0) for pid, spent in _cpu_by_process().items())


def _cpu_by_process() -> dict[int, float]:
    """Of all that the benchmark has started and that still runs."""
    spent = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            spent[process.pid] = sum(process.cpu_times()[:2])
    return spent


def _cpu_of_commands() -> float:
    return sum(psutil.Process().cpu_times()[2:4])
