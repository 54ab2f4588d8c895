"""Things that go wrong for a service on a private cluster."""

import errno
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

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

    # Shrinking the disk first saves writing gigabytes.
    disk, whole = server.data_dir, shutil.disk_usage(server.data_dir).total
    until(lambda: _resized(disk, shutil.disk_usage(disk).used + (4 << 20)))
    try:
        with ballast.open("wb", buffering=0) as file:
            until(fill)
    finally:
        ballast.unlink()
        assert _resized(disk, whole)


def _resized(disk, size):
    return subprocess.run(["mount", "-o", f"remount,size={size}", disk], capture_output=True).returncode == 0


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
