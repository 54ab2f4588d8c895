"""An HTTP client that costs little, because it shares its cores with what it measures."""

import asyncio
import re
import time
from collections.abc import Generator, Iterable
from urllib.parse import urlsplit

from uvicorn.loops.auto import auto_loop_factory

Script = Generator[tuple[bytes, int], bytes, None]
"""What one connection does. It yields a request with the status that it expects, and is sent the answer's body."""

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)")
_PATIENCE = 300


def get(path: str, token: str | None) -> bytes:
    authorization = f"Authorization: Bearer {token}\r\n" if token else ""
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{authorization}\r\n".encode()


def post(path: str, token: str, key: object, body: bytes, *, brief: bool = False) -> bytes:
    prefer = "Prefer: return=minimal\r\n" if brief else ""
    head = (
        f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\nIdempotency-Key: {key}\r\n"
        f"{prefer}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


def asking(requests: Iterable[bytes]) -> Script:
    """Sends each request in turn, and expects 200."""
    for request in requests:
        yield request, 200


def run(url: str, scripts: Iterable[Script], timing: bytes = b"") -> list[float]:
    """Runs each script to its end on a connection of its own, all at once.

    Gives the delay in seconds of every request that holds the bytes `timing`.
    """
    address, delays = urlsplit(url), []

    async def converse(script: Script) -> None:
        loop = asyncio.get_running_loop()
        connection = _Connection(script, timing, delays, loop.create_future())
        transport, _ = await loop.create_connection(lambda: connection, address.hostname, address.port)
        try:
            await asyncio.wait_for(connection.ended, _PATIENCE)
        finally:
            transport.close()

    async def converse_all() -> None:
        await asyncio.gather(*map(converse, scripts))

    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(converse_all())
    return delays


class _Connection(asyncio.Protocol):
    def __init__(self, script: Script, timing: bytes, delays: list[float], ended: asyncio.Future[None]) -> None:
        self.ended = ended
        self._script = script
        self._timing = timing
        self._delays = delays
        self._received = b""

    def connection_made(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self._ask(None)

    def connection_lost(self, error: Exception | None) -> None:
        if not self.ended.done():
            self.ended.set_exception(error or ConnectionError("the server closed the connection"))

    def data_received(self, data: bytes) -> None:
        self._received += data
        head, blank_line, body = self._received.partition(b"\r\n\r\n")
        if not blank_line or len(body) < int(_LENGTH.search(head)[1]):
            return
        if self._timed:
            self._delays.append(time.perf_counter() - self._asked)
        self._received = b""
        if int(head[9:12]) != self._status:
            raise AssertionError(f"expected {self._status}, but got {head[9:12].decode()}: {body[:500].decode()}")
        self._ask(body)

    def _ask(self, answer: bytes | None) -> None:
        try:
            request, self._status = self._script.send(answer)
        except StopIteration:
            self.ended.set_result(None)
        else:
            self._timed, self._asked = self._timing in request, time.perf_counter()
            self._transport.write(request)
