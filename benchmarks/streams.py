"""How soon a new entry reaches 1,000 open streams of one process.

A delay runs from just before the action is posted until a listener has read the whole event, so it includes the
referee, the commit, and this client's own time for a thousand sockets.
"""

import asyncio
import re
import time
from collections import defaultdict
from urllib.parse import urlsplit

import httpx

from benchmarks.figures import Figure, under
from benchmarks.games import SETUP, long_game
from benchmarks.rig import Rig
from letopis.cli.worker import allow_many_sockets

TARGET_MILLISECONDS = 250
EVENT_ID = re.compile(rb"^id: (\d+)$", re.MULTILINE)


class Listener(asyncio.Protocol):
    """Notes when each event ends. It parses no more than that, so as to leave the processor to the service."""

    def __init__(self, request: bytes, arrivals: asyncio.Queue) -> None:
        self._request = request
        self._arrivals = arrivals
        self._rest = b""

    def connection_made(self, transport: asyncio.Transport) -> None:
        transport.write(self._request)

    def data_received(self, data: bytes) -> None:
        *blocks, self._rest = (self._rest + data).split(b"\n\n")
        for block in blocks:
            if event_id := EVENT_ID.search(block):
                self._arrivals.put_nowait((int(event_id[1]), time.perf_counter()))


async def delays(url: str, token: str, streams: int, games: int, entries: int) -> list[float]:
    """Posts to every game at once, `entries` times, and gives each listener's delay for each entry."""
    address, loop = urlsplit(url), asyncio.get_running_loop()
    async with httpx.AsyncClient(base_url=url, headers={"Authorization": f"Bearer {token}"}, trust_env=False) as admin:
        opened = [(await admin.post("/v1/games", content=SETUP)).json() for _ in range(games)]
        arrivals, crowd, transports = defaultdict(asyncio.Queue), streams // games, []
        for game in opened * crowd:
            request = f"GET /v1/games/{game['id']}/stream HTTP/1.1\r\nHost: letopis\r\n"
            request += f"Authorization: Bearer {game['tokens']['red']}\r\n\r\n"
            listener = Listener(request.encode(), arrivals[game["id"]])
            transport, _ = await loop.create_connection(lambda made=listener: made, address.hostname, address.port)
            transports.append(transport)
            await _heard(arrivals[game["id"]], 1, 1)

        async def post(game: str, seq: int, action: bytes) -> list[float]:
            began = time.perf_counter()
            await admin.post(f"/v1/games/{game}/actions", content=action)
            return [at - began for at in await _heard(arrivals[game], seq, crowd)]

        found = []
        for seq, step in enumerate(long_game(entries), 2):
            for some in await asyncio.gather(*(post(game["id"], seq, step.body) for game in opened)):
                found += some
        for transport in transports:
            transport.close()
    return found


async def _heard(arrivals: asyncio.Queue, seq: int, listeners: int) -> list[float]:
    async with asyncio.timeout(60):
        heard = [await arrivals.get() for _ in range(listeners)]
    assert {each for each, _ in heard} == {seq}, f"expected entry {seq} once on every stream"
    return [at for _, at in heard]


def fan_out(rig: Rig, streams: int = 1000, entries: int = 50) -> list[Figure]:
    allow_many_sockets()
    figures = []
    with rig.service() as server:
        for games, spread in ((1, "one game"), (10, "ten games that move at once")):
            found = sorted(asyncio.run(delays(server.url, server.admin_token, streams, games, entries)))
            work = f"A new entry reaches {streams:,} streams of {spread}, 99th percentile"
            figures.append(under(work, found[len(found) * 99 // 100] * 1000, TARGET_MILLISECONDS, "ms"))
    return figures
