"""Repeatable lots: the same seed always draws the same order."""

from hashlib import sha256


def lot(seed: str, *subject: object) -> int:
    """A number that is as good as random for each different `subject`."""
    return int.from_bytes(sha256(":".join(map(str, (seed, *subject))).encode()).digest()[:8])
