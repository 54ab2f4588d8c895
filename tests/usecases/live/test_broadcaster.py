import asyncio
from contextlib import ExitStack

import pytest

from letopis.usecases.live import broadcaster
from letopis.usecases.live.broadcaster import Broadcaster
from tests.support.streams import begin, follow

pytestmark = pytest.mark.anyio


async def test_an_entry_is_read_and_encoded_once_however_many_listen(store):
    board, first, rendered = Broadcaster(store), begin(b"a"), []

    async def render(after, until):
        rendered.append((after, until))
        return await store.log.read(first.stream, after, until)

    async def hear(listener):
        await listener.woken.wait()
        return await board.frames(listener.channel, "en", 1, render)

    await store.log.append(first)
    with ExitStack() as stack:
        *crowd, late = (stack.enter_context(board.listener(first.stream, None)) for _ in range(200))
        await board.join(late.channel)
        for listener in crowd:
            listener.woken.clear()
        await store.log.append(follow(first, b"b"))
        assert [*await asyncio.gather(*map(hear, crowd)), await hear(late)] == [[b"b"]] * 200
    assert (rendered, board.listening) == ([(1, 2)], 0)


async def test_an_idle_listener_is_woken_for_a_heartbeat(store, monkeypatch):
    monkeypatch.setattr(broadcaster, "HEARTBEAT", 0)
    with Broadcaster(store).listener(begin().stream, None) as listener:
        await asyncio.wait_for(listener.woken.wait(), 30)
        assert (listener.channel.head, listener.dismissed) == (0, False)
