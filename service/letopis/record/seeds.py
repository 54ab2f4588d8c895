"""The service's dice: a seed that is committed to first and revealed last, and the faces that follow from it."""

import hmac
from hashlib import sha256
from itertools import count
from typing import Protocol
from uuid import UUID

_RANGE = 2**32


class Derive(Protocol):
    """The server's secret at work: 32 bytes that nobody else can work out, the same for the same arguments."""

    def __call__(self, purpose: str, /, *parts: str) -> bytes: ...


def seed_of(stream: UUID, committed_at: int, derive: Derive) -> bytes:
    return derive("seed", str(stream), str(committed_at))


def commitment_to(seed: bytes) -> str:
    return sha256(seed).hexdigest()


def face(seed: bytes, prompt: str, index: int, sides: int) -> int:
    """Die `index` of the roll that `prompt` asks for. The same question always gets the same face.

    A number from the uneven top of the range is thrown away and drawn again, so every face is equally likely.
    """
    fair = _RANGE - _RANGE % sides
    messages = (f"{prompt}\n{index}\n{sides}\n{attempt}".encode() for attempt in count())
    numbers = (int.from_bytes(hmac.digest(seed, message, "sha256")[:4]) for message in messages)
    return next(number for number in numbers if number < fair) % sides + 1
