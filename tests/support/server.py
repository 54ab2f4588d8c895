"""Real `letopis serve` processes, reached over HTTP."""

import os
import re
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack

import httpx
import pytest


def clean_environment(home, **settings):
    """This process's environment without its Letopis settings, and with a default data folder under `home`."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("LETOPIS_")}
    return inherited | {"HOME": str(home), "XDG_DATA_HOME": str(home), "NO_PROXY": "127.0.0.1"} | settings


def letopis(*arguments, env, **options):
    """Runs a command to its end."""
    command = [sys.executable, "-m", "letopis", *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=300, **options)


class Server:
    """A service with its data in `home / "data"`. With no `database_url` it runs a private cluster there."""

    def __init__(self, home, *arguments, database_url=None, key_dir=None, admin_token=None, env=None):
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
        # No TLS is spoken, and loading the certificates would cost more than most tests.
        client = httpx.Client(base_url=self.url, headers=headers, timeout=60, verify=False, trust_env=False)
        self._clients.callback(client.close)
        return client

    def run(self, *arguments, env=None, **options):
        """Runs a `letopis` command on the serving machine."""
        return letopis(*arguments, env=self.env | (env or {}), **options)

    def log(self):
        return self.log_file.read_text()

    def start(self):
        """Starts the process, on the port that it had before if it had one, and waits until it answers."""
        return self.launch().wait()

    def launch(self):
        port = self.url.rpartition(":")[2] if self.url else "0"
        command = [sys.executable, "-m", "letopis", "serve", "--port", port, *map(str, self._arguments)]
        with self.log_file.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        return self

    def wait(self):
        give_up = time.monotonic() + 120
        while not (printed := re.search(rb"(http://\S+)/docs", self.log_file.read_bytes()[self._log_start :])):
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
