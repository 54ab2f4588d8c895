"""The private cluster: a PostgreSQL server that lives in one folder and listens on a socket that only we can reach."""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from signal import SIGINT
from urllib.parse import quote

import psutil
import psycopg

from letopis.engine.phrases import Phrase
from letopis.store.cluster_folder import OWNER_ROLE, has_cluster, initialise, mend_copy, remove_drafts
from letopis.store.errors import StoreError
from letopis.store.programs import OLDEST_VERSION, Programs, installations
from letopis.store.schema import SERVICE_ROLE

logger = logging.getLogger(__name__)

_DATABASE = "letopis"
_SETTINGS = {
    "listen_addresses": "",
    "port": "5432",
    "fsync": "on",
    "synchronous_commit": "on",
    "max_connections": "300",
    "autovacuum_naptime": "10s",
    "jit": "off",
    "log_checkpoints": "off",
    # systemd deletes a user's shared memory when they log out, and leaves a mapped file alone.
    "dynamic_shared_memory_type": "windows" if sys.platform == "win32" else "mmap",
}


@dataclass(frozen=True)
class Cluster:
    """A running cluster, known by the folder that holds its socket."""

    sockets: Path

    def url(self, role: str = SERVICE_ROLE, database: str = _DATABASE) -> str:
        return f"postgresql://{role}@/{database}?host={quote(str(self.sockets))}&port={_SETTINGS['port']}"


@contextmanager
def run_cluster(folder: Path) -> Iterator[Cluster]:
    """Runs the cluster in `folder` for the block, creating it if there is none, and restarting it should it die.

    The caller must be the folder's only user: a server of ours found running there is a leftover, and is stopped.
    """
    programs = _programs_for(folder)
    remove_drafts(folder)
    if not has_cluster(folder):
        initialise(folder, programs)
    if leftover := _postmaster(folder):
        _stop(leftover[0], folder, programs)
        shutil.rmtree(leftover[1].sockets, ignore_errors=True)
    elif stranger := _started_by_hand(folder):
        raise StoreError(Phrase("cluster.by_hand", folder=folder, process=stranger))
    mend_copy(folder, programs)

    # Not in the data folder, nor in TMPDIR: a socket's path must be short, in ASCII, and within the account's reach.
    shared = os.environ.get("PROGRAMDATA") if sys.platform == "win32" else "/tmp"
    with tempfile.TemporaryDirectory(prefix=_socket_prefix(folder), dir=shared) as sockets:
        programs.hand_over(Path(sockets))
        server = _Server(folder, programs, Cluster(Path(sockets)))
        try:
            server.start()
            yield server.cluster
        finally:
            server.stop()


def ignore_libpq_variables() -> None:
    """They are meant for some other server: PGSERVICE, PGHOSTADDR or PGSSLMODE would keep us from our own."""
    for name in [name for name in os.environ if name.startswith("PG")]:
        del os.environ[name]


def running_cluster(folder: Path) -> Cluster | None:
    """The cluster in `folder`, if some process runs it and it takes connections."""
    found = _postmaster(folder)
    return found[1] if found and _answers(found[1]) else None


class _Server:
    """The postmaster as our child, and the thread that starts another when it dies."""

    def __init__(self, folder: Path, programs: Programs, cluster: Cluster) -> None:
        self.cluster = cluster
        self._folder = folder
        self._programs = programs
        self._log = folder.with_name(f"{folder.name}.log")
        self._stopping = threading.Event()
        self._watch = threading.Thread(target=self._keep_alive, daemon=True)
        self._process = self._spawn()

    def start(self) -> None:
        # The backends of a killed server hold its memory for a moment, and no new one starts until they have gone.
        give_up = time.monotonic() + 5
        while not _answers(self.cluster):
            if self._process.poll() is not None:
                if time.monotonic() > give_up:
                    last_words = "\n".join(self._log.read_text(errors="replace").splitlines()[-4:])
                    raise StoreError(Phrase("cluster.did_not_start", log=self._log, said=last_words))
                time.sleep(0.2)
                self._process = self._spawn()
            time.sleep(0.02)
        self._watch.start()
        with psycopg.connect(self.cluster.url(OWNER_ROLE, "postgres"), autocommit=True) as connection:
            if not connection.execute("SELECT 1 FROM pg_roles WHERE rolname = %s", [SERVICE_ROLE]).fetchone():
                connection.execute(f"CREATE ROLE {SERVICE_ROLE} LOGIN")
            if not connection.execute("SELECT 1 FROM pg_database WHERE datname = %s", [_DATABASE]).fetchone():
                connection.execute(f"CREATE DATABASE {_DATABASE}")
        if self._programs.version < 15:
            with psycopg.connect(self.cluster.url(OWNER_ROLE)) as connection:
                connection.execute("REVOKE CREATE ON SCHEMA public FROM PUBLIC")

    def stop(self) -> None:
        self._stopping.set()
        if self._watch.is_alive():
            self._watch.join()
        if self._process.poll() is None:
            _stop(psutil.Process(self._process.pid), self._folder, self._programs)
            self._process.wait()

    def _keep_alive(self) -> None:
        while not self._stopping.wait(0.5):
            if self._process.poll() is not None:
                logger.warning("PostgreSQL stopped, and is being started again. Its log is %s", self._log)
                with suppress(OSError):
                    self._process = self._spawn()

    def _spawn(self) -> subprocess.Popen[bytes]:
        # No server of ours runs here, so these locks are stale, though their process id may be in use again.
        for lock in (self._folder / "postmaster.pid", *self.cluster.sockets.glob("*.lock")):
            lock.unlink(missing_ok=True)
        settings = [f"--{name}={value}" for name, value in _SETTINGS.items()]
        with self._programs.way_into(self._folder) as (path, options), self._log.open("ab") as log:
            arguments = ("-k", str(self.cluster.sockets), "-D", path, *settings)
            return self._programs.spawn("postgres", *arguments, stdout=log, stderr=log, **options)


def _programs_for(folder: Path) -> Programs:
    if not has_cluster(folder):
        if programs := next(installations(), None):
            return programs
        older = sorted({each.version for each in installations(oldest=1)})
        raise StoreError(Phrase("cluster.not_installed", oldest=OLDEST_VERSION, found=older or None))
    version = (folder / "PG_VERSION").read_text(errors="replace").strip()
    if programs := next((each for each in installations() if str(each.version) == version), None):
        return programs
    others = sorted({each.version for each in installations()})
    raise StoreError(Phrase("cluster.other_version", folder=folder, version=version, found=others or None))


def _socket_prefix(folder: Path) -> str:
    """Ties a socket to this very folder, so that a copy of it never takes the original's server for its own."""
    return f"letopis-{folder.stat().st_ino:x}-"


def _postmaster(folder: Path) -> tuple[psutil.Process, Cluster] | None:
    """The live server that the folder's lock file names, if it is indeed this folder's."""
    with suppress(OSError, ValueError, psutil.Error):
        process = _lock_holder(folder)
        for argument in process.cmdline():
            if Path(argument).name.startswith(_socket_prefix(folder)):
                return process, Cluster(Path(argument))
    return None


def _started_by_hand(folder: Path) -> int | None:
    """The process id of any live server of the folder, which is known by working in it."""
    with suppress(OSError, ValueError, psutil.Error):
        process = _lock_holder(folder)
        if process.name().startswith("postgres") and folder.samefile(process.cwd()):
            return process.pid
    return None


def _lock_holder(folder: Path) -> psutil.Process:
    return psutil.Process(int((folder / "postmaster.pid").read_bytes().partition(b"\n")[0]))


def _answers(cluster: Cluster) -> bool:
    return psycopg.pq.PGconn.ping(cluster.url(OWNER_ROLE, "postgres").encode()) == psycopg.pq.Ping.OK


def _stop(postmaster: psutil.Process, folder: Path, programs: Programs) -> None:
    """A fast shutdown: sessions are ended, and everything is written out."""
    if sys.platform == "win32":
        programs.run("pg_ctl", folder, "stop", "--mode=fast")
        return
    with suppress(psutil.NoSuchProcess):
        postmaster.send_signal(SIGINT)
        while postmaster.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)
