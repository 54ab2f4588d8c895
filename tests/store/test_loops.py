import asyncio
import socket
import sys
from contextlib import ExitStack

from letopis.store import loops


def test_on_windows_the_loop_watches_more_sockets_than_one_select_takes(monkeypatch):
    select = loops.select.select

    def limited(*lists):
        assert all(len(each) <= 3 for each in lists[:3]), "too many file descriptors in select()"
        return select(*lists)

    async def hear_each(pairs):
        loop = asyncio.get_running_loop()
        hearing = [asyncio.create_task(loop.sock_recv(near, 1)) for near, _ in pairs]
        await asyncio.sleep(0.01)
        for number, (_, far) in enumerate(pairs):
            far.send(bytes([number]))
        return b"".join(await asyncio.gather(*hearing))

    with ExitStack() as stack, monkeypatch.context() as patch:
        pairs = [[stack.enter_context(end) for end in socket.socketpair()] for _ in range(10)]
        for near, _ in pairs:
            near.setblocking(False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(loops, "_AT_ONCE", 3)
        patch.setattr(loops.select, "select", limited)
        assert loops.run(hear_each(pairs)) == bytes(range(10))
