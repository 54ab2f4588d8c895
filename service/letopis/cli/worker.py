"""What runs in each process that serves requests."""

import multiprocessing
import signal
import threading
from multiprocessing.process import BaseProcess

from litestar import Litestar

from letopis.api.app import create_app
from letopis.cli.logs import start_logging
from letopis.usecases.settings import Settings
from letopis.web.pages import page_router


def application() -> Litestar:
    start_logging()
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[parent], daemon=True).start()
    return create_app(Settings.from_environment(), [page_router()])


def _stop_after(parent: BaseProcess) -> None:
    """A worker that outlived a killed parent would keep the port from the next service."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)
