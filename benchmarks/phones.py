"""The requests that the pages make, from a client that costs little, since it shares its cores with the service."""

import asyncio
import gzip
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable
from itertools import count
from typing import Any
from urllib.parse import urlsplit

import msgspec

from benchmarks.games import Step

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)")
_ETAG = re.compile(rb"\r\netag: ([^\r]+)")
_EVENT = re.compile(rb"^id: (\d+)$", re.MULTILINE)
_keys = count()

Redraw = Callable[[], Awaitable[object]]


class Tally:
    """What all the phones saw: statuses, and the seconds that each kind of request took."""

    def __init__(self) -> None:
        self.statuses: Counter[int] = Counter()
        self.delays: defaultdict[str, list[float]] = defaultdict(list)


class Phone:
    """A browser: it keeps its connections, asks for compression, and revalidates what it holds."""

    def __init__(self, url: str, tally: Tally, token: str | None = None) -> None:
        self.heard = self.drawn = 0
        """The last entry that its stream told of, and the last that it has since read the news of."""
        self.bytes_read = 0
        self._address, self._tally = urlsplit(url), tally
        self._headers = f"Host: letopis\r\nAccept-Encoding: gzip\r\nAccept-Language: {random.choice(['en', 'ru'])}\r\n"
        self._headers += f"Authorization: Bearer {token}\r\n" if token else ""
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._held: dict[str, tuple[str, bytes]] = {}

    async def get(self, path: str) -> bytes:
        tag, held = self._held.get(path, (None, b""))
        head, body = await self._ask(f"GET {path}", f"If-None-Match: {tag}\r\n" if tag else "", b"", "read")
        if head[9:12] == b"200" and (new := _ETAG.search(head)):
            self._held[path] = new[1].decode(), body
        return held if head[9:12] == b"304" else body

    async def get_all(self, *paths: str) -> list[bytes]:
        return await asyncio.gather(*map(self.get, paths))

    async def post(self, path: str, body: bytes, kind: str) -> None:
        headers = f"Idempotency-Key: {next(_keys)}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        await self._ask(f"POST {path}", headers, body, kind)

    async def follow(self, stream: str, after: int, redraw: Redraw) -> None:
        """Draws the page, and then as `core/live.js` does: one `redraw` at a time, and another if news has come."""
        news = asyncio.Event()

        async def listen() -> None:
            rest = b""
            while data := await reader.read(1 << 20):
                self.bytes_read += len(data)
                lines, _, rest = (rest + data).rpartition(b"\n")
                if ids := _EVENT.findall(lines):
                    self.heard = int(ids[-1])
                    news.set()
            raise ConnectionError(f"{stream} was closed")

        await redraw()
        reader, writer = await asyncio.open_connection(self._address.hostname, self._address.port)
        writer.write(f"GET {stream} HTTP/1.1\r\n{self._headers}Last-Event-ID: {after}\r\n\r\n".encode())
        try:
            self._tally.statuses[int((await reader.readuntil(b"\r\n\r\n"))[9:12])] += 1
            self.drawn = after
            async with asyncio.TaskGroup() as group:
                group.create_task(listen())
                while await news.wait():
                    news.clear()
                    heard = self.heard
                    await redraw()
                    self.drawn = heard
        finally:
            for each in (writer, *(idle for _, idle in self._idle)):
                each.close()

    async def _ask(self, line: str, headers: str, body: bytes, kind: str) -> tuple[bytes, bytes]:
        began = time.perf_counter()
        while True:
            is_reused = bool(self._idle)
            opened = self._idle.pop() if is_reused else None
            reader, writer = opened or await asyncio.open_connection(self._address.hostname, self._address.port)
            try:
                if not reader.at_eof():
                    writer.write(f"{line} HTTP/1.1\r\n{self._headers}{headers}\r\n".encode() + body)
                head = await reader.readuntil(b"\r\n\r\n")
                break
            except (asyncio.IncompleteReadError, ConnectionError):
                # The service closes a connection that has been idle for long.
                writer.close()
                if not is_reused:
                    raise
        answer = await reader.readexactly(int(length[1])) if (length := _LENGTH.search(head)) else b""
        self._idle.append((reader, writer))
        self.bytes_read += len(head) + len(answer)
        self._tally.statuses[int(head[9:12])] += 1
        self._tally.delays[kind].append(time.perf_counter() - began)
        return head, answer


async def onlooker(phone: Phone, path: str, seq: int, query: str = "?limit=50") -> None:
    """The tournament's page, or with no `query` the projector."""
    await phone.follow(f"{path}/stream?brief=true", seq, lambda: phone.get(f"{path}/overview{query}"))


async def first_onlooker(phone: Phone, path: str, seq: int) -> None:
    """The tournament's page as the first release had it."""

    async def redraw() -> None:
        await phone.get(path)
        await phone.get_all(f"{path}/standings", f"{path}/rounds?limit=1000")

    await phone.follow(f"{path}/stream", seq, redraw)


async def desk(phone: Phone, path: str, seq: int) -> None:
    async def redraw() -> None:
        await phone.get(path)
        await phone.get_all(f"{path}/standings", f"{path}/rounds?limit=1000")
        await phone.get_all(f"{path}/players?limit=1000", f"{path}/penalties?limit=1000")
        await phone.get_all(*(f"{path}/{part}" for part in ("clock", "sign-ups", "lists?limit=1000")))

    await phone.follow(f"{path}/stream?brief=true", seq, redraw)


async def polling(phone: Phone, path: str, seconds: float) -> None:
    await asyncio.gather(phone.get(path), asyncio.sleep(random.uniform(0, seconds)))
    while True:
        await asyncio.gather(phone.get(path), asyncio.sleep(seconds))


class TablePage:
    """A phone at a table. With its board open, it fetches the picture after each move."""

    def __init__(self, phone: Phone, game: str, seq: int, shows_board: bool) -> None:
        self._phone, self._path, self._seq, self._shows_board = phone, f"/v1/games/{game}", seq, shows_board
        self._turn = asyncio.Lock()

    async def follow(self) -> None:
        await asyncio.gather(
            self._phone.follow(f"{self._path}/stream?brief=true", self._seq, self._hear),
            polling(self._phone, f"{self._path}/table", 10),
        )

    async def play(self, steps: Iterable[Step], seconds: float, is_over: Callable[[], bool]) -> None:
        """`seconds` pass between two actions, on average."""
        await asyncio.sleep(random.uniform(0, seconds))
        for step in steps:
            if is_over():
                return
            async with self._turn:
                await self._phone.post(f"{self._path}/actions", step.body, "action")
                await self._read()
            await asyncio.sleep(random.uniform(0.5, 1.5) * seconds)

    async def _hear(self) -> None:
        async with self._turn:
            if self._phone.heard > self._seq or not self._phone.drawn:
                await self._read()

    async def _read(self) -> None:
        view, _ = await self._phone.get_all(self._path, f"{self._path}/log?after={self._seq}&limit=1000")
        self._seq = _decoded(view).get("seq", self._seq)
        if self._shows_board:
            await self._phone.get(f"{self._path}/board.svg?captions=false&framing=table")


def _decoded(body: bytes) -> dict[str, Any]:
    return msgspec.json.decode(body if body.startswith(b"{") else gzip.decompress(body))
