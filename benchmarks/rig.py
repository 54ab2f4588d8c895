"""What the benchmarks share: one PostgreSQL cluster, and the processes that they start beside it."""

import asyncio
import compileall
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

import letopis
from benchmarks import release
from letopis.store.cluster import OWNER_ROLE, run_cluster
from letopis.store.schema import SERVICE_ROLE, migrate
from tests.support.postgres import Postgres, sql
from tests.support.server import Server

STOCKED = ("--accept-loss",)
"""For a service on games that were loaded in bulk: no secret gives their seeds and tokens."""

Release = dict[str, str] | None
"""The environment in which an earlier release runs, or None for this checkout."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Baseline(NamedTuple):
    url: str
    process: subprocess.Popen


class Rig:
    """`entries` is the size of the larger of two databases, and `seconds` the length of a round of posting."""

    def __init__(self, folder: Path, postgres: Postgres, entries: int, seconds: float) -> None:
        self.postgres = postgres
        self.entries = entries
        self.seconds = seconds
        self.key_dir = folder / "keys"
        self._folder = folder

    @cached_property
    def first_release(self) -> Release:
        return release.unpack(self.new_folder())

    def new_database(self, release: Release = None) -> str:
        """Its URL, for the restricted role. Its schema is that of the release."""
        if release is None:
            return self.postgres.create_database()
        owners = self.postgres.create_database(migrated=False)
        migrated = Server(self.new_folder(), database_url=owners, env=release, fresh=True).run("migrate")
        assert migrated.returncode == 0, migrated.stderr
        return owners.replace(OWNER_ROLE, SERVICE_ROLE, 1)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._folder))

    @contextmanager
    def service(self, database_url: str | None = None, release: Release = None) -> Iterator[Server]:
        """One process of `letopis serve` with the default settings, on a new database unless one is given."""
        url = database_url or self.new_database(release)
        options = STOCKED if database_url and not release else ()
        keys = self.key_dir if database_url else None
        server = Server(self.new_folder(), *options, database_url=url, key_dir=keys, env=release, fresh=True)
        del server.env["LETOPIS_RATE_LIMIT"]
        with closing(server):
            try:
                yield server.start()
            finally:
                # A projector that has given up on its games would make the figures better than they are.
                assert '"level":"error"' not in server.log(), server.log()[-3000:]

    @contextmanager
    def baseline(self, app: str) -> Iterator[Baseline]:
        """One process that serves an application of `baselines`, under uvicorn as Letopis is."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        options = ["--port", str(port), "--factory", "--no-access-log", "--no-server-header", "--log-level", "warning"]
        command = [sys.executable, "-m", "uvicorn", f"benchmarks.baselines:{app}", *options]
        environment = os.environ | {"DATABASE_URL": self.postgres.create_database(migrated=False)}
        with subprocess.Popen(command, env=environment) as process:
            try:
                yield Baseline(_when_up(process, f"http://127.0.0.1:{port}"), process)
            finally:
                process.terminate()


@contextmanager
def open_rig(entries: int, seconds: float) -> Iterator[Rig]:
    """In the temporary folder, so TMPDIR chooses the disk."""
    # Installing does this, and so does the first start, unless PYTHONDONTWRITEBYTECODE is set.
    compileall.compile_dir(Path(letopis.__file__).parent, quiet=1)
    with (
        tempfile.TemporaryDirectory(prefix="letopis-bench-") as folder,
        run_cluster(Path(folder) / "postgres") as cluster,
    ):
        asyncio.run(migrate(cluster.url(OWNER_ROLE)))
        durability = "SELECT current_setting('fsync'), current_setting('synchronous_commit')"
        assert sql(cluster.url(OWNER_ROLE, "postgres"), durability) == [("on", "on")]
        yield Rig(Path(folder), Postgres(cluster), entries, seconds)


def cost_of(server: Server, *arguments: object) -> Cost:
    """Runs a `letopis` command with the server's settings, as if in a terminal. It must show a progress bar."""
    command = [sys.executable, "-m", "letopis", *map(str, arguments)]
    environment = server.env | {"TTY_COMPATIBLE": "1", "TERM": "xterm", "PYTHONUTF8": "1"}
    began, peak = time.perf_counter(), 0.0
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process:
            while process.poll() is None:
                peak = max(peak, megabytes_of(process))
                time.sleep(0.02)
        seconds = time.perf_counter() - began
        output.seek(0)
        printed = output.read().decode()
    assert process.returncode == 0 and "━" in printed, printed[-3000:]
    return Cost(seconds, peak)


def megabytes_of(process: subprocess.Popen) -> float:
    """Resident memory of that one process."""
    with suppress(psutil.ZombieProcess):
        return psutil.Process(process.pid).memory_info().rss / 1e6
    return 0


def cpu_seconds_of(process: subprocess.Popen) -> float:
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def _when_up(process: subprocess.Popen, url: str) -> str:
    while process.poll() is None:
        with suppress(httpx.ConnectError):
            httpx.get(url, trust_env=False)
            return url
        time.sleep(0.1)
    raise RuntimeError(f"{process.args} did not start")
