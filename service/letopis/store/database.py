"""Connections to PostgreSQL, and the one exception that says it cannot be reached."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeVar

import psycopg
from msgspec import Struct
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import ColumnElement, Executable, Pool, Row, Table, exc, select
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from letopis.engine.phrases import Phrase
from letopis.store.errors import StoreError
from letopis.store.watchdog import Watchdog

S = TypeVar("S", bound=Struct)
Connection = AsyncConnection
AnyRow = Row[*tuple[Any, ...]]
Rows = Sequence[AnyRow]
Sql = Executable
"""A statement that is yet to run. A use case may hand it to `Log.append`, to commit together with entries."""
Fetch = Callable[..., Awaitable[Sequence[Any]]]
"""Takes a statement's parameters, and gives its rows."""

PATIENCE = 30.0
"""Seconds for which ordinary work may hold a connection to a server that is alive."""

_DEFAULTS = {
    "application_name": "letopis",
    "connect_timeout": 2,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
}
# What the driver and the queries take for granted, and a server, a role or libpq's variables may have set otherwise.
_ASSUMED = """
    SELECT set_config(name, value, false) FROM (VALUES
        ('DateStyle', 'ISO, MDY'), ('IntervalStyle', 'postgres'), ('standard_conforming_strings', 'on'),
        ('default_transaction_isolation', 'read committed')
    ) AS assumed (name, value) WHERE current_setting(name) <> value
"""


class DatabaseAway(StoreError):
    """PostgreSQL is down, unreachable, overloaded or out of disk. A write that met this may yet have committed."""


class Database:
    """A pool of connections that needs no session state, so that it can sit behind PgBouncer."""

    def __init__(self, url: str) -> None:
        self._parameters = {**_DEFAULTS, **connection_parameters(url), "client_encoding": "utf8"}
        self._watchdog = Watchdog(self._parameters)
        self._turned_away = False
        self._spares: list[tuple[Connection, Pool]] = []
        self._waiting = 0
        self._engine = create_async_engine(
            "postgresql+psycopg://",
            async_creator=self._open,
            isolation_level="AUTOCOMMIT",
            pool_size=10,
            max_overflow=0,
            pool_timeout=3,
            pool_use_lifo=True,
            hide_parameters=True,
        )

    @asynccontextmanager
    async def connect(self, patience: float | None = PATIENCE) -> AsyncIterator[Connection]:
        """A connection on which each statement commits by itself. With `patience` None it is never given up on."""
        try:
            connection, pool = await self._borrow()
            spared = False
            try:
                with self._watchdog.watching(await driver_of(connection), patience):
                    yield connection
                spared = self._spare(connection, pool)
            finally:
                if not spared:
                    await asyncio.shield(connection.close())
        except (exc.OperationalError, exc.TimeoutError, psycopg.OperationalError) as error:
            raise DatabaseAway(_reason(error)) from error
        except exc.DBAPIError as error:
            # A primary that was demoted still answers, but takes no writes: look for the new one.
            if error.connection_invalidated or isinstance(error.orig, psycopg.errors.ReadOnlySqlTransaction):
                await self._engine.dispose()
                raise DatabaseAway(_reason(error)) from error
            raise

    @asynccontextmanager
    async def begin(
        self, patience: float | None = PATIENCE, isolation: str = "READ COMMITTED"
    ) -> AsyncIterator[Connection]:
        """A transaction, which commits unless the block raises."""
        async with self.connect(patience) as connection:
            await connection.execution_options(isolation_level=isolation)
            async with connection.begin():
                yield connection

    async def notifications(self, channel: str) -> AsyncIterator[str]:
        """The payloads sent to a channel, heard on a connection outside the pool. Behind a pooler none ever comes."""
        try:
            async with await self._open() as connection:
                if await _is_direct(connection):
                    await connection.execute(f"LISTEN {channel}")
                    async for notification in connection.notifies():
                        yield notification.payload
        except psycopg.Error as error:
            raise DatabaseAway(_reason(error)) from error
        await asyncio.Event().wait()

    async def ping(self) -> None:
        """Raises `DatabaseAway` unless the database answers, and takes connections: the pool's may outlive that."""
        async with self.connect(patience=2) as connection:
            await connection.execute(select(1))
            if self._turned_away:
                await (await self._open()).close()

    async def close(self) -> None:
        self._watchdog.stop()
        while self._spares:
            await self._spares.pop()[0].close()
        await self._engine.dispose()

    async def _borrow(self) -> tuple[Connection, Pool]:
        while self._spares:
            connection, pool = self._spares.pop()
            if pool is self._engine.pool:
                return connection, pool
            # Its pool has been given up since, because the server went away.
            await connection.invalidate()
            await connection.close()
        self._waiting += 1
        try:
            pool = self._engine.pool
            return await self._engine.connect(), pool
        finally:
            self._waiting -= 1

    def _spare(self, connection: Connection, pool: Pool) -> bool:
        """Keeps at hand a connection that needs no reset: the way through the pool costs as much as a statement."""
        inner = connection.sync_connection
        if self._waiting or not inner or inner.invalidated or inner.in_transaction() or inner.get_execution_options():
            return False
        self._spares.append((connection, pool))
        return True

    async def _open(self) -> psycopg.AsyncConnection[Any]:
        try:
            connection = await psycopg.AsyncConnection.connect(
                autocommit=True, prepare_threshold=None, **self._parameters
            )
        except psycopg.OperationalError:
            self._turned_away = True
            raise
        self._turned_away = False
        try:
            with self._watchdog.watching(connection, PATIENCE):
                await connection.execute(_ASSUMED)
                if await _is_direct(connection):
                    # Only what is `prepared`: a plan that is kept may not suit other values, or tables that have grown.
                    connection.prepare_threshold = sys.maxsize
        except BaseException:
            await connection.close()
            raise
        return connection


async def _is_direct(connection: psycopg.AsyncConnection[Any]) -> bool:
    """Whether it has a session of its own. A pooler makes up the process id that it tells its clients."""
    [(process,)] = await (await connection.execute("SELECT pg_backend_pid()")).fetchall()
    return bool(process == connection.info.backend_pid)


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Database]:
    database = Database(url)
    try:
        yield database
    finally:
        await database.close()


async def driver_of(connection: Connection) -> psycopg.AsyncConnection[Any]:
    """The psycopg connection beneath, for what SQLAlchemy does not offer."""
    inner = connection.sync_connection
    # Only a connection that has to be made anew needs the costly hop through a greenlet.
    lent = inner.connection if inner and not inner.invalidated else await connection.get_raw_connection()
    driver = lent.driver_connection
    assert isinstance(driver, psycopg.AsyncConnection)
    return driver


async def fetch(connection: Connection, statement: str, *parameters: object) -> Sequence[Any]:
    """The rows of a statement whose parameters are `$1`, `$2` and so on. It fails as `connection.execute` does.

    This is for the statements that every action pays for: going straight to the driver takes a third of the time.
    """
    return await _fetch(connection, psycopg.AsyncRawCursor(await driver_of(connection)), statement, False, *parameters)


async def prepared(connection: Connection, statement: str) -> Fetch:
    """Like `fetch`, for a statement that is run again and again. Behind a pooler the server still parses each."""
    return partial(_fetch, connection, psycopg.AsyncRawCursor(await driver_of(connection)), statement, True)


async def _fetch(
    connection: Connection, cursor: psycopg.AsyncRawCursor[Any], statement: str, prepare: bool, *parameters: object
) -> Sequence[Any]:
    try:
        await cursor.execute(statement, parameters, prepare=prepare, binary=True)
        return await cursor.fetchall()
    except psycopg.Error as error:
        if cursor.connection.closed:
            # The pool's other connections have most likely gone the same way.
            await connection.invalidate()
            await connection.engine.dispose()
        raise exc.DBAPIError.instance(statement, None, error, psycopg.Error) from error
    except asyncio.CancelledError:
        await connection.invalidate()
        raise


async def rows_of(connection: Connection, query: Sql) -> Rows:
    return (await connection.execute(query)).all()


def from_row(kind: type[S], row: AnyRow, **others: object) -> S:
    """A struct whose fields are the row's columns of the same names, apart from the `others`."""
    return kind(**{name: getattr(row, name) for name in kind.__struct_fields__ if name not in others}, **others)


def matching(table: Table, **values: object) -> list[ColumnElement[bool]]:
    """The conditions that columns have these values. None stands for any value."""
    return [table.c[name] == value for name, value in values.items() if value is not None]


def connection_parameters(url: str) -> dict[str, Any]:
    """Reads whatever libpq reads, and SQLAlchemy's `postgresql+driver://` too."""
    scheme, separator, rest = url.partition("://")
    try:
        return conninfo_to_dict(scheme.partition("+")[0] + separator + rest if separator else url)
    except psycopg.ProgrammingError:
        # libpq's own message would repeat the password.
        raise StoreError(Phrase("database.bad_url")) from None


def _reason(error: Exception) -> Phrase:
    if isinstance(error, exc.TimeoutError):
        return Phrase("database.busy")
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    return Phrase("database.away", reason=str(cause).partition("\n")[0])
