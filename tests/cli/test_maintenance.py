"""Backup and restore by the command line. With LETOPIS_TEST_OTHER_POSTGRES, a bin folder, it restores into that."""

import os
from contextlib import closing

from tests.support.faults import FOOTBALL
from tests.support.server import Server, clean_environment, letopis


def test_a_backup_taken_while_serving_restores_games_keys_tokens_and_retries(start_server, tmp_path):
    old, file = start_server(), tmp_path / "вечер пятницы.letopis"
    created = old.admin.post("/v1/games", json=FOOTBALL["game"]).json()
    actions, key = f"/v1/games/{created['id']}/actions", {"Idempotency-Key": "first"}
    first = old.admin.post(actions, json=FOOTBALL["actions"][0], headers=key)
    assert "Saved 2 entries" in old.run("backup", file).stdout
    assert "Stop the service" in old.run("restore", file).stderr

    path = os.pathsep.join(filter(None, [os.environ.get("LETOPIS_TEST_OTHER_POSTGRES"), os.environ["PATH"]]))
    with closing(Server(tmp_path, admin_token=old.admin_token, env={"PATH": path})) as new:
        restored = new.run("restore", file)
        assert restored.returncode == 0, restored.stderr
        assert "already holds data" in new.run("restore", file).stderr
        assert "Saved 2 entries" in new.run("backup", tmp_path / "while stopped").stdout

        new.start()
        for route in ("/v1/games", "/v1/keys", f"/v1/games/{created['id']}/log"):
            assert new.admin.get(route).raise_for_status().json() == old.admin.get(route).json()
        assert new.admin.post(actions, json=FOOTBALL["actions"][0], headers=key).json() == first.json()
        second = FOOTBALL["actions"][1]
        assert new.client(created["tokens"][second["seat"]]).post(actions, json=second).json()["seq"] == 3


def test_a_mistyped_folder_or_file_is_refused_and_nothing_is_made(tmp_path):
    (tmp_path / "notes.txt").write_text("not a backup")
    for arguments, complaint in [
        (["backup", tmp_path / "saved"], "There is no Letopis data in"),
        (["restore", tmp_path / "notes.txt"], "is not a Letopis backup"),
    ]:
        failed = letopis(*arguments, "--data-dir", tmp_path / "typo", env=clean_environment(tmp_path))
        assert failed.returncode == 1
        assert complaint in failed.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
