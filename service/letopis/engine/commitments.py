"""Commitments, by which a log that both players read can hold a secret."""

from hashlib import sha256


def commitment(salt: str, secret: str) -> str:
    """The SHA-256, in hex, of `salt:secret`."""
    return sha256(f"{salt}:{secret}".encode()).hexdigest()
