import asyncio
import socket
import threading
from contextlib import AsyncExitStack, ExitStack
from uuid import uuid4

import pytest
from msgspec.structs import replace

from letopis.api.http import leaving
from letopis.engine.values import Invalid
from letopis.usecases import allowance
from letopis.usecases.access import ADMIN
from letopis.usecases.allowance import Allowance, HeededLines, compute, heeded
from letopis.usecases.errors import Unavailable
from tests.support.api import answer, example, new_game, problem, signed_in


@pytest.mark.anyio
async def test_strangers_and_players_together_leave_places_for_officials_and_boards(monkeypatch):
    monkeypatch.setattr(allowance, "PATIENCE", 0.01)
    places = Allowance()

    def player():
        return replace(ADMIN, id=uuid4(), role="player")

    async with AsyncExitStack() as held:
        for token in (None, None, None, player(), player(), player(), ADMIN, ADMIN):
            await held.enter_async_context(places.place(token, "long"))
        for token in (None, player(), ADMIN):
            with pytest.raises(Unavailable):
                await held.enter_async_context(places.place(token, "long"))
        await held.enter_async_context(places.place(player(), "brief"))
    async with places.place(None, "long"):
        pass


@pytest.mark.anyio
@pytest.mark.parametrize("heeding", [heeded, HeededLines])
async def test_a_computation_has_ended_by_the_time_that_its_clients_leaving_is_known(heeding):
    began, ended = threading.Event(), threading.Event()

    def endless():
        try:
            for _ in heeding(range(10**15)):
                began.set()
        finally:
            ended.set()

    async def receive():
        await asyncio.to_thread(began.wait)
        return {"type": "http.disconnect"}

    with pytest.raises(Invalid):
        await leaving.unless_left(receive, compute(endless))
    assert ended.is_set()


@pytest.mark.anyio
async def test_a_download_that_nobody_reads_is_dropped(monkeypatch):
    monkeypatch.setattr(leaving, "STALL", 0.01)
    sent = []

    async def download(scope, receive, send):
        for chunk in ("read", "unread", "never made"):
            await send(chunk)

    async def send(chunk):
        sent.append(chunk)
        if chunk == "unread":
            await asyncio.Event().wait()

    await leaving.send_unless_stalled(download, {}, None, send)
    assert sent == ["read", "unread"]


def test_past_the_allowance_an_audit_is_refused_while_play_and_the_board_go_on(server):
    organiser = signed_in(server, "organiser")
    file = example("football")
    path, _ = new_game(organiser, **file["game"])
    with ExitStack() as uploads:
        for _ in range(3):
            upload = uploads.enter_context(socket.create_connection(("127.0.0.1", organiser.base_url.port)))
            upload.sendall(
                b"POST /v1/games/import HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\nExpect: 100-continue\r\n"
                b"Authorization: %b\r\n\r\n" % organiser.headers["authorization"].encode()
            )
            assert b"100 Continue" in upload.recv(100)
        refused = organiser.get(f"{path}/audit")
        assert problem(refused, 503, "unavailable")["code"] == "request.allowance_spent"
        assert refused.headers["retry-after"] == "1"
        answer(organiser.post(f"{path}/actions", json=file["actions"][0]), 201)
        assert organiser.get(f"{path}/board.svg").status_code == 200
    for _ in range(4):
        assert organiser.get(f"{path}/export").status_code == 200
    assert answer(organiser.get(f"{path}/audit"), 200)["ok"]
