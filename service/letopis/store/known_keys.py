"""What a database knows of its keys: a fingerprint of each, and what they have left in the log."""

from hashlib import sha256
from uuid import UUID

from sqlalchemy import Column, Table, Text, delete, exists, func, select
from sqlalchemy.dialects.postgresql import insert

from letopis.store.database import Connection
from letopis.store.imports import imports
from letopis.store.keys import SECRET, Keys, key_in
from letopis.store.tables import entries, feed, metadata, streams

_RECENT = 100

known_keys = Table(
    "known_keys",
    metadata,
    Column("fingerprint", Text, primary_key=True),
    Column("name", Text, nullable=False),
)


def fingerprints(keys: Keys) -> dict[str, str]:
    """The name of each key by its fingerprint. A signing key is the same under any name, but is never the secret."""
    return {_fingerprint(name, content): name for name, content in keys.items() if name.endswith(".key")}


def _fingerprint(name: str, content: bytes) -> str:
    label = b"letopis secret\n" if name == SECRET else b"letopis signing key\n"
    return sha256(label + (key_in(content) or content)).hexdigest()


async def lock_keys(connection: Connection) -> None:
    """Until the transaction ends, no other process makes, records or restores keys."""
    await connection.execute(select(func.pg_advisory_xact_lock(func.hashtext("letopis.keys"))))


async def lacking(connection: Connection, keys: Keys) -> list[str] | None:
    """The names of the database's keys that are not among these, or None if it has no record of its keys."""
    if not await connection.scalar(select(func.to_regclass(known_keys.name))):
        return None
    known, present = (await connection.execute(select(known_keys))).all(), fingerprints(keys)
    return sorted(row.name for row in known if row.fingerprint not in present) if known else None


async def record_keys(connection: Connection, keys: Keys) -> None:
    rows = [{"fingerprint": fingerprint, "name": name} for fingerprint, name in fingerprints(keys).items()]
    await connection.execute(insert(known_keys).values(rows).on_conflict_do_nothing())


async def forget_other_keys(connection: Connection, keys: Keys) -> None:
    await connection.execute(delete(known_keys).where(known_keys.c.fingerprint.not_in(fingerprints(keys))))


async def recent_openings(connection: Connection) -> list[tuple[UUID, str]]:
    """The first line of each of the last games that were begun here, and not imported."""
    ours = streams.c.kind == "game", ~exists().where(imports.c.stream == streams.c.id)
    query = (
        select(streams.c.id, entries.c.line)
        .join(entries, (entries.c.stream == streams.c.id) & (entries.c.seq == 1))
        .outerjoin(feed, (feed.c.stream == streams.c.id) & (feed.c.seq == 1))
        .where(*ours)
        .order_by(feed.c.position.desc())
    )
    return [(id, line) for id, line in await connection.execute(query.limit(_RECENT))]
