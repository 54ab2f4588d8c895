"""Backups: a zip file of the keys and of every table that cannot be rebuilt.

Tables are in the text form of COPY, which every version of PostgreSQL reads. They stream through in both directions.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from msgspec import Meta, Struct
from psycopg import DataError, IntegrityError
from psycopg.sql import SQL, Composed, Identifier
from sqlalchemy import Connection, column, exists, func, inspect, select, table, text
from sqlalchemy.ext.asyncio import AsyncConnection

from letopis.store import schema
from letopis.store.database import StoreError, driver_of, open_database
from letopis.store.feed import number_arrivals
from letopis.store.files import replacing

_CHUNK = 1 << 18
_MANIFEST = "manifest.json"
_TOKEN = "admin-token"
_DAMAGE = (BadZipFile, EOFError, KeyError, NotImplementedError, ValueError, zlib.error, DataError, IntegrityError)

Progress = Callable[[int, int], None]


class SavedTable(Struct, frozen=True):
    name: str
    columns: list[str]
    rows: int

    @property
    def member(self) -> str:
        return f"tables/{self.name}.tsv"


class Manifest(Struct, frozen=True):
    """What a backup holds. `revision` is that of the schema which its tables fit."""

    letopis_backup: Literal[1]
    made: datetime
    revision: str
    tables: list[SavedTable]
    keys: list[Annotated[str, Meta(pattern=r"^[^./\\:\x00][^/\\:\x00]*$")]]

    @property
    def entries(self) -> int:
        return sum(saved.rows for saved in self.tables if saved.name == "entries")


@dataclass(frozen=True)
class Secrets:
    """Where a service keeps what is not in the database."""

    key_dir: Path
    token_file: Path

    def key_files(self) -> list[Path]:
        return sorted(path for path in self.key_dir.glob("[!.]*") if path.is_file())

    def place_of(self, member: str) -> Path:
        return self.token_file if member == _TOKEN else self.key_dir / member.removeprefix("keys/")


@dataclass(frozen=True)
class Backup:
    archive: ZipFile
    manifest: Manifest


async def write_backup(path: Path, url: str, secrets: Secrets, progress: Progress) -> Manifest:
    """Saves one instant of the database, whatever is being written meanwhile. `path` appears only when whole."""
    if not _may_overwrite(path):
        raise StoreError(f"{path} exists, and is not a Letopis backup. Choose another name.")
    if not secrets.key_files():
        raise StoreError(
            f"There are no keys in {secrets.key_dir}, and a backup is of little use without them. "
            "Name the service's folder with --data-dir or LETOPIS_KEY_DIR."
        )
    async with open_database(url) as database, database.begin(None, "REPEATABLE READ") as connection:
        revision = await connection.run_sync(schema.revision_of)
        if revision is None:
            raise StoreError("The database holds no Letopis data.")
        schema.require_known(revision, "database")
        tables = await connection.run_sync(_source_tables)
        # Listed after the snapshot was taken, so that no entry in it was signed by a key that is missing.
        keys = secrets.key_files()
        manifest = Manifest(1, datetime.now(UTC), revision, tables, [key.name for key in keys])
        with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
            for key in keys:
                archive.writestr(f"keys/{key.name}", key.read_bytes())
            if secrets.token_file.exists():
                archive.writestr(_TOKEN, secrets.token_file.read_bytes())
            await _copy_out(connection, archive, tables, progress)
    return manifest


@contextmanager
def open_backup(path: Path) -> Iterator[Backup]:
    """Opens a backup. Damage that comes to light later, inside the block, is reported in the same way."""
    try:
        with ZipFile(path) as archive:
            manifest = msgspec.json.decode(archive.read(_MANIFEST), type=Manifest)
            schema.require_known(manifest.revision, "backup")
            if member := archive.testzip():
                raise BadZipFile(f"{member} fails its checksum")
            yield Backup(archive, manifest)
    except _DAMAGE as error:
        raise StoreError(f"{path} is damaged, or is not a Letopis backup. Nothing was restored. ({error})") from error


async def restore_backup(backup: Backup, url: str, secrets: Secrets, progress: Progress, *, replace: bool) -> None:
    """Loads the tables in one transaction, migrates them, and then puts the keys in place. Projections start empty.

    Unless told to `replace`, it refuses a database that holds anything, and keys that are not the backup's.
    """
    manifest = backup.manifest
    members = [f"keys/{name}" for name in manifest.keys] + [_TOKEN] * (_TOKEN in backup.archive.namelist())
    files = {secrets.place_of(member): backup.archive.read(member) for member in members}
    present = secrets.key_files() + [secrets.token_file] * (secrets.token_file in files and secrets.token_file.exists())
    strangers = [path for path in present if files.get(path) != path.read_bytes()]

    async with open_database(url) as database, database.begin(patience=None) as connection:
        occupied = await connection.run_sync(_holds_data)
        if (occupied or strangers) and not replace:
            obstacle = "The database already holds data" if occupied else f"{strangers[0]} is not the backup's"
            raise StoreError(
                f"{obstacle}, and nothing was changed. "
                "Restore into a new --data-dir or database, or pass --replace to discard what is there."
            )
        if occupied or await connection.run_sync(schema.revision_of) != manifest.revision:
            await connection.run_sync(schema.start_over, manifest.revision)
        await _copy_in(connection, backup, progress)
        await connection.run_sync(schema.upgrade)
        await number_arrivals(connection)
        await connection.execute(text("ANALYZE streams, feed"))

    # Keys are never destroyed: receipts that they signed may still be out there.
    for path in strangers:
        path.rename(path.with_name(f".replaced-{datetime.now(UTC):%Y%m%dT%H%M%S}-{path.name}"))
    for path, content in files.items():
        with replacing(path) as file:
            file.write(content)


async def holds_data(url: str) -> bool:
    """Whether the database has anything that a backup would save."""
    async with open_database(url) as database, database.connect() as connection:
        return await connection.run_sync(_holds_data)


def _may_overwrite(path: Path) -> bool:
    """An earlier backup or an empty file may go. A key, a device or somebody's sheet may not."""
    if not path.is_file():
        return not path.exists()
    try:
        with ZipFile(path) as archive:
            return _MANIFEST in archive.namelist()
    except BadZipFile:
        return path.stat().st_size == 0


def _source_names(connection: Connection) -> list[str]:
    """The tables of ours that this database has and that no rebuild could bring back, each after those it refers to."""
    present = inspect(connection).get_table_names()
    return [str(each.name) for each in schema.all_tables() if each.name in present and not each.info.get("projection")]


def _source_tables(connection: Connection) -> list[SavedTable]:
    return [
        SavedTable(
            name,
            [str(each["name"]) for each in inspect(connection).get_columns(name)],
            connection.execute(select(func.count()).select_from(table(name))).scalar_one(),
        )
        for name in _source_names(connection)
    ]


def _holds_data(connection: Connection) -> bool:
    return any(connection.scalar(select(exists().select_from(table(name)))) for name in _source_names(connection))


def _copy(saved: SavedTable, direction: Literal["TO STDOUT", "FROM STDIN"]) -> Composed:
    columns = SQL(", ").join(map(Identifier, saved.columns))
    return SQL("COPY {} ({}) {}").format(Identifier(saved.name), columns, SQL(direction))


async def _copy_out(
    connection: AsyncConnection, archive: ZipFile, tables: list[SavedTable], progress: Progress
) -> None:
    await connection.execute(text("SET LOCAL DateStyle = ISO"))
    cursor = (await driver_of(connection)).cursor()
    done, total = 0, sum(saved.rows for saved in tables)
    for saved in tables:
        with archive.open(saved.member, "w", force_zip64=True) as member:
            chunk = bytearray()
            async with cursor.copy(_copy(saved, "TO STDOUT")) as rows:
                async for row in rows:
                    chunk += row
                    done += 1
                    if len(chunk) >= _CHUNK:
                        member.write(chunk)
                        chunk.clear()
                        progress(done, total)
            member.write(chunk)
        progress(done, total)


async def _copy_in(connection: AsyncConnection, backup: Backup, progress: Progress) -> None:
    ours = await connection.run_sync(_source_names)
    cursor = (await driver_of(connection)).cursor()
    done, total = 0, sum(saved.rows for saved in backup.manifest.tables)
    for saved in backup.manifest.tables:
        if saved.name not in ours:
            raise BadZipFile(f"it has an unknown table, {saved.name}")
        with backup.archive.open(saved.member) as member:
            async with cursor.copy(_copy(saved, "FROM STDIN")) as rows:
                while chunk := member.read(_CHUNK):
                    await rows.write(chunk)
                    done += chunk.count(b"\n")
                    progress(done, total)
        if cursor.rowcount != saved.rows:
            raise BadZipFile(f"{saved.name} has {cursor.rowcount} rows of {saved.rows}")
        await _advance_sequences(connection, saved)


async def _advance_sequences(connection: AsyncConnection, saved: SavedTable) -> None:
    """COPY brings numbered rows but leaves their counter at the start."""
    for name in saved.columns if saved.rows else ():
        if sequence := await connection.scalar(select(func.pg_get_serial_sequence(saved.name, name))):
            await connection.execute(
                select(func.setval(sequence, func.max(column(name)))).select_from(table(saved.name))
            )
