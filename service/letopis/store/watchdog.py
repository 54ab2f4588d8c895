"""Telling a database that is slow from one that has fallen silent, which TCP would take minutes to do."""

import asyncio
import selectors
import socket
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import make_conninfo
from psycopg.pq import PGconn, Ping

_SUSPICION = 1.0
"""Seconds for which a connection may be busy before the server is asked for a sign of life."""
_SILENCE = 2.0
"""Seconds within which a server that is alive answers `SELECT 1`."""

_Connection = psycopg.AsyncConnection[Any]


class Watchdog:
    """Cuts connections that are busy with a server which answers nobody, or that have outlasted their patience."""

    def __init__(self, parameters: Mapping[str, Any]) -> None:
        self._parameters = parameters
        self._deadlines: dict[_Connection, float] = {}
        self._inquiry: asyncio.Task[None] | None = None

    @contextmanager
    def watching(self, connection: _Connection, patience: float | None) -> Iterator[None]:
        if patience is None:
            yield
            return
        alarm = asyncio.get_running_loop().call_later(
            _SUSPICION, self._suspect, connection, time.monotonic() + patience
        )
        try:
            yield
        finally:
            alarm.cancel()
            self._deadlines.pop(connection, None)

    def stop(self) -> None:
        if self._inquiry:
            self._inquiry.cancel()

    def _suspect(self, connection: _Connection, deadline: float) -> None:
        self._deadlines[connection] = deadline
        if self._inquiry is None or self._inquiry.done():
            self._inquiry = asyncio.create_task(self._inquire())

    async def _inquire(self) -> None:
        while self._deadlines:
            servers = {self._server_of(connection) for connection in self._deadlines if not connection.closed}
            # In a thread, so that a busy event loop is not mistaken for a silent server.
            silent = {server for server in servers if await asyncio.to_thread(_is_silent, server)}
            for connection, deadline in self._deadlines.items():
                if not connection.closed and (self._server_of(connection) in silent or time.monotonic() > deadline):
                    _cut(connection)
            await asyncio.sleep(_SUSPICION / 2)

    def _server_of(self, connection: _Connection) -> str:
        """The very host that the connection went to. Of several in the URL, a standby would answer for the primary."""
        info = connection.info
        place = {"host": info.host, "hostaddr": info.hostaddr, "port": info.port, "target_session_attrs": "any"}
        return make_conninfo(**{**self._parameters, **place})


def _is_silent(server: str) -> bool:
    """Asks with a query, since PgBouncer answers a ping by itself. A refusal is a sign of life too."""
    try:
        with closing(psycopg.connect(server)) as probe, selectors.DefaultSelector() as selector:
            selector.register(probe, selectors.EVENT_READ)
            probe.pgconn.send_query(b"SELECT 1")
            return not selector.select(_SILENCE)
    except psycopg.errors.ConnectionTimeout:
        return True
    except psycopg.Error:
        return PGconn.ping(server.encode()) == Ping.NO_RESPONSE


def _cut(connection: _Connection) -> None:
    """Fails the statement in flight. Cancelling it instead would wait on the very server that does not answer."""
    with suppress(OSError, psycopg.Error):
        end = socket.socket(fileno=connection.fileno())
        try:
            end.shutdown(socket.SHUT_RDWR)
        finally:
            end.detach()
