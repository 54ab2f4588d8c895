"""The commands that go through all the data, at one size and at ten times that, and the start of the service."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from statistics import median
from typing import NamedTuple

from benchmarks.figures import Figure, at_most, faster, under
from benchmarks.games import long_game
from benchmarks.release import FIRST
from benchmarks.rig import STOCKED, Cost, Release, Rig, cost_of
from benchmarks.stock import Stock, first_stock, played, stocks, stored
from letopis.usecases.games.play import ENTRY_LIMIT
from tests.support.server import Server

FLAT = 1.5
"""Memory counts as flat if ten times the data takes at most this many times as much."""


class _Copy(NamedTuple):
    """A stock that was backed up, and restored into a data folder with a private cluster."""

    server: Server
    backup: Cost
    restore: Cost


def maintenance(rig: Rig) -> Iterator[Figure]:
    small, large = stocks(rig)
    yield from _compared("rebuild", large.entries, large.rebuild, small.rebuild)
    yield from _compared("backup", large.entries, _copy(rig, large).backup, _copy(rig, small).backup)
    yield from _compared("restore", large.entries, _copy(rig, large).restore, _copy(rig, small).restore)
    if first := first_stock(rig):
        yield _beside_first("rebuild", large.entries, large.rebuild, first.rebuild)
        restored = _restored(rig, first, rig.first_release)
        shutil.rmtree(restored.server.data_dir)
        yield _beside_first("restore", large.entries, _copy(rig, large).restore, restored.restore)


def verify(rig: Rig) -> Iterator[Figure]:
    """The longest game that there can be, and one a tenth as long."""
    entries = min(rig.entries, ENTRY_LIMIT)
    records = [played(long_game(length - 1)) for length in (entries, entries // 10)]
    export, keys = rig.new_folder() / "game.jsonl", rig.new_folder() / "keys.json"
    costs = []
    with rig.service(stored(rig, [[record] for record in records])) as service:
        keys.write_bytes(service.admin.get("/v1/keys").content)
        service.admin.get("/v1/games").raise_for_status()
        for record in reversed(records):
            export.write_bytes(service.admin.get(f"/v1/games/{record.id}/export").content)
            costs.append(cost_of(service, "verify", export, "--key", keys))
    small, large = costs
    yield from _compared("verify", entries, large, small)
    if rig.first_release:
        first = cost_of(Server(rig.new_folder(), env=rig.first_release), "verify", export, "--key", keys)
        yield _beside_first("verify", entries, large, first)


def start(rig: Rig) -> Iterator[Figure]:
    """From the launch of the process, with PostgreSQL stopped, until `/readyz` answers."""
    _, large = stocks(rig)
    server, times = _copy(rig, large).server, []
    for _ in range(3):
        with closing(server):
            began = time.perf_counter()
            server.start().client().get("/readyz").raise_for_status()
            times.append(time.perf_counter() - began)
    yield under(f"`letopis serve` until ready, {large.entries:,} entries stored", median(times), 3, "s")


@cache
def _copy(rig: Rig, stock: Stock) -> _Copy:
    return _restored(rig, stock)


def _restored(rig: Rig, stock: Stock, release: Release = None) -> _Copy:
    file, server = rig.new_folder() / "backup", Server(rig.new_folder(), *STOCKED, env=release, fresh=True)
    copy = _Copy(server, cost_of(stock.server, "backup", file), cost_of(server, "restore", file))
    file.unlink()
    return copy


def _beside_first(command: str, entries: int, ours: Cost, first: Cost) -> Figure:
    return faster(2.5, f"`letopis {command}`, {entries:,} entries", ours.seconds, first.seconds, "s", f"in {FIRST}")


def _compared(command: str, entries: int, large: Cost, small: Cost) -> Iterator[Figure]:
    beside = f"with {entries // 10:,}"
    yield at_most(12, f"`letopis {command}`, {entries:,} entries", large.seconds, small.seconds, "s", beside)
    yield at_most(FLAT, "Its peak memory", large.megabytes, small.megabytes, "MB", beside)
