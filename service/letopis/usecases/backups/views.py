"""How the backups stand, and a fresh one to take away."""

import asyncio
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from typing import IO

from msgspec import Struct

from letopis.engine.phrases import Phrase
from letopis.store.backup import CHUNK, dump, one_instant, origin_of
from letopis.store.backup_folder import history_in
from letopis.store.database import DatabaseAway
from letopis.store.errors import StoreError
from letopis.usecases.access import Caller, require_organiser
from letopis.usecases.backups.automatic import fault_of, secrets_of
from letopis.usecases.errors import Forbidden, Unavailable
from letopis.usecases.service import Service


class BackupFolder(Struct, frozen=True):
    """A folder in which the service keeps its automatic backups."""

    path: str | None
    """Where it is on the server. Only the admin is told."""
    count: int
    """How many it holds."""
    last_made_at: datetime | None
    """When the newest was made."""
    fault: str | None
    """Why the last try failed; null if it did not. The service keeps trying."""


class Backups(Struct, frozen=True):
    """The automatic backups."""

    minutes: float
    """How often one is made while anything changes. 0 if they are turned off."""
    folders: list[BackupFolder]
    """The data folder's own, and then the second folder if there is one."""


async def status(service: Service, caller: Caller) -> Backups:
    owner, settings = require_organiser(caller).role == "admin", service.settings.backups
    if settings is None:
        return Backups(0, [])
    origin = await service.store.run(origin_of)

    def shown(folder: Path) -> BackupFolder:
        history, fault = history_in(folder, origin), service.backup_faults.get(folder)
        if folder != settings.folder and not folder.is_dir():
            fault = Phrase("backup.folder_away")
        return BackupFolder(
            str(folder) if owner else None,
            len(history),
            history[0].manifest.made if history else None,
            fault.worded(caller.language) if fault else None,
        )

    return Backups(settings.minutes, [await asyncio.to_thread(shown, folder) for folder in settings.folders])


async def fresh_backup(service: Service, caller: Caller) -> AsyncIterator[bytes]:
    """It is made whole before any of it is sent, so a slow reader keeps no connection to the database."""
    if caller.signed_in.role != "admin":
        raise Forbidden(Phrase("backup.admin_only"))
    settings = service.settings.backups
    if settings is None:
        raise Unavailable(Phrase("backup.folder_away"))
    with ExitStack() as unless_made:
        try:
            file = unless_made.enter_context(tempfile.TemporaryFile())
            async with service.lock(fresh_backup), one_instant(service.store.database) as connection:
                await dump(connection, secrets_of(service, settings), file)
        except DatabaseAway:
            raise
        except (OSError, StoreError) as error:
            raise Unavailable(fault_of(error)) from error
        unless_made.pop_all()
    return _read_out(file)


async def _read_out(file: IO[bytes]) -> AsyncIterator[bytes]:
    with file:
        file.seek(0)
        while chunk := await asyncio.to_thread(file.read, CHUNK):
            yield chunk
