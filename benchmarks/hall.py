"""A full hall on one process, and what one more onlooker costs it."""

import asyncio
import random
import time
from collections.abc import Coroutine, Iterator
from contextlib import asynccontextmanager
from statistics import median, quantiles
from typing import Any

import msgspec
import psutil
from uvicorn.loops.auto import auto_loop_factory

from benchmarks import phones
from benchmarks.figures import Figure, at_most, compared, quantity, under
from benchmarks.games import SETUP, long_game
from benchmarks.phones import Phone, TablePage, Tally
from benchmarks.release import FIRST
from benchmarks.rig import Release, Rig, cpu_seconds_of, megabytes_of
from letopis.cli.worker import allow_many_sockets
from tests.support.api import answer
from tests.support.postgres import sql
from tests.support.server import Server

PLAYERS, ONLOOKERS, CARDS = 512, 400, 100
BETWEEN_ACTIONS = 10
"""Seconds at one table, on average."""
_DEPLOYED = 16
"""Actions that every table has behind it."""


class _Event:
    """A public tournament whose third round, of Football, has just been published."""

    def __init__(self, server: Server, players: int, *, playable: bool = False) -> None:
        self.server, admin = server, server.admin
        rows = [
            f"{round},{place // 2 + 1},Player {(place * stride) % players + 1},{random.randrange(6)}"
            for round, stride in ((1, 1), (2, 3))
            for place in range(players)
        ]
        sheet = "\n".join(["round,table,player,score", *rows])
        self.id = answer(admin.post("/v1/tournaments/import?public=true", content=sheet), 201)["id"]
        self.path, plan = f"/v1/tournaments/{self.id}", {"mission": "football"}
        if playable:
            rosters = {seat["seat"]: seat["roster"] for seat in msgspec.json.decode(SETUP)["seats"]}
            for table in answer(admin.post(f"{self.path}/rounds?dry_run=true", json=plan), 201)["tables"]:
                for seat, player in zip(table["seats"], table["players"], strict=True):
                    change = {"rosters": {"football": rosters[seat]}}
                    answer(admin.patch(f"{self.path}/players/{player['id']}", json=change), 200)
        self.tables = answer(admin.post(f"{self.path}/rounds", json=plan), 201)["tables"]
        self.finished: set[str] = set()

    def seq(self) -> int:
        return answer(self.server.admin.get(self.path), 200)["seq"]

    def token_of(self, player: str) -> str:
        wanted = {"role": "player", "tournament": self.id, "player": player}
        return answer(self.server.admin.post("/v1/tokens", json=wanted), 201)["token"]

    async def enter_result(self, desk: Phone) -> None:
        table = self.tables[len(self.finished)]
        self.finished.add(table["game"])
        scores = {player["id"]: random.randrange(6) for player in table["players"]}
        body = msgspec.json.encode({"table": table["number"], "scores": scores})
        await desk.post(f"{self.path}/results", body, "result")


def full_hall(rig: Rig) -> Iterator[Figure]:
    allow_many_sockets()
    with rig.service() as server:
        event, tally = _Event(server, PLAYERS, playable=True), Tally()
        busy, peak, onlookers = _run(_play_on(event, tally, seconds=round(8 * rig.seconds)))
    failed = sum(count for status, count in tally.statuses.items() if status not in (200, 201, 304, 422))
    requests = f"{failed} of {tally.statuses.total():,}"
    yield Figure("A full hall: requests that got a 503, or any other error", requests, "none", failed == 0)
    actions, results = tally.delays["action"], tally.delays["result"]
    yield under(f"A table's post, 99th percentile of {len(actions):,}", quantiles(actions, n=100)[-1] * 1000, 100, "ms")
    yield Figure(f"A result at the desk, median of {len(results)}", quantity(median(results) * 1000, "ms"))
    yield Figure("The slowest of them", quantity(max(results) * 1000, "ms"))
    yield under("The service's peak memory", peak, 500, "MB")
    yield Figure("Its CPU time", quantity(busy * 100, "% of a core"))
    yield Figure("What an onlooker's phone receives", quantity(onlookers / 1000, "kB a second"))


async def _play_on(event: _Event, tally: Tally, seconds: int) -> tuple[float, float, float]:
    """Gives the service's share of a core, its peak memory, and an onlooker's bytes a second."""
    server, path, steps = event.server, event.path, long_game(_DEPLOYED + seconds)
    tables, opening = (
        {},
        {"actions": [msgspec.json.decode(step.body) for step in steps[:_DEPLOYED] if step.status == 201]},
    )
    for number, slip in enumerate(answer(server.admin.get(f"{path}/rounds/3/slips"), 200)["items"]):
        server.admin.post(f"/v1/games/{slip['game']}/actions/batch", json=opening).raise_for_status()
        seq = answer(server.admin.get(f"/v1/games/{slip['game']}"), 200)["revision"]
        assert seq == 1 + len(opening["actions"]), "an action of the opening was refused"
        tables[slip["game"]] = TablePage(Phone(server.url, tally, slip["token"]), slip["game"], seq, number % 4 == 0)
    answer(server.admin.post(f"{path}/clock", json={"action": "start", "minutes": 150}), 200)
    cards = {f"p{number}": event.token_of(f"p{number}") for number in range(1, CARDS + 1)}
    seq, onlookers = event.seq(), [Phone(server.url, tally) for _ in range(ONLOOKERS)]
    desk, projector = Phone(server.url, tally, server.admin_token), Phone(server.url, tally)
    pages = [
        *(phones.onlooker(phone, path, seq) for phone in onlookers),
        *(phones.polling(Phone(server.url, tally, cards[id]), f"{path}/players/{id}/card", 5) for id in cards),
        *(table.follow() for table in tables.values()),
        phones.desk(desk, path, seq),
        phones.onlooker(projector, path, seq, query=""),
        phones.polling(projector, f"/v1/games?tournament={event.id}&status=playing&limit=1000", 3),
    ]
    async with _open(pages, over=5) as group:
        await _drawn(onlookers, seq)
        for game, table in tables.items():
            group(table.play(steps[_DEPLOYED:], BETWEEN_ACTIONS, lambda game=game: game in event.finished))
        began, cpu, peak = time.monotonic(), cpu_seconds_of(server.process), 0.0
        for _ in range(seconds):
            await asyncio.gather(event.enter_result(desk), asyncio.sleep(1))
            peak = max(peak, megabytes_of(server.process))
        lasted, cpu = time.monotonic() - began, cpu_seconds_of(server.process) - cpu
        received = sum(phone.bytes_read for phone in onlookers)
        await _drawn(onlookers, seq + 1)
    return cpu / lasted, peak, received / ONLOOKERS / lasted


def spectator(rig: Rig) -> Iterator[Figure]:
    ours, old_page = _onlookers_costs(rig, None, [phones.onlooker, phones.first_onlooker])
    work, old_work = "CPU time that an onlooker costs for each result", f"The same, making the requests of {FIRST}"
    if not rig.first_release:
        yield Figure(work, quantity(ours, "ms"))
        return
    [first] = _onlookers_costs(rig, rig.first_release, [phones.first_onlooker])
    yield at_most(0.2, work, ours, first, "ms", f"at {FIRST}")
    yield compared(old_work, old_page, first, "ms", f"at {FIRST}")


def _onlookers_costs(rig: Rig, release: Release, pages: list, crowd: int = 50, results: int = 6) -> list[float]:
    """For each kind of page, the milliseconds of the service and PostgreSQL beyond those with no phone at all.

    The event is small and every phone is waited for, or the first release would fall behind and skip results.
    """

    async def cost(page: Any, crowd: int) -> float:
        tally, seq = Tally(), event.seq()
        desk, onlookers = Phone(server.url, tally, server.admin_token), [Phone(server.url, tally) for _ in range(crowd)]
        async with _open([page(phone, event.path, seq) for phone in onlookers], over=0.5):
            await _drawn(onlookers, seq)
            before = _cpu_seconds(server)
            for reached in range(seq + 1, seq + 1 + results):
                await asyncio.gather(event.enter_result(desk), asyncio.sleep(1))
                await _drawn(onlookers, reached)
            spent = _cpu_seconds(server) - before
        assert tally.statuses.keys() <= {200, 201, 304, 503}, tally.statuses
        return spent

    with rig.service(release=release) as server:
        event = _Event(server, 52)
        alone = _run(cost(None, 0))
        return [(_run(cost(page, crowd)) - alone) * 1000 / crowd / results for page in pages]


async def _drawn(onlookers: list[Phone], seq: int) -> None:
    async with asyncio.timeout(120):
        while any(phone.drawn < seq for phone in onlookers):
            await asyncio.sleep(0.05)


def _cpu_seconds(server: Server) -> float:
    """Of the service, and of the PostgreSQL processes that serve its database."""
    query = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'letopis'"
    backends = (psutil.Process(pid).cpu_times() for (pid,) in sql(server.database_url, query))
    return cpu_seconds_of(server.process) + sum(times.user + times.system for times in backends)


@asynccontextmanager
async def _open(pages: list[Coroutine], over: float):
    """Opens the pages over some seconds, and closes them when the block ends. Gives the function that opens more."""
    async with asyncio.TaskGroup() as group:
        tasks = []
        for page in pages:
            tasks.append(group.create_task(page))
            await asyncio.sleep(over / len(pages))
        yield lambda page: tasks.append(group.create_task(page))
        for task in tasks:
            task.cancel()


def _run(work: Coroutine) -> Any:
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        return runner.run(work)
