"""What the first release stored opens whole. The files in `1/` are never regenerated: mend the code instead.

The keys and tokens in them guard nothing else. `backup.json` tells what the service answered as it was backed up.
"""

import json
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from click.testing import CliRunner

from letopis.cli import main
from tests.support.api import answer, every_item, play
from tests.support.server import Server

RELEASED = Path(__file__).parent / "1"
BACKED_UP = json.loads((RELEASED / "backup.json").read_text(encoding="utf-8"))
JSON_LINES = {"Content-Type": "application/jsonl"}
RESULTS = {
    "football": ("red", {"red": 2, "blue": 1}),
    "football-disputed": (None, {"red": 1, "blue": 1}),
    "football-service-dice": ("red", {"red": 0, "blue": 0}),
    "leaders": ("red", {"red": 3, "blue": 0}),
    "shards": ("green", {"red": 2, "green": 3, "blue": 0}),
    "shards-no-positions": ("green", {"red": 2, "green": 3, "blue": 0}),
}


def standings(client, tournament):
    rows = answer(client.get(f"/v1/tournaments/{tournament}/standings"), 200)["items"]
    return [[row["player"]["name"], row["points"]] for row in rows]


def test_the_files_are_as_they_were_released():
    files = sorted(path for path in RELEASED.iterdir() if path.name != "SHA256SUMS")
    sums = [f"{sha256(path.read_bytes()).hexdigest()}  {path.name}" for path in files]
    assert sums == (RELEASED / "SHA256SUMS").read_text().splitlines()


@pytest.mark.parametrize("name", [*RESULTS, "tournament"])
def test_an_export_verifies_offline(name):
    arguments = ["verify", str(RELEASED / f"{name}.jsonl"), "--key", str(RELEASED / "keys.json")]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "Verified.")


@pytest.mark.parametrize("name", RESULTS)
def test_a_game_imports_and_replays_to_its_result(server, name):
    export = (RELEASED / f"{name}.jsonl").read_bytes()
    imported = answer(server.admin.post("/v1/games/import", content=export, headers=JSON_LINES), 201)
    path = f"/v1/games/{imported['id']}"
    for seq, line in enumerate(export.splitlines()[:-1], 1):
        game = answer(server.admin.get(path, params={"at": seq}), 200)
        assert game["hash"] == sha256(line).hexdigest()
    assert (game["outcome"]["winner"], game["score"]) == RESULTS[name]
    assert len(every_item(server.admin, f"{path}/log")) == seq
    assert server.admin.get(f"{path}/export").content == export


def test_a_tournament_imports_with_its_standings(server):
    export = (RELEASED / "tournament.jsonl").read_bytes()
    imported = answer(server.admin.post("/v1/tournaments/import", content=export, headers=JSON_LINES), 201)
    assert standings(server.admin, imported["id"]) == BACKED_UP["standings"]


def test_the_backup_restores_and_its_unfinished_game_is_played_to_the_end(tmp_path):
    with closing(Server(tmp_path, admin_token=BACKED_UP["admin_token"])) as server:
        restored = server.run("restore", RELEASED / "backup.letopis")
        assert restored.returncode == 0, restored.stderr
        admin = server.start().admin
        games = every_item(admin, "/v1/games")
        assert {game["id"]: {key: game[key] for key in ("seq", "status", "score")} for game in games} == BACKED_UP[
            "games"
        ]
        for game in games:
            assert answer(admin.get(f"/v1/games/{game['id']}/audit"), 200)["ok"]
        assert standings(admin, BACKED_UP["tournament"]) == BACKED_UP["standings"]

        unfinished = BACKED_UP["unfinished"]
        path, table = f"/v1/games/{unfinished['id']}", server.client(unfinished["token"])
        key = {"Idempotency-Key": unfinished["key"]}
        retry = table.post(f"{path}/actions", json=unfinished["last_action"], headers=key)
        assert answer(retry, 201)["receipt"] == unfinished["receipt"]
        last = play(table, path, unfinished["rest"])[-1]
        assert (last["outcome"]["winner"], last["score"]) == RESULTS["shards"]
