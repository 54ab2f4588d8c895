"""What runs in each process that serves requests."""

import asyncio
import gc
import multiprocessing
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.process import BaseProcess
from types import FrameType

from litestar import Litestar
from litestar.types import ASGIApp

from letopis.api.app import create_app
from letopis.cli.logs import start_logging
from letopis.cli.signals import stop_on_hangup
from letopis.usecases.settings import Settings
from letopis.web.pages import lost_page, page_router


def application() -> ASGIApp:
    start_logging()
    stop_on_hangup()
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[parent], daemon=True).start()
    allow_many_sockets()
    app = create_app(Settings.from_environment(), [page_router()], lost_page, [_end_streams_at_shutdown])
    # All that is loaded stays for good. The cycle collector would stall every request to look it over again.
    gc.freeze()
    # Let requests end before their objects are looked over. Looking over a full hall's connections and games stalls
    # them all for a tenth of a second, so do that seldom.
    gc.set_threshold(7000, 3, 150)
    # While a thread computes, the event loop waits this long for the interpreter after each of its system calls.
    sys.setswitchinterval(0.0005)
    return app


def _stop_after(parent: BaseProcess) -> None:
    """A worker that outlived a killed parent would keep the port from the next service."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)


async def _end_streams_at_shutdown(app: Litestar) -> None:
    """Uvicorn waits for open answers before it tells the application to stop, and a stream never ends by itself."""
    loop = asyncio.get_running_loop()
    uvicorns = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(app.state.service.broadcaster.close)
        if callable(handler := uvicorns[signal.Signals(number)]):
            handler(number, frame)

    for number in uvicorns:
        signal.signal(number, stop)


def allow_many_sockets() -> None:
    """Each stream is an open file, and the usual soft limit is 1,024 or fewer."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_240)), hard))
