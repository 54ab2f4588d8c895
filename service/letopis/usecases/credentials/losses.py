"""Whether a database and a key folder belong together, and what to do when one has lost the other."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import msgspec
from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.record.seeds import commitment_to, seed_of
from letopis.store import known_keys
from letopis.store.backup import DAMAGE, holds_data, keys_of
from letopis.store.backup_folder import Saved, backups_in, fullest_first
from letopis.store.database import Connection, open_database
from letopis.store.errors import StoreError
from letopis.store.keys import SECRET, Keys, Secrets, derive, key_in, put_in_place
from letopis.store.restore import Backup, settle_keys
from letopis.store.tokens import some_digests
from letopis.usecases.credentials.tokens import secret_of

_ANY_SIGNING_KEY = "signing-*.key"


class _Committing(Struct):
    commitment: str | None = None


class _Opening(Struct):
    body: _Committing


async def admit(url: str, secrets: Secrets, folders: Sequence[Path], *, accept_loss: bool) -> Phrase | None:
    """Makes the keys of a new service, and records them. After a loss it raises, or if that is accepted, gives it.

    `folders` may hold backups, and the first is the service's own.
    """
    async with open_database(url) as database, database.begin(patience=None) as connection:
        await settle_keys(connection, secrets)
        loss = await loss_in(connection, secrets, folders)
        if loss and not accept_loss:
            raise StoreError(loss)
        secrets.renew()
        await known_keys.forget_other_keys(connection, secrets.keys())
        await known_keys.record_keys(connection, secrets.keys())
    secrets.mark_in_use()
    return loss


async def loss_in(connection: Connection, secrets: Secrets, folders: Sequence[Path]) -> Phrase | None:
    """What is lost, if anything, with the backup that has it or else the way on."""
    keys = secrets.keys()
    if await known_keys.lacking(connection, keys) is None and not await holds_data(connection):
        return lost_database(secrets, folders) if secrets.in_use or backups_in(*folders[:1]) else None
    if not (names := await _lacking(connection, keys)):
        return None
    if SECRET not in names:
        cause = Phrase("keys.signing_missing", folder=secrets.key_dir, names=names)
    else:
        cause = Phrase("keys.secret_wrong" if SECRET in keys else "keys.secret_missing", path=secrets.key_dir / SECRET)
    for saved in fullest_first(backups_in(*folders)):
        if not await _lacking(connection, {**keys, **_keys_in(saved)}):
            return Phrase("keys.refusal", cause=cause, advice=Phrase("keys.take_from", file=saved.path))
    return Phrase("keys.refusal", cause=cause, advice=Phrase("keys.in_no_backup", folders=list(folders)))


def lost_database(secrets: Secrets, folders: Sequence[Path]) -> Phrase:
    secret = secrets.keys().get(SECRET)
    ours = [saved for saved in backups_in(*folders) if secret is None or _keys_in(saved).get(SECRET) == secret]
    advice = Phrase("keys.no_backup", folders=list(folders))
    for best in fullest_first(ours)[:1]:
        made = f"{best.manifest.made:%Y-%m-%d %H:%M}"
        advice = Phrase("keys.restore", file=best.path, made=made, entries=best.manifest.entries)
    cause = Phrase("keys.no_database", folder=secrets.key_dir if secret else folders[0])
    return Phrase("keys.refusal", cause=cause, advice=advice)


async def take_keys(backup: Backup, url: str, secrets: Secrets) -> None:
    """Puts a backup's keys back if they are the database's. The data, which may be newer, is left alone."""
    saved = keys_of(backup.archive)
    async with open_database(url) as database, database.begin(patience=None) as connection:
        await settle_keys(connection, secrets)
        if not await holds_data(connection) and await known_keys.lacking(connection, saved) is None:
            raise StoreError(Phrase("backup.no_data"))
        if SECRET not in saved or SECRET in await _lacking(connection, saved):
            raise StoreError(Phrase("keys.not_its_own"))
        for name, content in saved.items():
            put_in_place(secrets.key_dir / name, content)
        if backup.token and not secrets.token_file.exists():
            put_in_place(secrets.token_file, backup.token)


async def _lacking(connection: Connection, keys: Keys) -> list[str]:
    """By the database's record of its keys. One from before there was such a record goes by what they left in it."""
    if (names := await known_keys.lacking(connection, keys)) is not None:
        return names
    secret = key_in(keys.get(SECRET, b""))
    if secret is None or not await _could_be_the_secret(connection, secret):
        return [SECRET]
    signing = [name for name in keys if Path(name).match(_ANY_SIGNING_KEY)]
    return [name for name in signing if key_in(keys[name]) is None] if signing else [_ANY_SIGNING_KEY]


async def _could_be_the_secret(connection: Connection, secret: bytes) -> bool:
    """One match is enough: a service that once lost its secret and carried on has games of two."""
    derived = partial(derive, secret)
    if openings := await known_keys.recent_openings(connection):
        return any(_commitment_in(line) == commitment_to(seed_of(id, 1, derived)) for id, line in openings)
    tokens = await some_digests(connection)
    return not tokens or any(sha256(secret_of(derived, id).encode()).digest() == digest for id, digest in tokens)


def _commitment_in(line: str) -> str | None:
    with suppress(ValueError):
        return msgspec.json.decode(line, type=_Opening).body.commitment
    return None


def _keys_in(saved: Saved) -> Keys:
    with suppress(OSError, *DAMAGE), ZipFile(saved.path) as archive:
        return keys_of(archive)
    return {}
