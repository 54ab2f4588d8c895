"""What a command does when it is told to stop, or loses its terminal."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_HANGUPS = () if sys.platform == "win32" else (signal.SIGHUP,)


def unwind_on_signals() -> None:
    """Makes either an ordinary exit, on the way out of which a private cluster stops."""
    stop_on_hangup()
    if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
        signal.signal(signal.SIGTERM, lambda received, _frame: sys.exit(128 + received))


def stop_on_hangup() -> None:
    """Makes losing the terminal the same as SIGTERM, except under `nohup`."""
    for number in _HANGUPS:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda _number, _frame: signal.raise_signal(signal.SIGTERM))


@contextmanager
def keeping_hangup() -> Iterator[None]:
    """Undoes whatever the block does to the handling of a lost terminal."""
    handlers = {number: signal.getsignal(number) for number in _HANGUPS}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)
