"""The service under load, while things go wrong. LETOPIS_TEST_FAULTS=100 makes a long run of it."""

import os
import random
import time
import warnings
from contextlib import closing, suppress
from uuid import UUID
from zipfile import ZipFile

from letopis.usecases.projectors import PROJECTORS
from tests.support import faults
from tests.support.backups import saved_in
from tests.support.faults import cluster_url, small_disk, until
from tests.support.persistent import BatchPlayer, Director, Photographer, Player
from tests.support.postgres import as_owner, sql
from tests.support.server import Server

FAULTS = int(os.environ.get("LETOPIS_TEST_FAULTS", "4"))
OFTEN = {"LETOPIS_BACKUP_MINUTES": "0.02"}


def projections(server):
    server.admin.get("/v1/games").raise_for_status()
    tables = [table.name for projector in PROJECTORS for table in projector.tables] + ["parked_streams"]
    return {name: sql(cluster_url(server), f"SELECT {name}::text FROM {name} ORDER BY 1") for name in tables}


def suffer(server, kinds):
    """Has players play through the faults, each of which strikes when they have recovered from the last."""
    players = [kind(server) for kind in (Player, Player, BatchPlayer, Photographer, Director)]
    chance = random.Random(FAULTS)
    for player in players:
        player.start()
    try:
        for number in range(FAULTS):
            # Two answers, because one may have been on its way before the last fault.
            for player, before in [(player, player.answered) for player in players]:
                until(lambda player=player, before=before: player.answered >= before + 2)
            time.sleep(chance.uniform(0, 0.05))
            kinds[number % len(kinds)](server, players)
    finally:
        for player in players:
            player.finish.set()
    until(lambda: not any(player.is_alive() for player in players))
    return players


def newest_backup(server):
    """The bytes of the last automatic backup, unless there is none yet or it has just been pruned."""
    with suppress(IndexError, FileNotFoundError):
        return saved_in(server.data_dir / "backups")[-1].path.read_bytes()


def stored(url):
    """Every entry and photo, by its digest."""
    query = "SELECT stream, md5(line) FROM entries UNION ALL SELECT stream, md5(jpeg) FROM photos"
    return set(sql(url, query))


def test_all_that_was_acknowledged_is_kept_exactly_once_whatever_goes_wrong(tmp_path, postgres, tmp_path_factory):
    with (
        small_disk(tmp_path / "data", megabytes=400 + 4 * FAULTS) as mounted,
        closing(Server(tmp_path, env=OFTEN)) as server,
    ):
        kinds = [faults.kill_the_service, faults.kill_postgres, faults.cut_connections]
        if mounted:
            kinds.append(faults.fill_the_disk)
        else:
            warnings.warn("the disk is not filled: this user cannot mount a small one", stacklevel=1)
        players = suffer(server.start(), kinds)
        (tmp_path / "midway.letopis").write_bytes(until(lambda: newest_backup(server)))

        streams = [UUID(stream) for player in players for stream in player.check_all()]
        url, live = cluster_url(server), projections(server)
        assert sorted(id for (id,) in sql(url, "SELECT id FROM streams")) == sorted(streams)
        [(entries,)] = sql(url, "SELECT count(*) FROM entries")
        assert sql(url, "SELECT count(DISTINCT (stream, seq)), max(position) FROM feed") == [(entries, entries)]
        assert live["parked_streams"] == []
        assert server.run("rebuild").returncode == 0
        assert projections(server) == live

        copy = Server(tmp_path_factory.mktemp("restored"), database_url=as_owner(postgres.create_database()))
        restored = copy.run("restore", tmp_path / "midway.letopis")
        assert restored.returncode == 0, restored.stderr
        assert set() < stored(copy.database_url) <= stored(url)

        server.stop()
        files = sorted(file for file in (server.data_dir / "backups").iterdir() if file.name != ".lock")
        backups = saved_in(server.data_dir / "backups")
        assert [each.path for each in backups] == files, "a backup that was cut short is still there"
        for file in files:
            with ZipFile(file) as archive:
                assert archive.testzip() is None
        assert backups[-1].manifest.entries == entries
        made = ", ".join(f"{len(player.done)} by {type(player).__name__}" for player in players)
        print(f"{FAULTS} faults, {entries} entries, {sum(each.retried for each in players)} retries; streams: {made}")
