"""The service under load, while things go wrong. LETOPIS_TEST_FAULTS=100 makes a long run of it."""

import os
import random
import time
import warnings
from contextlib import closing

from letopis.usecases.projectors import PROJECTORS
from tests.support import faults
from tests.support.faults import FOOTBALL, Player, assert_kept_exactly_once, cluster_url, small_disk, until
from tests.support.postgres import sql
from tests.support.server import Server

FAULTS = int(os.environ.get("LETOPIS_TEST_FAULTS", "4"))
OFTEN = {"LETOPIS_BACKUP_MINUTES": "0.02"}


def projections(server):
    server.admin.get("/v1/games").raise_for_status()
    tables = [table.name for projector in PROJECTORS for table in projector.tables] + ["parked_streams"]
    return {name: sql(cluster_url(server), f"SELECT {name}::text FROM {name} ORDER BY 1") for name in tables}


def suffer(server, kinds):
    """Has players play through the faults, each of which strikes when they have recovered from the last."""
    players = [Player(server) for _ in range(4)]
    chance = random.Random(FAULTS)
    for player in players:
        player.start()
    try:
        for number in range(FAULTS):
            # Two answers, because one may have been on its way before the last fault.
            for player, before in [(player, player.answered) for player in players]:
                until(lambda player=player, before=before: player.answered > before + 2)
            time.sleep(chance.uniform(0, 0.1))
            kinds[number % len(kinds)](server, players)
    finally:
        for player in players:
            player.finish.set()
    until(lambda: not any(player.is_alive() for player in players))
    return players


def test_every_acknowledged_action_is_kept_exactly_once_whatever_goes_wrong(tmp_path):
    with (
        small_disk(tmp_path / "data", megabytes=200 + 8 * FAULTS) as mounted,
        closing(Server(tmp_path, env=OFTEN)) as server,
    ):
        kinds = [faults.kill_the_service, faults.kill_postgres, faults.cut_connections]
        if mounted:
            kinds.append(faults.fill_the_disk)
        else:
            warnings.warn("the disk is not filled: this user cannot mount a small one", stacklevel=1)
        players = suffer(server.start(), kinds)

        assert [surprise for player in players for surprise in player.surprises] == []
        games = {game: answers for player in players for game, answers in player.games.items()}
        for game, answers in games.items():
            assert_kept_exactly_once(server, game, answers)

        live = projections(server)
        entries = len(games) * (len(FOOTBALL["actions"]) + 1)
        counts = "SELECT (SELECT count(*) FROM entries), count(DISTINCT (stream, seq)), max(position) FROM feed"
        assert sql(cluster_url(server), counts) == [(entries, entries, entries)]
        assert live["parked_streams"] == []
        assert server.run("rebuild").returncode == 0
        assert projections(server) == live
        print(f"{FAULTS} faults, {len(games)} games, {entries} entries, {sum(p.retried for p in players)} retries")
