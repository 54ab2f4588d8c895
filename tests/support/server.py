"""Real `letopis serve` processes, reached over HTTP."""

import os
import re
import secrets
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from tests.support.forks import spawn


def clean_environment(home, **settings):
    """This process's environment without its Letopis settings, and with a default data folder under `home`."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("LETOPIS_")}
    return inherited | {"HOME": str(home), "XDG_DATA_HOME": str(home), "NO_PROXY": "127.0.0.1"} | settings


def letopis(*arguments, env, fresh=False):
    """Runs a command to its end."""
    with tempfile.TemporaryDirectory() as folder:
        printed = Path(folder, "stdout"), Path(folder, "stderr")
        status = spawn(arguments, env, *printed, fresh).wait(300)
        return subprocess.CompletedProcess(arguments, status, *(file.read_text("utf-8") for file in printed))


class Server:
    """A service with its data in `home / "data"`. With no `database_url` it runs a private cluster there."""

    def __init__(self, home, *arguments, database_url=None, key_dir=None, admin_token=None, env=None, fresh=False):
        self.data_dir = home / "data"
        self.database_url = database_url
        self.key_dir = key_dir or self.data_dir / "keys"
        self.admin_token = admin_token or secrets.token_urlsafe()
        self.log_file = home / "serve.log"
        self.url = None
        self.process = None
        self.env = clean_environment(
            home,
            LETOPIS_DATA_DIR=str(self.data_dir),
            LETOPIS_DATABASE_URL=database_url or "",
            LETOPIS_KEY_DIR=str(self.key_dir),
            LETOPIS_ADMIN_TOKEN=self.admin_token,
            LETOPIS_RATE_LIMIT="0",
            LETOPIS_BACKUP_MINUTES="0",
        ) | (env or {})
        self._arguments = arguments
        self._fresh = fresh or "--workers" in arguments
        self._clients = ExitStack()
        self._admin = None
        self._log_start = 0

    @property
    def admin(self):
        """A client with the admin token."""
        self._admin = self._admin or self.client(self.admin_token)
        return self._admin

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # Loading the certificates would cost more than most tests.
        client = httpx.Client(base_url=self.url, headers=headers, timeout=60, verify=False, trust_env=False)
        self._clients.callback(client.close)
        return client

    def run(self, *arguments, env=None):
        """Runs a `letopis` command on the serving machine."""
        return letopis(*arguments, env=self.env | (env or {}), fresh=self._fresh)

    def log(self):
        return self.log_file.read_text()

    def start(self):
        """Starts the process, on the port that it had before if it had one, and waits until it answers."""
        return self.launch().wait()

    def launch(self):
        port = self.url.rpartition(":")[2] if self.url else "0"
        self.log_file.touch()
        self._log_start = self.log_file.stat().st_size
        arguments = ["serve", "--port", port, *self._arguments]
        self.process = spawn(arguments, self.env, self.log_file, self.log_file, self._fresh)
        return self

    def wait(self):
        give_up = time.monotonic() + 120
        while not (printed := re.search(rb"(https?://\S+)/docs", self.log_file.read_bytes()[self._log_start :])):
            assert self.process.poll() is None and time.monotonic() < give_up, self.log()
            time.sleep(0.02)
        self.url = printed[1].decode()
        try:
            self.client().get("/healthz").raise_for_status()
        except httpx.HTTPError as error:
            raise AssertionError(self.log()) from error
        return self

    def stop(self):
        """Stops the process gracefully, and gives its exit code."""
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self._clients.close()
        if self.process:
            self.stop()


@pytest.fixture(scope="session")
def server(postgres, tmp_path_factory):
    """One service for the whole run. Tests share it, so each must look only at what it made."""
    server = Server(tmp_path_factory.mktemp("server"), database_url=postgres.create_database())
    try:
        yield server.start()
    finally:
        server.close()


@pytest.fixture
def start_server(postgres, tmp_path_factory):
    """Starts a service with these arguments: on a new database, or with the database and keys of one it is `like`."""
    with ExitStack() as started:

        def start(*arguments, like=None, env=None):
            if like:
                shared = {"database_url": like.database_url, "key_dir": like.key_dir, "admin_token": like.admin_token}
            else:
                shared = {"database_url": postgres.create_database()}
            server = Server(tmp_path_factory.mktemp("server"), *arguments, env=env, **shared)
            started.callback(server.close)
            return server.start()

        yield start
