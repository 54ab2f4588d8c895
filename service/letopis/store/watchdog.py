"""Telling a database that is slow from one that has fallen silent, which TCP would take minutes to do."""

import asyncio
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.pq import PGconn, Ping

_SUSPICION = 1.0
"""Seconds for which a connection may be busy before the server is asked for a sign of life."""

_Connection = psycopg.AsyncConnection[Any]


class Watchdog:
    """Cuts connections that are busy with a server which answers nobody, or that have outlasted their patience."""

    def __init__(self, conninfo: str) -> None:
        self._conninfo = conninfo.encode()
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
            # In a thread, so that a busy event loop is not mistaken for a silent server.
            silent = await asyncio.to_thread(PGconn.ping, self._conninfo) == Ping.NO_RESPONSE
            for connection, deadline in self._deadlines.items():
                if silent or time.monotonic() > deadline:
                    _cut(connection)
            await asyncio.sleep(_SUSPICION / 2)


def _cut(connection: _Connection) -> None:
    """Fails the statement in flight. Cancelling it instead would wait on the very server that does not answer."""
    with suppress(OSError, psycopg.Error):
        end = socket.socket(fileno=connection.fileno())
        try:
            end.shutdown(socket.SHUT_RDWR)
        finally:
            end.detach()
