"""The steps of docs/operations.md that take more than one server. They are slow: LETOPIS_TEST_GROWTH=1 runs them."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import psycopg
import pytest

from letopis.store.programs import installations
from tests.support.api import answer, every_item, play_example
from tests.support.chronicle import WORKED_GAMES
from tests.support.faults import FOOTBALL, until
from tests.support.persistent import Player
from tests.support.postgres import as_owner, sql
from tests.support.server import Server

pytestmark = pytest.mark.skipif(not os.environ.get("LETOPIS_TEST_GROWTH"), reason="LETOPIS_TEST_GROWTH is not set")

PARTITIONING = Path(__file__).parents[2] / "scripts" / "partition-log.sql"


class Host:
    """A PostgreSQL server on loopback."""

    def __init__(self, stack):
        self.programs = next(installations())
        self.folder = Path(tempfile.mkdtemp(prefix="letopis-growth-"))
        stack.callback(shutil.rmtree, self.folder)
        self.programs.hand_over(self.folder)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"postgresql://owner@127.0.0.1:{self.port}/postgres"
        self._stack = stack

    def start(self):
        where = ("-D", self.folder, "-p", self.port, "--listen_addresses=127.0.0.1", "--unix_socket_directories=")
        self.process = self.programs.spawn("postgres", *map(str, where), stderr=subprocess.DEVNULL)
        self._stack.callback(self.kill)
        until(lambda: psycopg.pq.PGconn.ping(self.url.encode()) == psycopg.pq.Ping.OK)

    def each_process(self, action):
        if self.process.poll() is None:
            leader = psutil.Process(self.process.pid)
            leader.suspend()
            for process in [*leader.children(), leader]:
                with suppress(psutil.NoSuchProcess):
                    action(process)

    def kill(self):
        self.each_process(psutil.Process.kill)
        self.process.wait()


@pytest.mark.parametrize("fate", [psutil.Process.kill, psutil.Process.suspend], ids=["killed", "frozen"])
def test_a_failover_to_a_synchronous_standby_loses_nothing_that_was_acknowledged(tmp_path, fate):
    with ExitStack() as stack:
        primary, standby = Host(stack), Host(stack)
        primary.programs.run("initdb", primary.folder, "--encoding=UTF8", "--auth=trust", "--username=owner")
        primary.start()
        standby.programs.run("pg_basebackup", standby.folder, "--dbname", primary.url, "-R", "--checkpoint=fast")
        standby.start()
        sql(primary.url, "ALTER SYSTEM SET synchronous_standby_names = '*'")
        sql(primary.url, "SELECT pg_reload_conf()")
        until(lambda: sql(primary.url, "SELECT sync_state FROM pg_stat_replication") == [("sync",)])

        both = f"postgresql://owner@127.0.0.1:{primary.port},127.0.0.1:{standby.port}/postgres"
        server = stack.enter_context(closing(Server(tmp_path, database_url=f"{both}?target_session_attrs=read-write")))
        players = [Player(server.start() if number == 0 else server) for number in range(4)]
        for player in players:
            player.start()
        try:
            until(lambda: all(player.answered > 40 for player in players))
            primary.each_process(fate)
            until(lambda: any(player.turned_away for player in players))
            before, began = [player.answered for player in players], time.monotonic()
            assert sql(standby.url, "SELECT pg_promote()") == [(True,)]
            until(lambda: all(player.answered > count + 2 for player, count in zip(players, before, strict=True)))
            seconds = time.monotonic() - began
        finally:
            for player in players:
                player.finish.set()
        until(lambda: not any(player.is_alive() for player in players))

        games = [game for player in players for game in player.check_all()]
        assert sql(standby.url, "SELECT count(*) FROM entries") == [(len(games) * (len(FOOTBALL["actions"]) + 1),)]
        assert {game["id"] for game in every_item(server.admin, "/v1/games")} == set(games)
        print(f"{sum(before)} answers before the failover, {len(games)} games, all posting again in {seconds:.1f} s")


def test_the_worked_games_play_on_a_log_that_is_partitioned_by_stream(start_server, postgres, tmp_path):
    server = start_server()
    owner = as_owner(server.database_url)
    played = [play_example(server.admin, "football")[0]]
    server.stop()
    sql(owner, PARTITIONING.read_text())
    assert server.run("migrate", env={"LETOPIS_DATABASE_URL": owner}).returncode == 0

    admin, named = server.start().admin, [{"seat": "red", "player": "Anna"}, {"seat": "blue"}]
    played += [play_example(admin, name)[0] for name in WORKED_GAMES]
    for path in played:
        assert answer(admin.get(path), 200)["outcome"] and answer(admin.get(f"{path}/audit"), 200)["ok"]
    game = answer(admin.post("/v1/games", json={"mission": "football", "seats": named}), 201)["id"]
    answer(admin.post(f"/v1/games/{game}/erasures", json={"person": "red"}), 201)
    assert sql(owner, "SELECT name FROM milestones") == [("erasure",)]

    assert sql(owner, "SELECT count(DISTINCT tableoid) > 1 FROM entries") == [(True,)]
    plan = str(sql(owner, f"EXPLAIN SELECT line FROM entries WHERE stream = '{game}'"))
    assert len(set(re.findall(r"entries_\d+", plan))) == 1
    for statement in ("DELETE FROM entries", "DELETE FROM entries_0", "TRUNCATE entries_0"):
        with pytest.raises(psycopg.errors.RestrictViolation):
            sql(owner, statement)

    assert server.run("rebuild", env={"LETOPIS_DATABASE_URL": owner}).returncode == 0
    assert server.run("backup", tmp_path / "saved").returncode == 0
    plain = postgres.create_database(migrated=False)
    server.stop()
    assert server.run("restore", tmp_path / "saved", env={"LETOPIS_DATABASE_URL": plain}).returncode == 0
    log = "SELECT * FROM entries ORDER BY stream, seq"
    assert sql(plain, log) == sql(owner, log)
