"""A service that has lost its keys or its database, and `letopis doctor` on it."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from letopis.store.errors import StoreError
from letopis.store.keys import Secrets
from letopis.store.restore import open_backup, restore_backup
from letopis.usecases.credentials.losses import admit
from tests.support.api import answer, new_game, play, problem
from tests.support.backups import HOURLY, refusal, saved_in, serving
from tests.support.organiser import Organiser, end_game
from tests.support.postgres import as_owner, sql

RELEASED = Path(__file__).parents[1] / "released" / "1" / "backup.letopis"
ROLL = {"type": "request_roll", "seat": "red"}


def do_as_told(server, advice):
    command = shlex.split(re.search(r"^ +letopis (restore .*)", advice, re.MULTILINE)[1])
    done = server.run(*command)
    assert done.returncode == 0, done.stderr


def verdicts(examined):
    return {line.split()[1]: line.split()[0] for line in examined.stdout.splitlines() if line[0] != " "}


def test_a_secret_that_was_deleted_in_mid_game_comes_back_from_the_backup_that_is_named(start_server):
    server = start_server(env=HOURLY)
    path, _ = new_game(server.admin, dice="service")
    play(server.admin, path, [ROLL])
    (server.key_dir / "secret.key").unlink()
    server.stop()

    said = refusal(server)
    assert "secret.key is missing" in said
    assert not (server.key_dir / "secret.key").exists()
    (server.key_dir / "secret.key").write_text("ab" * 32)
    examined = server.run("doctor", "--lang", "ru")
    assert examined.returncode == 1 and "повреждён или не тот" in examined.stdout
    assert "lacks this database's secret.key" in server.run("backup", server.data_dir / "useless").stderr
    assert "not the database's" in server.run("restore", RELEASED, "--keys-only").stderr

    do_as_told(server, said)
    play(server.start().admin, path, [{"type": "concede", "seat": "blue"}])
    assert answer(server.admin.get(f"{path}/audit"), 200)["dice"]["result"] == "passed"


def test_with_no_backup_the_event_goes_on_and_no_wrong_seed_is_written(start_server):
    server = start_server()
    cup = Organiser(server.admin, 2)
    [table] = cup.post("/rounds", mission="football")["tables"]
    rolled, _ = new_game(server.admin, dice="service")
    play(server.admin, rolled, [ROLL])
    server.stop()
    shutil.rmtree(server.key_dir)
    assert "--accept-loss" in refusal(server)

    options = {"database_url": server.database_url, "admin_token": server.admin_token}
    with serving(server.data_dir.parent, "--accept-loss", **options):
        pass
    [slip] = answer(server.start().admin.get(f"{cup.path}/rounds/1/slips"), 200)["items"]
    end_game(server.client(slip["token"]), table, 2, 1)
    export = server.admin.get(f"{cup.path}/export").content
    answer(server.admin.post("/v1/tournaments/import", content=export), 201)

    refused = server.admin.post(f"{rolled}/actions", json=ROLL | {"seat": "blue"})
    assert problem(refused, 409, "conflict")["code"] == "keys.seed_lost"
    play(server.admin, rolled, [{"type": "concede", "seat": "blue"}])
    assert b'"seed":' not in server.admin.get(f"{rolled}/export").content
    [fault] = answer(server.admin.get(f"{rolled}/audit"), 200)["dice"]["faults"]
    assert "lost its seed" in fault["message"]


def test_a_folder_without_its_database_is_no_new_service_and_a_copy_of_a_whole_one_starts(tmp_path):
    with serving(tmp_path, env=HOURLY | {"PGSERVICE": "another", "PGCHANNELBINDING": "require"}) as server:
        path, _ = new_game(server.admin)
        server.stop()
        shutil.rmtree(server.data_dir / "postgres")
        said = refusal(server)
        assert "holds 1 entry" in said
        assert not (server.data_dir / "postgres").exists()
        do_as_told(server, said)

        # As a stick, or an archiver that drops empty folders, gives it back.
        copy = tmp_path / "copy" / "data"
        for file in filter(Path.is_file, list(server.data_dir.rglob("*"))):
            (place := copy / file.relative_to(server.data_dir)).parent.mkdir(0o755, parents=True, exist_ok=True)
            shutil.copyfile(file, place).chmod(0o755)
        (copy / ".postgres-killed00" / "base").mkdir(parents=True)
    with serving(copy.parent, admin_token=server.admin_token) as copied:
        answer(copied.admin.get(path), 200)
        assert not any(copy.glob(".postgres-*"))
        assert (copy / "keys").stat().st_mode & 0o777 == 0o700
        assert verdicts(copied.run("doctor")) == dict.fromkeys(
            ["folder", "database", "keys", "chains", "backups", "clock"], "ok"
        ) | {"address": "warning"}


def test_an_empty_server_is_no_new_service_either_and_cannot_overwrite_the_backup(start_server, postgres):
    server = start_server(env=HOURLY)
    new_game(server.admin)
    server.stop()
    [saved] = saved_in(server.data_dir / "backups")
    whole = saved.path.read_bytes()
    server.env["LETOPIS_DATABASE_URL"] = postgres.create_database()
    assert saved.path.name in refusal(server)
    assert "holds more" in server.run("backup", saved.path).stderr
    assert saved.path.read_bytes() == whole


def test_the_doctor_finds_a_changed_entry_a_damaged_backup_and_a_clock_that_is_behind(start_server):
    server = start_server(env=HOURLY)
    path, game = new_game(server.admin, dice="service")
    play(server.admin, path, [ROLL, ROLL])
    server.stop()
    [saved] = saved_in(server.data_dir / "backups")
    saved.path.write_bytes(saved.path.read_bytes()[:-40])
    sql(
        as_owner(server.database_url),
        """ALTER TABLE entries DISABLE TRIGGER append_only;
        UPDATE entries SET line = replace(line, '"time":"20', '"time":"21') WHERE seq > 1""",
    )
    examined = server.run("doctor")
    assert examined.returncode == 1
    found = verdicts(examined)
    assert [found[subject] for subject in ("keys", "chains", "backups", "clock")] == [
        "ok",
        "FAILED",
        "FAILED",
        "warning",
    ]
    assert f"{game['id']} at entry 2" in examined.stdout


@pytest.mark.anyio
@pytest.mark.parametrize("evidence", ["games", "tokens"])
async def test_a_database_of_the_first_release_is_held_to_the_secret_that_its_log_proves(postgres, tmp_path, evidence):
    url, secrets = postgres.create_database(migrated=False), Secrets(tmp_path, tmp_path / ".token")
    with open_backup(RELEASED) as backup:
        await restore_backup(backup, url, secrets, lambda *_: None, replace=False)
    sql(url, "DELETE FROM tokens" if evidence == "games" else "DELETE FROM streams WHERE kind = 'game'")
    own = (tmp_path / "secret.key").read_bytes()
    (tmp_path / "secret.key").write_text("ab" * 32)
    with pytest.raises(StoreError, match=r"(?s)not the one that this database.*released/1/backup\.letopis"):
        await admit(url, secrets, [RELEASED.parent], accept_loss=False)

    (tmp_path / "secret.key").write_bytes(own)
    assert await admit(url, secrets, [], accept_loss=False) is None
    next(tmp_path.glob("signing-*")).unlink()
    with pytest.raises(StoreError, match="A signing key of this database is missing"):
        await admit(url, secrets, [], accept_loss=False)
