"""Things that go wrong for a service on a private cluster, and players who carry on regardless."""

import errno
import hashlib
import json
import os
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import httpx
import psutil

from letopis.store.cluster import OWNER_ROLE, running_cluster
from tests.support.postgres import sql

FOOTBALL = json.loads((Path(__file__).parents[2] / "examples" / "football.json").read_text(encoding="utf-8"))


def until(condition, patience=120):
    """Waits for the condition to give something true, and gives that."""
    give_up = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < give_up, "gave up waiting"
        time.sleep(0.02)
    return result


def cluster_url(server):
    return until(lambda: running_cluster(server.data_dir / "postgres")).url(OWNER_ROLE)


def postmaster(server):
    return psutil.Process(int((server.data_dir / "postgres" / "postmaster.pid").read_text().split()[0]))


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


class Player(threading.Thread):
    """Plays the Football example again and again, repeating each request under its key until it is answered.

    `games` maps each game to the answers that its actions got, and `surprises` lists the answers that none may get.
    """

    def __init__(self, server):
        super().__init__(daemon=True)
        self.games = {}
        self.answered = self.retried = self.turned_away = 0
        self.surprises = []
        self.hang_up = threading.Event()
        self.finish = threading.Event()
        self._client = server.client(server.admin_token)

    def run(self):
        while not self.finish.is_set():
            game = self._post("/v1/games", FOOTBALL["game"]).json()["id"]
            self.games[game] = [self._post(f"/v1/games/{game}/actions", action) for action in FOOTBALL["actions"]]

    def _post(self, path, body):
        headers = {"Idempotency-Key": str(uuid4())}
        while True:
            # A request that is sent and not waited for, as when a phone leaves the Wi-Fi.
            timeout = httpx.Timeout(60, read=0.001) if self.hang_up.is_set() else 60
            self.hang_up.clear()
            with suppress(httpx.TransportError):
                answer = self._client.post(path, json=body, headers=headers, timeout=timeout)
                if answer.status_code in (201, 422):
                    self.answered += 1
                    return answer
                if answer.status_code == 503:
                    self.turned_away += 1
                else:
                    self.surprises.append(answer.text)
            self.retried += 1
            time.sleep(0.05)


def assert_kept_exactly_once(server, game, answers):
    *lines, _seal = server.admin.get(f"/v1/games/{game}/export").content.splitlines()
    entries = [json.loads(line) for line in lines]
    digests = [hashlib.sha256(line).hexdigest() for line in lines]
    assert [entry["seq"] for entry in entries] == list(range(1, len(FOOTBALL["actions"]) + 2))
    assert [entry["prev"] for entry in entries[1:]] == digests[:-1]
    assert [answer.json()["receipt"]["hash"] for answer in answers] == digests[1:]
    assert server.admin.get(f"/v1/games/{game}").json()["score"] == {"red": 2, "blue": 1}


def kill_the_service(server, players):
    server.kill()
    server.start()


def kill_postgres(server, players):
    leader = postmaster(server)
    for process in [leader, *leader.children()]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def cut_connections(server, players):
    for player in players:
        player.hang_up.set()
    sql(
        cluster_url(server), "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'letopis'"
    )


def fill_the_disk(server, players):
    """Leaves no room on the `small_disk` until a player has been told to come back later."""
    assert server.data_dir.is_mount(), "only a disk of the test's own is ever filled"
    before = sum(player.turned_away for player in players)
    ballast = server.data_dir / "ballast"

    def fill():
        try:
            while True:
                file.write(bytes(1 << 20))
        except OSError as error:
            assert error.errno == errno.ENOSPC
        return sum(player.turned_away for player in players) > before

    try:
        with ballast.open("wb", buffering=0) as file:
            until(fill)
    finally:
        ballast.unlink()


@contextmanager
def small_disk(folder, megabytes):
    """Mounts a small disk on the folder for the block, and says whether this user may."""
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m,mode=700", "letopis-test", folder]
    mounted = os.geteuid() == 0 and subprocess.run(mount, capture_output=True).returncode == 0
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)
