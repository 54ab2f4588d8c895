"""Restoring a backup, all or nothing.

The database and the key folder cannot commit together. So the keys wait in a folder that is named for the restore, the
database commits that name with the data, and whoever comes next after a kill moves them in or throws them away.
"""

import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from psycopg import DataError, IntegrityError
from psycopg.sql import SQL, Identifier
from sqlalchemy import column, func, select, table, text

from letopis.engine.phrases import Phrase
from letopis.store import milestones, schema
from letopis.store.backup import (
    CHUNK,
    DAMAGE,
    TOKEN,
    Manifest,
    Progress,
    SavedTable,
    holds_data,
    keys_of,
    manifest_of,
    source_names,
)
from letopis.store.database import Connection, driver_of, open_database
from letopis.store.errors import StoreError
from letopis.store.feed import number_arrivals
from letopis.store.files import replacing, sync_folder
from letopis.store.keys import SECRET, Keys, Secrets, put_in_place, set_aside
from letopis.store.known_keys import known_keys, lock_keys

_WAITING = ".incoming-"
_LONG_TABLES_KEYS = """
    SELECT relname, conname, pg_get_constraintdef(pg_constraint.oid)
    FROM pg_constraint JOIN pg_class ON pg_class.oid = conrelid
    WHERE conrelid IN ('entries'::regclass, 'memos'::regclass, 'feed'::regclass) AND contype = 'p' AND relkind = 'r'
        AND pg_has_role(relowner, 'USAGE')
        AND NOT EXISTS (SELECT FROM pg_constraint other WHERE other.confrelid = pg_class.oid)
"""


@dataclass(frozen=True)
class Backup:
    archive: ZipFile
    manifest: Manifest

    @property
    def token(self) -> bytes | None:
        return self.archive.read(TOKEN) if TOKEN in self.archive.namelist() else None


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    """Opens a backup. Damage that comes to light later, inside the block, is reported in the same way."""
    try:
        with ZipFile(path) as archive:
            manifest = manifest_of(archive)
            schema.require_known(manifest.revision, "backup")
            if member := archive.testzip():
                raise BadZipFile(f"{member} fails its checksum")
            yield Backup(archive, manifest)
    except (*DAMAGE, DataError, IntegrityError) as error:
        raise StoreError(Phrase("backup.damaged", path=path, error=error)) from error


async def restore_backup(backup: Backup, url: str, secrets: Secrets, progress: Progress, *, replace: bool) -> None:
    """Loads the tables, migrates them, and puts the keys in place. Projections start empty.

    Unless told to `replace`, it refuses a database that holds anything, and keys that are not the backup's.
    """
    now = datetime.now(UTC)
    async with open_database(url) as database:
        async with database.begin(patience=None) as connection:
            await settle_keys(connection, secrets)
            keys, present = keys_of(backup.archive), secrets.keys()
            if keys.get(SECRET) == present.get(SECRET):
                # The same service's: a key that it made after the backup has signed receipts, and stays in use.
                keys = {**present, **keys}
            if not replace:
                await _require_vacant(connection, secrets, keys, backup.token)
            await _load(connection, backup, progress)
            _leave_waiting(_waiting_room(secrets, now), keys, backup.token)
            await milestones.note(connection, "restore", now)
        async with database.begin(patience=None) as connection:
            await settle_keys(connection, secrets)


async def settle_keys(connection: Connection, secrets: Secrets) -> None:
    """Moves in the keys of a restore that committed, and drops those of one that did not. It takes `lock_keys`."""
    await lock_keys(connection)
    restored_at = await milestones.last(connection, "restore")
    if restored_at and (room := _waiting_room(secrets, restored_at)).exists():
        waiting = _inside(room)
        keys = waiting.keys()
        for path in secrets.key_files():
            if path.name not in keys:
                set_aside(path)
        for name, content in keys.items():
            put_in_place(secrets.key_dir / name, content)
        if waiting.token_file.exists():
            put_in_place(secrets.token_file, waiting.token_file.read_bytes())
        secrets.mark_in_use()
        # Half deleted under its own name, it would pass for all the keys.
        room.rename(room.with_name(f"{room.name}-done"))
    for room in secrets.key_dir.glob(f"{_WAITING}*"):
        shutil.rmtree(room)


async def _require_vacant(connection: Connection, secrets: Secrets, keys: Keys, token: bytes | None) -> None:
    if await holds_data(connection):
        raise StoreError(Phrase("backup.occupied"))
    wanted = {path: keys.get(path.name) for path in secrets.key_files()}
    if token is not None and secrets.token_file.exists():
        wanted[secrets.token_file] = token
    for path, content in wanted.items():
        if path.read_bytes() != content:
            raise StoreError(Phrase("backup.strange_key", path=path))


def _waiting_room(secrets: Secrets, restored_at: datetime) -> Path:
    return secrets.key_dir / f"{_WAITING}{restored_at:%Y%m%dT%H%M%S%f}"


def _inside(room: Path) -> Secrets:
    return Secrets(room, room / f".{TOKEN}")


def _leave_waiting(room: Path, keys: Keys, token: bytes | None) -> None:
    room.mkdir(mode=0o700)
    sync_folder(room.parent)
    files = {room / name: content for name, content in keys.items()} | {_inside(room).token_file: token}
    for path, content in files.items():
        if content is not None:
            with replacing(path) as file:
                file.write(content)


async def _load(connection: Connection, backup: Backup, progress: Progress) -> None:
    revision = backup.manifest.revision
    await connection.run_sync(schema.lift_timeouts)
    if await holds_data(connection) or await connection.run_sync(schema.revision_of) != revision:
        await connection.run_sync(schema.start_over, revision)
    ours = await connection.run_sync(source_names)
    for bookkeeping in (known_keys, milestones.milestones):
        if bookkeeping.name in ours:
            await connection.execute(bookkeeping.delete())
    async with _keyed_afterwards(connection):
        await _copy_in(connection, backup, ours, progress)
    await connection.run_sync(schema.upgrade)
    await number_arrivals(connection)
    await connection.execute(text("ANALYZE streams, feed"))


@asynccontextmanager
async def _keyed_afterwards(connection: Connection) -> AsyncIterator[None]:
    """Lifts the primary keys of the longest tables, if it may: an index is built much faster whole than row by row."""
    driver = await driver_of(connection)
    keys = await (await driver.execute(_LONG_TABLES_KEYS)).fetchall()
    for owner, name, _ in keys:
        await driver.execute(SQL("ALTER TABLE {} DROP CONSTRAINT {}").format(Identifier(owner), Identifier(name)))
    yield
    for owner, name, definition in keys:
        statement = SQL("ALTER TABLE {} ADD CONSTRAINT {} {}")
        await driver.execute(statement.format(Identifier(owner), Identifier(name), SQL(definition)))


async def _copy_in(connection: Connection, backup: Backup, ours: list[str], progress: Progress) -> None:
    cursor = (await driver_of(connection)).cursor()
    done, total = 0, sum(saved.rows for saved in backup.manifest.tables)
    for saved in backup.manifest.tables:
        if saved.name not in ours:
            raise BadZipFile(f"it has an unknown table, {saved.name}")
        with backup.archive.open(saved.member) as member:
            async with cursor.copy(SQL("COPY {} ({}) FROM STDIN").format(*saved.quoted)) as rows:
                while chunk := member.read(CHUNK):
                    await rows.write(chunk)
                    done += chunk.count(b"\n")
                    progress(done, total)
        if cursor.rowcount != saved.rows:
            raise BadZipFile(f"{saved.name} has {cursor.rowcount} rows of {saved.rows}")
        await _advance_sequences(connection, saved)


async def _advance_sequences(connection: Connection, saved: SavedTable) -> None:
    """COPY brings numbered rows but leaves their counter at the start."""
    for name in saved.columns if saved.rows else ():
        if sequence := await connection.scalar(select(func.pg_get_serial_sequence(saved.name, name))):
            await connection.execute(
                select(func.setval(sequence, func.max(column(name)))).select_from(table(saved.name))
            )
