"""A progress bar for a long command."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

from letopis.cli.language import say
from letopis.engine.phrases import Phrase


@contextmanager
def progress_bar(label: Phrase) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error that takes the amount done and the total, and appears once there is some."""
    bar = Progress(console=Console(stderr=True))
    task = bar.add_task(say(label))

    def advance(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
