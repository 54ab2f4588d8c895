"""Files that are private to their owner, and never seen half written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

DRAFT = ".draft-"
"""Begins the name of a file that is being written."""


def create_once(path: Path, content: bytes) -> bytes:
    """Creates the file unless it exists, and gives what it holds. Of processes that race, all get the same."""
    if not path.exists():
        with _draft(path) as (file, draft):
            file.write(content)
            finish(file)
            with suppress(FileExistsError):
                path.hardlink_to(draft)
    return path.read_bytes()


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` if the block succeeds."""
    with _draft(path) as (file, draft):
        yield file
        finish(file)
        draft.replace(path)


@contextmanager
def _draft(path: Path) -> Iterator[tuple[IO[bytes], Path]]:
    try:
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{DRAFT}{path.name[:20]}-")
    except OSError as error:
        error.filename = str(path)
        raise
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file, Path(name)
    finally:
        Path(name).unlink(missing_ok=True)
    sync_folder(path.parent)


def finish(file: IO[bytes]) -> None:
    """Closes the file once it is on the disk."""
    if not file.closed:
        file.flush()
        os.fsync(file.fileno())
        file.close()


def sync_folder(folder: Path) -> None:
    """Makes a new name in the folder survive a pulled plug, on systems that let a folder be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
