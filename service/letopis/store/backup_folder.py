"""A folder of backups: what it holds, and which of the automatic ones it keeps."""

import asyncio
import errno
import os
import re
import shutil
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from letopis.store.backup import DAMAGE, Manifest, Moment, holds_more, manifest_of
from letopis.store.database import Connection
from letopis.store.files import DRAFT, finish, replacing
from letopis.store.keys import Secrets

LATEST_KEPT = 10
DAYS_KEPT = 10
"""Besides the latest backups, the last of each of this many earlier days is kept."""

_AUTOMATIC = re.compile(r"auto-(\d+)-[\d-]+Z\.letopis")
_ROOM_LEFT = 32 << 20


@dataclass(frozen=True)
class Saved:
    """A file whose manifest can be read."""

    path: Path
    manifest: Manifest
    size: int

    def predates(self, erasure: datetime | None) -> bool:
        own = self.manifest.moment.erased_at if self.manifest.moment else None
        return erasure is not None and (own is None or own < erasure)


def backups_in(*folders: Path) -> list[Saved]:
    """Automatic or not, in no order."""
    found = []
    for path in (path for folder in folders for path in folder.glob("*.letopis")):
        with suppress(OSError, *DAMAGE):
            if path.is_file():
                with ZipFile(path) as archive:
                    found.append(Saved(path, manifest_of(archive), path.stat().st_size))
    return found


def fullest_first(backups: Iterable[Saved]) -> list[Saved]:
    return sorted(backups, key=lambda saved: (saved.manifest.entries, saved.manifest.made), reverse=True)


def history_in(folder: Path, origin: str | None) -> list[Saved]:
    """The automatic backups of one database, newest first. They are numbered, since a clock can be put back."""
    ours = (
        saved
        for saved in backups_in(folder)
        if _number(saved.path) and saved.manifest.moment and saved.manifest.moment.origin in (None, origin)
    )
    return sorted(ours, key=lambda saved: _number(saved.path), reverse=True)


@asynccontextmanager
async def adding_to(folder: Path, expected: int) -> AsyncIterator[IO[bytes]]:
    """The next automatic backup, of about `expected` bytes. The caller is the only one who adds to the folder."""
    for left_by_a_kill in folder.glob(f"{DRAFT}auto-*"):
        left_by_a_kill.unlink(missing_ok=True)
    # The database may share the disk, and needs the last of it more.
    if shutil.disk_usage(folder).free < expected + _ROOM_LEFT:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    number = max(map(_number, folder.glob("auto-*")), default=0) + 1
    with replacing(folder / f"auto-{number:06}-{datetime.now(UTC):%Y-%m-%d-%H%M}Z.letopis") as file:
        yield file
        await asyncio.to_thread(finish, file)


async def prune(connection: Connection, secrets: Secrets, history: Sequence[Saved], moment: Moment) -> None:
    """Thins a history whose newest is of this `moment`. Only an erasure removes a backup that holds more."""
    by_day = {saved.manifest.made.date(): saved for saved in reversed(history[LATEST_KEPT:])}
    kept = [*history[:LATEST_KEPT], *[saved for saved in history if saved in by_day.values()][:DAYS_KEPT]]
    for saved in history[1:]:
        with suppress(*DAMAGE):
            if saved.predates(moment.erased_at) or not (
                saved in kept or await holds_more(connection, secrets, saved.path)
            ):
                await asyncio.to_thread(saved.path.unlink, missing_ok=True)


def _number(path: Path) -> int:
    named = _AUTOMATIC.fullmatch(path.name)
    return int(named[1]) if named else 0
