"""Backing up unasked: when a round ends, after an erasure, at intervals, and at the stop, if anything has changed."""

import asyncio
import errno
import logging
import shutil
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from pathlib import Path
from uuid import UUID

from cachetools import LRUCache
from filelock import AsyncFileLock

from letopis.engine.phrases import Phrase
from letopis.record.entries import Broken
from letopis.store import milestones
from letopis.store.backup import Moment, dump, holds_data, moment_of, one_instant
from letopis.store.backup_folder import Saved, adding_to, history_in, prune
from letopis.store.database import Connection, DatabaseAway
from letopis.store.errors import StoreError
from letopis.store.feed import moved_of_kind
from letopis.store.keys import Secrets
from letopis.tournament.state import Tournament
from letopis.usecases.service import Service
from letopis.usecases.settings import BackupSettings
from letopis.usecases.tournaments.log import load

_TICK = 1.0
_RETRY = 20.0
_REST = 10
"""How many times as long as a backup took it rests before the next, unless that follows an erasure."""
_WARNING_FILE = "LETOPIS-README.txt"

logger = logging.getLogger(__name__)


@asynccontextmanager
async def backing_up(service: Service) -> AsyncIterator[None]:
    settings = service.settings.backups
    if settings is None or not settings.minutes:
        yield
        return
    schedule = _Schedule(service, settings)
    running = asyncio.create_task(schedule.run())
    try:
        yield
    finally:
        schedule.stopping.set()
        await running


def secrets_of(service: Service, settings: BackupSettings) -> Secrets:
    service.keys.public_keys()
    return Secrets(service.keys.folder, settings.token_file, service.keys.files)


class _Schedule:
    """Each process has one. They take turns by a lock, and whoever finds the backup made already makes none."""

    def __init__(self, service: Service, settings: BackupSettings) -> None:
        self.stopping = asyncio.Event()
        self._service = service
        self._settings = settings
        self._interval = settings.minutes * 60
        self._due = time.monotonic() + self._interval
        self._rested = self._retry = 0.0
        self._erased_at: datetime | None = None
        self._position: int | None = None
        self._rounds_ended: LRUCache[UUID, int] = LRUCache(maxsize=1000)

    async def run(self) -> None:
        while not self.stopping.is_set():
            try:
                await self._tick()
            except DatabaseAway:
                logger.debug("Backups wait while the database is away")
            except Exception:
                logger.exception("Backups could not follow the log")
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), _TICK)
        await self._save(self._settings.folders)

    async def _tick(self) -> None:
        erased_at = await self._service.store.run(milestones.last, "erasure")
        now = time.monotonic()
        if erased_at != self._erased_at or (now >= self._rested and await self._a_round_has_ended()):
            self._erased_at = erased_at
            await self._save(self._settings.folders)
        elif now >= max(self._due, self._rested):
            await self._save(self._settings.folders, young=self._interval / 2)
        elif now >= self._retry and self._service.backup_faults:
            await self._save([folder for folder in self._settings.folders if folder in self._service.backup_faults])

    async def _a_round_has_ended(self) -> bool:
        feed = self._service.store.feed
        if self._position is None:
            self._position = await feed.sync()
        after, self._position = self._position, feed.position
        moved = await self._service.store.run(moved_of_kind, "tournament", after, feed.position)
        ended = False
        for id in moved:
            with suppress(Broken):
                count = _rounds_ended((await load(self._service, id)).state)
                ended |= count > self._rounds_ended.get(id, 0)
                self._rounds_ended[id] = count
        return ended

    async def _save(self, folders: Sequence[Path], young: float = 0) -> None:
        """Brings the folders up to date. A backup of the last `young` seconds, which another process made, will do."""
        began, source, faults = time.monotonic(), None, self._service.backup_faults
        for folder in folders:
            try:
                async with _turn(self._settings.folder):
                    source = await self._save_in(folder, source, young)
                faults.pop(folder, None)
            except Exception as error:
                if folder not in faults:
                    expected = isinstance(error, OSError | StoreError)
                    logger.warning("No backup could be made in %s. %s", folder, error, exc_info=not expected)
                faults[folder] = fault_of(error)
        now = time.monotonic()
        self._rested, self._retry = now + (now - began) * _REST, now + _RETRY
        if self._settings.folder in folders:
            self._due = now + self._interval

    async def _save_in(self, folder: Path, source: Saved | None, young: float) -> Saved | None:
        """Copies the `source`, which another folder has just got, or else reads the database. Gives the newest."""
        store, secrets = self._service.store, secrets_of(self._service, self._settings)
        await store.feed.sync()
        async with one_instant(store.database) as connection:
            if not await holds_data(connection):
                return None
            moment = (source and source.manifest.moment) or await moment_of(connection, secrets)
            history = await asyncio.to_thread(history_in, folder, moment.origin)
            if not (history and self._will_do(history[0], moment, 0 if source else young)):
                await self._add(connection, folder, source, moment, history[0].size if history else 0)
                history = await asyncio.to_thread(history_in, folder, moment.origin)
                logger.info("Backed up", extra={"file": str(history[0].path), "entries": history[0].manifest.entries})
            await prune(connection, secrets, history, moment)
        return history[0]

    def _will_do(self, newest: Saved, moment: Moment, young: float) -> bool:
        age = (self._service.now() - newest.manifest.made).total_seconds()
        return newest.manifest.moment == moment or (0 <= age < young and not newest.predates(moment.erased_at))

    async def _add(self, connection: Connection, folder: Path, source: Saved | None, moment: Moment, size: int) -> None:
        async with adding_to(folder, size) as file:
            if source is None:
                await dump(connection, secrets_of(self._service, self._settings), file, moment=moment)
            else:
                with source.path.open("rb") as original:
                    await asyncio.to_thread(shutil.copyfileobj, original, file)
        if folder != self._settings.folder:
            warning = Phrase("backup.keys_inside")
            text = f"{warning.worded('en')}\n\n{warning.worded('ru')}\n"
            await asyncio.to_thread((folder / _WARNING_FILE).write_text, text, encoding="utf-8-sig")


def fault_of(error: Exception) -> Phrase:
    match error:
        case DatabaseAway():
            return Phrase("request.database_away")
        case StoreError():
            return error.detail
        case FileNotFoundError():
            return Phrase("backup.folder_away")
        case OSError(errno=errno.ENOSPC):
            return Phrase("backup.no_room")
    return Phrase("backup.failed", reason=getattr(error, "strerror", None) or type(error).__name__)


def _rounds_ended(tournament: Tournament) -> int:
    """A round has ended when every table has a result, or when the event has gone on without waiting for that."""
    if not tournament.rounds:
        return 0
    whole = all(table.result for table in tournament.rounds[-1].tables.values())
    return len(tournament.rounds) - (not whole) + (tournament.status == "finished")


def _turn(folder: Path) -> AsyncFileLock:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return AsyncFileLock(folder / ".lock", mode=0o600, run_in_executor=False)
