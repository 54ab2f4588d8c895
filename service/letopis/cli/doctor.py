"""`letopis doctor`."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import urlsplit
from uuid import UUID

import click

from letopis.cli.database import existing_database, is_missing
from letopis.cli.folder import DataFolder, Notice, backup_to_option, data_dir_option
from letopis.cli.language import lang_option, say
from letopis.cli.network import EVERY_ADDRESS, is_local, network_addresses, url_of
from letopis.cli.progress import progress_bar
from letopis.engine.phrases import Phrase
from letopis.store import chains, loops, milestones, schema
from letopis.store.backup import DAMAGE, holds_more
from letopis.store.backup_folder import backups_in, fullest_first
from letopis.store.database import Connection, open_database
from letopis.store.errors import StoreError
from letopis.store.keys import SECRET, KeyRing
from letopis.store.restore import open_backup, settle_keys
from letopis.usecases.credentials.losses import loss_in, lost_database

_LOW_ON_ROOM = 200 << 20
_CLOCKS_MAY_DIFFER = timedelta(minutes=2)
_NAMED = 5
_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


class Finding(NamedTuple):
    subject: Literal["folder", "database", "keys", "chains", "backups", "clock", "address"]
    verdict: Literal["ok", "warning", "failed"]
    text: Phrase


@click.command()
@data_dir_option
@backup_to_option
@lang_option
def doctor(folder: DataFolder, second: Path | None) -> None:
    """Check the folder, keys, chains, backups, clock and address, and say what to do.

    The service may be running or stopped. The exit status is 1 if anything failed.
    """
    notice = next(iter(folder.notices()), None)
    second = second or (Path(notice.backup_to) if notice and notice.backup_to else None)
    folders = [folder.backup_dir, *filter(None, [second])]
    findings = [*_folder(folder), *_record(folder, folders), _address(notice)]
    rows = [
        (say(Phrase(f"doctor.verdict.{each.verdict}")), say(Phrase(f"doctor.subject.{each.subject}")))
        for each in findings
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for finding, (verdict, subject) in zip(findings, rows, strict=True):
        text = say(finding.text).replace("\n", "\n" + " " * (sum(widths) + 4))
        click.echo(
            f"{click.style(verdict.ljust(widths[0]), fg=_COLOURS[finding.verdict])}  {subject:<{widths[1]}}  {text}"
        )
    sys.exit(any(finding.verdict == "failed" for finding in findings))


def _folder(folder: DataFolder) -> Iterator[Finding]:
    if not folder.path.is_dir():
        yield Finding("folder", "warning", Phrase("doctor.no_folder", folder=folder.path))
    elif not os.access(folder.path, os.W_OK):
        yield Finding("folder", "failed", Phrase("doctor.read_only", folder=folder.path))
    elif (free := shutil.disk_usage(folder.path).free) < _LOW_ON_ROOM:
        yield Finding("folder", "warning", Phrase("doctor.little_room", folder=folder.path, megabytes=free >> 20))
    else:
        yield Finding("folder", "ok", Phrase("doctor.room", folder=folder.path, megabytes=free >> 20))


def _record(folder: DataFolder, folders: Sequence[Path]) -> list[Finding]:
    try:
        if is_missing(folder) and folder.has_served():
            raise StoreError(lost_database(folder.secrets, folders))
        with existing_database(folder) as urls:
            return loops.run(_examine(urls.owner, folder, folders))
    except StoreError as error:
        newest = [Phrase("doctor.backup_to_hand", file=saved.path) for saved in fullest_first(backups_in(*folders))[:1]]
        return [Finding("database", "failed", error.detail), *(Finding("backups", "ok", text) for text in newest)]


async def _examine(url: str, folder: DataFolder, folders: Sequence[Path]) -> list[Finding]:
    async with open_database(url) as database:
        async with database.begin(patience=None) as connection:
            if (revision := await connection.run_sync(schema.revision_of)) is None:
                raise StoreError(
                    lost_database(folder.secrets, folders) if folder.has_served() else Phrase("backup.no_data")
                )
            schema.require_known(revision, "database")
            await settle_keys(connection, folder.secrets)
            found = [await _database(connection), await _keys(connection, folder, folders)]
        async with database.connect(patience=None) as connection:
            with progress_bar(Phrase("doctor.checking")) as progress:
                entries, broken = await chains.broken_chains(connection, progress)
            found.append(_chains(entries, broken))
            found += [await _backups(connection, folder, each, entries) for each in folders]
            return [*found, _clock(await chains.last_written(connection))]


async def _database(connection: Connection) -> Finding:
    if names := await schema.unsafe_settings(connection):
        return Finding("database", "warning", Phrase("database.unsafe", names=names))
    if parked := await chains.parked(connection):
        return Finding("database", "warning", Phrase("doctor.parked", streams=parked[:_NAMED]))
    return Finding("database", "ok", Phrase("doctor.durable"))


async def _keys(connection: Connection, folder: DataFolder, folders: Sequence[Path]) -> Finding:
    if loss := await loss_in(connection, folder.secrets, folders):
        return Finding("keys", "failed", loss)
    if not (folder.key_dir / SECRET).exists():
        return Finding("keys", "ok", Phrase("doctor.no_keys_yet"))
    try:
        KeyRing(folder.key_dir).trusted_keys()
    except StoreError as error:
        return Finding("keys", "failed", error.detail)
    readable = folder.key_dir.stat().st_mode & stat.S_IXOTH and (folder.key_dir / SECRET).stat().st_mode & stat.S_IROTH
    if readable and os.name == "posix":
        return Finding("keys", "warning", Phrase("doctor.keys_open", folder=folder.key_dir))
    return Finding("keys", "ok", Phrase("doctor.keys_fit", folder=folder.key_dir))


def _chains(entries: int, broken: dict[UUID, int]) -> Finding:
    if not broken:
        return Finding("chains", "ok", Phrase("doctor.chains_hold", entries=entries))
    places = [Phrase("doctor.place", stream=stream, seq=seq) for stream, seq in broken.items()]
    return Finding("chains", "failed", Phrase("doctor.chains_broken", count=len(places), places=places[:_NAMED]))


async def _backups(connection: Connection, folder: DataFolder, place: Path, entries: int) -> Finding:
    if place != folder.backup_dir and not place.is_dir():
        return Finding("backups", "warning", Phrase("backup.second_away", folder=place))
    held = fullest_first(backups_in(place))
    for unreadable in set(place.glob("*.letopis")) - {saved.path for saved in held}:
        return Finding("backups", "failed", Phrase("doctor.backup_damaged", file=unreadable))
    if not held:
        return Finding("backups", "warning" if entries else "ok", Phrase("doctor.no_backup", folder=place))
    best, made = held[0], f"{held[0].manifest.made:%Y-%m-%d %H:%M}"
    try:
        with open_backup(best.path):
            ahead = await holds_more(connection, folder.secrets, best.path)
    except (StoreError, *DAMAGE):
        return Finding("backups", "failed", Phrase("doctor.backup_damaged", file=best.path))
    if ahead:
        return Finding("backups", "warning", Phrase("doctor.backup_ahead", file=best.path, made=made))
    erased_at = await milestones.last(connection, "erasure")
    if older := [saved.path for saved in held if erased_at and saved.manifest.made < erased_at]:
        return Finding("backups", "warning", Phrase("doctor.backup_unerased", files=older[:_NAMED]))
    since = max(entries - best.manifest.entries, 0)
    # A running service is about to make the next one.
    verdict: Literal["ok", "warning"] = "warning" if since and not folder.notices() else "ok"
    return Finding("backups", verdict, Phrase("doctor.backup_whole", file=best.path, made=made, since=since or None))


def _clock(last_written: datetime | None) -> Finding:
    now = f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}"
    if behind := clock_behind(last_written):
        return Finding("clock", "warning", behind)
    return Finding("clock", "ok", Phrase("doctor.clock", now=now))


def clock_behind(last_written: datetime | None) -> Phrase | None:
    if last_written is None or last_written - datetime.now(UTC) < _CLOCKS_MAY_DIFFER:
        return None
    return Phrase("doctor.clock_behind", minutes=round((last_written - datetime.now(UTC)).total_seconds() / 60))


def _address(notice: Notice | None) -> Finding:
    everywhere = notice is None or notice.host in EVERY_ADDRESS
    hosts = network_addresses() if everywhere or notice is None else [notice.host]
    if not hosts:
        return Finding("address", "warning", Phrase("doctor.no_network"))
    if notice is None:
        return Finding("address", "ok", Phrase("doctor.not_serving", urls=[url_of(host, 8000) for host in hosts]))
    if not everywhere and is_local(notice.host):
        return Finding("address", "warning", Phrase("doctor.local_only", url=notice.url))
    own = urlsplit(notice.url)
    port = own.port or 80
    urls = [notice.public_url] if notice.public_url else [url_of(host, port, own.scheme) for host in hosts]
    return Finding("address", "ok", Phrase("doctor.phones_open", urls=urls, port=port))
