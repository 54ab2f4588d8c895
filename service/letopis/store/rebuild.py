"""Deriving every projection anew from the log. A long log's streams are shared out among processes."""

import asyncio
import gc
import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from psycopg.sql import SQL, Identifier
from sqlalchemy import select, text, update

from letopis.store import loops
from letopis.store.database import Connection, driver_of, open_database
from letopis.store.feed import Share, number_arrivals, read_share
from letopis.store.projections import BATCH_SIZE, Projector, advance, project_all
from letopis.store.tables import checkpoints, parked_streams

Progress = Callable[[int, int], None]

_ENTRIES_A_PROCESS = 50_000
"""With fewer, starting another would take longer than it saves."""
_MOST_PROCESSES = 4
_CHUNK = 1 << 18


async def rebuild(
    url: str, projectors: Sequence[Projector], progress: Progress, processes: int | None = None
) -> dict[UUID, str]:
    """Gives the streams that had to be parked, with their errors.

    The new rows grow in temporary tables that shadow the real ones by name, and replace them in one commit, so a
    running service goes on reading and projecting meanwhile, and an interrupted rebuild changes nothing.
    """
    async with open_database(url) as database:
        async with database.connect() as connection:
            end = await number_arrivals(connection)
        processes = processes or max(1, min(os.cpu_count() or 1, _MOST_PROCESSES, end // _ENTRIES_A_PROCESS))
        own, *others = (Share(number, processes) for number in range(processes))
        async with database.begin(patience=None) as connection:
            schema = await connection.scalar(text("SELECT quote_ident(current_schema())"))
            await _shadow(connection, projectors)
            with _helpers(url, projectors, end, others) as helpers:
                await _replay(connection, projectors, end, own, progress)
                for share, (helper, folder) in zip(others, helpers, strict=True):
                    await asyncio.to_thread(helper.join)
                    if helper.exitcode == 0:
                        await _copy_in(connection, projectors, folder)
                    else:
                        await _replay(connection, projectors, end, share, progress)

            # A running service takes up from these checkpoints, with whatever was appended meanwhile.
            moved = await advance(connection, projectors, end)
            await connection.execute(update(checkpoints).where(checkpoints.c.projector.in_(moved)), {"position": end})
            for name in _tables(projectors):
                await connection.execute(text(f'DELETE FROM {schema}."{name}"'))
                await connection.execute(text(f'INSERT INTO {schema}."{name}" SELECT * FROM pg_temp."{name}"'))
            return {row.stream: row.error for row in await connection.execute(select(parked_streams))}


def _tables(projectors: Sequence[Projector]) -> list[str]:
    return [table.name for projector in projectors for table in projector.tables] + [parked_streams.name]


async def _shadow(connection: Connection, projectors: Sequence[Projector]) -> None:
    for name in _tables(projectors):
        await connection.execute(text(f'CREATE TEMP TABLE "{name}" (LIKE "{name}" INCLUDING ALL) ON COMMIT DROP'))


async def _replay(
    connection: Connection, projectors: Sequence[Projector], end: int, share: Share, progress: Progress
) -> None:
    step = BATCH_SIZE * share.of
    for after in range(0, end, step):
        until = min(after + step, end)
        await project_all(connection, projectors, await read_share(connection, after, until, share), {})
        progress(until, end)


@contextmanager
def _helpers(
    url: str, projectors: Sequence[Projector], end: int, shares: Sequence[Share]
) -> Iterator[list[tuple[BaseProcess, Path]]]:
    """A process for each share, with the folder in which it leaves its rows."""
    started: list[tuple[BaseProcess, Path]] = []
    with TemporaryDirectory(prefix="letopis-rebuild-") if shares else nullcontext("") as scratch:
        try:
            for share in shares:
                folder = Path(scratch, str(share.number))
                folder.mkdir()
                work = partial(_help, url, projectors, end, share, folder)
                helper = multiprocessing.get_context("spawn").Process(target=work, daemon=True)
                helper.start()
                started.append((helper, folder))
            yield started
        finally:
            for each, _ in started:
                each.kill()
                each.join()


def _help(url: str, projectors: Sequence[Projector], end: int, share: Share, folder: Path) -> None:
    """Fails in silence. The first process then does this share itself, and tells of any fault that it meets."""

    def stop_if_orphaned(_done: int, _total: int) -> None:
        if not (parent := multiprocessing.parent_process()) or not parent.is_alive():
            raise InterruptedError

    async def work() -> None:
        async with open_database(url) as database, database.begin(patience=None) as connection:
            await _shadow(connection, projectors)
            await _replay(connection, projectors, end, share, stop_if_orphaned)
            await _copy_out(connection, projectors, folder)

    gc.freeze()
    try:
        loops.run(work())
    except (Exception, KeyboardInterrupt):
        raise SystemExit(1) from None


async def _copy_out(connection: Connection, projectors: Sequence[Projector], folder: Path) -> None:
    cursor = (await driver_of(connection)).cursor()
    for name in _tables(projectors):
        with (folder / name).open("wb") as file:
            async with cursor.copy(SQL("COPY pg_temp.{} TO STDOUT").format(Identifier(name))) as rows:
                async for row in rows:
                    file.write(row)


async def _copy_in(connection: Connection, projectors: Sequence[Projector], folder: Path) -> None:
    cursor = (await driver_of(connection)).cursor()
    for name in _tables(projectors):
        with (folder / name).open("rb") as file:
            async with cursor.copy(SQL("COPY pg_temp.{} FROM STDIN").format(Identifier(name))) as rows:
                while chunk := file.read(_CHUNK):
                    await rows.write(chunk)
