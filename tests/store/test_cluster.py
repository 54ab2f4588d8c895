import os
import shutil
import subprocess

import psutil
import pytest

from letopis.store.cluster import OWNER_ROLE, run_cluster, running_cluster
from letopis.store.errors import StoreError
from letopis.store.programs import installations
from tests.support.postgres import sql


def test_the_cluster_is_durable_and_private(postgres):
    for setting, value in {"fsync": "on", "synchronous_commit": "on", "listen_addresses": ""}.items():
        assert sql(postgres.cluster.url(OWNER_ROLE, "postgres"), f"SHOW {setting}") == [(value,)]
    # A logout may empty /dev/shm.
    backend = sql(postgres.cluster.url(OWNER_ROLE), "SELECT pg_read_file('postmaster.pid')")[0][0].split()[0]
    assert [area.path for area in psutil.Process(int(backend)).memory_maps() if "/dev/shm" in area.path] == []
    assert postgres.cluster.sockets.stat().st_mode & 0o777 == 0o700


def test_a_cluster_lives_in_a_closed_folder_of_any_name_and_survives_a_copy_and_a_stale_lock(tmp_path):
    home = tmp_path / "Мои игры 'and' 100% $HOME" / ("long" * 30)
    home.mkdir(mode=0o700, parents=True)
    with run_cluster(home / "postgres") as cluster:
        sql(cluster.url(OWNER_ROLE), "CREATE TABLE kept AS SELECT 'Летопись' AS word; CHECKPOINT")
        assert running_cluster(home / "postgres") == cluster

        shutil.copytree(home / "postgres", home / "copy")
        assert running_cluster(home / "copy") is None
        with run_cluster(home / "copy") as copy:
            assert sql(copy.url(OWNER_ROLE), "SELECT word FROM kept") == [("Летопись",)]
        assert sql(cluster.url(), "SELECT 1") == [(1,)]
    assert running_cluster(home / "postgres") is None
    assert not cluster.sockets.exists()
    assert home.stat().st_mode & 0o777 == 0o700

    # After a power cut the lock file names a process that is by then somebody else.
    (home / "postgres" / "postmaster.pid").write_text(f"{os.getpid()}\n")
    with run_cluster(home / "postgres") as cluster:
        assert sql(cluster.url(OWNER_ROLE), "SELECT word FROM kept") == [("Летопись",)]


def test_a_folder_that_holds_something_else_is_never_initialised(tmp_path):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(StoreError, match="holds files, but no PostgreSQL cluster"), run_cluster(tmp_path):
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_server_that_was_started_by_hand_keeps_its_lock(tmp_path):
    (tmp_path / "PG_VERSION").write_text(str(next(installations()).version))
    (tmp_path / "postgres").symlink_to(shutil.which("cat"))
    with subprocess.Popen([tmp_path / "postgres"], cwd=tmp_path, stdin=subprocess.PIPE) as server:
        (tmp_path / "postmaster.pid").write_text(f"{server.pid}\n")
        with pytest.raises(StoreError, match=f"process {server.pid}.*Stop it first"), run_cluster(tmp_path):
            pass
    assert (tmp_path / "postmaster.pid").exists()


def test_a_cluster_of_a_version_that_is_not_installed_gets_instructions(tmp_path):
    (tmp_path / "PG_VERSION").write_text("99\n")
    with pytest.raises(StoreError, match=r"(?s)Install PostgreSQL 99.*letopis restore"), run_cluster(tmp_path):
        pass
