"""What guards against a loss, and what a loss leaves. The files are never regenerated: mend the code instead.

`automatic.letopis` is the backup that a service made as it stopped; its keys and token guard nothing else. It holds a
tournament in which Anna beat Boris, and two games in play. For one the service has rolled, and it has a photo.
`seed-lost.jsonl` holds the same two games, conceded after that service had lost its keys: the other one comes first.
"""

import json
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import answer, every_item, play
from tests.support.photos import opened
from tests.support.postgres import as_owner
from tests.support.server import Server

FOLDER = Path(__file__).parent / "2"


def test_a_lost_seed_fails_only_the_game_that_the_service_rolled_for():
    arguments = ["verify", str(FOLDER / "seed-lost.jsonl"), "--key", str(FOLDER / "seed-lost.keys.json"), "--json"]
    quiet, rolled = map(json.loads, CliRunner().invoke(main, arguments).stdout.splitlines())
    assert (quiet["ok"], rolled["ok"], rolled["rules"]["result"]) == (True, False, "passed")
    assert ["lost its seed" in fault["message"] for fault in rolled["dice"]["faults"]] == [True]


def test_the_automatic_backup_restores_and_its_seed_proves_the_dice(postgres, tmp_path):
    url = as_owner(postgres.create_database())
    with closing(Server(tmp_path, database_url=url, admin_token="released-2-admin-token-guards-nothing")) as server:
        restored = server.run("restore", FOLDER / "automatic.letopis")
        assert restored.returncode == 0, restored.stderr
        admin = server.start().admin
        [cup] = every_item(admin, "/v1/tournaments")
        standings = every_item(admin, f"/v1/tournaments/{cup['id']}/standings")
        assert [(row["player"]["name"], row["points"]) for row in standings] == [("Anna", 3), ("Boris", 0)]

        [rolled] = (game for game in every_item(admin, "/v1/games", status="playing") if game["seq"] > 1)
        path = f"/v1/games/{rolled['id']}"
        [photo] = every_item(admin, f"{path}/photos")
        assert opened(admin.get(photo["picture"]).content).size == (80, 40)
        play(admin, path, [{"type": "concede", "seat": "blue"}])
        assert answer(admin.get(f"{path}/audit"), 200)["dice"]["result"] == "passed"
