"""Noticing that a client has left, or has stopped reading, so that no work is done and no place is held for it."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from litestar.types import ASGIApp, Message, Receive, ReceiveMessage, Scope, Send

from letopis.engine.phrases import Phrase
from letopis.engine.values import Invalid

T = TypeVar("T")

STALL = 30.0
"""Seconds for which a client may send nothing of a body, or take nothing of a download."""


async def unless_left(receive: Receive, work: Coroutine[Any, Any, T]) -> T:
    """What `work` gives. It is cancelled if the client leaves first. The request's body must have been read."""

    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        working.cancel()

    working, watching = asyncio.create_task(work), asyncio.create_task(watch())
    try:
        return await working
    except asyncio.CancelledError:
        if watching.done():
            raise Invalid("request", Phrase("request.cut_short")) from None
        raise
    finally:
        watching.cancel()


async def receive_within(receive: Receive, seconds: float) -> ReceiveMessage:
    try:
        return await asyncio.wait_for(receive(), seconds)
    except TimeoutError:
        return {"type": "http.disconnect"}


async def send_unless_stalled(answer: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """The server closes a connection whose answer is left unfinished."""

    async def sending(message: Message) -> None:
        deadline.reschedule(asyncio.get_running_loop().time() + STALL)
        await send(message)
        deadline.reschedule(None)

    with suppress(TimeoutError):
        async with asyncio.timeout(None) as deadline:
            await answer(scope, receive, sending)
