"""Opaque streams, for tests of the store."""

import hashlib
from uuid import uuid4

from letopis.store.log import Append


def begin(*lines, kind="game", **more):
    """An append that begins a new stream."""
    return Append(uuid4(), kind, 0, "", lines or [b"first"], **more)


def follow(previous, *lines, **more):
    """The append that builds on `previous`."""
    prev = hashlib.sha256(previous.lines[-1]).hexdigest()
    return Append(previous.stream, previous.kind, previous.after + len(previous.lines), prev, lines, **more)
