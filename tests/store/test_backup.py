import json
import os
from zipfile import ZipFile

import pytest

from letopis.store import milestones, photos
from letopis.store import restore as restoring
from letopis.store.backup import write_backup
from letopis.store.database import open_database
from letopis.store.errors import StoreError
from letopis.store.keys import Secrets
from letopis.store.log import IdempotencyRecord
from letopis.store.restore import open_backup, restore_backup, settle_keys
from letopis.store.store import open_store
from tests.support.postgres import as_owner, sql
from tests.support.streams import begin, follow

pytestmark = pytest.mark.anyio

FIRST = begin('{"a":"tab\\t \\\\ \\\\N Летопись"}'.encode(), b"\\.", texts={"d": "two\nlines\tand\r\\"})
JPEG = bytes(range(256))
RECORD = IdempotencyRecord(b"\x00key", b"request", b"\n\xff")


def secrets_in(folder, key=None):
    (folder / "keys").mkdir(parents=True)
    if key:
        (folder / "keys" / "secret.key").write_text(key)
        (folder / "admin-token").write_text(f"token of {key}")
    return Secrets(folder / "keys", folder / "admin-token")


def quietly(done, total):
    assert done <= total


async def restore(file, url, secrets, replace=False):
    with open_backup(file) as backup:
        await restore_backup(backup, url, secrets, quietly, replace=replace)


def repack(file, member, change):
    with ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[member] = change(members[member])
    with ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@pytest.fixture
async def file(store, database_url, tmp_path):
    await store.log.append(FIRST, records=[RECORD], also=[photos.add_photo(FIRST.stream, "d", JPEG)])
    await write_backup(tmp_path / "backup", database_url, secrets_in(tmp_path / "old", "ours"), quietly)
    return tmp_path / "backup"


@pytest.mark.parametrize("migrated", [False, True])
async def test_a_restored_store_goes_on_where_the_backup_left_off(file, postgres, tmp_path, migrated):
    url, secrets = postgres.create_database(migrated=migrated), secrets_in(tmp_path / "new")
    await restore(file, as_owner(url), secrets)
    async with open_store(url) as store:
        await store.log.append(follow(FIRST, b"third"))
        assert await store.feed.sync() == 3
        assert [entry.line for entry in await store.feed.read(0, 10)] == [*FIRST.lines, b"third"]
        assert await store.log.texts(FIRST.stream) == FIRST.texts
        assert await store.log.recall(RECORD.key) == RECORD
        assert await store.run(photos.read_photos, FIRST.stream) == {"d": JPEG}
    assert (secrets.key_dir / "secret.key").read_text() == "ours"
    assert secrets.token_file.read_text() == "token of ours"
    assert {path.stat().st_mode & 0o777 for path in (file, secrets.token_file, *secrets.key_files())} == {0o600}


async def test_a_backup_is_of_one_instant(file, database_url, tmp_path):
    def write_meanwhile(done, total):
        sql(database_url, "INSERT INTO texts VALUES (gen_random_uuid(), 1, '', 'later')")

    await write_backup(file, database_url, secrets_in(tmp_path / "other", "ours"), write_meanwhile)
    assert b"later" not in ZipFile(file).read("tables/texts.tsv")


async def test_a_restore_replaces_data_only_when_asked_and_keeps_the_old_keys(file, store, database_url, tmp_path):
    await store.log.append(begin())
    secrets = secrets_in(tmp_path / "new", "theirs")
    with pytest.raises(StoreError, match="already holds data"):
        await restore(file, as_owner(database_url), secrets)
    assert sql(database_url, "SELECT count(*) FROM entries") == [(3,)]

    await restore(file, as_owner(database_url), secrets, replace=True)
    assert sql(database_url, "SELECT count(*) FROM entries") == [(2,)]
    assert [key.read_text() for key in secrets.key_files()] == ["ours"]
    assert [key.read_text() for key in secrets.key_dir.glob(".replaced-*")] == ["theirs"]


async def test_a_restore_does_not_overwrite_other_keys_unasked(file, postgres, tmp_path):
    with pytest.raises(StoreError, match="is not the backup's"):
        await restore(file, postgres.create_database(migrated=False), secrets_in(tmp_path / "new", "theirs"))


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    ("module", "step", "entries", "key"),
    [(milestones, "note", 3, "theirs"), (restoring, "put_in_place", 2, "ours")],
    ids=["before its commit", "after its commit"],
)
async def test_a_restore_that_is_killed_leaves_the_data_and_the_keys_of_one_side(
    file, store, database_url, tmp_path, monkeypatch, module, step, entries, key
):
    def die(*_):
        raise Killed

    await store.log.append(begin())
    secrets = secrets_in(tmp_path / "new", "theirs")
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(module, step, die)
        await restore(file, as_owner(database_url), secrets, replace=True)

    async with open_database(database_url) as database, database.begin() as connection:
        await settle_keys(connection, secrets)
    assert sql(database_url, "SELECT count(*) FROM entries") == [(entries,)]
    assert (secrets.keys(), secrets.token_file.read_text()) == ({"secret.key": key.encode()}, f"token of {key}")
    assert not any(secrets.key_dir.glob(".incoming-*"))


async def test_a_restore_keeps_a_key_that_the_same_service_made_after_the_backup(file, postgres, tmp_path):
    secrets = secrets_in(tmp_path / "new", "ours")
    (secrets.key_dir / "signing-later.key").write_text("later")
    await restore(file, postgres.create_database(migrated=False), secrets)
    assert secrets.keys() == {"secret.key": b"ours", "signing-later.key": b"later"}


async def test_a_backup_does_not_replace_one_that_has_another_key(file, database_url, tmp_path):
    with pytest.raises(StoreError, match="holds more"):
        await write_backup(file, database_url, secrets_in(tmp_path / "other", "theirs"), quietly)


def manifest_with(**fields):
    return lambda content: json.dumps(json.loads(content) | fields)


async def test_a_bad_backup_is_refused_and_costs_nothing_of_what_it_was_to_replace(file, store, database_url, tmp_path):
    await store.log.append(begin())
    secrets, whole = secrets_in(tmp_path / "new", "theirs"), file.read_bytes()
    inside = whole.index(b"tables/entries.tsv") + 60
    for damage, complaint in [
        (lambda: file.write_bytes(b""), "not a Letopis backup"),
        (lambda: file.write_bytes(whole[:-30]), "damaged"),
        (lambda: file.write_bytes(whole[:inside] + bytes([whole[inside] ^ 1]) + whole[inside + 1 :]), "damaged"),
        (lambda: repack(file, "tables/entries.tsv", lambda rows: rows.partition(b"\n")[2]), "1 rows of 2"),
        (lambda: repack(file, "tables/entries.tsv", lambda rows: rows * 2), "damaged"),
        (lambda: repack(file, "manifest.json", manifest_with(keys=["../admin-token"])), "damaged"),
        (lambda: repack(file, "manifest.json", manifest_with(revision="9999")), "newer Letopis"),
    ]:
        file.write_bytes(whole)
        damage()
        with pytest.raises(StoreError, match=complaint):
            await restore(file, as_owner(database_url), secrets, replace=True)
        assert sql(database_url, "SELECT count(*) FROM entries") == [(3,)]
        assert (secrets.key_dir / "secret.key").read_text() == "theirs"


async def test_a_backup_overwrites_only_a_backup_or_an_empty_file(file, database_url, tmp_path):
    secrets = secrets_in(tmp_path / "other", "ours")
    os.mkfifo(tmp_path / "pipe")
    for precious in (secrets.key_dir / "secret.key", tmp_path / "pipe"):
        with pytest.raises(StoreError, match="is not a Letopis backup"):
            await write_backup(precious, database_url, secrets, quietly)
    assert (secrets.key_dir / "secret.key").read_text() == "ours"

    (tmp_path / "empty").touch()
    for spare in (file, tmp_path / "empty"):
        await write_backup(spare, database_url, secrets, quietly)
        assert ZipFile(spare).read("keys/secret.key") == b"ours"


async def test_a_backup_without_the_keys_is_refused(database_url, tmp_path):
    with pytest.raises(StoreError, match="no keys"):
        await write_backup(tmp_path / "backup", database_url, secrets_in(tmp_path), quietly)
    assert not (tmp_path / "backup").exists()
