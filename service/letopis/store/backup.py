"""Backups: a zip file of the keys and of every table that cannot be rebuilt.

Tables are in the text form of COPY, which every version of PostgreSQL reads. They stream through in both directions.
"""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import IO, Annotated, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from msgspec import Meta, Struct
from psycopg.sql import SQL, Composed, Identifier
from sqlalchemy import Connection as SyncConnection
from sqlalchemy import exists, func, inspect, select, table, text

from letopis.engine.phrases import Phrase
from letopis.store import milestones, schema
from letopis.store.database import Connection, Database, driver_of, fetch, open_database
from letopis.store.errors import StoreError
from letopis.store.feed import line_at
from letopis.store.files import replacing
from letopis.store.keys import Keys, Secrets
from letopis.store.known_keys import fingerprints, known_keys, lacking

CHUNK = 1 << 18
MANIFEST = "manifest.json"
TOKEN = "admin-token"
DAMAGE = (BadZipFile, EOFError, KeyError, NotImplementedError, ValueError, zlib.error)
"""What reading a file that is not a whole backup may raise."""

_PATIENCE = 6 * 3600
_HEADS_AT_ONCE = 2000
_GROW_WITH_THE_LOG = {"streams", "entries", "texts", "photos", "memos", "arrivals", "feed"}
_LENGTH = """
    SELECT coalesce((SELECT max(position) FROM feed), 0) + coalesce((SELECT sum(until - after) FROM arrivals), 0)
"""
_LACKS_A_HEAD = """
    SELECT EXISTS (
        SELECT FROM unnest($1::text[], $2::int[], $3::text[]) AS head (id, seq, digest)
        WHERE digest::bytea IS DISTINCT FROM
            (SELECT sha256(convert_to(line, 'UTF8')) FROM entries WHERE stream = head.id::uuid AND seq = head.seq)
    )
"""

Progress = Callable[[int, int], None]


class SavedTable(Struct, frozen=True):
    name: str
    columns: list[str]
    rows: int

    @property
    def member(self) -> str:
        return f"tables/{self.name}.tsv"

    @property
    def quoted(self) -> tuple[Identifier, Composed]:
        return Identifier(self.name), SQL(", ").join(map(Identifier, self.columns))


class Moment(Struct, frozen=True):
    """Where a database stands. `origin` is the hash of its very first entry, and `state` changes when anything does."""

    origin: str | None
    state: str
    erased_at: datetime | None


class Manifest(Struct, frozen=True, omit_defaults=True):
    """What a backup holds. `revision` is that of the schema which its tables fit."""

    letopis_backup: Literal[1]
    made: datetime
    revision: str
    tables: list[SavedTable]
    keys: list[Annotated[str, Meta(pattern=r"^[^./\\:\x00][^/\\:\x00]*$")]]
    moment: Moment | None = None

    @property
    def entries(self) -> int:
        return sum(saved.rows for saved in self.tables if saved.name == "entries")


def manifest_of(archive: ZipFile) -> Manifest:
    return msgspec.json.decode(archive.read(MANIFEST), type=Manifest)


def keys_of(archive: ZipFile) -> Keys:
    return {name: archive.read(f"keys/{name}") for name in manifest_of(archive).keys}


async def write_backup(path: Path, url: str, secrets: Secrets, progress: Progress) -> Manifest:
    """Saves the database, whatever is being written meanwhile. `path` appears only when whole."""
    async with open_database(url) as database, one_instant(database) as connection:
        await _require_keys(connection, secrets, secrets.keys())
        await _require_spare(connection, secrets, path)
        with replacing(path) as file:
            return await dump(connection, secrets, file, progress)


@asynccontextmanager
async def one_instant(database: Database) -> AsyncIterator[Connection]:
    """A connection that sees the database as it was when the block began."""
    async with database.begin(_PATIENCE, "REPEATABLE READ") as connection:
        await connection.run_sync(schema.lift_timeouts)
        revision = await connection.run_sync(schema.revision_of)
        if revision is None:
            raise StoreError(Phrase("backup.no_data"))
        schema.require_known(revision, "database")
        yield connection


async def dump(
    connection: Connection,
    secrets: Secrets,
    file: IO[bytes],
    progress: Progress = lambda _done, _total: None,
    moment: Moment | None = None,
) -> Manifest:
    """Writes a backup of `one_instant`. A thread compresses and writes, so requests go on being served."""
    tables = await connection.run_sync(_source_tables)
    # Read after the instant was fixed, so that no entry in it was signed by a key that is missing.
    keys = secrets.keys()
    await _require_keys(connection, secrets, keys)
    revision = await connection.run_sync(schema.revision_of)
    manifest = Manifest(1, datetime.now(UTC), str(revision), tables, sorted(keys), moment)
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        for name, content in keys.items():
            archive.writestr(f"keys/{name}", content)
        if secrets.token_file.exists():
            archive.writestr(TOKEN, secrets.token_file.read_bytes())
        await _copy_out(connection, archive, tables, progress)
    return manifest


async def moment_of(connection: Connection, secrets: Secrets) -> Moment:
    """The log is known by its length. Any other table is known by the transactions that wrote its rows."""
    facts: list[object] = [sorted(secrets.keys()), await connection.scalar(text(_LENGTH))]
    for name in await connection.run_sync(source_names):
        if name not in _GROW_WITH_THE_LOG:
            facts += (await connection.execute(text(f'SELECT count(*), sum(xmin::text::bigint) FROM "{name}"'))).one()
    state = sha256(repr(facts).encode()).hexdigest()
    return Moment(await origin_of(connection), state, await milestones.last(connection, "erasure"))


async def origin_of(connection: Connection) -> str | None:
    first = await line_at(connection, 1)
    return first and sha256(first.encode()).hexdigest()


async def holds_more(connection: Connection, secrets: Secrets, path: Path) -> bool:
    """Whether a backup has an entry that the database lacks, or a key that the service lacks. May raise `DAMAGE`."""
    with ZipFile(path) as archive:
        if not fingerprints(keys_of(archive)).keys() <= fingerprints(secrets.keys()).keys():
            return True
        [streams] = (saved for saved in manifest_of(archive).tables if saved.name == "streams")
        with archive.open(streams.member) as member:
            lines = (line.decode().removesuffix("\n").replace("\\\\", "\\") for line in member)
            rows = (dict(zip(streams.columns, line.split("\t"), strict=True)) for line in lines)
            while heads := list(islice(rows, _HEADS_AT_ONCE)):
                ids, seqs, digests = ([head[name] for head in heads] for name in ("id", "seq", "digest"))
                if (await fetch(connection, _LACKS_A_HEAD, ids, [*map(int, seqs)], digests))[0][0]:
                    return True
    return False


async def holds_data(connection: Connection) -> bool:
    """Whether the database has anything that a user put there."""
    names = set(await connection.run_sync(source_names)) - {known_keys.name, milestones.milestones.name}
    return any([await connection.scalar(select(exists().select_from(table(name)))) for name in names])


def source_names(connection: SyncConnection) -> list[str]:
    """The tables of ours that this database has and that no rebuild could bring back, each after those it refers to."""
    present = inspect(connection).get_table_names()
    return [str(each.name) for each in schema.all_tables() if each.name in present and not each.info.get("projection")]


async def _require_keys(connection: Connection, secrets: Secrets, keys: Keys) -> None:
    if not keys:
        raise StoreError(Phrase("backup.no_keys", folder=secrets.key_dir))
    if names := await lacking(connection, keys):
        raise StoreError(Phrase("backup.other_keys", names=names))


async def _require_spare(connection: Connection, secrets: Secrets, path: Path) -> None:
    """An empty file may go, or a backup that holds no more. A key, a device or somebody's sheet may not."""
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return
    try:
        if not path.is_file():
            raise BadZipFile
        if await holds_more(connection, secrets, path):
            raise StoreError(Phrase("backup.holds_more", path=path))
    except DAMAGE:
        raise StoreError(Phrase("backup.name_taken", path=path)) from None


def _source_tables(connection: SyncConnection) -> list[SavedTable]:
    return [
        SavedTable(
            name,
            [str(each["name"]) for each in inspect(connection).get_columns(name) if "computed" not in each],
            connection.execute(select(func.count()).select_from(table(name))).scalar_one(),
        )
        for name in source_names(connection)
    ]


async def _copy_out(connection: Connection, archive: ZipFile, tables: list[SavedTable], progress: Progress) -> None:
    cursor = (await driver_of(connection)).cursor()
    done, total = 0, sum(saved.rows for saved in tables)
    for saved in tables:
        with archive.open(saved.member, "w", force_zip64=True) as member:
            chunk = bytearray()
            # By a query, because COPY does not read a partitioned table.
            async with cursor.copy(SQL("COPY (SELECT {1} FROM {0}) TO STDOUT").format(*saved.quoted)) as rows:
                async for row in rows:
                    chunk += row
                    done += 1
                    if len(chunk) >= CHUNK:
                        await asyncio.to_thread(member.write, chunk)
                        chunk.clear()
                        progress(done, total)
            await asyncio.to_thread(member.write, chunk)
        progress(done, total)
